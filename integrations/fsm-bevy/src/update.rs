//! The fixed update of all agents of one machine type.

use std::mem;
use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use crate::agent::{Agent, Number, Steppable};
use crate::channel::{Channel, Mail};
use crate::markers;
use crate::messages::{Emitted, StateChange};
use crate::settings::Settings;

type MaybeName<'a> = Option<Ref<'a, Name>>;

/// Updates in parallel, and returns the few agents that have something to report, oldest first.
pub(crate) fn advance<M: Steppable>(
    time: Res<Time<Fixed>>,
    mut agents: Query<(Entity, &mut Agent<M>, MaybeName)>,
) -> Vec<(Number, Entity)> {
    let dt = time.delta_secs();
    let eventful = Mutex::new(Vec::new());
    agents.par_iter_mut().for_each(|(entity, mut agent, name)| {
        if let Some(name) = name.filter(Ref::is_changed) {
            name.as_str().clone_into(&mut agent.name);
        }
        agent.step(|machine, observer| drop(machine.update(dt, observer)));
        if mem::take(&mut agent.is_new) || !agent.outbox.is_empty() {
            let mut eventful = eventful.lock().unwrap_or_else(PoisonError::into_inner);
            eventful.push((agent.number, entity));
        }
    });
    let mut eventful = (eventful.into_inner()).unwrap_or_else(PoisonError::into_inner);
    eventful.sort_unstable();
    eventful
}

pub(crate) fn report<M: Steppable>(
    In(eventful): In<Vec<(Number, Entity)>>,
    mut agents: Query<(&mut Agent<M>, Option<&Channel>)>,
    settings: Res<Settings<M>>,
    mut mail: ResMut<Mail>,
    mut changes: MessageWriter<StateChange<M>>,
    mut emitted: MessageWriter<Emitted<M>>,
    mut commands: Commands,
) {
    for (number, entity) in eventful {
        let Ok((mut agent, channel)) = agents.get_mut(entity) else {
            continue;
        };
        let outbox = mem::take(&mut agent.outbox);
        changes.write_batch(outbox.changes(entity));
        for &event in &outbox.events {
            emitted.write(Emitted { entity, event });
            if let Some(&channel) = channel {
                mail.post(channel, number, event);
            }
        }
        let entity = &mut commands.entity(entity);
        markers::remove(&settings.markers, outbox.left(), entity);
        markers::insert(&settings.markers, &agent.machine, entity);
    }
}

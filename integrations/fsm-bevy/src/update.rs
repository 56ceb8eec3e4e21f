//! The update of all agents of one machine type.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryNotDenseError;
use bevy_ecs::system::SystemParam;
use bevy_time::Time;
use bevy_utils::Parallel;

use crate::agent::{Agent, Steppable};
use crate::census::{Brought, Census};
use crate::desk::{Desk, collate, rest};
use crate::driver::{Driver, Recorder};
use crate::ledger::Ledger;
use crate::names::name_of;
use crate::report::Reporter;
use crate::settings::Settings;

type Agents<'w, 's, M> = Query<
    'w,
    's,
    (
        Entity,
        &'static mut Agent<M>,
        &'static mut Ledger<M>,
        Option<&'static mut Recorder<M>>,
    ),
>;

#[derive(SystemParam)]
pub(crate) struct Registrar<'w, 's, M: Steppable> {
    settings: Res<'w, Settings<M>>,
    census: ResMut<'w, Census>,
    brought: ResMut<'w, Brought>,
    names: Query<'w, 's, &'static Name>,
}

impl<M: Steppable> Registrar<'_, '_, M> {
    fn enrol(&mut self, entity: Entity, agent: &mut Agent<M>) {
        self.census.enrol(agent, self.settings.seed, &self.brought);
        self.brought.add(agent);
        agent.particulars.holder = Some(entity);
        agent.particulars.name = name_of(entity, self.names.get(entity).ok());
    }
}

/// Updates in parallel by the clock `Time<T>`, and reports on the agents oldest first.
pub(crate) fn advance<M: Steppable, T: Default + Send + Sync + 'static>(
    time: Option<Res<Time<T>>>,
    mut agents: Agents<M>,
    driver: Driver,
    mut desks: Local<Parallel<Desk<M>>>,
    mut registrar: Registrar<M>,
    mut reporter: Reporter<M>,
) {
    let Some(dt) = time.filter(|_| !driver.is_held()).map(|it| it.delta_secs()) else {
        return;
    };
    let mut left = match sweep(&mut agents, &desks, &driver, dt) {
        Ok(()) => Vec::from_iter(desks.iter_mut().flat_map(|it| it.strangers.drain(..))),
        // A game can hide entities by a sparse component, and tables then cannot be swept.
        Err(_) => agents.iter().map(|it| it.0).collect(),
    };
    left.sort_by_cached_key(|&it| agents.get(it).map(|it| it.2.number).ok());
    for entity in left {
        if let Ok((_, mut agent, mut ledger, mut recorder)) = agents.get_mut(entity) {
            if agent.particulars.holder != Some(entity) {
                registrar.enrol(entity, &mut agent);
            }
            let parts = (
                agent.bypass_change_detection(),
                &mut *ledger,
                recorder.as_deref_mut(),
            );
            if desks.borrow_local_mut().update(entity, parts, &driver, dt) {
                agent.set_changed();
            }
        }
    }
    let (story, chapters) = collate(&mut desks);
    if !chapters.is_empty() {
        reporter.report(story, chapters);
    }
}

/// A loop over slices takes half the time of one over a query's items.
fn sweep<M: Steppable>(
    agents: &mut Agents<M>,
    desks: &Parallel<Desk<M>>,
    driver: &Driver,
    dt: f32,
) -> Result<(), QueryNotDenseError> {
    agents
        .contiguous_par_iter_mut()?
        .for_each(|(entities, agents, mut ledgers, mut recorders)| {
            let (mut desk, dt) = (desks.borrow_local_mut(), dt);
            let may_rest = !driver.sees_everything() && recorders.is_none();
            let (agents, mut ticks) = ContiguousMut::bypass_change_detection_split(agents);
            let rows = entities
                .iter()
                .zip(agents)
                .zip(ledgers.bypass_change_detection());
            for (row, ((&entity, agent), ledger)) in rows.enumerate() {
                let rested = if may_rest {
                    rest(entity, agent, ledger, dt)
                } else {
                    None
                };
                let has_changed = rested.unwrap_or_else(|| {
                    let recorder = recorders
                        .as_mut()
                        .map(|it| &mut it.bypass_change_detection()[row]);
                    desk.update(entity, (agent, ledger, recorder), driver, dt)
                });
                if has_changed {
                    ticks
                        .reborrow()
                        .slice(row as u32..row as u32 + 1)
                        .mark_all_as_changed();
                }
            }
        });
    Ok(())
}

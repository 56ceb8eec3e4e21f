//! Carries events between agents, whatever their machines.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use fsm_runtime::Signal;

use crate::agent::{Agent, Steppable};
use crate::census::Number;

/// Lets agents hear each other, as in a room or a squad.
///
/// An emitted event fires the trigger of the same name in every other agent on the same channel,
/// of any machine type. They all act on it in the next update.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone, Debug, PartialEq, Hash)
)]
#[cfg_attr(feature = "reflect", type_path = "fsm_bevy")]
pub struct Channel(pub u64);

#[derive(Resource, Default)]
pub(crate) struct Mail {
    letters: Letters,
    /// One for each machine type, since those may update in different schedules.
    carriers: Vec<fn(&mut World, &Letters)>,
}

/// The events of this update, once per channel however many agents emitted them.
type Letters = HashMap<Channel, HashMap<EventName, Senders>>;

/// An entity may have an agent of each machine type.
type Sender = (Entity, Number);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct EventName(u64);

#[derive(PartialEq, Eq)]
enum Senders {
    Only(Sender),
    Several,
}

impl Signal for EventName {
    fn key(&self) -> u64 {
        self.0
    }
}

impl Mail {
    pub(crate) fn serve<M: Steppable>(&mut self) {
        self.carriers.push(carry::<M>);
    }

    pub(crate) fn post(&mut self, channel: Channel, sender: Sender, event: impl Signal) {
        let events = self.letters.entry(channel).or_default();
        let senders = events.entry(EventName(event.key()));
        let senders = senders.or_insert(Senders::Only(sender));
        if *senders != Senders::Only(sender) {
            *senders = Senders::Several;
        }
    }
}

pub(crate) fn deliver(mut mail: ResMut<Mail>, mut commands: Commands) {
    if !mail.letters.is_empty() {
        let (letters, carriers) = (std::mem::take(&mut mail.letters), mail.carriers.clone());
        commands.queue(move |world: &mut World| {
            carriers.iter().for_each(|carry| carry(world, &letters));
        });
    }
}

fn carry<M: Steppable>(world: &mut World, letters: &Letters) {
    let mut agents = world.query::<(Entity, &Channel, &mut Agent<M>)>();
    for (entity, channel, mut agent) in agents.iter_mut(world) {
        for (&event, senders) in letters.get(channel).into_iter().flatten() {
            if *senders != Senders::Only((entity, agent.particulars.number))
                && agent.bypass_change_detection().send(event)
            {
                agent.set_changed();
            }
        }
    }
}

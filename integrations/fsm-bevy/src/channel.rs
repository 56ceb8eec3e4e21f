//! Carries events between agents, whatever their machines.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use fsm_runtime::Signal;

use crate::agent::{Agent, Number, Steppable};

/// Lets agents hear each other, as in a room or a squad.
///
/// An emitted event fires the trigger of the same name in every other agent on the same channel,
/// of any machine type. They all act on it in the next update.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Channel(pub u64);

/// The events of this update, once per channel however many agents emitted them.
#[derive(Resource, Default)]
pub(crate) struct Mail(HashMap<Channel, HashMap<EventName, Senders>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct EventName(u64);

#[derive(PartialEq, Eq)]
enum Senders {
    Only(Number),
    Several,
}

impl Signal for EventName {
    fn key(&self) -> u64 {
        self.0
    }
}

impl Mail {
    pub(crate) fn post(&mut self, channel: Channel, sender: Number, event: impl Signal) {
        let events = self.0.entry(channel).or_default();
        let senders = events.entry(EventName(event.key()));
        let senders = senders.or_insert(Senders::Only(sender));
        if *senders != Senders::Only(sender) {
            *senders = Senders::Several;
        }
    }
}

pub(crate) fn deliver<M: Steppable>(mail: Res<Mail>, mut agents: Query<(&Channel, &mut Agent<M>)>) {
    if mail.0.is_empty() {
        return;
    }
    agents.par_iter_mut().for_each(|(channel, mut agent)| {
        for (&event, senders) in mail.0.get(channel).into_iter().flatten() {
            if *senders != Senders::Only(agent.number) {
                agent.send(event);
            }
        }
    });
}

pub(crate) fn clear(mut mail: ResMut<Mail>) {
    mail.0.clear();
}

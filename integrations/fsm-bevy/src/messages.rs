//! What systems hear of agents.

use bevy_ecs::prelude::*;
use fsm_runtime::{Notice, StateMachine};

/// What happened to a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// It was entered.
    Enter,
    /// It was exited.
    Exit,
    /// Another state covered it.
    Pause,
    /// It was uncovered.
    Resume,
}

/// A state of an agent was entered, exited, paused or resumed.
///
/// An agent's changes come in the order of a `Behavior`'s callbacks.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StateChange<M: StateMachine> {
    /// The agent. If a despawn caused the change, it is gone.
    pub entity: Entity,
    /// What happened.
    pub kind: ChangeKind,
    /// The state that it happened to.
    pub state: M::State,
    /// The innermost state that the agent left in this move. `None` when it starts.
    pub previous: Option<M::State>,
    /// The innermost state that this move ends in. `None` when the agent stops.
    pub next: Option<M::State>,
}

// Deriving would ask for a `Copy` machine, which one under hot reload is not.
impl<M: StateMachine> Copy for StateChange<M> {}

impl<M: StateMachine> StateChange<M> {
    /// Whether this is the entering of `state`.
    #[must_use]
    pub fn entered(&self, state: M::State) -> bool {
        (self.kind, self.state) == (ChangeKind::Enter, state)
    }

    /// Whether this is the exiting of `state`.
    #[must_use]
    pub fn exited(&self, state: M::State) -> bool {
        (self.kind, self.state) == (ChangeKind::Exit, state)
    }

    /// Whether this is the pausing of `state`.
    #[must_use]
    pub fn paused(&self, state: M::State) -> bool {
        (self.kind, self.state) == (ChangeKind::Pause, state)
    }

    /// Whether this is the resuming of `state`.
    #[must_use]
    pub fn resumed(&self, state: M::State) -> bool {
        (self.kind, self.state) == (ChangeKind::Resume, state)
    }
}

/// A transition of an agent announced an event.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitted<M: StateMachine> {
    /// The agent.
    pub entity: Entity,
    /// The event, which any machine's `send` accepts.
    pub event: M::Event,
}

impl<M: StateMachine> Copy for Emitted<M> {}

/// An agent's messages that are yet to be written.
#[derive(Clone, Debug)]
pub(crate) struct Outbox<M: StateMachine> {
    /// Their entity is filled in on the way out.
    changes: Vec<StateChange<M>>,
    pub(crate) events: Vec<M::Event>,
}

impl<M: StateMachine> Default for Outbox<M> {
    fn default() -> Self {
        Self {
            changes: Vec::new(),
            events: Vec::new(),
        }
    }
}

impl<M: StateMachine> Outbox<M> {
    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.events.is_empty()
    }

    pub(crate) fn add_step(&mut self, notices: &[Notice<M>]) {
        let mut changes = Vec::new();
        for notice in notices {
            match *notice {
                Notice::Enter(state) => changes.push((ChangeKind::Enter, state)),
                Notice::Exit(state) => changes.push((ChangeKind::Exit, state)),
                Notice::Pause(state) => changes.push((ChangeKind::Pause, state)),
                Notice::Resume(state) => changes.push((ChangeKind::Resume, state)),
                Notice::Emit(event) => self.events.push(event),
                _ => {}
            }
        }
        // Each move leaves from the inside out, then arrives from the outside in.
        for one_move in changes.chunk_by(|before, after| before.0.leaves() || !after.0.leaves()) {
            let previous = one_move.first().filter(|(kind, _)| kind.leaves());
            let next = one_move.last().filter(|(kind, _)| !kind.leaves());
            let change = |&(kind, state)| StateChange {
                entity: Entity::PLACEHOLDER,
                kind,
                state,
                previous: previous.map(|&(_, state)| state),
                next: next.map(|&(_, state)| state),
            };
            self.changes.extend(one_move.iter().map(change));
        }
    }

    /// The states that have stopped being active, if only for a moment.
    pub(crate) fn left(&self) -> impl Iterator<Item = M::State> {
        let departures = self.changes.iter().filter(|change| change.kind.leaves());
        departures.map(|change| change.state)
    }

    pub(crate) fn changes(&self, entity: Entity) -> impl Iterator<Item = StateChange<M>> {
        (self.changes.iter()).map(move |change| StateChange { entity, ..*change })
    }
}

impl ChangeKind {
    fn leaves(self) -> bool {
        matches!(self, Self::Exit | Self::Pause)
    }
}

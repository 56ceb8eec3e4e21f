//! What systems hear of agents.

use bevy_ecs::prelude::*;
use fsm_runtime::StateMachine;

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
/// An agent's changes come in the order of a `Behavior`'s callbacks. Read them as messages, or
/// observe them.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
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
    /// The transition that made this move. `None` for a start, a step from code or an assignment.
    pub transition: Option<M::Transition>,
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

/// An agent announced an event. Read it as a message, or observe it.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitted<M: StateMachine> {
    /// The agent.
    pub entity: Entity,
    /// The event, which any machine's `send` accepts.
    pub event: M::Event,
}

impl<M: StateMachine> Copy for Emitted<M> {}

impl ChangeKind {
    pub(crate) fn leaves(self) -> bool {
        matches!(self, Self::Exit | Self::Pause)
    }
}

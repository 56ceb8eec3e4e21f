//! Callbacks that suit any machine.

use core::fmt::{self, Debug, Formatter};

use crate::StateMachine;

/// Something that happened to an agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice<M: StateMachine> {
    /// It entered a state.
    Enter(M::State),
    /// It exited a state.
    Exit(M::State),
    /// A state was paused.
    Pause(M::State),
    /// A state was resumed.
    Resume(M::State),
    /// It is taking a transition. This comes after the exits and before the enters.
    Transition(M::Transition),
    /// It announced an event.
    Emit(M::Event),
}

// Deriving would ask for a `Copy` machine, which one under hot reload is not.
impl<M: StateMachine> Copy for Notice<M> {}

/// A `Behavior` for any machine, which hands each [`Notice`] to a closure.
pub struct Observer<'a, M: StateMachine> {
    name: &'a str,
    on_notice: &'a mut dyn FnMut(Notice<M>),
}

impl<'a, M: StateMachine> Observer<'a, M> {
    /// Hands each notice to `on_notice`.
    pub fn new(on_notice: &'a mut dyn FnMut(Notice<M>)) -> Self {
        Self {
            name: "",
            on_notice,
        }
    }

    /// Gives the agent a name for the log.
    #[must_use]
    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn name(&self) -> &str {
        self.name
    }

    #[doc(hidden)]
    pub fn notify(&mut self, notice: Notice<M>) {
        (self.on_notice)(notice);
    }
}

impl<M: StateMachine> Debug for Observer<'_, M> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Observer")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

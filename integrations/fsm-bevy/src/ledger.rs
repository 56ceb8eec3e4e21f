//! What the plugin knows of an entity's agent. It is a component of its own, so that it outlasts
//! an assignment to the agent.

use bevy_ecs::prelude::*;
use fsm_runtime::StateMachine;

use crate::census::Number;

#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Ledger<M: StateMachine> {
    /// It has the states that messages and markers have told of.
    pub(crate) told: M,
    /// That of its latest agent.
    pub(crate) number: Number,
    /// A restored machine enters nothing, and still needs its markers.
    pub(crate) is_new: bool,
    #[cfg(feature = "studio")]
    pub(crate) tap: Option<fsm_link::Tap>,
}

impl<M: StateMachine> Ledger<M> {
    pub(crate) fn new(told: M, number: Number) -> Self {
        Self {
            told,
            number,
            is_new: true,
            #[cfg(feature = "studio")]
            tap: None,
        }
    }
}

impl<M: StateMachine> Default for Ledger<M> {
    fn default() -> Self {
        Self::new(M::default(), Number::default())
    }
}

//! The lists that an update fills, for a game to lend it.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};
use core::ops::Deref;

use fsm_chart::{Choice, StateId};
use fsm_runtime::internal::List;

use crate::{Definition, Transition};

/// The transitions that [`update_into`](crate::Instance::update_into) took, and the room that it
/// works in. It derefs to a slice. One is enough for any number of agents.
pub struct Taken {
    pub(crate) transitions: Vec<Transition>,
    pub(crate) room: Vec<Choice>,
    pub(crate) requests: Vec<(StateId, StateId)>,
}

impl Taken {
    /// With room for all that an update of this machine can do. For a larger machine, it grows.
    #[must_use]
    pub fn new(definition: &Definition) -> Self {
        let summary = &definition.0.summary;
        Self {
            transitions: Vec::with_capacity(summary.most_chosen as usize),
            room: Vec::with_capacity(summary.most_chosen as usize),
            requests: Vec::with_capacity(summary.most_active as usize),
        }
    }

    #[inline(always)]
    pub(crate) const fn empty() -> Self {
        Self {
            transitions: Vec::new(),
            room: Vec::new(),
            requests: Vec::new(),
        }
    }
}

impl Deref for Taken {
    type Target = [Transition];

    fn deref(&self) -> &[Transition] {
        &self.transitions
    }
}

impl Debug for Taken {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.transitions.fmt(f)
    }
}

/// The transitions, as the driver adds to them.
pub(crate) struct Listing<'a>(pub(crate) &'a mut Vec<Transition>);

impl Deref for Listing<'_> {
    type Target = [Transition];

    fn deref(&self) -> &[Transition] {
        self.0
    }
}

impl List<Transition> for Listing<'_> {
    fn add(&mut self, transition: Transition) {
        self.0.push(transition);
    }
}

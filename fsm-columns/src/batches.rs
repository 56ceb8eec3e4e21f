//! The agents of a crowd, by state.

use std::fmt::{self, Debug, Formatter};
use std::marker::PhantomData;
use std::ops::Index;

use crate::{Slices, Storage};

/// The agents of each state: `batches[State::Chase]` is a slice of their indices. An agent is
/// listed under every state that is active in it. The order depends only on the agents' states.
#[derive(Clone)]
pub struct Batches<S> {
    /// Where each batch starts in `agents`, and then where the last one ends.
    starts: Vec<usize>,
    agents: Vec<usize>,
    storage: PhantomData<fn() -> S>,
}

impl<S: Storage> Batches<S> {
    pub(crate) fn new() -> Self {
        Self {
            starts: Vec::new(),
            agents: Vec::new(),
            storage: PhantomData,
        }
    }

    /// A counting sort, which has no branch on the state.
    pub(crate) fn sort(&mut self, mut slices: S::Slices<'_>, len: usize) {
        self.starts.clear();
        self.starts.resize(S::BATCHES + 1, 0);
        let starts = &mut self.starts[..=S::BATCHES];
        slices.each_batch(len, |_, batch| starts[batch] += 1);
        let mut total = 0;
        for start in &mut *starts {
            total += std::mem::replace(start, total);
        }
        self.agents.resize(total, 0);
        let agents = &mut self.agents[..];
        slices.each_batch(len, |agent, batch| {
            let place = starts[batch];
            starts[batch] = place + 1;
            agents[place] = agent;
        });
        // Each start has moved on to the next.
        starts.rotate_right(1);
        starts[0] = 0;
    }
}

impl<S: Storage> Index<S::State> for Batches<S> {
    type Output = [usize];

    #[inline]
    fn index(&self, state: S::State) -> &[usize] {
        let batches = S::batches_of(state);
        &self.agents[self.starts[batches.start]..self.starts[batches.end]]
    }
}

impl<S> Debug for Batches<S> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Batches").finish_non_exhaustive()
    }
}

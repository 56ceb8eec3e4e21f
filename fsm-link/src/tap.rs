//! What a game holds beside each agent.

use std::fmt::{self, Debug, Formatter};

use crate::Linkable;
#[cfg(debug_assertions)]
use crate::live::Lease;

/// Shows one agent in the studio. [`Link::tap`](crate::Link::tap) makes one.
///
/// The default tap shows nothing, and only passes updates on. A clone is listed as another agent
/// with the same name.
#[derive(Clone, Default)]
pub struct Tap {
    #[cfg(debug_assertions)]
    pub(crate) lease: Option<Lease>,
}

impl Tap {
    /// The agent's `update`. What the studio has asked for, such as a forced state, comes first.
    #[inline]
    pub fn update<A, B, K>(&mut self, agent: &mut A, dt: f32, behavior: &mut B) -> A::Taken
    where
        A: Linkable<B, K>,
        B: ?Sized,
    {
        #[cfg(debug_assertions)]
        if let Some(lease) = &self.lease {
            return lease.seat().update(agent, dt, behavior);
        }
        agent.update_on(&mut (), dt, behavior)
    }

    /// The same for the agent's `settle`.
    #[inline]
    pub fn settle<A, B, K>(&mut self, agent: &mut A, dt: f32, behavior: &mut B) -> A::Settled
    where
        A: Linkable<B, K>,
        B: ?Sized,
    {
        #[cfg(debug_assertions)]
        if let Some(lease) = &self.lease {
            return lease.seat().settle(agent, dt, behavior);
        }
        agent.settle_on(&mut (), dt, behavior)
    }

    /// For an agent that something else is about to update by `dt`, such as a member of a crowd:
    /// `crowd.edit(7, |bird| tap.follow(bird, dt, &mut ()))`.
    ///
    /// It does to `agent` what the studio has asked for, with `behavior` for the callbacks of a
    /// forced state. Then it shows the studio that update, made on a copy without callbacks.
    #[inline]
    #[cfg_attr(not(debug_assertions), expect(unused_variables))]
    pub fn follow<A, B, K>(&mut self, agent: &mut A, dt: f32, behavior: &mut B)
    where
        A: Linkable<B, K>,
        B: ?Sized,
    {
        #[cfg(debug_assertions)]
        if let Some(lease) = &self.lease {
            lease.seat().follow(agent, dt, behavior);
        }
    }
}

impl Debug for Tap {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Tap").finish_non_exhaustive()
    }
}

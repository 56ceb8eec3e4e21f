//! What a game holds beside each agent.

use std::fmt::{self, Debug, Formatter};

use fsm_chart::{Order, Recordable, Tape};

use crate::Recording;
use crate::reel::Reel;

/// Keeps the latest stretch of one agent's play.
///
/// It has the steps of an agent, and takes the agent as their first argument. Set parameters on the
/// agent as ever: at each step, the recorder finds what has changed since the last.
#[derive(Clone)]
pub struct Recorder(Option<Box<Reel>>);

impl Recorder {
    /// A recorder with 256 KiB, which hold four minutes at 60 Hz if one input keeps changing.
    #[must_use]
    pub fn new() -> Self {
        Self::with_capacity(256 << 10)
    }

    /// A recorder that forgets the oldest steps to stay within `bytes` of memory. However few that
    /// is, it keeps the latest step.
    #[must_use]
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Some(Box::new(Reel::new(bytes))))
    }

    /// A recorder that only passes steps on, and has nothing on the heap. To switch it on, replace
    /// it with a new one.
    #[must_use]
    pub const fn off() -> Self {
        Self(None)
    }

    /// Whether it records.
    #[must_use]
    pub const fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// What it holds now. The two share most of their memory, and recording goes on.
    #[must_use]
    pub fn recording(&self) -> Recording {
        let stretches = self.0.as_ref().map(|reel| reel.stretches());
        Recording::new(stretches.unwrap_or_default())
    }

    /// Changes its capacity, from the next snapshot on.
    #[doc(hidden)]
    pub fn resize(&mut self, bytes: usize) {
        if let Some(reel) = &mut self.0 {
            reel.capacity = bytes;
        }
    }

    /// What it shows each step to, if it is on.
    #[doc(hidden)]
    pub fn tape(&mut self) -> Option<&mut impl Tape> {
        self.0.as_deref_mut()
    }

    /// The agent's `update`.
    #[inline(always)]
    pub fn update<A, B>(&mut self, agent: &mut A, dt: f32, behavior: &mut B) -> A::Taken
    where
        A: Recordable<B>,
        B: ?Sized,
    {
        match &mut self.0 {
            Some(reel) => agent.update_on(&mut **reel, dt, behavior),
            None => agent.update_on(&mut (), dt, behavior),
        }
    }

    /// The agent's `settle`.
    pub fn settle<A, B>(&mut self, agent: &mut A, dt: f32, behavior: &mut B) -> A::Settled
    where
        A: Recordable<B>,
        B: ?Sized,
    {
        match &mut self.0 {
            Some(reel) => agent.settle_on(&mut **reel, dt, behavior),
            None => agent.settle_on(&mut (), dt, behavior),
        }
    }

    /// The agent's `force_state`. Returns false, and does nothing, if its machine has no such state.
    pub fn force_state<A, B>(&mut self, agent: &mut A, state: A::Target, behavior: &mut B) -> bool
    where
        A: Recordable<B>,
        B: ?Sized,
    {
        self.obey(agent, Order::Force(state), behavior)
    }

    /// The agent's `push_state`.
    pub fn push_state<A, B>(&mut self, agent: &mut A, state: A::Target, behavior: &mut B) -> bool
    where
        A: Recordable<B>,
        B: ?Sized,
    {
        self.obey(agent, Order::Push(state), behavior)
    }

    /// The agent's `pop_state`.
    pub fn pop_state<A, B>(&mut self, agent: &mut A, state: A::Target, behavior: &mut B) -> bool
    where
        A: Recordable<B>,
        B: ?Sized,
    {
        self.obey(agent, Order::Pop(state), behavior)
    }

    /// The agent's `clear_paused`.
    pub fn clear_paused<A: Recordable<B>, B: ?Sized>(&mut self, agent: &mut A, behavior: &mut B) {
        self.obey(agent, Order::Clear, behavior);
    }

    /// The agent's `stop`. Recording goes on.
    pub fn stop<A: Recordable<B>, B: ?Sized>(&mut self, agent: &mut A, behavior: &mut B) {
        self.obey(agent, Order::Stop, behavior);
    }

    fn obey<A, B>(&mut self, agent: &mut A, order: Order<A::Target>, behavior: &mut B) -> bool
    where
        A: Recordable<B>,
        B: ?Sized,
    {
        match &mut self.0 {
            Some(reel) => agent.obey_on(&mut **reel, order, behavior),
            None => agent.obey_on(&mut (), order, behavior),
        }
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self::new()
    }
}

impl Debug for Recorder {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("is_on", &self.is_on())
            .finish_non_exhaustive()
    }
}

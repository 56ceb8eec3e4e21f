//! What generated code supplies to a crowd, through [`storage!`](crate::storage).

use std::ops::Range;

use crate::{Block, Listed, News};

/// A column for each field of a machine, in whole blocks.
pub trait Storage: Act<()> + Clone + Default + Send + Sync + 'static {
    /// One agent.
    type Machine: Copy;
    /// Its `State`.
    type State: Copy;
    /// A transition that an agent took.
    type Change: Listed;
    /// An event that an agent announced.
    type Emitted: Listed;
    /// Some blocks of each column.
    type Slices<'a>: Slices<Self>;
    /// The parameters' columns, for the game.
    type Columns<'a>;
    /// A [`Leeway`](crate::Leeway), which is empty if the prefilter is not a table.
    type Leeway: Clone + Default + Send + Sync;

    /// One more than the number of states, since empty lanes have a batch too.
    const BATCHES: usize;

    /// A new agent.
    fn seeded(seed: u64) -> Self::Machine;
    /// The first active leaf of an agent.
    fn state(machine: &Self::Machine) -> Self::State;
    /// Whether `state` is active in an agent.
    fn is_in(machine: &Self::Machine, state: Self::State) -> bool;
    /// The batches of the agents in which `state` is active.
    fn batches_of(state: Self::State) -> Range<usize>;
    /// Makes room for this many agents.
    fn grow(&mut self, agents: usize);
    /// Gathers one agent.
    fn get(&self, agent: usize, started: bool) -> Self::Machine;
    /// The column of the trigger with this key.
    fn trigger(&mut self, key: u64) -> Option<&mut [bool]>;
    /// All blocks.
    fn slices(&mut self) -> Self::Slices<'_>;
    /// The same blocks, for a shorter time.
    fn reborrow<'a>(slices: &'a mut Self::Slices<'_>) -> Self::Slices<'a>;
    /// The parameters of the first `len` agents.
    fn columns(slices: Self::Slices<'_>, len: usize) -> Self::Columns<'_>;
}

/// Some blocks of each column.
pub trait Slices<S: Storage>: Send {
    /// Gathers one agent.
    fn get(&self, agent: usize, started: bool) -> S::Machine;
    /// Scatters one agent, and returns whether it has started.
    fn set(&mut self, agent: usize, machine: &S::Machine) -> bool;
    /// Calls `visit` with each of the first `len` agents, and each batch that it goes in.
    fn each_batch(&mut self, len: usize, visit: impl FnMut(usize, usize));
    /// Takes this many agents off the start.
    #[must_use]
    fn split_off(&mut self, agents: usize) -> Self;
    /// Moves the clocks of one block, and says which of its agents need a round. For the others,
    /// that is the whole update. With a table, it calls `doubtful` to hear whom to look up, given
    /// those that have left their leeway.
    fn sift<I: Iterator<Item = usize>>(
        &mut self,
        block: usize,
        dt: f32,
        leeway: &mut S::Leeway,
        is_lent: bool,
        doubtful: impl FnOnce(&Block<bool>) -> I,
    ) -> Block<bool>;
}

/// The parts of an update that run callbacks. They add to `news`, under the index `agent`.
pub trait Act<B: ?Sized> {
    /// Enters the initial states.
    fn start(machine: &mut Self::Machine, behavior: &mut B, agent: usize, news: &mut News<Self>)
    where
        Self: Storage;
    /// Runs a round for the agent at `index` in `slices`.
    fn round(
        slices: &mut Self::Slices<'_>,
        index: usize,
        dt: f32,
        behavior: &mut B,
        agent: usize,
        news: &mut News<Self>,
    ) where
        Self: Storage;
}

/// Holds for any `B` that the machine takes as its behavior.
pub trait Force<B: ?Sized>: Storage {
    /// The machine's `force_state`.
    fn force_state(machine: &mut Self::Machine, state: Self::State, behavior: &mut B);
}

/// Holds for any `E` that is a `Signal`: an event of any machine, or a name.
pub trait Hear<E> {
    /// The key of its name.
    fn key(event: E) -> u64;
}

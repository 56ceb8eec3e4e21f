//! What generated code supplies to a crowd.

use core::ops::{Deref, DerefMut};
use std::vec::Vec;

use fearless_simd::Simd;

use super::vectors::{Block, Mask, Vectors};
use crate::StateMachine;

/// A column for each field of a machine, in whole blocks.
pub trait Herd: Act<()> + Clone + Default + Send + Sync + 'static {
    /// One agent.
    type Machine: StateMachine;
    /// Some blocks of each column.
    type Slices<'a>: Slices<Self::Machine>;
    /// The parameters' columns, for the game.
    type Columns<'a>;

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
pub trait Slices<M>: Send {
    /// Gathers one agent.
    fn get(&self, agent: usize, started: bool) -> M;
    /// Scatters one agent, and returns whether it has started.
    fn set(&mut self, agent: usize, machine: &M) -> bool;
    /// Takes this many agents off the start.
    #[must_use]
    fn split_off(&mut self, agents: usize) -> Self;
    /// Runs the clocks of one block, and returns the agents that would choose a transition. The
    /// triggers of the others are cleared.
    fn sweep(&mut self, simd: Vectors<impl Simd>, block: usize, dt: f32) -> Mask;
}

/// The parts of a machine's update that run callbacks.
pub trait Act<B: ?Sized> {
    /// Enters the initial states.
    fn start(machine: &mut Self::Machine, behavior: &mut B)
    where
        Self: Herd;
    /// Chooses and takes transitions, and reports each with its source, target and event.
    fn step(machine: &mut Self::Machine, behavior: &mut B, report: impl Report<Self::Machine>)
    where
        Self: Herd;
}

/// Gets a transition with its source, target and event.
pub trait Report<M: StateMachine>:
    FnMut(M::Transition, M::State, M::State, Option<M::Event>)
{
}

impl<M: StateMachine, F: FnMut(M::Transition, M::State, M::State, Option<M::Event>)> Report<M>
    for F
{
}

/// A growing slice that starts on a cache line, so that no vector straddles two.
#[derive(Clone, Debug)]
pub struct Column<T> {
    items: Vec<T>,
    start: usize,
}

impl<T: Copy> Column<T> {
    /// Fills up to `len` items with `filler`.
    pub fn grow(&mut self, len: usize, filler: T) {
        const LINE: usize = 64;
        if self.start + len > self.items.capacity() {
            let mut items = Vec::<T>::with_capacity(len.max(2 * self.len()) + LINE);
            let start = items.as_ptr().align_offset(LINE).min(LINE);
            items.resize(start, filler);
            items.extend_from_slice(self);
            *self = Self { items, start };
        }
        self.items.resize(self.start + len, filler);
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            start: 0,
        }
    }
}

impl<T> Deref for Column<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T> DerefMut for Column<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}

/// One block of a column.
#[inline(always)]
pub fn block<T>(column: &mut [T], block: usize) -> &mut Block<T> {
    &mut column.as_chunks_mut().0[block]
}

/// Takes `len` items off the start of `column`.
#[inline]
pub fn split_off<'a, T>(column: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    column.split_off_mut(..len).unwrap_or_default()
}

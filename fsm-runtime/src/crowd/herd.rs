//! What generated code supplies to a crowd.

use fsm_columns::{Choices, Mask, Simd, Vectors};

use crate::StateMachine;

/// A column for each field of a machine, in whole blocks.
pub trait Herd: Act<()> + Clone + Default + Send + Sync + 'static {
    /// One agent.
    type Machine: StateMachine;
    /// Some blocks of each column.
    type Slices<'a>: Slices<Self>;
    /// A mask for each bit of a rule's number, or none if an agent's step chooses again.
    type RuleBits: Copy + Default + AsRef<[Mask]> + AsMut<[Mask]>;
    /// A clock.
    type Ticks: Copy;
    /// The parameters' columns, for the game.
    type Columns<'a>;

    /// `dt` in ticks.
    fn ticks(dt: f32) -> Self::Ticks;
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
pub trait Slices<H: Herd>: Send {
    /// Gathers one agent.
    fn get(&self, agent: usize, started: bool) -> H::Machine;
    /// Scatters one agent, and returns whether it has started.
    fn set(&mut self, agent: usize, machine: &H::Machine) -> bool;
    /// Takes this many agents off the start.
    #[must_use]
    fn split_off(&mut self, agents: usize) -> Self;
    /// Steps 2 to 4 for one block: runs the clocks, chooses, and clears the triggers.
    fn sweep(
        &mut self,
        simd: Vectors<impl Simd>,
        block: usize,
        ticks: H::Ticks,
    ) -> Choices<H::RuleBits>;
}

/// The parts of a machine's update that run callbacks.
pub trait Act<B: ?Sized> {
    /// Enters the initial states.
    fn start(machine: &mut Self::Machine, behavior: &mut B)
    where
        Self: Herd;
    /// Takes what the sweep chose for one agent.
    fn step(
        slices: &mut Self::Slices<'_>,
        agent: usize,
        rule: u16,
        behavior: &mut B,
        report: impl Report<Self::Machine>,
    ) where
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

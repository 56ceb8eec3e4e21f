//! What generated code supplies to a crowd.

use fsm_columns::Block;

use crate::StateMachine;

/// A column for each field of a machine, in whole blocks.
pub trait Storage: Act<()> + Clone + Default + Send + Sync + 'static {
    /// One agent.
    type Machine: StateMachine;
    /// Some blocks of each column.
    type Slices<'a>: Slices<Self>;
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
pub trait Slices<S: Storage>: Send {
    /// Gathers one agent.
    fn get(&self, agent: usize, started: bool) -> S::Machine;
    /// Scatters one agent, and returns whether it has started.
    fn set(&mut self, agent: usize, machine: &S::Machine) -> bool;
    /// Takes this many agents off the start.
    #[must_use]
    fn split_off(&mut self, agents: usize) -> Self;
    /// Moves the clocks of one block, and says which of its agents need a round. For the others,
    /// that is the whole update.
    fn sift(&mut self, block: usize, dt: f32) -> Block<bool>;
}

/// The event of a machine.
pub type Event<S> = <<S as Storage>::Machine as StateMachine>::Event;

/// The parts of a machine's update that run callbacks. `listener` hears each event.
pub trait Act<B: ?Sized> {
    /// Enters the initial states.
    fn start(machine: &mut Self::Machine, behavior: &mut B, listener: &mut dyn FnMut(Event<Self>))
    where
        Self: Storage;
    /// Runs a round for one agent.
    fn round(
        slices: &mut Self::Slices<'_>,
        agent: usize,
        dt: f32,
        behavior: &mut B,
        listener: &mut dyn FnMut(Event<Self>),
        report: impl Report<Self::Machine>,
    ) where
        Self: Storage;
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

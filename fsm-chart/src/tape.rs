//! What a flight recorder needs of an agent, whichever way that is run.
//!
//! A game writes to an agent through `const` setters, which can tell nobody. So a recorder is shown
//! the registers around each step and each callback, and finds the writes by comparing them.

use crate::{Agent, Plan, StateId};

/// A step from code, about a state of type `S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its method")]
pub enum Order<S> {
    Force(S),
    Push(S),
    Pop(S),
    Clear,
    Stop,
}

impl<S> Order<S> {
    /// The same for another type of state. `None` if `convert` has no counterpart.
    #[inline]
    pub fn convert<T>(self, convert: impl FnOnce(S) -> Option<T>) -> Option<Order<T>> {
        Some(match self {
            Self::Force(state) => Order::Force(convert(state)?),
            Self::Push(state) => Order::Push(convert(state)?),
            Self::Pop(state) => Order::Pop(convert(state)?),
            Self::Clear => Order::Clear,
            Self::Stop => Order::Stop,
        })
    }
}

/// One step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named after its method")]
pub enum Cue {
    Update(f32),
    Settle(f32),
    Order(Order<StateId>),
}

/// A handle that keeps a plan alive, and at one address.
pub trait SharedPlan: Send + Sync + 'static {
    /// The plan.
    fn shared(&self) -> &Plan;
}

impl SharedPlan for &'static Plan {
    #[inline(always)]
    fn shared(&self) -> &Plan {
        self
    }
}

/// A recorder. `()` is one that keeps nothing.
///
/// The callbacks of a step are numbered from 0, in order. The one for any state and the one for a
/// particular state count together.
#[expect(unused_variables, reason = "the defaults name their arguments")]
pub trait Tape {
    /// An agent with these registers is about to take a step.
    fn begin(&mut self, plan: &(impl SharedPlan + Clone), registers: &[u64], cue: Cue) {}
    /// These are its registers: before a callback that may write to them, or after the step.
    fn hold(&mut self, registers: &[u64]) {}
    /// May undo some of that callback's writes, as a debugger's override does. Tells if it has.
    fn overrule(&mut self, registers: &mut [u64]) -> bool {
        false
    }
    /// These are its registers after that callback.
    fn answer(&mut self, callback: u32, registers: &[u64]) {}
    /// A callback has called `go_to`.
    fn request(&mut self, callback: u32, target: StateId) {}
    /// The step is over.
    fn end(&mut self, plan: &Plan, registers: &[u64]) {}
}

impl Tape for () {}

/// A behavior whose callbacks are being recorded.
pub struct Taped<'a, T, B: ?Sized> {
    /// The recorder.
    pub tape: &'a mut T,
    /// The game's own.
    pub behavior: &'a mut B,
    /// How many callbacks the step has run.
    pub callbacks: u32,
}

/// An agent whose registers can be looked at.
pub trait Inspect {
    /// Shows `look` the agent as its next step would find it.
    fn inspect<T>(&self, look: impl FnOnce(Agent<'_>) -> T) -> T;
}

/// An agent that a recorder can follow, with `B` for its callbacks: any generated `Machine`, or an
/// `Instance`.
///
/// Only generated code and the `fsm` crates implement this trait, so later releases may change it.
pub trait Recordable<B: ?Sized>: Inspect {
    /// Its type of state, which `force_state` takes.
    type Target: Copy;
    /// What its `update` returns.
    type Taken;
    /// What its `settle` returns.
    type Settled;

    #[doc(hidden)]
    fn update_on(&mut self, tape: &mut impl Tape, dt: f32, behavior: &mut B) -> Self::Taken;
    #[doc(hidden)]
    fn settle_on(&mut self, tape: &mut impl Tape, dt: f32, behavior: &mut B) -> Self::Settled;
    /// Returns false if the machine has no such state, or a push or pop is not possible.
    #[doc(hidden)]
    fn obey_on(
        &mut self,
        tape: &mut impl Tape,
        order: Order<Self::Target>,
        behavior: &mut B,
    ) -> bool;
}

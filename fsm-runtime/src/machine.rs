//! Traits for code that is generic over machines.

use core::fmt::Debug;
use core::hash::Hash;
#[cfg(not(feature = "_ecs"))]
use core::marker::Sized as Outline;
use core::ops::Deref;

#[cfg(feature = "_ecs")]
use fsm_ecs::Outline;

use crate::{Signal, Value, WrongType};

/// What every generated `Machine` can be told and asked. [`Step`] moves it.
///
/// Only generated code implements this trait, so later releases may add to it.
pub trait StateMachine: Clone + Debug + Default + Send + Sync + Outline + 'static {
    /// Its `State` enum.
    type State: Copy + Debug + Eq + Hash + Send + Sync;
    /// Its `Param` enum.
    type Param: Copy + Debug + Eq + Hash + Send + Sync;
    /// Its `Event` enum.
    type Event: Copy + Debug + Eq + Hash + Send + Sync + Signal;
    /// Its `Transition` type.
    type Transition: Copy + Debug + Eq + Hash + Send + Sync;

    /// Every state, in written order.
    const STATES: &'static [Self::State];
    /// Every parameter, in written order.
    const PARAMS: &'static [Self::Param];

    /// The state with this full path.
    fn state_named(path: &str) -> Option<Self::State>;
    /// The parameter with this name.
    fn param_named(name: &str) -> Option<Self::Param>;
    /// Restarts the random generator from `seed`.
    fn reseed(&mut self, seed: u64);
    /// The value of a parameter.
    fn get(&self, param: Self::Param) -> Value;
    /// Sets a parameter. For a trigger, `true` fires it.
    ///
    /// # Errors
    ///
    /// If `value` has another type than the parameter.
    fn set(&mut self, param: Self::Param, value: impl Into<Value>) -> Result<(), WrongType>;
    /// Fires a trigger that `carries` a value.
    ///
    /// # Errors
    ///
    /// If `trigger` carries nothing, or something of another type.
    fn fire_with(&mut self, trigger: Self::Param, value: impl Into<Value>)
    -> Result<(), WrongType>;
    /// Fires the trigger with the event's name, and returns whether there is one.
    fn send(&mut self, event: impl Signal) -> bool;
    /// The first active leaf.
    fn state(&self) -> Self::State;
    /// Whether `state` is active.
    fn is_in(&self, state: Self::State) -> bool;
    /// Whether `state` is paused.
    fn is_paused(&self, state: Self::State) -> bool;
    /// Whether a top-level final state is active.
    fn is_finished(&self) -> bool;
    /// Seconds spent in `state`, or `None` unless it is entered.
    fn time_in(&self, state: Self::State) -> Option<f32>;
    /// Calls `pre` before and `post` after the insides of each entered state.
    fn visit(&self, pre: impl FnMut(Self::State), post: impl FnMut(Self::State));
    /// The `index()` of a transition.
    #[doc(hidden)]
    fn transition_index(transition: Self::Transition) -> usize;
}

/// The steps of a machine, with `B` for its callbacks: the machine's own `Behavior`, `()` for
/// none, or an [`Observer`](crate::Observer).
///
/// Only generated code implements this trait, so later releases may add to it.
pub trait Step<B: ?Sized>: StateMachine {
    /// Advances by `dt` seconds, and returns the transitions taken.
    fn update(
        &mut self,
        dt: f32,
        behavior: &mut B,
    ) -> impl Deref<Target = [Self::Transition]> + use<Self, B>;
    /// An update that goes on taking transitions until none passes.
    fn settle(
        &mut self,
        dt: f32,
        behavior: &mut B,
    ) -> impl Deref<Target = [Self::Transition]> + use<Self, B>;
    /// Goes to `state` at once, unless it is active.
    fn force_state(&mut self, state: Self::State, behavior: &mut B);
    /// Covers what is running with `state`, and returns whether that was possible.
    fn push_state(&mut self, state: Self::State, behavior: &mut B) -> bool;
    /// Leaves the covering `state`, and returns whether that was possible.
    fn pop_state(&mut self, state: Self::State, behavior: &mut B) -> bool;
    /// Ends every interruption, resuming the oldest paused states.
    fn clear_paused(&mut self, behavior: &mut B);
    /// Exits everything. The next update starts afresh.
    fn stop(&mut self, behavior: &mut B);
}

//! One way to reach generated and interpreted agents by name.

use std::ops::Deref;

use fsm_chart::Recordable;
use fsm_runtime::{StateMachine, Value};
use fsm_table::{Behavior, Instance, State};

/// An agent that a [`Tap`](crate::Tap) can show, with `B` for its callbacks: any generated
/// `Machine`, or an `Instance`. `K` tells those two apart, and is always inferred.
///
/// Only this crate implements the trait, so later releases may change it.
pub trait Linkable<B: ?Sized, K>: Recordable<B> {
    #[doc(hidden)]
    fn target(&self, path: &str) -> Option<Self::Target>;
    /// Sets a parameter, if there is one with this name and type.
    #[doc(hidden)]
    fn write(&mut self, param: &str, value: Value);
    /// Fires a trigger with a value, likewise.
    #[doc(hidden)]
    fn carry(&mut self, trigger: &str, value: Value);
    #[doc(hidden)]
    fn rules_taken(taken: &Self::Taken) -> impl Iterator<Item = usize>;
    #[doc(hidden)]
    fn rules_settled(taken: &Self::Settled) -> impl Iterator<Item = usize>;
}

pub enum Generated {}
pub enum Interpreted {}

impl<M, B: ?Sized> Linkable<B, Generated> for M
where
    M: StateMachine + Recordable<B, Target = M::State>,
    M::Taken: Deref<Target = [M::Transition]>,
    M::Settled: Deref<Target = [M::Transition]>,
{
    fn target(&self, path: &str) -> Option<M::State> {
        M::state_named(path)
    }

    fn write(&mut self, param: &str, value: Value) {
        _ = M::param_named(param).map(|param| self.set(param, value));
    }

    fn carry(&mut self, trigger: &str, value: Value) {
        _ = M::param_named(trigger).map(|trigger| self.fire_with(trigger, value));
    }

    fn rules_taken(taken: &M::Taken) -> impl Iterator<Item = usize> {
        taken.iter().map(|&it| M::transition_index(it))
    }

    fn rules_settled(taken: &M::Settled) -> impl Iterator<Item = usize> {
        taken.iter().map(|&it| M::transition_index(it))
    }
}

impl<B: Behavior + ?Sized> Linkable<B, Interpreted> for Instance {
    fn target(&self, path: &str) -> Option<State> {
        self.definition().state(path).ok()
    }

    fn write(&mut self, param: &str, value: Value) {
        _ = (self.definition().param(param)).map(|param| self.set(param, value));
    }

    fn carry(&mut self, trigger: &str, value: Value) {
        _ = (self.definition().param(trigger)).map(|trigger| self.fire_with(trigger, value));
    }

    fn rules_taken(taken: &Self::Taken) -> impl Iterator<Item = usize> {
        taken.iter().map(|it| it.index())
    }

    fn rules_settled(taken: &Self::Settled) -> impl Iterator<Item = usize> {
        taken.iter().map(|it| it.index())
    }
}

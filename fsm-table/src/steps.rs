//! An agent's steps.

use alloc::vec::Vec;

use fsm_chart::{RoutineId, StateId};
use fsm_runtime::internal as driver;

use crate::interpreter::Interpreter;
use crate::taken::Listing;
use crate::{Behavior, Error, Instance, State, Taken, Transition};

impl Instance {
    /// Runs a step with `taken` for its lists.
    #[inline(always)]
    fn step<R>(
        &mut self,
        taken: &mut Taken,
        step: impl FnOnce(&mut Interpreter, Listing) -> R,
    ) -> R {
        let agent = &mut Interpreter {
            table: &self.definition.0,
            registers: &mut self.registers,
            room: &mut taken.room,
            requests: Some(&mut taken.requests),
        };
        taken.transitions.clear();
        let result = step(agent, Listing(&mut taken.transitions));
        agent.forget_locals();
        result
    }

    /// Advances by `dt` seconds: runs the clocks and reactions, takes the transitions that pass,
    /// then runs the update callbacks. Pass `&mut ()` for no callbacks. Returns what it took.
    #[inline(always)]
    pub fn update<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Vec<Transition> {
        let mut taken = Taken::empty();
        self.update_into(dt, behavior, &mut taken);
        taken.transitions
    }

    /// An `update` that never allocates, given a `taken` that was made for this definition. It
    /// replaces what `taken` held.
    #[inline(always)]
    pub fn update_into<B: Behavior + ?Sized>(
        &mut self,
        dt: f32,
        behavior: &mut B,
        taken: &mut Taken,
    ) {
        self.step(
            taken,
            #[inline(always)]
            |agent, list| _ = driver::update(agent, dt, list, behavior),
        );
    }

    /// An update that goes on taking transitions, each at most once, until none passes.
    pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Vec<Transition> {
        let mut taken = Taken::empty();
        self.step(&mut taken, |agent, list| {
            _ = driver::settle(agent, dt, list, behavior)
        });
        taken.transitions
    }

    fn call<B: Behavior + ?Sized>(
        &mut self,
        routine: RoutineId,
        state: StateId,
        behavior: &mut B,
    ) -> bool {
        self.step(&mut Taken::empty(), |agent, _| {
            agent.call(routine, state, behavior)
        })
    }

    /// Goes to `state` at once, with callbacks, unless it is active.
    ///
    /// # Errors
    ///
    /// If this machine has no such state.
    pub fn force_state<B: Behavior + ?Sized>(
        &mut self,
        state: State,
        behavior: &mut B,
    ) -> Result<(), Error> {
        let state = self
            .definition
            .0
            .state_id(state)
            .ok_or(Error::ForeignHandle)?;
        self.step(&mut Taken::empty(), |agent, _| {
            driver::force_state(agent, state, behavior)
        });
        Ok(())
    }

    /// Pauses what is running and covers it with `state`, which some `push` must name. Returns
    /// false, and does nothing, where that is not possible now.
    pub fn push_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
        self.attempt(self.definition.0.summary.entries.push, state, behavior)
    }

    /// Leaves the covering `state` and resumes what it paused. Returns false, and does nothing,
    /// where that is not possible now.
    pub fn pop_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
        self.attempt(self.definition.0.summary.entries.pop, state, behavior)
    }

    fn attempt<B: Behavior + ?Sized>(
        &mut self,
        routine: RoutineId,
        state: State,
        behavior: &mut B,
    ) -> bool {
        let state = self.definition.0.state_id(state);
        state.is_some_and(|state| self.call(routine, state, behavior))
    }

    /// Ends every interruption, resuming the state that was paused first.
    pub fn clear_paused<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        let routine = self.definition.0.summary.entries.clear_paused;
        self.call(routine, StateId::NONE, behavior);
    }

    /// Exits everything. The next update starts afresh, with the same parameters and generator.
    pub fn stop<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        if self.agent().has_started() {
            let routine = self.definition.0.summary.entries.stop;
            self.call(routine, StateId::NONE, behavior);
        }
    }
}

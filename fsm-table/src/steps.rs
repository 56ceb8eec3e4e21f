//! An agent's steps.

use alloc::vec::Vec;
use core::ops::Deref;

use fsm_chart::{RoutineId, StateId};
use fsm_runtime::internal::{self as driver, List};

use crate::interpreter::Interpreter;
use crate::{Behavior, Error, Instance, State, Transition};

/// The transitions of one step.
struct Taken(Vec<Transition>);

impl Deref for Taken {
    type Target = [Transition];

    fn deref(&self) -> &[Transition] {
        &self.0
    }
}

impl List<Transition> for Taken {
    fn add(&mut self, transition: Transition) {
        self.0.push(transition);
    }
}

impl Instance {
    #[inline(always)]
    fn interpreter(&mut self) -> Interpreter<'_> {
        Interpreter {
            table: &self.definition.0,
            registers: &mut self.registers,
        }
    }

    /// Advances by `dt` seconds: runs the clocks and reactions, takes the transitions that pass,
    /// then runs the update callbacks. Pass `&mut ()` for no callbacks. Returns what it took.
    #[inline(always)]
    pub fn update<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Vec<Transition> {
        let agent = &mut self.interpreter();
        let taken = driver::update(agent, dt, Taken(Vec::new()), behavior);
        agent.forget_locals();
        taken.0
    }

    /// An update that goes on taking transitions, each at most once, until none passes.
    pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Vec<Transition> {
        let agent = &mut self.interpreter();
        let taken = driver::settle(agent, dt, Taken(Vec::new()), behavior);
        agent.forget_locals();
        taken.0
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
        driver::force_state(&mut self.interpreter(), state, behavior);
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
        state.is_some_and(|state| self.interpreter().call(routine, state, behavior))
    }

    /// Ends every interruption, resuming the state that was paused first.
    pub fn clear_paused<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        let routine = self.definition.0.summary.entries.clear_paused;
        self.interpreter().call(routine, StateId::NONE, behavior);
    }

    /// Exits everything. The next update starts afresh, with the same parameters and generator.
    pub fn stop<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        if self.agent().has_started() {
            let routine = self.definition.0.summary.entries.stop;
            self.interpreter().call(routine, StateId::NONE, behavior);
        }
    }
}

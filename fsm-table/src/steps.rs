//! An agent's steps, which call the definition's routines in a fixed order.

use alloc::vec::Vec;

use fsm_chart::{Agent, StateId};
use fsm_runtime::internal::{Level, wide_ticks};

use crate::behavior::Clock;
use crate::format::{Address, Section};
use crate::interpreter::Interpreter;
use crate::{Behavior, Error, Instance, State, Transition};

impl Instance {
    #[inline(always)]
    fn interpreter<'a, B: Behavior + ?Sized>(
        &'a mut self,
        behavior: &'a mut B,
    ) -> Interpreter<'a, B> {
        Interpreter::new(&self.definition.0, &mut self.registers, behavior)
    }

    /// Advances by `dt` seconds: runs the clocks, takes the transitions that pass, then runs the
    /// update callbacks. Pass `&mut ()` for no callbacks. Returns what it took.
    #[inline]
    pub fn update<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Vec<Transition> {
        let mut interpreter = self.interpreter(behavior);
        let mut taken = Vec::new();
        interpreter.begin(dt);
        interpreter.step(&mut taken);
        interpreter.finish();
        taken
    }

    /// An update that goes on taking transitions, each at most once, until none passes.
    pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Vec<Transition> {
        let mut interpreter = self.interpreter(behavior);
        let mut taken = Vec::new();
        interpreter.begin(dt);
        while interpreter.step(&mut taken) {
            interpreter.ticks = 0;
        }
        interpreter.finish();
        taken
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
        self.interpreter(behavior).force(state);
        Ok(())
    }

    /// Pauses what is running and covers it with `state`, which some `push` must name. Returns
    /// false, and does nothing, where that is not possible now.
    pub fn push_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
        self.attempt(self.definition.0.entries.push, state, behavior)
    }

    /// Leaves the covering `state` and resumes what it paused. Returns false, and does nothing,
    /// where that is not possible now.
    pub fn pop_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
        self.attempt(self.definition.0.entries.pop, state, behavior)
    }

    fn attempt<B: Behavior + ?Sized>(
        &mut self,
        routine: Address,
        state: State,
        behavior: &mut B,
    ) -> bool {
        self.definition
            .0
            .state_id(state)
            .is_some_and(|state| self.interpreter(behavior).enter(routine, state))
    }

    /// Ends every interruption, resuming the state that was paused first.
    pub fn clear_paused<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        let mut interpreter = self.interpreter(behavior);
        interpreter.enter(interpreter.table.entries.clear, StateId::NONE);
    }

    /// Exits everything. The next update starts afresh, with the same parameters and generator.
    pub fn stop<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        let mut interpreter = self.interpreter(behavior);
        if interpreter.has_started() {
            interpreter.enter(interpreter.table.entries.stop, StateId::NONE);
        }
    }
}

impl<B: Behavior + ?Sized> Interpreter<'_, B> {
    #[inline(always)]
    fn has_started(&self) -> bool {
        self.registers[self.table.started.index()] != 0
    }

    #[inline(always)]
    fn start(&mut self) {
        if !self.has_started() {
            self.enter(self.table.entries.start, StateId::NONE);
        }
    }

    #[inline(always)]
    fn begin(&mut self, dt: f32) {
        let dt = if dt > 0.0 { dt } else { 0.0 };
        (self.dt, self.ticks) = (dt, wide_ticks(dt));
        self.start();
        let (behavior, mut cx) = self.context(Clock::OfLeaf);
        behavior.before_update(&mut cx, dt);
    }

    /// Steps 2 to 5. Returns whether it added to `taken`, whose transitions it does not take again.
    #[inline(always)]
    fn step(&mut self, taken: &mut Vec<Transition>) -> bool {
        self.poll();
        for &trigger in self.table.block.words(Section::Triggers) {
            self.registers[trigger as usize] = 0;
        }
        !self.chosen.is_empty() && self.take_chosen(taken)
    }

    fn take_chosen(&mut self, taken: &mut Vec<Transition>) -> bool {
        let mut levels = Vec::new();
        for choice in core::mem::take(&mut self.chosen) {
            (self.at_hand, self.level) = (choice, Level::NONE);
            self.enter(self.table.entries.claim, StateId::NONE);
            if taken.iter().all(|other| other.rule != choice.rule)
                && !self.level.clashes_with(&levels)
            {
                levels.push(self.level);
                self.source_clock = self.clock_of(choice.source);
                self.enter(self.table.entries.take, StateId::NONE);
                taken.push(self.transition());
            }
        }
        !levels.is_empty()
    }

    /// Steps 6 and 7.
    #[inline(always)]
    fn finish(&mut self) {
        if !self.behavior.is_silent() {
            self.enter(self.table.entries.run, StateId::NONE);
            for (requester, target) in core::mem::take(&mut self.requests) {
                if self.agent().is_in(requester) {
                    self.force(target);
                }
            }
        }
    }

    fn force(&mut self, state: StateId) {
        self.start();
        if !self.agent().is_in(state) {
            self.enter(self.table.entries.force, state);
        }
    }

    fn agent(&self) -> Agent<'_> {
        Agent {
            chart: self.table,
            registers: self.registers,
        }
    }

    fn clock_of(&self, state: StateId) -> u64 {
        if self.behavior.is_silent() {
            0
        } else {
            self.agent().clock_of(state).unwrap_or(0)
        }
    }
}

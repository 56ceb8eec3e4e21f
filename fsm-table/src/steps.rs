//! An agent's steps, which call the definition's routines in a fixed order.

use alloc::vec::Vec;

use fsm_chart::{Agent, StateId};
use fsm_runtime::internal::{Level, wide_ticks};

use crate::behavior::Clock;
use crate::format::Address;
use crate::interpreter::Interpreter;
use crate::table::Table;
use crate::{Behavior, Context, Error, Instance, State, Transition};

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
    #[inline(always)]
    pub fn update<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Vec<Transition> {
        let (dt, mut taken) = (self.begin(dt, behavior), Vec::new());
        self.step(wide_ticks(dt), &mut taken, behavior);
        self.finish(dt, behavior);
        taken
    }

    /// An update that goes on taking transitions, each at most once, until none passes.
    pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Vec<Transition> {
        let (dt, mut taken) = (self.begin(dt, behavior), Vec::new());
        let mut ticks = wide_ticks(dt);
        while self.step(core::mem::take(&mut ticks), &mut taken, behavior) {}
        self.finish(dt, behavior);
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
        self.force(state, behavior);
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
            .is_some_and(|state| self.run(routine, state, behavior))
    }

    /// Ends every interruption, resuming the state that was paused first.
    pub fn clear_paused<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        self.run(self.definition.0.entries.clear, StateId::NONE, behavior);
    }

    /// Exits everything. The next update starts afresh, with the same parameters and generator.
    pub fn stop<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        if self.has_started() {
            self.run(self.definition.0.entries.stop, StateId::NONE, behavior);
        }
    }

    #[inline(never)]
    fn run<B: Behavior + ?Sized>(
        &mut self,
        routine: Address,
        subject: StateId,
        behavior: &mut B,
    ) -> bool {
        self.interpreter(behavior).enter(routine, subject)
    }

    #[inline(always)]
    fn has_started(&self) -> bool {
        self.registers[self.definition.0.started.index()] != 0
    }

    #[inline(always)]
    fn start<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
        if !self.has_started() {
            self.run(self.definition.0.entries.start, StateId::NONE, behavior);
        }
    }

    /// Step 1. Returns `dt` as it counts.
    #[inline(always)]
    fn begin<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> f32 {
        let dt = if dt > 0.0 { dt } else { 0.0 };
        self.start(behavior);
        let mut cx = Context {
            table: &self.definition.0,
            registers: &mut self.registers,
            clock: Clock::OfLeaf,
        };
        behavior.before_update(&mut cx, dt);
        dt
    }

    /// Steps 2 to 5. Returns whether it added to `taken`, whose transitions it does not take again.
    #[inline(always)]
    fn step<B: Behavior + ?Sized>(
        &mut self,
        ticks: u64,
        taken: &mut Vec<Transition>,
        behavior: &mut B,
    ) -> bool {
        let (table, registers) = (&*self.definition.0, &mut *self.registers);
        if let Some(timers) = table.entries.timers {
            run_timers(table, registers, timers, ticks);
        }
        if table.advance_and_probe(registers, ticks) {
            core::hint::cold_path();
            return Interpreter::new(table, registers, behavior).choose_and_take(taken);
        }
        table.clear_triggers(registers);
        false
    }

    /// Steps 6 and 7.
    #[inline(always)]
    fn finish<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) {
        if behavior.is_silent() {
            return;
        }
        let mut interpreter = self.interpreter(behavior);
        interpreter.dt = dt;
        interpreter.enter(interpreter.table.entries.run, StateId::NONE);
        for (requester, target) in interpreter.requests {
            if self.agent().is_in(requester) {
                self.force(target, behavior);
            }
        }
    }

    fn force<B: Behavior + ?Sized>(&mut self, state: StateId, behavior: &mut B) {
        self.start(behavior);
        if !self.agent().is_in(state) {
            self.run(self.definition.0.entries.force, state, behavior);
        }
    }
}

fn run_timers(table: &Table, registers: &mut [u64], routine: Address, ticks: u64) {
    let no_callbacks = &mut ();
    let mut interpreter = Interpreter::new(table, registers, no_callbacks);
    interpreter.ticks = ticks;
    interpreter.enter(routine, StateId::NONE);
}

impl<B: Behavior + ?Sized> Interpreter<'_, B> {
    #[inline(never)]
    fn choose_and_take(&mut self, taken: &mut Vec<Transition>) -> bool {
        self.enter(self.table.entries.choose, StateId::NONE);
        self.table.clear_triggers(self.registers);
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

    fn clock_of(&self, state: StateId) -> u64 {
        let agent = Agent {
            chart: self.table,
            registers: self.registers,
        };
        let is_heard = !self.behavior.is_silent();
        is_heard
            .then(|| agent.clock_of(state))
            .flatten()
            .unwrap_or(0)
    }
}

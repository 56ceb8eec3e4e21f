//! Running routines.
//!
//! Loading has checked every index in a plan. What it cannot check is bounded here: a forged loop
//! runs out of fuel, and a forged state number stands for no state.

use core::ops::ControlFlow::{self, Break, Continue};

use super::{Agent, Exact, Library, Scope, Sight, Values};
use crate::{
    Block, Case, Cause, EventId, ExprId, Hook, List, Plan, RoutineId, RuleId, State, StateId, Stmt,
};

/// A chosen transition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// Its number.
    pub rule: RuleId,
    /// The state that it leaves.
    pub source: StateId,
    /// The state that it leads to.
    pub target: StateId,
    /// The numbers of the states that it claims: the first, and the one after the last.
    claim: (u32, u32),
}

impl Choice {
    /// One that claims nothing yet.
    #[inline]
    pub fn new(rule: RuleId, source: StateId, target: StateId) -> Self {
        Self {
            rule,
            source,
            target,
            claim: (u32::MAX, 0),
        }
    }

    /// Whether only one of the two can be taken.
    pub fn clashes_with(self, other: Self) -> bool {
        self.claim.0 < other.claim.1 && other.claim.0 < self.claim.1
    }
}

/// Something that a plan asks of the world outside its registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// See [`Stmt::Callback`].
    Callback(Hook, StateId),
    /// See [`Stmt::Announce`]. It comes with the clock that the source had.
    Announce(Choice, u64),
    /// See [`Stmt::Emit`].
    Emit(EventId, StateId),
    /// See [`Stmt::Log`].
    Log(Cause, StateId, StateId),
}

/// Whoever runs a plan: the interpreter, or a tool that watches what would happen.
#[expect(unused_variables, reason = "the defaults name their arguments")]
pub trait Host {
    /// Carries out `effect`, which may set parameters.
    fn effect(&mut self, effect: Effect, registers: &mut [u64]) {}
    /// Whether an earlier round of this `settle` took `rule`.
    fn has_taken(&self, rule: RuleId) -> bool {
        false
    }
    /// Is told of all that the evaluator does, if that `is_watched`.
    fn see(&mut self, sight: Sight, scope: &Scope) {}
}

impl Host for () {}

/// Runs the routines of a plan on one agent, for one step.
pub struct Evaluator<'a, V = Exact> {
    /// The machine.
    pub plan: &'a Plan,
    /// The runtime's arithmetic.
    pub library: &'a Library,
    /// The agent.
    pub registers: &'a mut [u64],
    /// Gets the effects.
    pub host: &'a mut dyn Host,
    /// The step's time in seconds.
    pub dt: f32,
    /// The same in ticks.
    pub ticks: u64,
    /// How many more statements may run.
    pub fuel: u64,
    /// Whether the host is shown each [`Sight`].
    pub is_watched: bool,
    values: V,
    room: &'a mut [Choice],
    chosen: usize,
    at_hand: Choice,
    source_clock: u64,
}

/// Whether a routine goes on, or else its answer.
type Flow = ControlFlow<bool>;

impl<'a> Evaluator<'a> {
    /// An evaluator that is given no time, and never runs out of fuel. To run a round, it needs
    /// `room` for the most transitions that can be chosen.
    #[inline]
    pub fn new(
        plan: &'a Plan,
        library: &'a Library,
        registers: &'a mut [u64],
        host: &'a mut dyn Host,
        room: &'a mut [Choice],
    ) -> Self {
        Self::with_values(plan, library, registers, host, room, Exact)
    }

    /// Runs `routine`, and returns its answer.
    // Not generic, so that it is compiled once, with this crate's optimisation.
    pub fn call(&mut self, routine: RoutineId, argument: u64) -> bool {
        self.run(routine, argument)
    }
}

impl<'a, V: Values> Evaluator<'a, V> {
    /// Like `new`, where `values` works out the data.
    #[inline]
    pub fn with_values(
        plan: &'a Plan,
        library: &'a Library,
        registers: &'a mut [u64],
        host: &'a mut dyn Host,
        room: &'a mut [Choice],
        values: V,
    ) -> Self {
        Self {
            values,
            plan,
            library,
            registers,
            host,
            dt: 0.0,
            ticks: 0,
            fuel: u64::MAX,
            is_watched: false,
            room,
            chosen: 0,
            at_hand: Choice::default(),
            source_clock: 0,
        }
    }

    /// `call`, for any kind of values.
    pub fn run(&mut self, routine: RoutineId, mut argument: u64) -> bool {
        let plan = self.plan;
        self.show(|_| Sight::Calling(plan.get(routine).job));
        self.block(plan.get(routine).body, &mut argument) == Break(true)
    }

    /// The transitions that a round has taken.
    pub fn taken(&self) -> &[Choice] {
        &self.room[..self.chosen]
    }

    fn block(&mut self, block: Block, argument: &mut u64) -> Flow {
        let Some(fuel) = self.fuel.checked_sub(u64::from(block.len) + 1) else {
            return Break(false);
        };
        self.fuel = fuel;
        for statement in self.plan.list(block) {
            self.statement(statement, argument)?;
        }
        Continue(())
    }

    #[inline(always)]
    fn statement(&mut self, statement: Stmt, argument: &mut u64) -> Flow {
        let plan = self.plan;
        match statement {
            Stmt::Assign(slot, value) => {
                self.registers[slot.index()] = self.values.value(&self.scope(*argument), value);
                self.show(|_| Sight::Assigned(slot));
            }
            Stmt::Draw(slot) => {
                if let Some(random) = plan.summary().random {
                    let generator = &mut self.registers[random.index()];
                    self.registers[slot.index()] = self.values.draw(self.library, generator);
                    self.show(|_| Sight::Drawn(slot));
                }
            }
            Stmt::If(arms, otherwise) => {
                let scope = self.scope(*argument);
                let arm = plan
                    .list(arms)
                    .find(|arm| self.values.holds(&scope, arm.condition));
                self.branch(arm.map_or(otherwise, |arm| arm.body), argument)?;
            }
            Stmt::Switch(key, cases, otherwise) => {
                let body = self.case(cases, self.scope(*argument).value(key) as u32);
                self.branch(body.unwrap_or(otherwise), argument)?;
            }
            Stmt::Call(routine, passed) => {
                let passed = passed.map_or(0, |it| self.values.value(&self.scope(*argument), it));
                self.run(routine, passed);
            }
            Stmt::Bind(lane) => {
                *argument = self.registers[lane.index()];
                if *argument == 0 {
                    return Break(false);
                }
            }
            Stmt::Return(answer) => return Break(answer),

            Stmt::Stow(stack, clock) => {
                let (state, ticks) = (StateId(*argument as u32), self.registers[clock.index()]);
                plan.stack(stack).push(self.registers, state, ticks);
            }
            Stmt::Unstow(stack, lane, clock) => {
                if let Some((state, ticks)) = plan.stack(stack).pop(self.registers) {
                    self.registers[lane.index()] = state.0.into();
                    self.registers[clock.index()] = ticks;
                }
            }
            Stmt::Drain(stack, keep, body) => {
                while plan.stack(stack).depth(self.registers) > keep as usize {
                    self.block(body, argument)?;
                }
            }
            Stmt::EachPaused(stack, routine) => {
                let stack = plan.stack(stack);
                for position in 0..stack.depth(self.registers) {
                    let paused = stack.entries(self.registers).nth(position);
                    self.run(routine, paused.map_or(0, |(state, _)| state.0.into()));
                }
            }

            Stmt::Choose(rule, source, target) => {
                let [source, target] = [source, target].map(|it| self.state(it, *argument));
                let choice = Choice::new(rule, source, target);
                if let Some(free) = self.room.get_mut(self.chosen) {
                    *free = choice;
                    self.chosen += 1;
                }
                return Break(true);
            }
            Stmt::Regions(regions) => {
                let answers = plan.list(regions).map(|region| self.run(region, 0));
                if answers.fold(false, |any, answer| any | answer) {
                    return Break(true);
                }
            }
            Stmt::Arbitrate(claim) => self.arbitrate(claim),
            Stmt::Claim(level) => {
                let (first, end) = self.at_hand.claim;
                self.at_hand.claim = (first.min(level.0), end.max(plan.get(level).end));
            }
            Stmt::EachChosen(routine) => {
                for position in 0..self.chosen {
                    let source = self.room[position].source;
                    self.source_clock = self.scope(0).agent.clock_of(source).unwrap_or(0);
                    self.work_on(position, routine);
                }
            }
            Stmt::Aim(target) => self.at_hand.target = self.state(target, *argument),

            Stmt::Consider(reaction) => self.show(|_| Sight::Considering(reaction)),
            Stmt::Callback(hook, state) => {
                self.effect(Effect::Callback(hook, self.state(state, *argument)));
            }
            Stmt::Announce if self.chosen == 0 => {}
            Stmt::Announce => self.effect(Effect::Announce(self.at_hand, self.source_clock)),
            Stmt::Emit(event, about) => self.effect(Effect::Emit(event, about)),
            Stmt::Log(cause, from, to) => {
                let [from, to] = [from, to].map(|state| self.state(state, *argument));
                self.effect(Effect::Log(cause, from, to));
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn branch(&mut self, body: Block, argument: &mut u64) -> Flow {
        if body.is_empty() {
            Continue(())
        } else {
            self.block(body, argument)
        }
    }

    fn case(&self, cases: List<Case>, key: u32) -> Option<Block> {
        let case = |position: u32| self.plan.record::<Case>(cases.start + position);
        let (mut low, mut len) = (0, cases.len);
        // The length of this search depends on no key, so it is never mispredicted.
        while len > 1 {
            let half = len / 2;
            low += half * u32::from(case(low + half).key <= key);
            len -= half;
        }
        let nearest = (len > 0).then(|| case(low))?;
        (nearest.key == key).then_some(nearest.body)
    }

    fn work_on(&mut self, position: usize, routine: RoutineId) {
        self.at_hand = self.room[position];
        let plan = self.plan;
        self.show(|_| Sight::WorkingOn(plan.get(routine).job));
        self.run(routine, 0);
        self.room[position] = self.at_hand;
    }

    fn arbitrate(&mut self, claim: Option<RoutineId>) {
        let (all, mut kept) = (self.chosen, 0);
        for position in 0..all {
            if let Some(claim) = claim {
                self.work_on(position, claim);
            }
            let choice = self.room[position];
            if !self.host.has_taken(choice.rule)
                && !self.room[..kept].iter().any(|it| it.clashes_with(choice))
            {
                self.room.swap(kept, position);
                kept += 1;
            }
        }
        self.chosen = kept;
        self.show(|room| {
            let (kept, dropped) = room[..all].split_at(kept);
            Sight::Arbitrated { kept, dropped }
        });
    }

    fn effect(&mut self, effect: Effect) {
        self.show(|_| Sight::Effect(effect));
        self.host.effect(effect, self.registers);
    }

    #[inline(always)]
    fn show(&mut self, sight: impl FnOnce(&[Choice]) -> Sight) {
        if self.is_watched {
            core::hint::cold_path();
            let (plan, registers) = (self.plan, &*self.registers);
            let scope = Scope::new(Agent { plan, registers }, self.library);
            (self.host).see(sight(self.room), &scope.with_at_hand(self.at_hand));
        }
    }

    fn state(&self, expr: ExprId, argument: u64) -> StateId {
        let number = self.scope(argument).value(expr);
        if number < self.plan.count::<State>().into() {
            StateId(number as u32)
        } else {
            StateId::NONE
        }
    }

    #[inline(always)]
    fn scope(&self, argument: u64) -> Scope<'_> {
        Scope {
            agent: Agent {
                plan: self.plan,
                registers: self.registers,
            },
            library: self.library,
            argument,
            dt: self.dt,
            ticks: self.ticks,
            at_hand: self.at_hand,
        }
    }
}

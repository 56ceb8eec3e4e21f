//! One update of a set of agents, along one of the ways that it can go.
//!
//! The plan's evaluator runs the statements. An input starts as any value, and is narrowed only
//! when something tests it.

mod deciding;
mod ending;
mod terms;
mod trail;
mod values;

use std::cell::RefCell;

use fsm_chart::{
    Agent, Arithmetic, Choice, Effect, Evaluator, ExprId, Host, RoutineId, Scope, Sight, Slot, Type,
};
use fsm_runtime::internal::LIBRARY;

use crate::budget::Meter;
use crate::claim::{Claim, Mark};
use crate::range::{Range, Scale};
use crate::set::{AgentSet, Focus};
use crate::survey::{Blame, Survey};
use crate::zone::Source;
use deciding::Knowledge;
use terms::{Operand, Term};
pub use trail::Trail;
use values::{Data, Lent};

/// How long an update takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Time {
    /// Anything that the game may give.
    Allowed,
    /// The most that it may give.
    Longest,
    /// Up to this many ticks, to stand for many updates in which nothing happens.
    Stretched(i64),
}

/// Something that the game or chance decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// What this parameter's register holds.
    Value(Slot),
    /// Whether this trigger is fired.
    Fire(Slot),
    /// Whether it is fired with a value, which is the next need.
    FireWith(Slot),
    Carried,
    Draw,
}

/// Values for the first needs of an update, which come in the same order every time.
#[derive(Clone, Debug, Default)]
pub struct Pins {
    pub first: Vec<u64>,
    /// For any further ones, which are draws.
    pub rest: Option<u64>,
}

impl Pins {
    fn value(&self, position: usize) -> Option<u64> {
        self.first.get(position).copied().or(self.rest)
    }
}

/// Where a trail leads.
pub enum End {
    /// No agent of the set can go that way.
    Impossible,
    /// It breaks the assumption.
    Excluded,
    Reached(Way),
}

pub struct Way {
    pub to: AgentSet,
    pub blame: Blame,
    /// Whether no transition was taken and no reaction ran.
    pub is_quiet: bool,
    /// The longest that a `LeadsTo` has waited by now, in ticks.
    pub waited: i64,
}

pub struct Stepper<'a> {
    survey: &'a Survey<'a>,
    focus: Focus,
    data: RefCell<Data<'a>>,
    registers: Vec<u64>,
    room: Vec<Choice>,
    listener: Listener,
    statements: u64,
}

/// Notes what an update does besides changing registers.
#[derive(Default)]
struct Listener {
    has_acted: bool,
    /// The registers just before the triggers were cleared.
    before_clearing: Vec<u64>,
}

impl Host for Listener {
    fn effect(&mut self, _: Effect, _: &mut [u64]) {
        self.has_acted = true;
    }

    fn see(&mut self, sight: Sight, scope: &Scope) {
        if let Sight::Arbitrated { .. } = sight {
            scope.agent.registers.clone_into(&mut self.before_clearing);
        }
    }
}

impl<'a> Stepper<'a> {
    pub fn new(survey: &'a Survey<'a>, focus: &Focus) -> Self {
        let blurred = focus.missing(survey, Blame::MAX).into_iter();
        Self {
            survey,
            focus: focus.clone(),
            data: RefCell::new(Data {
                survey,
                knowledge: Knowledge::new(survey),
                dt: 0,
                ticks: 0,
                blurred: blurred.fold(0, |all, it| all | survey.kept[it].bit),
                needs: Vec::new(),
                pins: Pins::default(),
            }),
            registers: vec![0; survey.stopwatch.index() + 1],
            room: vec![Choice::default(); survey.plan.summary().most_chosen as usize],
            listener: Listener::default(),
            statements: 0,
        }
    }

    pub fn pins(&mut self) -> &mut Pins {
        &mut self.data.get_mut().pins
    }

    /// Runs an update of `from` along `trail`, and extends the trail where it runs out.
    pub fn run(
        &mut self,
        from: &AgentSet,
        time: Time,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> End {
        std::mem::swap(trail, &mut self.data.get_mut().knowledge.trail);
        self.load(from, time);
        self.give_inputs();
        let assumption = self.survey.question.assume;
        let way = (assumption.is_none_or(|it| self.holds(&self.registers, it))).then(|| {
            self.update(from.key.mark);
            self.conclude(from.key.mark)
        });
        let knowledge = &mut self.data.get_mut().knowledge;
        std::mem::swap(trail, &mut knowledge.trail);
        // A step stands for about the same work, whatever the machine.
        let bulk = self.statements + self.registers.len() as u64;
        meter.spend(1 + bulk / 200 + knowledge.effort / 40);
        match way {
            _ if knowledge.is_impossible => End::Impossible,
            Some(way) => End::Reached(way),
            None => End::Excluded,
        }
    }

    /// What the last run asked of the game and of chance, with the values that go its way.
    pub fn needs(&self) -> Vec<(Need, Range)> {
        let data = self.data.borrow();
        let range = |&(need, term)| (need, data.knowledge.terms.range(term));
        data.needs.iter().map(range).collect()
    }

    /// The lengths of update that go the way of the last run.
    pub fn ticks(&self) -> Range {
        let data = self.data.borrow();
        (data.knowledge.terms).range(Operand(Scale::Unsigned, data.ticks))
    }

    pub fn is_tangled(&self) -> bool {
        self.data.borrow().knowledge.is_tangled
    }

    /// The zone gains one last variable, which is its origin once the time has passed.
    fn load(&mut self, from: &AgentSet, time: Time) {
        let (survey, data) = (self.survey, self.data.get_mut());
        let longest = Scale::Float.place(survey.question.max_dt.into());
        let (most, longest) = match time {
            Time::Stretched(ticks) => (ticks, Range::full(Scale::Float).high),
            _ => (survey.max_ticks, longest),
        };
        let now = from.zone.size();
        let sources = (1..now).map(|it| Source::Shifted(it, 0));
        let sources: Vec<Source> = sources.chain([Source::Within(-most, 0)]).collect();
        data.needs.clear();
        data.knowledge.forget();
        let terms = &mut data.knowledge.terms;
        terms.reset(from.zone.derive(0, &sources));
        if time == Time::Longest {
            (data.ticks, data.dt) = (most as u64, Scale::Float.bits(longest));
        } else {
            data.ticks = terms.add(Term::Span(0, now, 0), 0);
            data.dt = terms.add(Term::Dt(Operand(Scale::Unsigned, data.ticks), longest), 0);
        }

        self.statements = 0;
        self.listener.has_acted = false;
        self.registers.fill(0);
        for (slot, &state) in survey.control.iter().zip(&from.key.control) {
            self.registers[slot.index()] = state.into();
        }
        let mut ranged = self.focus.ranged.iter().zip(&from.ranges).peekable();
        for (position, kept) in survey.kept.iter().enumerate() {
            let range = ranged
                .next_if(|it| *it.0 == position)
                .map_or(kept.range, |it| *it.1);
            self.registers[kept.slot.index()] =
                (range.only()).unwrap_or_else(|| terms.add(Term::Unknown(range), kept.bit));
        }
        for (variable, &position) in (1..).zip(&self.focus.zoned) {
            let kept = &survey.kept[position];
            let (plus, minus) = kept.ends(variable, 0);
            self.registers[kept.slot.index()] = terms.add(Term::Span(plus, minus, 0), 0);
        }
    }

    fn give_inputs(&mut self) {
        let (survey, flag) = (self.survey, Range::up_to(1));
        for &(slot, range) in &survey.inputs {
            self.registers[slot.index()] = self.data.get_mut().need(Need::Value(slot), range, 0);
        }
        for &(slot, trigger) in &survey.triggers {
            let (data, pending) = (self.data.get_mut(), self.registers[slot.index()]);
            let blame = data.knowledge.terms.blame(pending);
            let fired = data.need(Need::Fire(slot), flag, blame);
            // The game cannot take back a trigger that the machine has fired.
            let range = data.knowledge.terms.range(Operand(Scale::Unsigned, fired));
            match trigger.write {
                _ if pending == 1 || range.high == 0 => {}
                Some(write) => self.call(write, fired),
                None => self.registers[slot.index()] = fired,
            }
        }
        // A value that is carried into an input is no different from setting that.
        for &(slot, trigger) in &survey.triggers {
            let carries = trigger.carries.filter(|it| survey.position(it.0).is_some());
            let Some((carried, routine)) = carries else {
                continue;
            };
            let any = match (survey.plan.get(carried).ty, survey.position(carried)) {
                (Type::Bool | Type::Enum(_), Some(position)) => survey.kept[position].range,
                (Type::Int, _) => Range::full(Scale::Int),
                _ => Range::full(Scale::Float),
            };
            let data = self.data.get_mut();
            let is_fired = data.need(Need::FireWith(slot), flag, 0);
            let value = data.need(Need::Carried, any, 0);
            if data.knowledge.is_true(is_fired) {
                self.call(routine, value);
            }
        }
    }

    /// The steps of the runtime's driver that do not only run callbacks.
    fn update(&mut self, before: Mark) {
        let (summary, stopwatch) = (self.survey.plan.summary(), self.survey.stopwatch.index());
        if self.registers[summary.started.index()] == 0 {
            self.call(summary.entries.start, 0);
            self.registers[summary.lasting as usize..stopwatch].fill(0);
        }
        self.call(summary.entries.tick, 0);
        self.call(summary.entries.round, 0);
        let (data, waited) = (self.data.get_mut(), &mut self.registers[stopwatch]);
        *waited = match before {
            Mark::Waiting => data.combine(Arithmetic::Add, Type::Ticks, *waited, data.ticks),
            _ => 0,
        };
    }

    fn call(&mut self, routine: RoutineId, argument: u64) {
        let mut evaluator = Evaluator::with_values(
            self.survey.plan,
            &LIBRARY,
            &mut self.registers,
            &mut self.listener,
            &mut self.room,
            Lent(&self.data),
        );
        evaluator.is_watched = matches!(self.survey.question.claim, Claim::LeadsTo { .. });
        evaluator.run(routine, argument);
        self.statements += u64::MAX - evaluator.fuel;
    }

    fn holds(&self, registers: &[u64], condition: ExprId) -> bool {
        let plan = self.survey.plan;
        let scope = Scope::new(Agent { plan, registers }, &LIBRARY);
        self.data.borrow_mut().holds(&scope, condition)
    }
}

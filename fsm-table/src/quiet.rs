//! The parts of an update that every agent goes through, as flat lists. For an agent that stays as
//! it is, they are the whole update, and the evaluator is not needed.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use fsm_chart::prefilter::{Input, Prefilter, Rows, Test};
use fsm_chart::{Agent, Arithmetic, Comparison, Expr, ExprId, Plan, Scope, Slot, Stmt};
use fsm_runtime::internal::{LIBRARY, nears};

pub(crate) struct Quiet {
    /// `None` if the `Tick` routine does more than these can.
    pub(crate) clocks: Option<Clocks>,
    /// `None` if every update needs a round.
    pub(crate) sieve: Option<Sieve>,
}

/// The `Tick` routine.
pub(crate) struct Clocks {
    /// Each clock that gains, after a register that is 0 while the clock is.
    gaining: Box<[(Slot, Slot)]>,
    losing: Box<[Slot]>,
    limit: u64,
}

/// The prefilter, and the `ClearTriggers` routine for the agents that it holds back.
pub(crate) struct Sieve {
    lookups: Vec<Vec<Slot>>,
    probes: Box<[Probe]>,
    /// For each way, the tests that are no range, each with its answer. Empty if there are none at all.
    conditions: Box<[Vec<(Test, bool)>]>,
    probes_per_way: usize,
    probes_per_row: usize,
    triggers: Box<[Slot]>,
}

#[derive(Clone, Copy)]
struct Probe {
    register: usize,
    first: u64,
    span: u64,
}

impl Probe {
    const ALWAYS: Self = Self {
        register: 0,
        first: 0,
        span: u64::MAX,
    };

    #[inline(always)]
    fn holds(self, registers: &[u64]) -> bool {
        registers[self.register].wrapping_sub(self.first) <= self.span
    }
}

impl Quiet {
    pub(crate) fn of(plan: &Plan) -> Self {
        Self {
            clocks: Clocks::of(plan),
            sieve: Sieve::of(plan),
        }
    }
}

impl Clocks {
    fn of(plan: &Plan) -> Option<Self> {
        let summary = plan.summary();
        let (mut gaining, mut losing) = (Vec::new(), Vec::new());
        for statement in plan.list(plan.get(summary.entries.tick).body) {
            let Stmt::Assign(clock, value) = statement else {
                return None;
            };
            let (gate, moved) = match plan.get(value) {
                Expr::Select(gate, moved, zero) if matches!(plan.get(zero), Expr::Const(_, 0)) => {
                    (Some(occupied_lane(plan, gate)?), moved)
                }
                _ => (None, value),
            };
            match (movement(plan, clock, moved)?, gate) {
                (Arithmetic::Add, _) => gaining.push((gate.unwrap_or(summary.started), clock)),
                (Arithmetic::Subtract, None) => losing.push(clock),
                _ => return None,
            }
        }
        Some(Self {
            gaining: gaining.into(),
            losing: losing.into(),
            limit: summary.clock.limit(),
        })
    }

    #[inline(always)]
    pub(crate) fn tick(&self, registers: &mut [u64], ticks: u64) {
        for &(gate, clock) in &self.gaining {
            let limit = self.limit * u64::from(registers[gate.index()] != 0);
            let clock = &mut registers[clock.index()];
            *clock = clock.saturating_add(ticks).min(limit);
        }
        for clock in &self.losing {
            registers[clock.index()] = registers[clock.index()].saturating_sub(ticks);
        }
    }
}

/// The lane that `condition` requires not to be empty.
fn occupied_lane(plan: &Plan, condition: ExprId) -> Option<Slot> {
    let Expr::Compare(Comparison::NotEqual, _, left, right) = plan.get(condition) else {
        return None;
    };
    match (plan.get(left), plan.get(right)) {
        (Expr::Register(lane), Expr::Const(_, 0)) => Some(lane),
        _ => None,
    }
}

/// How `value` combines `clock` with the update's ticks.
fn movement(plan: &Plan, clock: Slot, value: ExprId) -> Option<Arithmetic> {
    let Expr::Arithmetic(arithmetic, _, left, right) = plan.get(value) else {
        return None;
    };
    ([plan.get(left), plan.get(right)] == [Expr::Register(clock), Expr::Ticks])
        .then_some(arithmetic)
}

impl Sieve {
    fn of(plan: &Plan) -> Option<Self> {
        let cleared = |statement: Stmt| match statement {
            Stmt::Assign(slot, value) => {
                matches!(plan.get(value), Expr::Const(_, 0)).then_some(slot)
            }
            _ => None,
        };
        let clear = plan.get(plan.summary().entries.clear_triggers).body;
        let prefilter = Some(Prefilter::of(plan)).filter(|it| !it.is_useless())?;
        let rows = Rows::of(plan, &prefilter, |_| true);
        let probes = rows.probes.iter().map(|probe| match probe.input {
            Input::Register(slot) => Probe {
                register: slot.index(),
                first: probe.first,
                span: probe.last.wrapping_sub(probe.first),
            },
            Input::Condition(_) => Probe::ALWAYS,
        });
        let conditions = rows.probes.chunks(rows.probes_per_way).map(|way| {
            let tests = way.iter().filter_map(|probe| match probe.input {
                Input::Condition(test) => Some((test, probe.holds(1))),
                Input::Register(_) => None,
            });
            tests.collect()
        });
        let conditions: Box<[Vec<_>]> = conditions.collect();
        let has_conditions = conditions.iter().any(|it| !it.is_empty());
        Some(Self {
            probes: probes.collect(),
            conditions: if has_conditions {
                conditions
            } else {
                Box::default()
            },
            probes_per_way: rows.probes_per_way,
            probes_per_row: rows.probes_per_way * rows.ways,
            lookups: rows.lookups,
            triggers: plan.list(clear).map(cleared).collect::<Option<_>>()?,
        })
    }

    #[inline(always)]
    pub(crate) fn might_act(&self, plan: &Plan, registers: &[u64]) -> bool {
        let mut might_act = false;
        for lanes in &self.lookups {
            let row = self
                .probes
                .get(self.row(lanes, registers))
                .unwrap_or_default();
            might_act |= match self.probes_per_way {
                1 => any_way_holds::<1>(row, registers),
                2 => any_way_holds::<2>(row, registers),
                3 => any_way_holds::<3>(row, registers),
                _ => any_way_holds::<{ Rows::LONGEST_WAY }>(row, registers),
            };
        }
        might_act && (self.conditions.is_empty() || self.passes_conditions(plan, registers))
    }

    /// Where the row for `lanes` is among the probes. That of a forged state is past them all.
    #[inline(always)]
    fn row(&self, lanes: &[Slot], registers: &[u64]) -> Range<usize> {
        let innermost = (lanes.iter()).fold(0, |most, lane| registers[lane.index()].max(most));
        let start = (innermost as usize).saturating_mul(self.probes_per_row);
        start..start.saturating_add(self.probes_per_row)
    }

    /// Asks the evaluator about the ways whose ranges all hold. That still costs far less than a round.
    #[inline(never)]
    fn passes_conditions(&self, plan: &Plan, registers: &[u64]) -> bool {
        let scope = Scope::new(Agent { plan, registers }, &LIBRARY);
        let holds = |test: Test| match test {
            Test::Is(condition, answer) => scope.holds(condition) == answer,
            Test::Differs(slot, value) => registers[slot.index()] != value,
            Test::Nears(clock, seconds) => {
                let seconds = f32::from_bits(scope.value(seconds) as u32);
                nears(registers[clock.index()], seconds)
            }
        };
        let is_open = |start: usize| {
            let Some(conditions) = self.conditions.get(start / self.probes_per_way) else {
                return false;
            };
            let probes = &self.probes[start..][..self.probes_per_way];
            probes.iter().all(|it| it.holds(registers))
                && conditions
                    .iter()
                    .all(|&(test, answer)| holds(test) == answer)
        };
        let rows = self.lookups.iter().map(|lanes| self.row(lanes, registers));
        rows.flat_map(|row| row.step_by(self.probes_per_way))
            .any(is_open)
    }

    #[inline(always)]
    pub(crate) fn clear_triggers(&self, registers: &mut [u64]) {
        for trigger in &self.triggers {
            registers[trigger.index()] = 0;
        }
    }
}

#[inline(always)]
fn any_way_holds<const PROBES: usize>(row: &[Probe], registers: &[u64]) -> bool {
    let ways = row.as_chunks::<PROBES>().0.iter();
    ways.fold(false, |any, way| {
        any | way.iter().fold(true, |all, it| all & it.holds(registers))
    })
}

//! The parts of an update that every agent goes through, as flat lists. For an agent that stays as
//! it is, they are the whole update, and the evaluator is not needed.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fsm_chart::prefilter::{Input, Prefilter, Rows};
use fsm_chart::{Arithmetic, Comparison, Expr, ExprId, Plan, Slot, Stmt};

pub(crate) struct Quiet {
    /// `None` if the `Tick` routine does more than these can.
    pub(crate) clocks: Option<Clocks>,
    /// `None` if every update needs a round.
    pub(crate) sieve: Option<Sieve>,
}

/// The `Tick` routine.
pub(crate) struct Clocks {
    /// Each clock that gains, after a register that is 0 while it must not.
    gaining: Box<[(Slot, Slot)]>,
    losing: Box<[Slot]>,
    limit: u64,
}

/// The prefilter, and the `ClearTriggers` routine for the agents that it holds back.
pub(crate) struct Sieve {
    lookups: Vec<Vec<Slot>>,
    probes: Box<[Probe]>,
    probes_per_way: usize,
    probes_per_row: usize,
    triggers: Box<[Slot]>,
}

struct Probe {
    register: usize,
    first: u64,
    span: u64,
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
                Expr::Select(gate, moved, same) if plan.get(same) == Expr::Register(clock) => {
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
            let gained = ticks * u64::from(registers[gate.index()] != 0);
            let clock = &mut registers[clock.index()];
            *clock = clock.saturating_add(gained).min(self.limit);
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
        let rows = Rows::of(plan, &prefilter, |it| matches!(it, Input::Register(_)));
        let probes = rows.probes.iter().filter_map(|probe| match probe.input {
            Input::Register(slot) => Some(Probe {
                register: slot.index(),
                first: probe.first,
                span: probe.last.wrapping_sub(probe.first),
            }),
            Input::Condition(_) => None,
        });
        Some(Self {
            probes: probes.collect(),
            probes_per_way: rows.probes_per_way,
            probes_per_row: rows.probes_per_way * rows.ways,
            lookups: rows.lookups,
            triggers: plan.list(clear).map(cleared).collect::<Option<_>>()?,
        })
    }

    #[inline(always)]
    pub(crate) fn might_act(&self, registers: &[u64]) -> bool {
        let mut might_act = false;
        for lanes in &self.lookups {
            let innermost = lanes
                .iter()
                .fold(0, |most, lane| registers[lane.index()].max(most));
            // A forged state has no row.
            let start = (innermost as usize).saturating_mul(self.probes_per_row);
            let row = (self.probes.get(start..)).and_then(|rest| rest.get(..self.probes_per_row));
            let row = row.unwrap_or_default();
            might_act |= match self.probes_per_way {
                1 => any_way_holds::<1>(row, registers),
                2 => any_way_holds::<2>(row, registers),
                3 => any_way_holds::<3>(row, registers),
                _ => any_way_holds::<{ Rows::LONGEST_WAY }>(row, registers),
            };
        }
        might_act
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
    let holds = |probe: &Probe| registers[probe.register].wrapping_sub(probe.first) <= probe.span;
    let ways = row.as_chunks::<PROBES>().0.iter();
    ways.fold(false, |any, way| {
        any | way.iter().fold(true, |all, it| all & holds(it))
    })
}

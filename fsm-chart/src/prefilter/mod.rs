//! Tells, without branches, that a round would do nothing.
//!
//! Among agents in mixed states, a `match` spends most of its time on mispredictions, though nearly
//! every agent stays as it is. So the back ends first ask a prefilter, and run the round only if it
//! says yes. It may say yes wrongly, but never no: a test that it cannot make counts as true.
//!
//! It is derived from the plan's `Round` alone, and so knows nothing of what any key means.

mod probe;
mod rows;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec;
use alloc::vec::Vec;

pub use probe::{Input, Probe};
pub use rows::Rows;

use crate::{Block, Comparison, Expr, ExprId, Function, Plan, Role, Slot, StateId, Stmt};

/// Past this many ways for one state, testing them costs more than running the round.
const MOST_WAYS: usize = 16;
/// Further tests of one way would rarely rule out more.
const MOST_TESTS: usize = 8;
/// The most operations and operands in a test that every agent makes on every update.
const LARGEST_TEST: usize = 24;

/// A question about the agent alone, which needs no branch to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    /// A condition has this answer.
    Is(ExprId, bool),
    /// A register does not hold this value.
    Differs(Slot, u64),
    /// A clock is at, past or very near this many seconds. The exact ticks would cost far more.
    Nears(Slot, ExprId),
}

/// Tests that all hold when a round does a certain thing.
pub type Way = Vec<Test>;

/// The ways in which a round can do more than clear the triggers.
#[derive(Clone, Debug, Default)]
pub struct Prefilter {
    /// Those that need a state to be active, by that state. The root is always active.
    pub ways: BTreeMap<StateId, Vec<Way>>,
}

impl Prefilter {
    /// The prefilter for an agent whose clocks have ticked.
    pub fn of(plan: &Plan) -> Self {
        let entries = plan.summary().entries;
        let mut walk = Walk {
            plan,
            skipped: plan.get(entries.clear_triggers).body,
            budget: 64 * (plan.count::<Stmt>() as usize + plan.count::<Expr>() as usize),
            found: Self::default(),
        };
        walk.block(plan.get(entries.round).body, StateId::ROOT, &[Way::new()]);
        walk.found
    }

    /// How many different tests there are, with one for each state.
    pub fn size(&self) -> usize {
        let tests: BTreeSet<&Test> = self.ways.values().flatten().flatten().collect();
        self.ways.len() + tests.len()
    }

    /// Whether it would say yes for every agent.
    pub fn is_useless(&self) -> bool {
        let for_all = self.ways.get(&StateId::ROOT);
        for_all.is_some_and(|ways| ways.iter().any(Vec::is_empty))
    }
}

/// Adds `way`, unless one that asks for less is there already.
fn add_way<T: PartialEq>(ways: &mut Vec<Vec<T>>, way: Vec<T>) {
    let implies = |strong: &[T], weak: &[T]| weak.iter().all(|test| strong.contains(test));
    if !ways.iter().any(|other| implies(&way, other)) {
        ways.retain(|other| !implies(other, &way));
        ways.push(way);
    }
    if ways.len() > MOST_WAYS {
        *ways = vec![Vec::new()];
    }
}

/// Looks for the first thing that a round might do. Until then nothing has changed, so every
/// condition can be asked of the agent as it is, every local is 0, and no transition is chosen.
struct Walk<'a> {
    plan: &'a Plan,
    skipped: Block,
    /// Blocks and expressions are shared, so a forged plan could make the walk very long.
    budget: usize,
    found: Prefilter,
}

impl Walk<'_> {
    /// `block` runs only in `state`, and only by one of `ways`.
    fn block(&mut self, block: Block, state: StateId, ways: &[Way]) {
        if ways.is_empty() || block.is_empty() || block == self.skipped {
            return;
        }
        let plan = self.plan;
        for statement in plan.list(block) {
            if !self.spend() {
                return self.record(state, ways);
            }
            match statement {
                Stmt::If(arms, otherwise) => {
                    for arm in plan.list(arms) {
                        let ways = self.narrowed(ways, arm.condition, true);
                        self.block(arm.body, state, &ways);
                    }
                    self.block(otherwise, state, ways);
                }
                Stmt::Switch(key, cases, otherwise) => {
                    for case in plan.list(cases) {
                        let inner = self.active_state(key, case.key).unwrap_or(state);
                        self.block(case.body, inner, ways);
                    }
                    self.block(otherwise, state, ways);
                }
                Stmt::Call(..) | Stmt::Regions(_) => {
                    plan.blocks_in(statement, |body| self.block(body, state, ways));
                }
                Stmt::Assign(slot, value) => match plan.get(value) {
                    Expr::Const(_, 0) if plan.get(slot).role == Role::Local => {}
                    Expr::Const(_, value) if plan.get(slot).role != Role::Local => {
                        self.record(state, &with(ways, Test::Differs(slot, value)));
                    }
                    _ => return self.record(state, ways),
                },
                Stmt::Return(_) => return,
                Stmt::Bind(_) | Stmt::Consider(_) | Stmt::Arbitrate(_) | Stmt::EachChosen(_) => {}
                _ => return self.record(state, ways),
            }
        }
    }

    /// The state that is active if a switch on `key` takes this case.
    fn active_state(&self, key: ExprId, case: u32) -> Option<StateId> {
        let state = self.plan.states().nth((case as usize).checked_sub(1)?)?;
        let seat = self.plan.get(state).seat;
        (self.plan.get(key) == Expr::Register(seat.lane) && seat.occupant == state).then_some(state)
    }

    fn record(&mut self, state: StateId, ways: &[Way]) {
        for way in ways {
            add_way(self.found.ways.entry(state).or_default(), way.clone());
        }
    }

    /// Those of `ways` in which `condition` has this answer.
    fn narrowed(&mut self, ways: &[Way], condition: ExprId, answer: bool) -> Vec<Way> {
        let plan = self.plan;
        if ways.is_empty() || !self.spend() {
            return ways.to_vec();
        }
        let known = |value: bool| {
            if value == answer {
                ways.to_vec()
            } else {
                vec![]
            }
        };
        match (plan.get(condition), answer) {
            (Expr::Const(_, value), _) => known(value != 0),
            (Expr::Register(slot), _) if plan.get(slot).role == Role::Local => known(false),
            (Expr::Not(operand), _) => self.narrowed(ways, operand, !answer),
            (Expr::Formula(formula), _) => self.narrowed(ways, plan.get(formula).value, answer),
            (Expr::All(operands), true) | (Expr::Any(operands), false) => {
                let operands = plan.list(operands);
                operands.fold(ways.to_vec(), |ways, it| self.narrowed(&ways, it, answer))
            }
            (Expr::Any(operands), true) | (Expr::All(operands), false) => {
                let mut either = Vec::new();
                for operand in plan.list(operands) {
                    either.extend(self.narrowed(ways, operand, answer));
                    if either.len() > MOST_WAYS {
                        return ways.to_vec();
                    }
                }
                either
            }
            _ if self.is_simple(condition, &mut { LARGEST_TEST }) => {
                with(ways, Test::Is(condition, answer))
            }
            (Expr::Compare(Comparison::GreaterOrEqual, _, clock, wait), true) => {
                match (plan.get(clock), plan.get(wait)) {
                    (Expr::Register(slot), Expr::Apply(Function::Wait, seconds))
                        if plan.get(slot).role != Role::Local
                            && self.is_simple(seconds, &mut { LARGEST_TEST }) =>
                    {
                        with(ways, Test::Nears(slot, seconds))
                    }
                    _ => ways.to_vec(),
                }
            }
            _ => ways.to_vec(),
        }
    }

    /// Whether `expr` asks only about the agent, without a loop, in at most `room` operations.
    fn is_simple(&self, expr: ExprId, room: &mut usize) -> bool {
        let mut is_simple = *room > 0
            && match self.plan.get(expr) {
                Expr::Register(slot) => self.plan.get(slot).role != Role::Local,
                Expr::Argument(_) | Expr::Dt | Expr::Ticks | Expr::Rule | Expr::Target => false,
                Expr::Stack(_, query) => query == crate::Query::HasAny,
                Expr::Apply(function, _) => function != Function::Wait,
                _ => true,
            };
        *room = room.saturating_sub(1);
        self.plan.operands(expr, |operand| {
            is_simple = is_simple && self.is_simple(operand, room);
        });
        is_simple
    }

    fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.budget > 0
    }
}

fn with(ways: &[Way], test: Test) -> Vec<Way> {
    let mut ways = ways.to_vec();
    for way in &mut ways {
        if way.len() < MOST_TESTS && !way.contains(&test) {
            way.push(test);
        }
    }
    ways
}

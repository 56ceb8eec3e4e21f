//! Definitions that no compiler would write, and that changing a few words would never give.

use fsm_chart::format::{Section, sections};
use fsm_chart::{
    Arithmetic, Arm, Block, Event, Expr, ExprId, Job, Label, List, Plan, Routine, RoutineId,
    RuleId, Slot, StateId, Stmt, Summary, Type,
};
use fsm_table::{Definition, Instance, LoadError};

use crate::damage::exercise;
use crate::version1;

/// Loads a real machine after `change` has added to it.
fn load(change: impl FnOnce(&mut Plan, &mut Summary)) -> Result<Definition, LoadError> {
    let real = Definition::load(&version1::binary("stack")).unwrap();
    let (bytes, mut summary) = (real.plan().to_bytes(), real.plan().summary());
    let mut sections = sections(&bytes).unwrap();
    sections[Section::Summary as usize] = &[];
    let mut plan = Plan::with_sections(sections);
    change(&mut plan, &mut summary);
    plan.add_all([summary]);
    Definition::load(&plan.to_bytes())
}

fn assert_refused(part: &'static str, change: impl FnOnce(&mut Plan, &mut Summary)) {
    assert_eq!(load(change).unwrap_err(), LoadError::Corrupt(part));
}

fn assert_runs(change: impl FnOnce(&mut Plan, &mut Summary)) {
    let agent = Instance::new(&load(change).unwrap());
    exercise(agent, &mut fastrand::Rng::with_seed(1));
}

fn routine(plan: &mut Plan, statements: impl IntoIterator<Item = Stmt>) -> RoutineId {
    let (job, within, body) = (Job::Round, StateId::ROOT, plan.add_all(statements));
    plan.add(Routine { job, within, body })
}

/// An expression of this many levels.
fn deep(plan: &mut Plan, levels: u32) -> ExprId {
    let innermost = plan.add(Expr::Register(Slot(0)));
    (1..levels).fold(innermost, |inner, _| {
        let operands = plan.add_all([inner]);
        plan.add(Expr::All(operands))
    })
}

/// A routine of this many levels, each of which calls the next this many times.
fn calls(plan: &mut Plan, levels: u32, times: usize, innermost: Stmt) -> RoutineId {
    (1..levels).fold(routine(plan, [innermost]), |inner, _| {
        routine(plan, vec![Stmt::Call(inner, None); times])
    })
}

#[test]
fn cycles_are_refused() {
    assert_refused("expressions", |plan, _| {
        plan.add_all([Expr::Not(ExprId(plan.count::<Expr>()))]);
    });
    assert_refused("code", |plan, _| {
        routine(plan, [Stmt::Call(RoutineId(plan.count::<Routine>()), None)]);
    });
    assert_refused("code", |plan, _| {
        let itself = Block::new(plan.count::<Stmt>(), 1);
        routine(plan, [Stmt::If(List::<Arm>::EMPTY, itself)]);
    });
}

#[test]
fn the_deepest_nesting_fits_a_threads_stack_and_more_is_refused() {
    let nest = |expression, code| {
        move |plan: &mut Plan, summary: &mut Summary| {
            let innermost = Stmt::Assign(Slot(0), deep(plan, expression));
            summary.entries.round = calls(plan, code, 1, innermost);
        }
    };
    assert_runs(nest(288, 320));
    assert_refused("expressions", nest(289, 320));
    assert_refused("code", nest(288, 321));
}

#[test]
fn an_expression_that_doubles_at_each_level_is_refused() {
    assert_refused("expressions", |plan, _| {
        (0..64).fold(deep(plan, 1), |half, _| {
            plan.add(Expr::Arithmetic(Arithmetic::Add, Type::Int, half, half))
        });
    });
}

#[test]
fn code_that_would_never_end_is_cut_off() {
    assert_runs(|plan, summary| summary.entries.round = calls(plan, 64, 2, Stmt::Announce));
    assert_runs(|plan, summary| {
        let state = plan.add(Expr::Const(Type::State, 1));
        summary.entries.round = routine(plan, [Stmt::Choose(RuleId(0), state, state)]);
    });
}

#[test]
fn counts_that_would_be_allocated_are_checked() {
    assert_refused("header", |_, summary| summary.most_chosen = u32::MAX);
    assert_refused("header", |_, summary| summary.lasting = u32::MAX);
    assert_refused("header", |plan, summary| _ = plan.add_all([*summary]));
}

#[test]
fn a_long_name_that_everything_shares_is_refused() {
    assert_refused("names", |plan, _| {
        let name = plan.add_text(&"x".repeat(100_000));
        let label = Label {
            name,
            ..Label::default()
        };
        plan.add_all(vec![Event { label }; 2_000]);
    });
}

//! Decides the semantics: turns priorities, levels and entry paths into a plan.
//!
//! A flat machine is the simplest case of the same rules, not a separate path. Each state and each
//! transition adds a bounded amount of code per level around it, so the plan grows linearly.

mod block;
mod choosing;
mod commands;
mod entering;
mod guards;
mod labels;
mod layout;
mod leaving;
mod running;
mod taking;

use std::collections::BTreeMap;

use crate::model::{Machine, ROOT, Shape, StateId, TransitionId};
use crate::plan::{self, Block, Hook, Job, Operand, Plan, Program, Routine, RuleId, Stmt};
use crate::syntax::Span;
use layout::Registers;

/// The plan for `machine`. `place` gives the `file:line` of a transition, for logs.
pub fn lower(machine: &Machine, place: &dyn Fn(Span) -> String) -> Plan {
    let registers = Registers::allocate(machine);
    let mut lowering = Lowering {
        machine,
        registers: &registers,
        routines: BTreeMap::new(),
    };
    for job in Job::ENTRIES {
        lowering.routine(job, ROOT);
    }

    let (mut rules, mut checks, mut check_texts) = (Vec::new(), Vec::new(), Vec::new());
    for id in machine.transition_ids() {
        let first = checks.len() as u32;
        for check in lowering.checks(id) {
            checks.push((check.purpose, check.test));
            check_texts.push(check.text);
        }
        rules.push(plan::Rule {
            owner: machine[id].owner.into(),
            any_state: machine[id].list == crate::model::List::AnyState,
            checks: first..checks.len() as u32,
            timers: registers.timers(id),
            event: machine[id].emit().map(|event| event.0 as u32),
        });
    }
    let has_transitions =
        |state: StateId| machine[state].any_state.len() + machine[state].transitions.len() > 0;
    let program = Program {
        states: machine
            .state_ids()
            .map(|state| lowering.state(state))
            .collect(),
        rules,
        checks,
        most_chosen: most(machine, ROOT, &|state, inside| {
            inside.max(has_transitions(state).into())
        })
        .max(1),
        most_active: most(machine, ROOT, &|_, inside| inside + 1) - 1,
        routines: lowering.routines,
        layout: registers.layout,
    };
    Plan {
        program,
        labels: labels::labels(machine, check_texts, place),
    }
}

/// The most of something that `state` can have at once, given the most inside each state.
fn most(machine: &Machine, state: StateId, including: &dyn Fn(StateId, usize) -> usize) -> usize {
    let children = machine[state]
        .children
        .iter()
        .map(|&child| most(machine, child, including));
    let inside = if machine[state].shape == Shape::Parallel {
        children.sum()
    } else {
        children.max().unwrap_or(0)
    };
    including(state, inside)
}

struct Lowering<'a> {
    machine: &'a Machine,
    registers: &'a Registers,
    routines: BTreeMap<Routine, Block>,
}

impl Lowering<'_> {
    /// The routine for `job` within `level`, which is lowered when it is first needed.
    fn routine(&mut self, job: Job, level: StateId) -> Routine {
        let routine = job.within(level.into());
        if !self.routines.contains_key(&routine) {
            let body = match job {
                Job::Start => self.start(),
                Job::Advance => self.advance(),
                Job::Choose => self.choose(level),
                Job::Claim => self.claim(),
                Job::Take => self.take(),
                Job::Run => self.run(level),
                Job::Force => self.force(),
                Job::Push => self.push_state(),
                Job::Pop => self.pop_state(),
                Job::Clear => self.clear(level),
                Job::Stop => self.stop(),
                Job::Enter => self.enter(level),
                Job::Recall => self.recall(level),
                Job::Exit => self.exit(level),
                Job::Pause => self.pause(level),
                Job::Resume => self.resume(level),
                Job::Rest => self.rest(level),
            };
            self.routines.insert(routine, body);
        }
        routine
    }

    fn call(&mut self, job: Job, level: StateId) -> Stmt {
        Stmt::Call(self.routine(job, level), None)
    }

    fn call_with(&mut self, job: Job, level: StateId, subject: Operand) -> Stmt {
        Stmt::Call(self.routine(job, level), Some(subject))
    }

    /// A callback for `state`, which is known now.
    fn hook(&self, hook: Hook, state: StateId) -> Stmt {
        let clock =
            (hook != Hook::WhilePaused).then(|| self.registers.seat(self.machine, state).clock);
        Stmt::Hook(hook, Operand::State(state.into()), clock)
    }

    /// The active child of `level`.
    fn active_child(&self, level: StateId) -> Operand {
        let registers = self.registers.level(level);
        Operand::Stored(registers.lane, registers.initial.into())
    }

    /// Runs `inside` for whichever child of `level` is the subject.
    fn for_subject(
        &mut self,
        level: StateId,
        mut inside: impl FnMut(&mut Self, StateId) -> Block,
    ) -> Block {
        let children = &self.machine[level].children;
        let arms = children
            .iter()
            .map(|&child| (child.into(), inside(self, child)));
        block::matching(Operand::Subject, block::grouped(arms), Vec::new())
    }

    fn state(&self, id: StateId) -> plan::State {
        let state = &self.machine[id];
        plan::State {
            parent: state.parent.unwrap_or(ROOT).into(),
            end: state.subtree.end as u32,
            shape: match state.shape {
                Shape::Leaf => plan::Shape::Leaf,
                Shape::Final => plan::Shape::Final,
                Shape::Exclusive { initial } => plan::Shape::Exclusive(initial.into()),
                Shape::Parallel => plan::Shape::Parallel,
            },
            seat: self.registers.seat(self.machine, id),
            history: self
                .machine
                .is_exclusive(id)
                .then(|| self.registers.level(id).history)
                .flatten(),
            pushed: state.pushed,
        }
    }
}

impl From<StateId> for plan::StateId {
    fn from(state: StateId) -> Self {
        Self(state.0 as u32)
    }
}

impl From<TransitionId> for RuleId {
    fn from(transition: TransitionId) -> Self {
        Self(transition.0 as u32)
    }
}

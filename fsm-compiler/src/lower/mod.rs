//! Decides the semantics: turns priorities, levels, entry paths and every key into a plan.
//!
//! A flat machine is the simplest case of the same rules, not a separate path. Each state and each
//! entry adds a bounded amount of code per level around it, so the plan grows linearly.

mod advancing;
mod checks;
mod choosing;
mod code;
mod commands;
mod committing;
mod entering;
mod entry;
mod expressions;
mod labels;
mod layout;
mod leaving;
mod memories;
mod parts;
mod reacting;
mod running;
mod taking;
mod width;
mod writing;

use std::cell::RefCell;
use std::collections::HashMap;

use fsm_chart::{self as plan, ExprId, Hook, Job, Plan, Routine, RoutineId, Stmt};

use crate::model::{FormulaId, Machine, ROOT, Shape, StateId};
use crate::syntax::Span;
use code::{Body, Code};
use entry::Entry;
use layout::Layout;
use memories::Memories;

/// The plan for `machine`. `place` gives the `file:line` of an entry, for logs.
pub fn lower(machine: &Machine, place: &dyn Fn(Span) -> String) -> Plan {
    let (code, entries) = (Code::default(), Entry::all(machine));
    let layout = Layout::allocate(machine, &code);
    let lowering = Lowering {
        machine,
        memories: Memories::allocate(machine, &entries, &code),
        width: width::of_clocks(machine, &entries),
        entries,
        layout,
        code,
        routines: RefCell::default(),
        formulas: RefCell::default(),
    };
    lowering.describe(place);
    lowering.code.finish()
}

struct Lowering<'a> {
    machine: &'a Machine,
    /// By the number of their rules.
    entries: Vec<Entry<'a>>,
    layout: Layout,
    memories: Memories,
    width: plan::Width,
    code: Code,
    routines: RefCell<HashMap<(Job, StateId), RoutineId>>,
    /// What each formula stands for, where buffers are seen and where they are not.
    formulas: RefCell<HashMap<(FormulaId, bool), ExprId>>,
}

impl Lowering<'_> {
    /// The routine for `job` within `level`, which is lowered when it is first needed.
    fn routine(&self, job: Job, level: StateId) -> RoutineId {
        if let Some(&routine) = self.routines.borrow().get(&(job, level)) {
            return routine;
        }
        let body = match job {
            Job::Start => self.start(),
            Job::Tick => self.tick(),
            Job::Round => self.round(),
            Job::Advance => self.advance(),
            Job::React => self.react(),
            Job::Notice => self.notice(),
            Job::Rank => self.rank(),
            Job::Choose => self.choose(level),
            Job::Claim => self.claim(),
            Job::Commit => self.commit(),
            Job::ClearTriggers => self.clear_triggers(),
            Job::Take => self.take(),
            Job::Run => self.run(level),
            Job::RunPaused => self.run_paused(level),
            Job::Enter => self.enter(level),
            Job::Recall => self.recall(level),
            Job::Exit => self.exit(level),
            Job::Pause => self.pause(level),
            Job::Resume => self.resume(level),
            Job::Force => self.force(),
            Job::Push => self.push_state(),
            Job::Pop => self.pop_state(),
            Job::ClearPaused => self.clear_paused(level),
            Job::Stop => self.stop(),
            Job::Clamp => self.clamp(),
            Job::Write(slot) => self.write_body(slot.into()),
            Job::Carry(slot) => self.carry(slot.into()),
        };
        self.define(job, level, body)
    }

    fn define(&self, job: Job, level: StateId, body: Body) -> RoutineId {
        let (within, body) = (level.into(), self.code.block(body));
        let routine = self.code.add(Routine { job, within, body });
        self.routines.borrow_mut().insert((job, level), routine);
        routine
    }

    /// The root's routine for `job`, unless it would do nothing.
    fn needed(&self, job: Job) -> Option<RoutineId> {
        Some(self.routine(job, ROOT)).filter(|&it| !self.code.get(it).body.is_empty())
    }

    fn call(&self, job: Job, level: StateId) -> Stmt {
        Stmt::Call(self.routine(job, level), None)
    }

    fn call_with(&self, job: Job, level: StateId, argument: ExprId) -> Stmt {
        Stmt::Call(self.routine(job, level), Some(argument))
    }

    /// Steps 2 to 5, once the clocks have moved.
    fn round(&self) -> Body {
        let call = |job: Job| self.needed(job).map(|routine| Stmt::Call(routine, None));
        let each_chosen = |job: Job| self.needed(job).map(Stmt::EachChosen);
        let claim = (self.most_chosen() > 1).then(|| self.routine(Job::Claim, ROOT));
        let steps = [
            call(Job::Advance),
            call(Job::React),
            call(Job::Rank),
            call(Job::Choose),
            Some(Stmt::Arbitrate(claim)),
            each_chosen(Job::Commit),
            call(Job::ClearTriggers),
            each_chosen(Job::Take),
        ];
        steps.into_iter().flatten().collect()
    }

    /// A callback for `state`, which is known now.
    fn callback(&self, hook: Hook, state: StateId) -> Stmt {
        Stmt::Callback(hook, self.code.state(state))
    }

    /// Runs `work` for whichever of `states` is the argument.
    fn for_argument(&self, states: &[StateId], work: impl Fn(StateId) -> Body) -> Body {
        let cases = states.iter().map(|&state| (state, work(state)));
        self.code.by_state(self.code.argument(), cases, Body::new())
    }

    /// Runs `work` for `state`, and then for each active state inside it, in the order of step 6.
    fn for_active(&self, state: StateId, work: &dyn Fn(StateId) -> Body) -> Body {
        let children = self.machine[state].children.iter();
        let inside = children.map(|&child| (child, self.for_active(child, work)));
        let mut body = work(state);
        if self.machine.is_exclusive(state) {
            let lane = self.code.register(self.layout.level(state).lane);
            body.extend(self.code.by_state(lane, inside, Body::new()));
        } else {
            body.extend(inside.flat_map(|(_, region)| region));
        }
        body
    }

    fn parent(&self, state: StateId) -> StateId {
        self.machine[state].parent.unwrap_or(ROOT)
    }

    fn most_chosen(&self) -> usize {
        let chooses = |state: StateId| {
            let state = &self.machine[state];
            !state.any_state.is_empty() || !state.transitions.is_empty()
        };
        (self.most(ROOT, &|state, inside| inside.max(chooses(state).into()))).max(1)
    }

    /// The most of something that `state` can have at once, given the most inside each state.
    fn most(&self, state: StateId, including: &dyn Fn(StateId, usize) -> usize) -> usize {
        let children = self.machine[state].children.iter();
        let children = children.map(|&child| self.most(child, including));
        let inside = match self.machine[state].shape {
            Shape::Parallel => children.sum(),
            _ => children.max().unwrap_or(0),
        };
        including(state, inside)
    }
}

macro_rules! same_numbers {
    ($($model:ident: $plan:ident),*) => {$(
        impl From<crate::model::$model> for plan::$plan {
            fn from(id: crate::model::$model) -> Self {
                Self(id.0 as u32)
            }
        }

        impl From<plan::$plan> for crate::model::$model {
            fn from(id: plan::$plan) -> Self {
                Self(id.index())
            }
        }
    )*};
}

same_numbers!(StateId: StateId, ParameterId: Slot, EventId: EventId, FormulaId: FormulaId);

//! Warnings about machines that are valid but probably mistaken.
//!
//! Every "never" is a proof. It holds for all inputs and, `unreachable_state` aside, wherever the
//! game may force the machine. What cannot be proved within the budget draws no warning.

mod budget;
mod example;
mod flicker;
mod formula;
mod impossible;
mod scene;
mod shadowed;
mod solver;
mod traps;
mod tree;
mod unreachable;
mod unused;

use std::rc::Rc;

use self::formula::{Formula, Translator};
use self::solver::Solver;
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Machine, StateId, TransitionId};
pub use crate::warning::Lint;

/// The warnings for `machine`, less those that it allows, in no particular order.
pub fn lint(machine: &Machine) -> Vec<Diagnostic> {
    let mut linter = Linter::new(machine);
    // Dead transitions are found first, so that the passes after them can leave those alone.
    let passes = [
        Linter::never_done,
        Linter::contradictory_conditions,
        Linter::shadowed_transitions,
        Linter::flicker,
        Linter::lost_triggers,
        Linter::discarded_pauses,
        Linter::unreachable_states,
        Linter::unused_parameters,
        Linter::unused_events,
    ];
    for pass in passes {
        linter.solver.budget.begin_pass();
        pass(&mut linter);
    }
    linter.warnings
}

/// The most places that one part of a message lists.
const LISTED: usize = 5;

struct Linter<'a> {
    machine: &'a Machine,
    solver: Solver<'a>,
    /// By state: that it is active.
    active: Vec<Formula>,
    /// By transition: each of its conditions.
    conditions: Vec<Rc<[Formula]>>,
    /// By transition: the outermost level that it may have.
    levels: Vec<StateId>,
    /// By transition: whether it is known never to be taken.
    dead: Vec<bool>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Linter<'a> {
    fn new(machine: &'a Machine) -> Self {
        let mut translator = Translator::new(machine);
        let (mut conditions, mut levels) = (Vec::new(), Vec::new());
        for transition in &machine.transitions {
            let written = transition.conditions().into_iter();
            conditions.push(written.map(|it| translator.condition(it.value)).collect());
            levels.push(tree::outermost_level(machine, transition));
        }
        Self {
            machine,
            solver: Solver::new(machine, translator.variables),
            active: translator.active,
            conditions,
            levels,
            dead: vec![false; machine.transitions.len()],
            warnings: Vec::new(),
        }
    }

    /// That the conditions of a transition hold.
    fn guard(&self, id: TransitionId) -> Formula {
        Formula::All(self.conditions[id.0].clone())
    }

    /// That the owner of a transition is active, and its conditions hold.
    fn enabled(&self, id: TransitionId) -> Formula {
        let owner = self.active[self.machine[id].owner.0].clone();
        Formula::All([owner, self.guard(id)].into())
    }

    /// Whether two transitions may be enabled on the same update.
    fn may_coincide(&mut self, one: TransitionId, other: TransitionId) -> bool {
        let both = vec![self.enabled(one), self.enabled(other)];
        !self.solver.refutes(both)
    }

    fn state_allows(&self, lint: Lint, state: StateId) -> bool {
        let mut around = self.machine.lineage(state);
        around.any(|state| self.machine[state].allow.contains(&lint))
    }

    /// Whether any of the transitions that a warning is about allows it.
    fn allows(&self, lint: Lint, places: &[TransitionId]) -> bool {
        places.iter().any(|&id| {
            let transition = &self.machine[id];
            transition.allow.contains(&lint) || self.state_allows(lint, transition.owner)
        })
    }

    fn path(&self, state: StateId) -> String {
        quoted(&self.machine[state].path)
    }

    fn any_state(&self) -> &'static str {
        self.machine.dialect.pick("`anyState`", "`any`")
    }
}

/// "a", "a and b", or "a, b and c".
fn join(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Whether a wait or a cooldown lasts any time at all.
fn lasts(seconds: Option<f64>) -> bool {
    seconds > Some(0.0)
}

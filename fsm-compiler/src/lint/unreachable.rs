//! States that the machine never enters by itself.
//!
//! Every transition counts here, dead or not: a dead one has a warning of its own.

use std::mem;

use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{Machine, ROOT, Shape, StateId};

impl Linter<'_> {
    pub(super) fn unreachable_states(&mut self) {
        let machine = self.machine;
        let mut reach = Reach::new(machine);
        // A state that allows the warning is entered from code, and leads on from there.
        let allowed = machine
            .state_ids()
            .filter(|&it| self.state_allows(Lint::UnreachableState, it));
        reach.enter(allowed.chain([ROOT]).collect());

        let mut outermost: Vec<StateId> = machine.state_ids().collect();
        outermost.retain(|&it| {
            !reach.reached[it.0]
                && machine[it]
                    .parent
                    .is_some_and(|parent| reach.reached[parent.0])
        });
        // Leaves out each state that another one leads to: first an earlier one, then a later.
        for _ in 0..2 {
            let mut reach = reach.clone();
            outermost.retain(|&state| {
                let is_new = !reach.reached[state.0];
                if is_new {
                    reach.enter(machine[state].subtree.clone().map(StateId).collect());
                }
                is_new
            });
            outermost.reverse();
        }

        for state in outermost {
            let message = format!(
                "{} is never entered: nothing leads to it from the initial state",
                self.path(state)
            );
            let help = "add a transition to it or remove it, unless the game enters it from code";
            let span = machine[state].name.span;
            self.warnings
                .push(Diagnostic::warning(Lint::UnreachableState, span, message).help(help));
        }
    }
}

#[derive(Clone)]
struct Reach<'a> {
    machine: &'a Machine,
    /// By state: whether it may become active.
    reached: Vec<bool>,
    /// By state: whether it may be entered with no target inside it, and so start at its beginning.
    started: Vec<bool>,
}

impl<'a> Reach<'a> {
    fn new(machine: &'a Machine) -> Self {
        let none = vec![false; machine.states.len()];
        Self {
            machine,
            reached: none.clone(),
            started: none,
        }
    }

    /// Adds `targets`, and all that follows from entering them.
    fn enter(&mut self, mut targets: Vec<StateId>) {
        let machine = self.machine;
        while let Some(target) = targets.pop() {
            if mem::replace(&mut self.started[target.0], true) {
                continue;
            }
            if let Shape::Exclusive { initial } = machine[target].shape {
                targets.push(initial);
            }
            for id in machine.lineage(target) {
                if mem::replace(&mut self.reached[id.0], true) {
                    break;
                }
                let state = &machine[id];
                for &transition in state.any_state.iter().chain(&state.transitions) {
                    targets.extend(machine[transition].action.targets());
                }
                if state.shape == Shape::Parallel {
                    targets.extend(&state.children);
                }
                // History can recall a state without recalling its child.
                if machine
                    .lineage(id)
                    .skip(1)
                    .any(|it| machine[it].history.is_some())
                {
                    targets.push(id);
                }
            }
        }
    }
}

//! Transitions whose own requirements never hold.

use std::mem;

use super::formula::Formula;
use super::tree::is_terminal;
use super::{LISTED, Lint, Linter, join};
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Condition, ROOT, Shape, StateId, TransitionId};
use crate::syntax::{Dialect, Span, Spanned};

const FINISHED: &str =
    "a final state at the top level ends the machine, and nothing is taken after that";

impl Linter<'_> {
    pub(super) fn never_done(&mut self) {
        let machine = self.machine;
        // By state: the state, itself or one inside, that keeps it from ever being done.
        let mut obstacles = vec![None; machine.states.len()];
        for state in machine.state_ids().rev() {
            let mut children = machine[state].children.iter();
            obstacles[state.0] = match machine[state].shape {
                _ if state == ROOT => Some(ROOT),
                Shape::Parallel => children.find_map(|region| obstacles[region.0]),
                _ => (!children.any(|&it| machine[it].shape == Shape::Final)).then_some(state),
            };
        }
        let mut reported = vec![false; machine.states.len()];
        for id in machine.transition_ids() {
            let owner = machine[id].owner;
            let (Some(span), Some(obstacle)) = (machine[id].when_done, obstacles[owner.0]) else {
                continue;
            };
            self.dead[id.0] = true;
            if !self.allows(Lint::NeverDone, &[id])
                && !self.state_allows(Lint::NeverDone, obstacle)
                && !mem::replace(&mut reported[obstacle.0], true)
            {
                self.warnings
                    .push(self.never_done_warning(span, owner, obstacle));
            }
        }
    }

    fn never_done_warning(&self, span: Span, owner: StateId, obstacle: StateId) -> Diagnostic {
        let dialect = self.machine.dialect;
        let when_done = dialect.pick("`whenDone`", "`when done`");
        if owner == ROOT {
            let message = format!("{when_done} never holds for the machine itself");
            return Diagnostic::warning(Lint::NeverDone, span, message).help(format!(
                "{FINISHED}; put the states inside a parent, and give that this transition"
            ));
        }
        let message = format!(
            "{when_done} never holds, because {} is never done",
            self.path(owner)
        );
        let (label, rule) = if owner == obstacle {
            (
                "no state directly inside this one is final",
                "a state is done when its active child is final",
            )
        } else {
            (
                "no state directly inside this region is final",
                "a parallel state is done when all its regions are",
            )
        };
        let example = dialect.pick("`Done = { final = true }`", "`final state Done;`");
        Diagnostic::warning(Lint::NeverDone, span, message)
            .related(self.machine[obstacle].name.span, label)
            .help(format!(
                "{rule}; add a state such as {example} to {}, and a transition to it",
                self.path(obstacle)
            ))
    }

    pub(super) fn contradictory_conditions(&mut self) {
        for id in self.machine.transition_ids() {
            let conditions = &self.conditions[id.0];
            if self.dead[id.0] || conditions.is_empty() {
                continue;
            }
            let mut suspects = conditions.to_vec();
            suspects.push(self.active[self.machine[id].owner.0].clone());
            if let Some(blamed) = self.solver.blame(&Formula::constant(true), &suspects) {
                self.dead[id.0] = true;
                if !self.allows(Lint::ContradictoryConditions, &[id]) {
                    self.warnings.push(self.contradiction(id, &blamed));
                }
            }
        }
    }

    /// Like `condition_text`, but a file's author has never written `in Combat`.
    fn as_written(&self, condition: Condition) -> String {
        match (self.machine.dialect, condition) {
            (Dialect::Lua, Condition::Active(state, wanted)) => {
                let key = if wanted { "inState" } else { "notInState" };
                format!("{key} = \"{}\"", self.machine[state].path)
            }
            _ => self.machine.condition_text(condition),
        }
    }

    /// `blamed` are positions of conditions. One past the last stands for the owner being active.
    fn contradiction(&self, id: TransitionId, blamed: &[usize]) -> Diagnostic {
        let (machine, transition) = (self.machine, &self.machine[id]);
        let conditions: Vec<Spanned<Condition>> = blamed
            .iter()
            .filter_map(|&index| transition.conditions().get(index).copied())
            .collect();
        let shown = &conditions[..conditions.len().min(LISTED)];
        let mut texts: Vec<String> = shown
            .iter()
            .map(|it| quoted(&self.as_written(it.value)))
            .collect();
        if shown.len() < conditions.len() {
            texts.push(format!("{} more", conditions.len() - shown.len()));
        }
        let (verdict, label) = match conditions.len() {
            1 => ("cannot hold", "never true here"),
            2 => ("cannot both hold", "conflicts with the other"),
            _ => ("cannot all hold", "conflicts with the others"),
        };
        let mut message = format!("this transition is never taken: {} {verdict}", join(&texts));
        if conditions.len() < blamed.len() {
            message += &format!(" while {} is active", self.path(transition.owner));
        }
        let help = match *shown {
            [
                Spanned {
                    value: Condition::Active(state, true),
                    ..
                },
            ] if is_terminal(machine, state) => {
                format!(
                    "{FINISHED}; to come back from {}, do not make it final",
                    self.path(state)
                )
            }
            [_] => "correct the condition, or remove the transition".to_owned(),
            _ => "all conditions must hold at once; if one is enough, write a transition for each"
                .to_owned(),
        };
        let mut warning =
            Diagnostic::warning(Lint::ContradictoryConditions, transition.span, message);
        for condition in shown {
            warning = warning.related(condition.span, label);
        }
        warning.help(help)
    }
}

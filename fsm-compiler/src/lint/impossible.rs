//! Entries whose own requirements never hold.

use std::mem;

use super::entry::Entry;
use super::solver::Proposition;
use super::tree::is_terminal;
use super::{LISTED, Lint, Linter, join};
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Expr, Node, ROOT, Shape, StateId};
use crate::syntax::{Dialect, Span};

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
        for entry in &self.entries.all {
            if self.dead[entry.number] || entry.conditions.is_empty() {
                continue;
            }
            self.solver.budget.begin_subject(entry.number);
            let mut suspects = entry.conditions.to_vec();
            suspects.push(self.solver.active(entry.owner));
            if let Some(blamed) = self.solver.blame(&Proposition::constant(true), &suspects) {
                self.dead[entry.number] = true;
                if !self.entry_allows(Lint::ContradictoryConditions, entry) {
                    self.warnings.push(self.contradiction(entry, &blamed));
                }
            }
        }
    }

    /// Like `expr_text`, but a file's author has never written `in Combat`.
    fn as_written(&self, condition: &Expr) -> String {
        let negated = condition.negated();
        match (self.machine.dialect, &negated.unwrap_or(condition).node) {
            (Dialect::Lua, &Node::InState(state)) => {
                let key = negated.map_or("inState", |_| "notInState");
                format!("{key} = \"{}\"", self.machine[state].path)
            }
            _ => self.machine.expr_text(condition),
        }
    }

    /// `blamed` are positions of conditions. One past the last stands for the owner being active.
    fn contradiction(&self, entry: &Entry, blamed: &[usize]) -> Diagnostic {
        let written = &entry.requirements.conditions;
        let conditions: Vec<&Expr> = blamed.iter().filter_map(|&it| written.get(it)).collect();
        let shown = &conditions[..conditions.len().min(LISTED)];
        let mut texts: Vec<String> = shown
            .iter()
            .map(|it| quoted(&self.as_written(it)))
            .collect();
        if shown.len() < conditions.len() {
            texts.push(format!("{} more", conditions.len() - shown.len()));
        }
        let (verdict, label) = match conditions.len() {
            1 => ("cannot hold", "never true here"),
            2 => ("cannot both hold", "conflicts with the other"),
            _ => ("cannot all hold", "conflicts with the others"),
        };
        let (noun, fate) = (
            entry.noun(),
            if entry.is_reaction {
                "never runs"
            } else {
                "is never taken"
            },
        );
        let mut message = format!("this {noun} {fate}: {} {verdict}", join(&texts));
        if conditions.len() < blamed.len() {
            message += &format!(" while {} is active", self.path(entry.owner));
        }
        let help = match shown {
            [only] => match only.node {
                Node::InState(state) if is_terminal(self.machine, state) => format!(
                    "{FINISHED}; to come back from {}, do not make it final",
                    self.path(state)
                ),
                _ => format!("correct the condition, or remove the {noun}"),
            },
            _ => format!(
                "all conditions must hold at once; if one is enough, write a {noun} for each"
            ),
        };
        let mut warning = Diagnostic::warning(Lint::ContradictoryConditions, entry.span, message);
        for condition in shown {
            warning = warning.related(condition.span, label);
        }
        warning.help(help)
    }
}

//! `anyState` entries that do nothing where they were meant to act.

use super::solver::Proposition;
use super::tree::is_initial;
use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{IfEntered, StateId, TransitionId};

impl Linter<'_> {
    pub(super) fn already_entered(&mut self) {
        let (machine, lint) = (self.machine, Lint::AlreadyEntered);
        for id in machine.transition_ids() {
            let (entry, targets) = (self.entry(id), machine[id].action.targets());
            if machine.if_entered(id) != IfEntered::HoldsList || !self.examine(entry) {
                continue;
            }
            let vacant = Proposition::all(targets.iter().map(|&it| !self.solver.active(it)));
            let message = if self.solver.refutes(vec![self.enabled(entry), vacant]) {
                self.dead[id.0] = true;
                match targets[..] {
                    [_] if self.is_deliberate_hold(id) => continue,
                    [only] => format!(
                        "this transition is never taken: {} is already entered whenever it passes",
                        self.path(only)
                    ),
                    _ => "this transition is never taken: one of its targets is always entered"
                        .to_owned(),
                }
            } else if let Some(home) = self.home_among(id, &targets) {
                format!(
                    "this transition draws nothing while {} is active, since that is one of its targets",
                    self.path(home)
                )
            } else {
                continue;
            };
            let help = match targets.len() {
                1 => "to restart the state, add `reenter`",
                _ => {
                    "for a draw that may do nothing, use `chance` and leave that target out; to restart it, add `reenter`"
                }
            };
            if !self.allows(lint, &[id]) {
                self.warnings
                    .push(Diagnostic::warning(lint, entry.span, message).help(help));
            }
        }
    }

    /// An entry that only holds off those below it has a use, if it is written to do nothing else.
    fn is_deliberate_hold(&self, id: TransitionId) -> bool {
        let entry = self.entry(id);
        self.machine[entry.owner].any_state.last() != Some(&id)
            && !entry.needs_trigger
            && *entry.effects == Default::default()
    }

    /// Of the targets of a draw on a trigger, one that the machine rests in, and so is usually in
    /// when the trigger comes: it starts there, or another target leads back there.
    fn home_among(&mut self, id: TransitionId, targets: &[StateId]) -> Option<StateId> {
        let (machine, entry) = (self.machine, self.entry(id));
        if targets.len() < 2 || !entry.needs_trigger {
            return None;
        }
        let exits = targets.iter().flat_map(|&it| &machine[it].transitions);
        let onward: Vec<StateId> = exits.flat_map(|&it| machine[it].action.targets()).collect();
        let is_passing = |state: StateId| {
            let mut exits = machine[state].transitions.iter();
            exits.any(|&it| machine[it].requirements.conditions.is_empty())
        };
        targets.iter().copied().find(|&target| {
            self.solver.budget.spend(1 + onward.len())
                && (is_initial(machine, target) && machine[target].parent == Some(entry.owner)
                    || onward.contains(&target) && !is_passing(target))
                && self
                    .solver
                    .admits(vec![self.enabled(entry), self.solver.active(target)])
        })
    }
}

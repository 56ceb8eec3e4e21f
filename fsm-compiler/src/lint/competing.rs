//! A trigger that loses to something that matters less, such as `killed` to `hit`.
//!
//! A machine does not say what matters, so that is judged by how long the outcome lasts.

use super::entry::ticks;
use super::tree::{is_initial, is_terminal};
use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{
    Action, IfEntered, List, Machine, ParameterId, Precedence, StateId, TransitionId,
};

/// How hard it is to come back from where a transition leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Finality {
    /// It may lead back, or anywhere.
    Open,
    /// It ends in a state with no transitions.
    DeadEnd,
    /// It ends the machine.
    Terminal,
}

impl Linter<'_> {
    /// By trigger: whether it always leads to an end, as `killed` does and `failed` need not.
    pub(super) fn fatal_triggers(&mut self) -> Vec<bool> {
        let mut is_fatal = vec![true; self.machine.parameters.len()];
        for id in self.machine.transition_ids() {
            for trigger in &self.entry(id).awaited {
                if is_fatal[trigger.0] && self.examine(self.entry(id)) {
                    is_fatal[trigger.0] = self.finality(id) != Finality::Open;
                }
            }
        }
        is_fatal
    }

    /// Warns if `winner`, which has a trigger or is in `anyState`, beats a more final `id`.
    pub(super) fn outranked(
        &mut self,
        winner: TransitionId,
        id: TransitionId,
        trigger: ParameterId,
    ) -> Option<Diagnostic> {
        let (machine, lint) = (self.machine, Lint::CompetingTriggers);
        let other = self.entry(winner).awaited.first();
        let goes_home =
            matches!(machine[winner].action.targets()[..], [only] if is_initial(machine, only));
        let is_mistake = match self.finality(id) {
            Finality::Open => false,
            Finality::DeadEnd => {
                other.is_some() && !goes_home && self.finality(winner) == Finality::Open
            }
            Finality::Terminal => {
                (other.is_some() || machine[winner].list == List::AnyState)
                    && self.finality(winner) != Finality::Terminal
            }
        };
        if !is_mistake
            || self.allows(lint, &[winner, id])
            || !self.solver.admits(self.race([winner, id]))
        {
            return None;
        }
        let cause = other.map_or(format!("an {} entry passes", self.any_state()), |&it| {
            format!("{} is fired", self.name(it))
        });
        let message = format!(
            "{} is lost if {cause} on the same update, so {} is not entered",
            self.name(trigger),
            self.path(machine[id].action.targets()[0])
        );
        let cure = self.cure(winner, id);
        let help = format!("one transition is taken, and then all triggers are cleared; {cure}");
        let warning = Diagnostic::warning(lint, machine[id].span, message).related(
            machine[winner].span,
            "this wins, even though it matters less",
        );
        Some(warning.help(help))
    }

    /// Warns if `winner`, a brief interruption that is under way, holds off a longer one.
    pub(super) fn held_off(
        &mut self,
        winner: TransitionId,
        id: TransitionId,
        trigger: ParameterId,
    ) -> Option<Diagnostic> {
        let (machine, lint) = (self.machine, Lint::CompetingTriggers);
        let &other = self.entry(winner).awaited.first()?;
        let (&[brief], &[target]) = (
            &machine[winner].action.targets()[..],
            &machine[id].action.targets()[..],
        ) else {
            return None;
        };
        let mut goals = self.both_enabled([winner, id]);
        goals.push(self.solver.active(brief));
        let is_mistake = machine.precedence(winner, id) == Some(Precedence::SameList)
            && machine.if_entered(winner) == IfEntered::HoldsList
            && self
                .solver
                .budget
                .spend(machine[brief].transitions.len() + machine[target].transitions.len())
            && stay(machine, brief) < stay(machine, target)
            && self.finality(winner) == Finality::Open
            && !self.allows(lint, &[winner, id])
            && self.solver.admits(goals);
        is_mistake.then(|| {
            let (name, other, brief) = (self.name(trigger), self.name(other), self.path(brief));
            let message = format!(
                "in {brief}, nothing happens if {other} and {name} are fired on the same update"
            );
            Diagnostic::warning(lint, machine[id].span, message)
                .related(
                    machine[winner].span,
                    "this does nothing there, but holds off the rest of its list",
                )
                .help(format!(
                    "{}, or give {name} a `buffer`",
                    self.cure(winner, id)
                ))
        })
    }

    /// Follows the target of `id` for as long as there is one way on.
    fn finality(&mut self, id: TransitionId) -> Finality {
        const FURTHEST: usize = 8;
        let (machine, owner) = (self.machine, self.machine[id].owner);
        let mut ahead = machine[id].action.targets();
        for _ in 0..FURTHEST {
            let [state] = ahead[..] else { break };
            if is_terminal(machine, state) {
                return Finality::Terminal;
            }
            let is_home =
                is_initial(machine, state) && machine[state].parent == Some(self.levels[id.0]);
            if is_home || machine.contains(state, owner) {
                break;
            }
            let around = machine
                .lineage(state)
                .skip(1)
                .flat_map(|it| &machine[it].transitions);
            ahead.clear();
            for exit in machine.transitions_within(state).chain(around.copied()) {
                if !self.solver.budget.spend(1) || matches!(machine[exit].action, Action::Pop(_)) {
                    return Finality::Open;
                }
                let targets = machine[exit].action.targets().into_iter();
                ahead.extend(targets.filter(|&it| !machine.contains(state, it)));
            }
            ahead.dedup();
            if ahead.is_empty() {
                return Finality::DeadEnd;
            }
        }
        Finality::Open
    }
}

/// The ticks after which `state` is left whatever the inputs, or else the most there can be.
fn stay(machine: &Machine, state: StateId) -> u64 {
    let exits = machine[state].transitions.iter().map(|&it| &machine[it]);
    let timeouts =
        exits.filter(|it| it.requirements.conditions.is_empty() && it.when_done.is_none());
    let waits = timeouts.filter_map(|it| ticks(&it.requirements.minimum_time));
    waits.min().unwrap_or(u64::MAX)
}

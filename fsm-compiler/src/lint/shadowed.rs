//! Transitions that always lose to others.

use std::collections::BTreeMap;

use super::entry::{lasts, seconds, ticks};
use super::solver::Proposition;
use super::{LISTED, Lint, Linter, TICK, has_target};
use crate::diagnostic::Diagnostic;
use crate::model::{Action, Amount, IfEntered, List, Precedence, StateId, TransitionId};

impl Linter<'_> {
    pub(super) fn shadowed_transitions(&mut self) {
        // One transition that is too eager is one mistake, however many others it hides.
        let mut losers_by_winners: BTreeMap<_, Vec<TransitionId>> = BTreeMap::new();
        for id in self.machine.transition_ids() {
            if !self.examine(self.entry(id)) {
                continue;
            }
            let rivals = self.rivals(id);
            let failing: Vec<Proposition> =
                rivals.iter().map(|&it| !self.entry(it).guard()).collect();
            let blamed = self.solver.blame(&self.enabled(self.entry(id)), &failing);
            let Some(blamed) = blamed.filter(|blamed| !blamed.is_empty()) else {
                continue;
            };
            self.dead[id.0] = true;
            let winners: Vec<TransitionId> = blamed.iter().map(|&index| rivals[index]).collect();
            let is_by_rounding = winners.iter().any(|&it| self.wins_by_rounding(it, id));
            let allows = |lint| self.allows(lint, &[id]) || self.allows(lint, &winners);
            if !(allows(Lint::ShadowedTransition) || is_by_rounding && allows(Lint::NegligibleWait))
            {
                losers_by_winners
                    .entry((winners, is_by_rounding))
                    .or_default()
                    .push(id);
            }
        }
        for ((winners, is_by_rounding), losers) in losers_by_winners {
            self.warnings
                .push(self.shadow_warning(&winners, &losers, is_by_rounding));
        }
    }

    /// Transitions that keep `id` from being taken whenever their conditions hold, in order.
    fn rivals(&mut self, id: TransitionId) -> Vec<TransitionId> {
        let machine = self.machine;
        let mut rivals = Vec::new();
        for list in machine.lists_before(id) {
            for &rival in self.solver.budget.limit(list) {
                self.solver.budget.spend(2);
                let is_same_list = machine.precedence(rival, id) == Some(Precedence::SameList);
                if is_same_list || self.never_only_holds(rival, machine[id].owner) {
                    if self.is_ready_with(rival, id) {
                        rivals.push(rival);
                    }
                } else if !self.solver.refutes(self.both_enabled([rival, id])) {
                    // It may do nothing but hold off the rest of its list, which lets `id` through.
                    break;
                }
            }
        }
        rivals.sort();
        rivals
    }

    /// Whether `id` is sure to be chosen if it ends its list while `active` is active.
    fn never_only_holds(&mut self, id: TransitionId, active: StateId) -> bool {
        let machine = self.machine;
        match &machine[id].action {
            _ if machine.if_entered(id) != IfEntered::HoldsList => true,
            Action::Push(target) => machine.fork(active, *target).is_some(),
            action => {
                let targets = action.targets();
                self.solver.budget.spend(targets.len())
                    && targets.iter().all(|&target| {
                        // Only a state that can be pushed can have paused siblings.
                        let fork = machine.fork(active, target);
                        fork.is_some_and(|(_, child)| !machine[child].pushed)
                    })
            }
        }
    }

    /// Whether `rival` meets all its requirements but its conditions, whenever `id` passes.
    fn is_ready_with(&mut self, rival: TransitionId, id: TransitionId) -> bool {
        let (winner, loser) = (&self.machine[rival], &self.machine[id]);
        let needs = &winner.requirements;
        let is_possible = match &winner.action {
            action @ (Action::To(_) | Action::Best(..)) => has_target(action),
            action if *action == loser.action => true,
            Action::Push(target) => !self.may_be_paused(*target, loser.owner),
            // Even a state that is only ever pushed can be forced, with nothing to resume.
            Action::Pop(_) => false,
        };
        is_possible
            && !self.entry(rival).is_rationed()
            && needs.maximum_time.is_none()
            && needs.moment.is_none()
            && !lasts(&needs.cooldown)
            && (winner.when_done.is_none()
                || winner.owner == loser.owner && loser.when_done.is_some())
            && is_no_longer(&needs.minimum_time, self.waited(rival, id))
            && (!lasts(&needs.held_for) || self.has_held_as_long(rival, id))
    }

    /// The least that the clock of `rival` shows when `id` passes. A state is at least as old as
    /// any inside it.
    fn waited(&self, rival: TransitionId, id: TransitionId) -> &Option<Amount> {
        let (winner, loser) = (&self.machine[rival], &self.machine[id]);
        let needs = &loser.requirements;
        match (winner.list, loser.list) {
            (List::AnyState, List::Transitions) if winner.owner == loser.owner => &None,
            (_, List::Transitions) if seconds(&needs.held_for) > seconds(&needs.minimum_time) => {
                &needs.held_for
            }
            _ => &needs.minimum_time,
        }
    }

    /// Whether `rival` is ready with `id` only because a part of a tick counts for nothing.
    fn wins_by_rounding(&self, rival: TransitionId, id: TransitionId) -> bool {
        let [winner, loser] = [rival, id].map(|it| self.entry(it).requirements);
        seconds(&winner.cooldown) > 0.0
            || seconds(&winner.minimum_time) > seconds(self.waited(rival, id))
            || seconds(&winner.held_for) > seconds(&loser.held_for)
            || seconds(&winner.held_for) > 0.0 && !lasts(&winner.held_for)
    }

    /// Whether `target` may be paused while `active`, its parent or a state inside that, is active.
    fn may_be_paused(&mut self, target: StateId, active: StateId) -> bool {
        let machine = self.machine;
        let level = machine[target].parent;
        let covers = |state: StateId| state != target && machine[state].pushed;
        match machine
            .lineage(active)
            .find(|&it| machine[it].parent == level)
        {
            Some(sibling) => covers(sibling),
            None => {
                let siblings = &machine[active].children;
                !self.solver.budget.spend(siblings.len()) || siblings.iter().any(|&it| covers(it))
            }
        }
    }

    /// Whether the `heldFor` of `rival` has run out whenever that of `id` has.
    fn has_held_as_long(&mut self, rival: TransitionId, id: TransitionId) -> bool {
        let (winner, loser) = (&self.machine[rival], &self.machine[id]);
        // Any other winner can be taken without leaving its owner, which zeroes only its own clock.
        let resets_both =
            winner.list == List::Transitions && matches!(winner.action, Action::To(_));
        resets_both
            && is_no_longer(&winner.requirements.held_for, &loser.requirements.held_for)
            && self.solver.refutes(vec![
                self.enabled(self.entry(id)),
                !self.entry(rival).guard(),
            ])
    }

    fn shadow_warning(
        &self,
        winners: &[TransitionId],
        losers: &[TransitionId],
        is_by_rounding: bool,
    ) -> Diagnostic {
        let any_state = self.any_state();
        let is_same_list =
            self.machine.precedence(winners[0], losers[0]) == Some(Precedence::SameList);
        let (cause, label) = match winners {
            [_] if is_same_list => ("an earlier one".to_owned(), "this one wins"),
            [_] => (format!("an {any_state} entry"), "this one wins"),
            _ => (
                format!("one of {} others", winners.len()),
                "this one wins in some cases",
            ),
        };
        let help = if is_by_rounding {
            format!(
                "{TICK}, and these waits differ by less; make them differ by more than an update"
            )
        } else if is_same_list {
            "the first transition that passes wins; move this one up, or give what stands above it stricter conditions".to_owned()
        } else {
            let exception = self.machine.dialect.pick("`notInState`", "`!in`");
            format!(
                "{any_state} is checked first; give its entry a further condition, such as {exception}, or remove this transition"
            )
        };
        let subject = match losers.len() {
            1 => "this transition is".to_owned(),
            count => format!("this transition and {} more are", count - 1),
        };
        let message = format!("{subject} never taken: {cause} always passes first");
        let lint = if is_by_rounding {
            Lint::NegligibleWait
        } else {
            Lint::ShadowedTransition
        };
        let mut warning = Diagnostic::warning(lint, self.machine[losers[0]].span, message);
        for &id in winners.iter().take(LISTED) {
            warning = warning.related(self.machine[id].span, label);
        }
        for &id in losers[1..].iter().take(LISTED) {
            warning = warning.related(self.machine[id].span, "never taken either");
        }
        warning.help(help)
    }
}

/// Whether `wait` is sure to be over when `other` is.
fn is_no_longer(wait: &Option<Amount>, other: &Option<Amount>) -> bool {
    ticks(wait).is_some_and(|it| it <= ticks(other).unwrap_or(0))
}

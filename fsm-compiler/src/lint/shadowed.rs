//! Transitions that always lose to others.

use std::collections::BTreeMap;

use super::budget::RIVALS;
use super::formula::Formula;
use super::tree::{before, fork};
use super::{LISTED, Lint, Linter, lasts};
use crate::diagnostic::Diagnostic;
use crate::model::{Action, List, StateId, Transition, TransitionId};

impl Linter<'_> {
    pub(super) fn shadowed_transitions(&mut self) {
        // One transition that is too eager is one mistake, however many others it hides.
        let mut losers_by_winners: BTreeMap<Vec<TransitionId>, Vec<TransitionId>> = BTreeMap::new();
        for id in self.machine.transition_ids() {
            if self.dead[id.0] || !self.solver.budget.spend(1) {
                continue;
            }
            let rivals = self.rivals(id);
            let failing: Vec<Formula> = rivals.iter().map(|&rival| !self.guard(rival)).collect();
            let blamed = self.solver.blame(&self.enabled(id), &failing);
            let Some(blamed) = blamed.filter(|blamed| !blamed.is_empty()) else {
                continue;
            };
            self.dead[id.0] = true;
            let winners: Vec<TransitionId> = blamed.iter().map(|&index| rivals[index]).collect();
            let lint = Lint::ShadowedTransition;
            if !self.allows(lint, &[id]) && !self.allows(lint, &winners) {
                losers_by_winners.entry(winners).or_default().push(id);
            }
        }
        for (winners, losers) in losers_by_winners {
            self.warnings.push(self.shadow_warning(&winners, &losers));
        }
    }

    /// Transitions that keep `id` from being taken whenever their conditions hold, in order.
    fn rivals(&mut self, id: TransitionId) -> Vec<TransitionId> {
        let (machine, loser) = (self.machine, &self.machine[id]);
        let own = before(&machine[loser.owner].transitions, id);
        let around = machine
            .lineage(loser.owner)
            .map(|state| before(&machine[state].any_state, id));
        let mut rivals = Vec::new();
        for list in around.chain([own]) {
            for &rival in list.iter().take(RIVALS) {
                self.solver.budget.spend(2);
                let is_same_list =
                    (machine[rival].owner, machine[rival].list) == (loser.owner, loser.list);
                if is_same_list || self.always_acts(&machine[rival], loser.owner) {
                    if self.is_ready_with(rival, id) {
                        rivals.push(rival);
                    }
                } else if self.may_coincide(rival, id) {
                    // It may do nothing but silence the rest of its list, which lets `id` through.
                    break;
                }
            }
        }
        rivals.sort();
        rivals
    }

    /// Whether an `anyState` entry that passes while `active` is active is sure to be chosen.
    fn always_acts(&mut self, entry: &Transition, active: StateId) -> bool {
        let machine = self.machine;
        match &entry.action {
            _ if entry.reenter => true,
            Action::Pop(_) => true,
            Action::Push(target) => fork(machine, active, *target).is_some(),
            Action::To(targets) | Action::Best(targets, _) => {
                self.solver.budget.spend(targets.len())
                    && targets.iter().all(|target| {
                        // Only a state that can be pushed can have paused siblings.
                        fork(machine, active, target.state)
                            .is_some_and(|(_, child)| !machine[child].pushed)
                    })
            }
        }
    }

    /// Whether `rival` meets all its requirements but its conditions, whenever `id` passes.
    fn is_ready_with(&mut self, rival: TransitionId, id: TransitionId) -> bool {
        let (winner, loser) = (&self.machine[rival], &self.machine[id]);
        let is_same_owner = winner.owner == loser.owner;
        // The least that the winner's clock shows. No state is younger than one inside it.
        let waited = match (winner.list, loser.list) {
            (List::AnyState, List::Transitions) if is_same_owner => None,
            (_, List::Transitions) if loser.held_for() > loser.minimum_time() => loser.held_for(),
            _ => loser.minimum_time(),
        };
        let is_possible = match winner.action {
            Action::To(_) | Action::Best(..) => true,
            _ if winner.action == loser.action => true,
            Action::Push(target) => !self.may_be_paused(target, loser.owner),
            // Even a state that is only ever pushed can be forced, with nothing to resume.
            Action::Pop(_) => false,
        };
        is_possible
            && !winner.once()
            && !lasts(winner.cooldown())
            && (winner.when_done.is_none() || is_same_owner && loser.when_done.is_some())
            && (!lasts(winner.minimum_time()) || winner.minimum_time() <= waited)
            && (!lasts(winner.held_for()) || self.has_held_as_long(rival, id))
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
            && winner.held_for() <= loser.held_for()
            && self
                .solver
                .refutes(vec![self.enabled(id), !self.guard(rival)])
    }

    fn shadow_warning(&self, winners: &[TransitionId], losers: &[TransitionId]) -> Diagnostic {
        let (winner, loser) = (&self.machine[winners[0]], &self.machine[losers[0]]);
        let any_state = self.any_state();
        let is_same_list = (winner.owner, winner.list) == (loser.owner, loser.list);
        let (cause, label) = match winners {
            [_] if is_same_list => ("an earlier one".to_owned(), "this one wins"),
            [_] => (format!("an {any_state} entry"), "this one wins"),
            _ => (
                format!("one of {} others", winners.len()),
                "this one wins in some cases",
            ),
        };
        let help = if is_same_list {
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
        let mut warning = Diagnostic::warning(Lint::ShadowedTransition, loser.span, message);
        for &id in winners.iter().take(LISTED) {
            warning = warning.related(self.machine[id].span, label);
        }
        for &id in losers[1..].iter().take(LISTED) {
            warning = warning.related(self.machine[id].span, "never taken either");
        }
        warning.help(help)
    }
}

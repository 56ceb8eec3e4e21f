//! Triggers that are lost because a child or an earlier region moves.

use super::entry::is_buffered;
use super::solver::RIVALS;
use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{Action, List, ParameterId, Precedence, StateId, TransitionId};

impl Linter<'_> {
    pub(super) fn lost_triggers(&mut self) {
        let machine = self.machine;
        // By state: the transitions inside it that move without leaving it, up to one too many.
        let mut movers = vec![Vec::new(); machine.states.len()];
        for id in machine.transition_ids().filter(|it| !self.dead[it.0]) {
            for state in machine.lineage(machine[id].owner).skip(1) {
                if state <= self.levels[id.0] && movers[state.0].len() <= RIVALS {
                    movers[state.0].push(id);
                }
            }
        }
        for id in machine.transition_ids() {
            if let Some(trigger) = self.fleeting_trigger(id)
                && self.examine(self.entry(id))
            {
                let warning = self
                    .lost_to_child(id, trigger, &movers)
                    .or_else(|| self.lost_to_region(id, trigger, &movers));
                self.loses_trigger[id.0] = warning.is_some();
                self.warnings.extend(warning);
            }
        }
    }

    /// The first trigger that `id` waits for and that lasts only one update.
    pub(super) fn fleeting_trigger(&self, id: TransitionId) -> Option<ParameterId> {
        let mut awaited = self.entry(id).awaited.iter().copied();
        awaited.find(|&it| !is_buffered(self.machine, it))
    }

    fn lost_to_child(
        &mut self,
        id: TransitionId,
        trigger: ParameterId,
        movers: &[Vec<TransitionId>],
    ) -> Option<Diagnostic> {
        let (transition, owner) = (&self.machine[id], self.machine[id].owner);
        if transition.when_done.is_some() {
            return None;
        }
        let mover =
            self.preempting(id, &movers[owner.0], Precedence::Inside, |linter, mover| {
                // A child that waits for the same trigger overrides its parent on purpose.
                let mover = linter.entry(mover);
                linter.solver.budget.spend(1 + mover.conditions.len())
                    && !mover.awaited.contains(&trigger)
            })?;
        let place = format!("something inside {}", self.path(owner));
        Some(
            self.lost(id, trigger, mover, &place)
                .help(self.put_first(owner)),
        )
    }

    /// The cure for a transition that yields to what is inside `owner`.
    pub(super) fn put_first(&self, owner: StateId) -> String {
        let (owner, any_state) = (self.path(owner), self.any_state());
        format!(
            "a state's own transitions yield to those inside it; move this one to the {any_state} of {owner}"
        )
    }

    fn lost_to_region(
        &mut self,
        id: TransitionId,
        trigger: ParameterId,
        movers: &[Vec<TransitionId>],
    ) -> Option<Diagnostic> {
        let (machine, transition) = (self.machine, &self.machine[id]);
        let (level, targets) = (self.levels[id.0], transition.action.targets());
        let around = machine.regions_around(transition.owner);
        let mut left = around.map(|(parallel, _)| parallel).filter(|&parallel| {
            // An `anyState` entry reaches into another region without leaving the parallel state.
            let stays = matches!(transition.action, Action::To(_) | Action::Best(..))
                && transition.list == List::AnyState
                && targets.iter().all(|&it| machine.contains(parallel, it));
            parallel > level && !stays
        });
        let (parallel, mover) = left.find_map(|parallel| {
            let reason = Precedence::EarlierRegion(parallel);
            let mover = self.preempting(id, &movers[parallel.0], reason, |_, _| true)?;
            Some((parallel, mover))
        })?;
        let place = format!("an earlier region of {}", self.path(parallel));
        let warning = self.lost(id, trigger, mover, &place);
        Some(warning.help(self.hoist(transition.owner, parallel)))
    }

    /// The cure for a transition of `owner` that yields to an earlier region of `parallel`.
    pub(super) fn hoist(&self, owner: StateId, parallel: StateId) -> String {
        format!(
            "move this transition to the {} of {}, with the condition {}",
            self.any_state(),
            self.path(parallel),
            self.in_state(owner)
        )
    }

    /// The first of `movers` that may overrule `id` for `reason`, and `counts`.
    fn preempting(
        &mut self,
        id: TransitionId,
        movers: &[TransitionId],
        reason: Precedence,
        counts: impl Fn(&mut Self, TransitionId) -> bool,
    ) -> Option<TransitionId> {
        let machine = self.machine;
        let overrules = |mover| machine.precedence(mover, id) == Some(reason);
        let found = movers.iter().copied().take(RIVALS).find(|&mover| {
            overrules(mover)
                && counts(self, mover)
                && !self.allows(Lint::LostTrigger, &[mover, id])
                && self.solver.admits(self.both_enabled([mover, id]))
        });
        if found.is_none() && movers.get(RIVALS).copied().is_some_and(overrules) {
            self.solver.budget.cut_short();
        }
        found
    }

    fn lost(
        &self,
        id: TransitionId,
        trigger: ParameterId,
        mover: TransitionId,
        place: &str,
    ) -> Diagnostic {
        let trigger = self.name(trigger);
        let message = format!("{trigger} is lost if {place} moves on the same update");
        Diagnostic::warning(Lint::LostTrigger, self.machine[id].span, message)
            .related(self.machine[mover].span, "this would be taken instead")
    }
}

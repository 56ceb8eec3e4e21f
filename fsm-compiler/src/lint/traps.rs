//! Places where the rules do something that a designer is unlikely to expect.

use super::budget::RIVALS;
use super::tree::{fork, regions_left};
use super::{Lint, Linter};
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Action, Condition, List, ParameterId, StateId, TransitionId};

impl Linter<'_> {
    pub(super) fn lost_triggers(&mut self) {
        let machine = self.machine;
        // By state: the first few transitions inside it that move without leaving it.
        let mut movers = vec![Vec::new(); machine.states.len()];
        for id in machine.transition_ids().filter(|it| !self.dead[it.0]) {
            for state in machine.lineage(machine[id].owner).skip(1) {
                if state <= self.levels[id.0] && movers[state.0].len() < RIVALS {
                    movers[state.0].push(id);
                }
            }
        }
        for id in machine.transition_ids() {
            let mut conditions = machine[id].conditions().into_iter();
            if let Some(trigger) = conditions.find_map(|it| machine.trigger_of(it.value))
                && !self.dead[id.0]
                && self.solver.budget.spend(1)
            {
                let warning = self
                    .lost_to_child(id, trigger, &movers)
                    .or_else(|| self.lost_to_region(id, trigger, &movers));
                self.warnings.extend(warning);
            }
        }
    }

    fn lost_to_child(
        &mut self,
        id: TransitionId,
        trigger: ParameterId,
        movers: &[Vec<TransitionId>],
    ) -> Option<Diagnostic> {
        let (machine, transition) = (self.machine, &self.machine[id]);
        if transition.list == List::AnyState || transition.when_done.is_some() {
            return None;
        }
        let mover = *movers[transition.owner.0].iter().find(|&&mover| {
            // A child that waits for the same trigger overrides its parent on purpose.
            let mut conditions = machine[mover].conditions().into_iter();
            self.solver.budget.spend(1 + conditions.len())
                && !conditions.any(|it| it.value == Condition::Flag(trigger, true))
                && self.may_preempt(mover, id)
        })?;
        let (owner, any_state) = (self.path(transition.owner), self.any_state());
        let warning = self.lost(id, trigger, mover, &format!("something inside {owner}"));
        Some(warning.help(format!(
            "a state's own transitions yield to those inside it; move this one to the {any_state} of {owner}"
        )))
    }

    fn lost_to_region(
        &mut self,
        id: TransitionId,
        trigger: ParameterId,
        movers: &[Vec<TransitionId>],
    ) -> Option<Diagnostic> {
        let (machine, transition) = (self.machine, &self.machine[id]);
        let targets = transition.action.targets();
        let mut left = regions_left(machine, transition.owner, self.levels[id.0]).into_iter();
        let (parallel, mover) = left.find_map(|(parallel, region)| {
            // An `anyState` entry reaches into another region without leaving the parallel state.
            let stays = matches!(transition.action, Action::To(_))
                && transition.list == List::AnyState
                && targets.iter().all(|&it| machine.contains(parallel, it));
            let mut earlier = movers[parallel.0]
                .iter()
                .filter(|&&it| !stays && machine[it].owner < region);
            let mover = earlier.find(|&&mover| self.may_preempt(mover, id))?;
            Some((parallel, *mover))
        })?;
        let (parallel, owner) = (self.path(parallel), &machine[transition.owner].path);
        let condition = machine.dialect.pick(
            format!("{{ inState = \"{owner}\" }}"),
            format!("in {owner}"),
        );
        let warning = self.lost(
            id,
            trigger,
            mover,
            &format!("an earlier region of {parallel}"),
        );
        Some(warning.help(format!(
            "move this transition to the {} of {parallel}, with the condition {}",
            self.any_state(),
            quoted(&condition)
        )))
    }

    fn may_preempt(&mut self, mover: TransitionId, id: TransitionId) -> bool {
        !self.allows(Lint::LostTrigger, &[mover, id])
            && self.may_coincide(mover, id)
            && !self.solver.budget.question_is_spent()
    }

    fn lost(
        &self,
        id: TransitionId,
        trigger: ParameterId,
        mover: TransitionId,
        place: &str,
    ) -> Diagnostic {
        let trigger = quoted(&self.machine[trigger].name.value);
        let message = format!("{trigger} is lost if {place} moves on the same update");
        Diagnostic::warning(Lint::LostTrigger, self.machine[id].span, message)
            .related(self.machine[mover].span, "this would be taken instead")
    }

    pub(super) fn discarded_pauses(&mut self) {
        let machine = self.machine;
        let alive = machine.transition_ids().filter(|it| !self.dead[it.0]);
        // By state: the first transition that pops it.
        let mut pops = vec![None; machine.states.len()];
        for id in alive.clone().rev() {
            if let Action::Pop(covering) = machine[id].action {
                pops[covering.0] = Some(id);
            }
        }
        for id in alive {
            let Action::To(targets) = &machine[id].action else {
                continue;
            };
            let warning = targets.iter().find_map(|target| {
                let (_, covering) = fork(machine, machine[id].owner, target.state)?;
                let (_, sibling) = fork(machine, target.state, covering)?;
                let pop = pops[sibling.0]?;
                (machine[covering].pushed && !self.allows(Lint::DiscardedPause, &[id, pop]))
                    .then(|| self.discarded([id, pop], covering, sibling))
            });
            self.warnings.extend(warning);
        }
    }

    fn discarded(
        &self,
        [id, pop]: [TransitionId; 2],
        covering: StateId,
        sibling: StateId,
    ) -> Diagnostic {
        let (covering, sibling) = (self.path(covering), self.path(sibling));
        let message = format!(
            "going to {sibling} discards what {covering} paused, so there is nothing to pop"
        );
        Diagnostic::warning(Lint::DiscardedPause, self.machine[id].span, message)
            .related(
                self.machine[pop].span,
                "this expects a paused state to resume",
            )
            .help(format!(
                "nest {covering} and {sibling} in one parent state, and push that"
            ))
    }
}

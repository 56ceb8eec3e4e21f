//! Triggers that are lost because another transition is taken in their one update.
//!
//! Most transitions can cost a trigger that way, and mostly that is the priority that was meant. So
//! only two cases are reported: the next state wanted the trigger too, or it mattered more. The
//! second is judged in `competing`.

use super::entry::{lasts, ticks};
use super::scene::Scene;
use super::solver::{Given, Proposition, RIVALS};
use super::tree::covered;
use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{Action, IfEntered, Node, ParameterId, Precedence, StateId, TransitionId};

impl<'a> Linter<'a> {
    pub(super) fn swallowed_triggers(&mut self) {
        let machine = self.machine;
        // By state: something that it may cover.
        let mut under = vec![None; machine.states.len()];
        for transition in machine.transitions.iter().rev() {
            if let Action::Push(covering) = transition.action {
                under[covering.0] = covered(machine, transition.owner, covering);
            }
        }
        let is_fatal = self.fatal_triggers();
        for id in machine.transition_ids() {
            let Some(trigger) = self.fleeting_trigger(id) else {
                continue;
            };
            if self.loses_trigger[id.0] || !self.examine(self.entry(id)) {
                continue;
            }
            for winner in self.contenders(id) {
                if !self.solver.budget.spend(1) {
                    return;
                }
                if !self.may_swallow(winner, id, trigger) {
                    continue;
                }
                let warning = self
                    .lost_on_the_way(winner, id, trigger, &under)
                    .or_else(|| is_fatal[trigger.0].then(|| self.outranked(winner, id, trigger))?)
                    .or_else(|| self.held_off(winner, id, trigger));
                if let Some(warning) = warning {
                    self.warnings.push(warning);
                    break;
                }
            }
        }
    }

    /// The transitions that may overrule `id`. From a region that `id` does not leave, those are
    /// only the ones that reach out of it.
    fn contenders(&self, id: TransitionId) -> impl Iterator<Item = TransitionId> + use<'a> {
        let (machine, level) = (self.machine, self.machine.innermost_level(id));
        let parallels = machine.regions_around(machine[id].owner);
        let leavers = parallels.filter(|&(it, _)| !machine.contains(level, it));
        let leavers = leavers
            .flat_map(|(it, _)| self.leavers[it.0].iter().copied().take_while(|&it| it < id));
        let left = machine.searched_before(id).filter(move |&it| {
            machine.contains(level, it) || machine.contains(machine[id].owner, it)
        });
        let around = machine.lists_before(id).flatten().copied();
        around
            .chain(left.flat_map(|it| machine.transitions_within(it)))
            .chain(Vec::from_iter(leavers))
    }

    /// Whether `winner` may be taken instead of `id`, and do neither that job nor use `trigger`.
    fn may_swallow(&self, winner: TransitionId, id: TransitionId, trigger: ParameterId) -> bool {
        let (machine, first, second) = (self.machine, self.entry(winner), self.entry(id));
        let closes_before = |window: TransitionId, wait: TransitionId| {
            let closes = machine[window]
                .requirements
                .maximum_time
                .as_ref()
                .and_then(|it| it.ticks());
            closes.is_some() && closes < ticks(&machine[wait].requirements.minimum_time)
        };
        let does_the_same = machine[winner].action.targets() == machine[id].action.targets()
            && second.effects.set.is_empty()
            && second
                .effects
                .emit
                .is_none_or(|it| first.effects.emit == Some(it));
        let is_possible = match machine.precedence(winner, id) {
            Some(Precedence::SameList) => !closes_before(winner, id) && !closes_before(id, winner),
            // A state that is done has nothing left inside it to move.
            Some(Precedence::Inside) => machine[id].when_done.is_none(),
            reason => reason.is_some(),
        };
        is_possible
            && !self.dead[winner.0]
            && !first.awaited.contains(&trigger)
            && !does_the_same
            && !self.allows(Lint::LostTrigger, &[winner, id])
    }

    /// That both transitions are enabled, and neither has a target entered that keeps it from acting.
    pub(super) fn race(&self, pair: [TransitionId; 2]) -> Vec<Proposition> {
        let holders = pair
            .iter()
            .filter(|&&it| self.machine.if_entered(it) == IfEntered::HoldsList);
        let targets = holders.flat_map(|&it| self.machine[it].action.targets());
        let mut goals = self.both_enabled(pair);
        goals.extend(targets.map(|it| !self.solver.active(it)));
        goals
    }

    fn lost_on_the_way(
        &mut self,
        winner: TransitionId,
        id: TransitionId,
        trigger: ParameterId,
        under: &[Option<StateId>],
    ) -> Option<Diagnostic> {
        let (machine, lint) = (self.machine, Lint::SwallowedTrigger);
        if self.entry(winner).needs_trigger || self.allows(lint, &[winner, id]) {
            return None;
        }
        let landings = match machine[winner].action {
            Action::Pop(covering) => under[covering.0].into_iter().collect(),
            ref action => action.targets(),
        };
        let (landing, heir) = landings.into_iter().find_map(|landing| {
            let level =
                Some(machine.innermost_level(winner)).filter(|&it| machine.contains(it, landing));
            let scene = Scene::new(machine, level.unwrap_or(self.levels[winner.0]), landing);
            Some((landing, self.heir_in(&scene, [winner, id], trigger)?))
        })?;
        let (name, landing) = (self.name(trigger), self.path(landing));
        let message = format!(
            "{name} is lost if it is fired on the update that leads to {landing}, although it is awaited before and after"
        );
        let mut warning = Diagnostic::warning(lint, machine[id].span, message)
            .related(machine[winner].span, "this would be taken instead");
        if heir != id {
            warning = warning.related(machine[heir].span, "this is one update too late for it");
        }
        let cure = self.cure(winner, id);
        Some(warning.help(format!("{cure}, or give {name} a `buffer`")))
    }

    /// A transition in `scene` that would act on `trigger` straight after `winner` has beaten `id`.
    fn heir_in(
        &mut self,
        scene: &Scene,
        [winner, id]: [TransitionId; 2],
        trigger: ParameterId,
    ) -> Option<TransitionId> {
        let machine = self.machine;
        self.solver
            .budget
            .spend(scene.active.len() + scene.transitions().count())
            .then_some(())?;
        let needs = &machine[winner].requirements;
        // Nobody means a clock to beat a trigger. A condition may be meant to, if it changes what
        // the trigger stands for, as `canSee` does for `arrived`.
        let is_timeout = lasts(&needs.minimum_time)
            || lasts(&needs.held_for)
            || needs.moment.is_some()
            || needs.conditions.is_empty()
            || machine[winner].when_done.is_some();
        let writes = &machine[winner].effects.set;
        let given = |node: &Node| match *node {
            Node::InState(state) => scene.given(state, Given::Free),
            Node::Parameter(id) if writes.iter().any(|it| it.parameter == id) => Given::Unknown,
            _ => Given::Free,
        };
        scene.transitions().find(|&heir| {
            let entry = self.entry(heir);
            let is_heir = entry.awaited.contains(&trigger)
                && !self.dead[heir.0]
                && !scene.only_holds(heir)
                && machine[heir].when_done.is_none()
                && (heir == id || !lasts(&entry.requirements.minimum_time))
                && (is_timeout || machine[heir].action.targets() == machine[id].action.targets());
            if !is_heir {
                return false;
            }
            let mut goals = self.race([winner, id]);
            goals.push(
                self.solver
                    .restate(&entry.requirements.conditions, &given, true),
            );
            for &rival in machine.lists_before(heir).flatten().take(RIVALS) {
                let wins = !scene.only_holds(rival)
                    || machine.precedence(rival, heir) == Some(Precedence::SameList);
                if wins && self.is_immediate(rival) && self.entry(rival).awaited.is_empty() {
                    let conditions = &machine[rival].requirements.conditions;
                    goals.push(!self.solver.restate(conditions, &given, rival == winner));
                }
            }
            self.solver.admits(goals)
        })
    }

    /// How to make `id` win over `winner`.
    pub(super) fn cure(&self, winner: TransitionId, id: TransitionId) -> String {
        let (machine, owner) = (self.machine, self.machine[id].owner);
        match machine.precedence(winner, id) {
            Some(Precedence::EarlierRegion(parallel)) => self.hoist(owner, parallel),
            Some(Precedence::Inside) => {
                format!(
                    "move this transition to the {} of {}",
                    self.any_state(),
                    self.path(owner)
                )
            }
            Some(Precedence::AnyState) => format!(
                "move this transition above the other in that {}, with the condition {}",
                self.any_state(),
                self.in_state(owner)
            ),
            _ => "move this transition above the other".to_owned(),
        }
    }
}

//! Triggers that are lost because another transition is taken in their one update.
//!
//! Most transitions can cost a trigger that way, and mostly that is the priority that was meant. So
//! only two cases are reported: the next state wanted the trigger too, or it mattered more.

use super::entry::{lasts, ticks};
use super::scene::Scene;
use super::solver::{Given, Proposition, RIVALS};
use super::tree::{covered, is_initial, is_terminal};
use super::{Lint, Linter};
use crate::diagnostic::Diagnostic;
use crate::model::{Action, IfEntered, Node, ParameterId, Precedence, StateId, TransitionId};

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
    pub(super) fn swallowed_triggers(&mut self) {
        let machine = self.machine;
        // By state: something that it may cover.
        let mut under = vec![None; machine.states.len()];
        for transition in machine.transitions.iter().rev() {
            if let Action::Push(covering) = transition.action {
                under[covering.0] = covered(machine, transition.owner, covering);
            }
        }
        // By trigger: whether it always leads to an end, as `killed` does and `failed` need not.
        let mut is_fatal = vec![true; machine.parameters.len()];
        for id in machine.transition_ids() {
            for trigger in &self.entry(id).awaited {
                if is_fatal[trigger.0] && self.examine(self.entry(id)) {
                    is_fatal[trigger.0] = self.finality(id) != Finality::Open;
                }
            }
        }
        for id in machine.transition_ids() {
            let Some(trigger) = self.fleeting_trigger(id) else {
                continue;
            };
            if self.loses_trigger[id.0] || !self.examine(self.entry(id)) {
                continue;
            }
            let around = machine.lists_before(id).flatten().copied();
            let beside = machine
                .searched_before(id)
                .flat_map(|it| machine.transitions_within(it));
            for winner in around.chain(beside) {
                if !self.solver.budget.spend(1) {
                    return;
                }
                if !self.may_swallow(winner, id, trigger) {
                    continue;
                }
                let warning = match self.entry(winner).needs_trigger {
                    true if is_fatal[trigger.0] => self.outranked(winner, id, trigger),
                    true => None,
                    false => self.lost_on_the_way(winner, id, trigger, &under),
                };
                if let Some(warning) = warning {
                    self.warnings.push(warning);
                    break;
                }
            }
        }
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
    fn race(&self, pair: [TransitionId; 2]) -> Vec<Proposition> {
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
        if self.allows(lint, &[winner, id]) {
            return None;
        }
        let landings = match machine[winner].action {
            Action::Pop(covering) => under[covering.0].into_iter().collect(),
            ref action => action.targets(),
        };
        let (landing, heir) = landings.into_iter().find_map(|landing| {
            let scene = Scene::new(machine, machine.innermost_level(winner), landing);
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
        let given = |node: &Node| match *node {
            Node::InState(state) => scene.given(state, Given::Free),
            Node::Parameter(it)
                if machine[winner]
                    .effects
                    .set
                    .iter()
                    .any(|set| set.parameter == it) =>
            {
                Given::Unknown
            }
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

    fn outranked(
        &mut self,
        winner: TransitionId,
        id: TransitionId,
        trigger: ParameterId,
    ) -> Option<Diagnostic> {
        let (machine, lint) = (self.machine, Lint::CompetingTriggers);
        let goes_home =
            matches!(machine[winner].action.targets()[..], [only] if is_initial(machine, only));
        let stakes = self.finality(id);
        let is_mistake = (stakes == Finality::Terminal
            || stakes == Finality::DeadEnd && !goes_home)
            && self.finality(winner) < stakes
            && !self.allows(lint, &[winner, id])
            && self.solver.admits(self.race([winner, id]));
        is_mistake.then(|| {
            let (name, other) = (self.name(trigger), self.name(self.entry(winner).awaited[0]));
            let target = self.path(machine[id].action.targets()[0]);
            let message = format!(
                "{name} is lost if {other} is fired on the same update, so {target} is not entered"
            );
            let help = format!(
                "one transition is taken, and then all triggers are cleared; {}",
                self.cure(winner, id)
            );
            Diagnostic::warning(lint, machine[id].span, message)
                .related(
                    machine[winner].span,
                    "this wins, even though it matters less",
                )
                .help(help)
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

    /// How to make `id` win over `winner`.
    fn cure(&self, winner: TransitionId, id: TransitionId) -> String {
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

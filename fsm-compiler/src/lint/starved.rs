//! Transitions that yield to a child, or to an earlier region, which moves on every update.

use std::collections::BTreeSet;

use super::cycle::Cycle;
use super::entry::ticks;
use super::solver::{Proposition, RIVALS};
use super::{LISTED, Lint, Linter, TICKS_AT_60_HZ};
use crate::diagnostic::Diagnostic;
use crate::model::{Action, IfEntered, List, Precedence, ROOT, Shape, StateId, TransitionId};

impl Linter<'_> {
    pub(super) fn starved_transitions(&mut self) {
        let machine = self.machine;
        let mut cycles = Vec::new();
        // Only a nested state has a parent or another region to starve.
        for id in machine
            .transition_ids()
            .filter(|it| self.levels[it.0] != ROOT)
            .collect::<Vec<_>>()
        {
            if self.examine(self.entry(id)) {
                cycles.extend(self.cycle_from(id, Self::is_quick));
            }
        }
        for id in machine.transition_ids() {
            let is_known = self.loses_trigger[id.0]
                || self.entry(id).needs_trigger && self.allows(Lint::LostTrigger, &[id]);
            if !is_known && self.examine(self.entry(id)) {
                let warning = self
                    .always_starved(id)
                    .or_else(|| cycles.iter().find_map(|cycle| self.starved_by(cycle, id)));
                self.warnings.extend(warning);
            }
        }
    }

    /// Whether `id` needs no more time than one update at 60 Hz.
    fn is_quick(&self, id: TransitionId) -> bool {
        let needs = self.entry(id).requirements;
        let waits = [&needs.minimum_time, &needs.held_for, &needs.cooldown];
        needs.maximum_time.is_none()
            && needs.moment.is_none()
            && waits
                .iter()
                .all(|it| ticks(it).is_some_and(|it| it <= TICKS_AT_60_HZ))
    }

    fn always_starved(&mut self, id: TransitionId) -> Option<Diagnostic> {
        let (machine, owner) = (self.machine, self.machine[id].owner);
        let mut proof = Proof {
            given: self.enabled(self.entry(id)),
            around: Vec::new(),
            winners: BTreeSet::new(),
        };
        let level = machine.innermost_level(id);
        // Under a further parallel state, a third region might make the winner yield and not `id`.
        let is_outermost = machine.regions_around(level).next().is_none();
        let mut regions = machine.searched_before(id).filter(|&region| {
            is_outermost && !machine.contains(owner, region) && machine.contains(level, region)
        });
        let is_starved = machine[id].list == List::Transitions
            && self.child_always_moves(owner, &mut proof)
            || regions.any(|region| {
                proof.winners.clear();
                self.always_moves(region, &mut proof)
            });
        let winners: Vec<TransitionId> = proof.winners.into_iter().collect();
        let first = *winners.first().filter(|_| is_starved)?;
        self.dead[id.0] = true;
        // A child that waits for the same trigger overrides its parent on purpose.
        if self.entry(first).needs_trigger && machine.contains(owner, machine[first].owner) {
            return None;
        }
        let place = self.place_of(first, id);
        let message = format!("this transition is never taken: {place} always moves first");
        self.starvation(id, &winners, message, "this is taken instead")
    }

    /// Whether the search is proved to choose something in `state`, whenever that is active.
    fn always_moves(&mut self, state: StateId, proof: &mut Proof) -> bool {
        let machine = self.machine;
        let lists = [&machine[state].any_state, &machine[state].transitions];
        if !self
            .solver
            .budget
            .spend(1 + lists[0].len() + lists[1].len() + proof.around.len())
        {
            return false;
        }
        let outer = proof.around.len();
        for list in lists {
            let acting = list
                .iter()
                .take_while(|&&it| machine.if_entered(it) != IfEntered::HoldsList);
            let sure = acting.filter(|&&it| {
                self.is_immediate(it) && matches!(machine[it].action, Action::To(_))
            });
            proof.around.extend(sure.take(RIVALS));
        }
        let given = Proposition::all([proof.given.clone(), self.solver.active(state)]);
        let failing: Vec<Proposition> = proof
            .around
            .iter()
            .map(|&it| !self.entry(it).guard())
            .collect();
        let moves = match self.solver.blame(&given, &failing) {
            Some(blamed) => {
                proof
                    .winners
                    .extend(blamed.iter().map(|&it| proof.around[it]));
                true
            }
            None => self.child_always_moves(state, proof),
        };
        proof.around.truncate(outer);
        moves
    }

    fn child_always_moves(&mut self, state: StateId, proof: &mut Proof) -> bool {
        let mut children = self.machine[state].children.iter();
        match self.machine[state].shape {
            Shape::Leaf | Shape::Final => false,
            Shape::Exclusive { .. } => children.all(|&it| self.always_moves(it, proof)),
            Shape::Parallel => children.any(|&it| self.always_moves(it, proof)),
        }
    }

    fn starved_by(&mut self, cycle: &Cycle, id: TransitionId) -> Option<Diagnostic> {
        let (machine, owner) = (self.machine, self.machine[id].owner);
        self.solver.budget.spend(1).then_some(())?;
        let starves = |step: TransitionId| match machine.precedence(step, id) {
            Some(Precedence::Inside) => machine.contains(owner, self.levels[step.0]),
            Some(Precedence::EarlierRegion(parallel)) => self.levels[step.0] > parallel,
            _ => false,
        };
        if self.dead[id.0]
            || machine[id].when_done.is_some()
            || self.entry(id).needs_trigger
            || !cycle.0.iter().all(|&(step, _)| starves(step))
        {
            return None;
        }
        let steps = cycle.steps();
        self.solver
            .admits(self.both_enabled([steps[0], id]))
            .then_some(())?;
        let mut goals = self.goals_of(cycle)?;
        goals.push(self.guard_in(cycle, &cycle.0[0].1, id, true));
        let example = self.solver.example(goals)?;
        let example = self.for_example(&example, &[&steps[..], &[id]].concat());
        let place = self.place_of(steps[0], id);
        let message =
            format!("this transition is held off while {place} moves on every update{example}");
        let label = match steps.iter().any(|&it| self.entry(it).is_timed()) {
            true => "at 60 Hz, this is taken over and over",
            false => "this is taken over and over",
        };
        self.starvation(id, &steps, message, label)
    }

    /// Where `winner` is, as seen from `id`.
    fn place_of(&self, winner: TransitionId, id: TransitionId) -> String {
        let (winner, owner) = (self.machine[winner].owner, self.machine[id].owner);
        match self.machine.parallel_between(winner, owner) {
            Some(parallel) => format!("an earlier region of {}", self.path(parallel)),
            None => format!("something inside {}", self.path(owner)),
        }
    }

    fn starvation(
        &self,
        id: TransitionId,
        winners: &[TransitionId],
        message: String,
        label: &str,
    ) -> Option<Diagnostic> {
        let (machine, lint) = (self.machine, Lint::StarvedTransition);
        if self.allows(lint, &[id]) || self.allows(lint, winners) {
            return None;
        }
        let mut warning = Diagnostic::warning(lint, machine[id].span, message);
        for &winner in winners.iter().take(LISTED) {
            warning = warning.related(machine[winner].span, label);
        }
        let owner = machine[id].owner;
        Some(warning.help(
            match machine.parallel_between(machine[winners[0]].owner, owner) {
                Some(parallel) => self.hoist(owner, parallel),
                None => self.put_first(owner),
            },
        ))
    }
}

/// An attempt to show that something else is chosen whenever a transition passes.
struct Proof {
    /// That the transition is enabled.
    given: Proposition,
    /// The transitions on the way down that are chosen if their conditions hold.
    around: Vec<TransitionId>,
    /// Those that the proof has needed so far.
    winners: BTreeSet<TransitionId>,
}

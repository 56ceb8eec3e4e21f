//! Step 3: which transitions win.

use std::collections::BTreeSet;
use std::ops::Range;

use fsm_compiler::model::{Action, Amount, Expr, List, Shape, StateId, Target, TransitionId};

use super::Oracle;
use super::entry::Entry;
use super::time::Ticks;
use super::tree::{Entered, is_inside, parent};

const HEAVIEST: f32 = 1e30;

/// A transition that passes.
pub struct Choice {
    pub id: TransitionId,
    pub source: StateId,
    /// The source's.
    pub clock: Ticks,
    /// Where it may lead. That is one place, unless it is a weighted `to`.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub target: StateId,
    pub level: StateId,
    /// 0 if it is left out of the draw.
    pub weight: f32,
}

impl Oracle<'_> {
    /// The transitions to take, none of which is among those `already_taken`.
    pub(super) fn choose(&mut self, already_taken: &BTreeSet<TransitionId>) -> Vec<Choice> {
        if self.is_finished() {
            self.tally.count("finished");
            return Vec::new();
        }
        let mut kept: Vec<Choice> = Vec::new();
        for choice in self.search(&self.root) {
            let claim = self.claim(&choice);
            let overlaps = |other: Range<usize>| claim.start < other.end && other.start < claim.end;
            if already_taken.contains(&choice.id) {
                self.tally.count("dropped as a repeat");
            } else if kept.iter().any(|earlier| overlaps(self.claim(earlier))) {
                self.tally.count(match choice.candidates.len() {
                    1 => "dropped for an overlap",
                    _ => "weighted and dropped for an overlap",
                });
            } else {
                kept.push(choice);
            }
        }
        kept
    }

    fn search(&self, node: &Entered) -> Vec<Choice> {
        let state = &self.machine[node.state];
        let first_to_pass =
            |list: &[TransitionId], source| list.iter().find_map(|&id| self.test(id, source));

        let source = match state.shape {
            Shape::Exclusive { .. } => &node.active[0],
            _ => node,
        };
        let overruling = first_to_pass(&state.any_state, source);
        if let Some(choice) = overruling.filter(|choice| !self.only_holds_off(choice)) {
            return vec![choice];
        }
        let inside = Vec::from_iter(node.active.iter().flat_map(|child| self.search(child)));
        if !inside.is_empty() {
            return inside;
        }
        Vec::from_iter(first_to_pass(&state.transitions, node))
    }

    /// Whether an `anyState` entry that passes ends its list without being taken.
    fn only_holds_off(&self, choice: &Choice) -> bool {
        let transition = &self.machine[choice.id];
        !matches!(transition.action, Action::Pop(_))
            && !transition.reenter
            && (choice.candidates.iter()).any(|it| self.root.is_entered(it.target))
    }

    fn test(&self, id: TransitionId, source: &Entered) -> Option<Choice> {
        let transition = &self.machine[id];
        if !self.requirements_hold(Entry::Transition(id), source.clock)
            || (transition.when_done.is_some() && !self.is_done(self.root.node(transition.owner)))
        {
            return None;
        }
        let to = |target, weight| Candidate {
            target,
            level: match transition.list {
                List::Transitions => {
                    self.level_around(target, |level| is_inside(self.machine, source.state, level))
                }
                List::AnyState => self.level_around(target, |level| self.root.is_active(level)),
            },
            weight,
        };
        let among_siblings = |target| Candidate {
            target,
            level: parent(self.machine, target),
            weight: 1.0,
        };
        let candidates = match &transition.action {
            Action::To(targets) => {
                let weighted = targets.iter().zip(self.weights(id, targets)?);
                weighted.map(|(it, weight)| to(it.state, weight)).collect()
            }
            Action::Best(targets, inertia) => {
                let winner = self.winner(targets, inertia.as_ref());
                vec![to(winner.filter(|&it| !self.root.is_entered(it))?, 1.0)]
            }
            &Action::Push(target) if self.root.is_paused(target) => return None,
            &Action::Push(target) => vec![among_siblings(target)],
            &Action::Pop(state) => {
                let level = self.root.node(parent(self.machine, state));
                vec![among_siblings(level.paused.last()?.state)]
            }
        };
        Some(Choice {
            id,
            source: source.state,
            clock: source.clock,
            candidates,
        })
    }

    /// The innermost state that has `target` inside it, is not parallel, and `suits`.
    pub(super) fn level_around(&self, target: StateId, suits: impl Fn(StateId) -> bool) -> StateId {
        let level = parent(self.machine, target);
        if self.machine[level].shape != Shape::Parallel && suits(level) {
            return level;
        }
        self.level_around(level, suits)
    }

    /// The smallest run of states, in written order, that spans every level that it may have.
    fn claim(&self, choice: &Choice) -> Range<usize> {
        let levels = (choice.candidates.iter()).map(|it| self.machine[it.level].subtree.clone());
        levels
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .expect("it leads somewhere")
    }

    /// The weights for the draw, unless none is above 0.
    fn weights(&self, id: TransitionId, targets: &[Target]) -> Option<Vec<f32>> {
        let weight = |target: &Target| match self.amount(&target.weight) {
            weight if weight > 0.0 => weight.min(HEAVIEST),
            // However small it is as an `f32`, a fixed weight is above 0.
            _ if matches!(target.weight, Amount::Fixed(_)) => f32::MIN_POSITIVE,
            _ => 0.0,
        };
        let is_overused = |target: &Target| {
            let run = self.memories[&Entry::Transition(id)].run;
            run.zip(self.machine[id].max_in_a_row)
                .is_some_and(|((state, times), most)| state == target.state && times >= most)
        };
        let varied = targets
            .iter()
            .map(|it| if is_overused(it) { 0.0 } else { weight(it) });
        [varied.collect(), targets.iter().map(weight).collect()]
            .into_iter()
            .find(|weights: &Vec<f32>| weights.iter().any(|&weight| weight > 0.0))
    }

    fn winner(&self, targets: &[Target], inertia: Option<&Expr>) -> Option<StateId> {
        let (mut winner, mut highest) = (None, 0.0);
        for target in targets {
            let mut score = self.amount(&target.weight);
            if score > 0.0 && self.root.is_entered(target.state) {
                score += inertia.map_or(0.0, |it| self.number(it));
            }
            if score > highest {
                (winner, highest) = (Some(target.state), score);
            }
        }
        winner
    }

    fn amount(&self, amount: &Amount) -> f32 {
        match amount {
            Amount::Fixed(number) => *number as f32,
            Amount::Computed(expr) => self.number(expr),
        }
    }
}

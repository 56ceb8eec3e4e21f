//! One half of a flicker: a set of active states, and what it takes to win there.

use super::Linter;
use super::formula::Formula;
use super::tree::{before, entered, fork};
use crate::model::{Condition, List, Machine, Shape, StateId, Transition, TransitionId};

/// A wait of this many seconds ends too late to keep a flicker from being seen.
const LONG_WAIT: f64 = 0.25;

/// What is active at and around a level. Nothing is assumed about regions beside the level.
pub(super) struct Scene<'a> {
    machine: &'a Machine,
    level: StateId,
    /// In ascending order.
    pub(super) active: Vec<StateId>,
    /// In ascending order.
    pub(super) paused: Vec<StateId>,
}

impl<'a> Scene<'a> {
    /// The scene just after entering `target` at `level`.
    pub(super) fn new(machine: &'a Machine, level: StateId, target: StateId) -> Self {
        let mut active = entered(machine, level, target);
        active.extend(machine.lineage(level).skip(1));
        active.sort();
        Self {
            machine,
            level,
            active,
            paused: Vec::new(),
        }
    }

    /// Whether `state` is active, if that is known.
    fn is_active(&self, state: StateId) -> Option<bool> {
        let is_active = self.active.binary_search(&state).is_ok();
        let is_known = is_active
            || self.machine.contains(self.level, state)
            || fork(self.machine, self.level, state).is_some();
        is_known.then_some(is_active)
    }

    /// Whether `transition` is an `anyState` entry that does nothing, as its target is entered.
    fn ignores(&self, transition: &Transition) -> bool {
        let is_entered = |state| {
            self.active.binary_search(state).is_ok() || self.paused.binary_search(state).is_ok()
        };
        transition.list == List::AnyState
            && !transition.reenter
            && transition.action.targets().iter().any(is_entered)
    }
}

impl Linter<'_> {
    /// What the parameters must satisfy for `id` to be taken in `scene`, while no trigger is fired.
    ///
    /// The conditions of `partner` are taken to hold. `leavers` has, for each parallel state, the
    /// transitions inside it that may reach beyond their region.
    pub(super) fn winning(
        &mut self,
        scene: &Scene,
        [id, partner]: [TransitionId; 2],
        leavers: &[Vec<TransitionId>],
    ) -> Option<Vec<Formula>> {
        let (machine, winner) = (self.machine, &self.machine[id]);
        if scene.is_active(winner.owner) != Some(true) || scene.ignores(winner) {
            return None;
        }
        let mut rivals = Vec::new();
        for &state in &scene.active {
            let is_own_list = (state, List::AnyState) == (winner.owner, winner.list);
            for &entry in before(&machine[state].any_state, id) {
                self.solver
                    .budget
                    .spend(machine[entry].action.targets().len() + 1)
                    .then_some(())?;
                if is_own_list || !scene.ignores(&machine[entry]) {
                    rivals.push(entry);
                } else if entry == partner && !reads_states(&machine[entry]) {
                    // It passes here too, and silences the rest of its list.
                    break;
                }
            }
            rivals.extend(before(&machine[state].transitions, id));
            for &leaver in before(&leavers[state.0], id) {
                self.solver.budget.spend(1).then_some(())?;
                if scene.is_active(machine[leaver].owner).is_none() {
                    rivals.push(leaver);
                }
            }
        }
        let has_final = scene
            .active
            .iter()
            .any(|&it| machine[it].shape == Shape::Final);
        let mut goals = vec![self.guard_in(scene, id, false)];
        for id in rivals {
            let rival = &machine[id];
            self.solver
                .budget
                .spend(4 + rival.conditions().len())
                .then_some(())?;
            let is_unfinished =
                rival.when_done.is_some() && !has_final && scene.is_active(rival.owner).is_some();
            let is_slow =
                rival.minimum_time() >= Some(LONG_WAIT) || rival.held_for() >= Some(LONG_WAIT);
            if !is_unfinished && !is_slow && !self.waits_for_trigger(rival) {
                goals.push(!self.guard_in(scene, id, true));
            }
        }
        Some(goals)
    }

    /// The conditions of `id` in `scene`. One about a state beside the scene counts as `unknown`.
    fn guard_in(&self, scene: &Scene, id: TransitionId, unknown: bool) -> Formula {
        let conditions = self.machine[id]
            .conditions()
            .into_iter()
            .zip(self.conditions[id.0].iter());
        let parts = conditions.map(|(written, formula)| match written.value {
            Condition::Active(state, wanted) => {
                Formula::constant(scene.is_active(state).map_or(unknown, |it| it == wanted))
            }
            _ => formula.clone(),
        });
        Formula::All(parts.collect())
    }

    pub(super) fn waits_for_trigger(&self, transition: &Transition) -> bool {
        let mut conditions = transition.conditions().into_iter();
        conditions.any(|it| self.machine.trigger_of(it.value).is_some())
    }
}

fn reads_states(transition: &Transition) -> bool {
    let mut conditions = transition.conditions().into_iter();
    conditions.any(|it| matches!(it.value, Condition::Active(..)))
}

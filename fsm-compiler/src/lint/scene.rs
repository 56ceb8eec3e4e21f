//! What is known to be active just after a transition.

use super::solver::Given;
use super::tree::entered;
use crate::model::{Constant, IfEntered, Machine, StateId, TransitionId};

/// What is active at and around a level. Nothing is assumed about regions beside the level.
pub(super) struct Scene<'a> {
    machine: &'a Machine,
    level: StateId,
    /// In ascending order.
    pub active: Vec<StateId>,
    /// In ascending order.
    pub paused: Vec<StateId>,
}

impl<'a> Scene<'a> {
    /// The scene just after entering `target` at `level`.
    pub fn new(machine: &'a Machine, level: StateId, target: StateId) -> Self {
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
    pub fn is_active(&self, state: StateId) -> Option<bool> {
        let is_active = self.active.binary_search(&state).is_ok();
        let is_known = is_active
            || self.machine.contains(self.level, state)
            || self.machine.fork(self.level, state).is_some();
        is_known.then_some(is_active)
    }

    /// What an `inState` of `state` comes to, or `beside` if that is not known.
    pub fn given(&self, state: StateId, beside: Given) -> Given {
        let known = self.is_active(state);
        known.map_or(beside, |it| Given::Is(Constant::Bool(it)))
    }

    /// Whether `id` can only hold off the rest of its list here, as its target is entered.
    pub fn only_holds(&self, id: TransitionId) -> bool {
        let is_entered = |state| {
            self.active.binary_search(state).is_ok() || self.paused.binary_search(state).is_ok()
        };
        self.machine.if_entered(id) == IfEntered::HoldsList
            && self.machine[id].action.targets().iter().any(is_entered)
    }

    /// The transitions of the active states.
    pub fn transitions(&self) -> impl Iterator<Item = TransitionId> {
        let states = self.active.iter().map(|&it| &self.machine[it]);
        states.flat_map(|it| it.any_state.iter().chain(&it.transitions).copied())
    }
}

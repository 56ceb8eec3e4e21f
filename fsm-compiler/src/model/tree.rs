//! Questions about how states nest.

use super::{Action, Machine, ROOT, Shape, StateId};

impl Machine {
    /// The machine's name.
    pub fn name(&self) -> &str {
        &self[ROOT].name.value
    }

    /// `state`, then its parent, and so on up to the root.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> + Clone {
        std::iter::successors(Some(state), |&state| self[state].parent)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        self[outer].subtree.contains(&inner.0)
    }

    /// Whether exactly one child of `state` is active at a time, so that it can be a level.
    pub fn is_exclusive(&self, state: StateId) -> bool {
        matches!(self[state].shape, Shape::Exclusive { .. })
    }

    /// The non-parallel states that strictly enclose `state`, nearest first, each with its child
    /// that is or contains `state`.
    pub fn levels_around(&self, state: StateId) -> impl Iterator<Item = (StateId, StateId)> {
        self.lineage(state)
            .skip(1)
            .zip(self.lineage(state))
            .filter(|&(level, _)| self.is_exclusive(level))
    }

    /// The level of a `to` in the `transitions` of `owner`.
    pub fn level_between(&self, owner: StateId, target: StateId) -> StateId {
        self.levels_around(owner)
            .map(|(level, _)| level)
            .find(|&level| level != target && self.contains(level, target))
            .unwrap_or(ROOT)
    }
}

impl Action {
    /// The states that it may enter. A `pop` enters none.
    pub fn targets(&self) -> Vec<StateId> {
        match self {
            Self::To(targets) | Self::Best(targets, _) => {
                targets.iter().map(|target| target.state).collect()
            }
            Self::Push(target) => vec![*target],
            Self::Pop(_) => Vec::new(),
        }
    }
}

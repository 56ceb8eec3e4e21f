//! Which part of a machine a picture shows.

use std::collections::BTreeSet;

use super::Outline;
use crate::model::{ROOT, StateId};

/// One state with its contents, some of which may be folded away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The outermost state that is drawn.
    pub root: StateId,
    /// States that are drawn without their contents.
    pub folded: BTreeSet<StateId>,
}

impl View {
    /// Everything.
    pub const WHOLE: Self = Self {
        root: ROOT,
        folded: BTreeSet::new(),
    };

    /// `root`, and so many levels of states inside it.
    pub fn trimmed(outline: &Outline, root: StateId, depth: Option<usize>) -> Self {
        let level = |state| outline.lineage(state).position(|outer| outer == root);
        let is_last = |&state: &StateId| depth.is_some() && level(state) == depth;
        Self {
            root,
            folded: outline.state_ids().filter(is_last).collect(),
        }
    }

    /// The folded state that hides `state`, or else `state` itself. `None` outside the root.
    pub fn stand_in(&self, outline: &Outline, state: StateId) -> Option<StateId> {
        let inside = |&outer: &StateId| outline.contains(self.root, outer);
        let around = outline.lineage(state).take_while(inside);
        let folded = around.filter(|outer| self.folded.contains(outer)).last();
        folded.or(Some(state).filter(inside))
    }
}

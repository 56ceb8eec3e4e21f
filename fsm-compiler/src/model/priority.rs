//! Which transition wins. Lowering and the lints both ask here.

use super::{Action, List, Machine, StateId, TransitionId};

/// One part of the search in a state. A part is reached only if those before it chose nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage<'a> {
    /// The first of these that passes ends this part.
    Entries(&'a [TransitionId]),
    /// The search goes into those of these states that are active.
    Inside(&'a [StateId]),
}

/// What a transition that passes does if its target is already entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfEntered {
    /// It is chosen all the same.
    Chosen,
    /// It is not chosen, but holds off the rest of its list.
    HoldsList,
    /// It lets the search go on down its list.
    Yields,
}

impl Machine {
    /// The parts of the search in `state`, in order.
    pub fn search(&self, state: StateId) -> [Stage<'_>; 3] {
        let state = &self[state];
        [
            Stage::Entries(&state.any_state),
            Stage::Inside(&state.children),
            Stage::Entries(&state.transitions),
        ]
    }

    /// What `transition` does if its target is already entered.
    pub fn if_entered(&self, transition: TransitionId) -> IfEntered {
        let transition = &self[transition];
        match transition.action {
            Action::Best(..) => IfEntered::Yields,
            Action::To(_) | Action::Push(_)
                if transition.list == List::AnyState && !transition.reenter =>
            {
                IfEntered::HoldsList
            }
            _ => IfEntered::Chosen,
        }
    }
}

//! Where `push` and `pop` may stand.

use super::Checker;
use crate::model::{Action, List, Shape, StateId};
use crate::syntax::{Reading, Span};

impl Checker {
    pub(super) fn push(
        &mut self,
        owner: StateId,
        list: List,
        target: StateId,
        span: Span,
    ) -> Option<Action> {
        self.machine.states[target.0].pushed = true;
        let parent = self.machine[target].parent?;
        let (shown, parent_shown) = (self.subject(target), self.subject(parent));
        let encloses =
            self.machine.contains(parent, owner) && (parent != owner || list == List::AnyState);
        let (reason, help) = if self.machine[parent].shape == Shape::Parallel {
            (
                "it is a region, which is always active with its siblings".to_owned(),
                "push a state inside the region".to_owned(),
            )
        } else if !encloses {
            let any_state = self.dialect.pick("`anyState`", "`any`");
            (
                format!("this transition is not inside {parent_shown}"),
                format!(
                    "move the transition to the {any_state} of {parent_shown}, or to a state inside it"
                ),
            )
        } else if list == List::Transitions && self.machine.contains(target, owner) {
            (
                "it is already active here".to_owned(),
                "a state cannot cover itself; to restart it, go to it instead".to_owned(),
            )
        } else {
            return Some(Action::Push(target));
        };
        self.error(span, format!("cannot push {shown}: {reason}"), help);
        None
    }

    /// Gives each `pop` the nearest state around it that some `push` names.
    pub(super) fn resolve_pops(&mut self) {
        for id in self.machine.transition_ids() {
            let Action::Pop(owner) = self.machine[id].action else {
                continue;
            };
            let covering = self
                .machine
                .lineage(owner)
                .find(|&state| self.machine[state].pushed);
            match covering {
                Some(state) => self.machine.transitions[id.0].action = Action::Pop(state),
                // The missing `push` may be one of the broken transitions.
                None if self.reading == Reading::Damaged => {}
                None => self.error(
                    self.machine[id].span,
                    format!(
                        "there is nothing to pop: no transition pushes {} or a state around it",
                        self.subject(owner)
                    ),
                    "enter the state with `push`, or leave it for a named state",
                ),
            }
        }
    }
}

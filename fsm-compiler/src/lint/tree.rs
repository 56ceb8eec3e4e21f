//! What the nesting of states tells, whatever the inputs.

use crate::model::{Machine, ROOT, Shape, StateId};

/// Whether `state` ends the machine, so that nothing is chosen while it is active.
pub(super) fn is_terminal(machine: &Machine, state: StateId) -> bool {
    machine[state].shape == Shape::Final && machine[state].parent == Some(ROOT)
}

/// `top` and the states inside it that are entered on the way to `target`, history aside.
pub(super) fn entered(machine: &Machine, top: StateId, target: StateId) -> Vec<StateId> {
    let (mut entered, mut pending) = (Vec::new(), vec![top]);
    while let Some(state) = pending.pop() {
        entered.push(state);
        match machine[state].shape {
            Shape::Exclusive { initial } => {
                let on_the_way = machine
                    .lineage(target)
                    .find(|&it| machine[it].parent == Some(state));
                pending.push(on_the_way.unwrap_or(initial));
            }
            _ => pending.extend(machine[state].children.iter().rev()),
        }
    }
    entered
}

/// A state that a transition of `owner` may pause by pushing `covering`.
pub(super) fn covered(machine: &Machine, owner: StateId, covering: StateId) -> Option<StateId> {
    if machine[covering].parent != Some(owner) {
        return Some(owner);
    }
    let mut siblings = machine[owner].children.iter().copied();
    siblings.find(|&it| it != covering && machine[it].shape != Shape::Final)
}

/// Whether `state` is the one that its parent starts in.
pub(super) fn is_initial(machine: &Machine, state: StateId) -> bool {
    let parent = machine[state].parent;
    parent.is_some_and(|it| machine[it].shape == Shape::Exclusive { initial: state })
}

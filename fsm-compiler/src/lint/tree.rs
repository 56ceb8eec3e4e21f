//! What the nesting of states tells, whatever the inputs.

use crate::model::{Action, List, Machine, ROOT, Shape, StateId, Transition, TransitionId};

/// Whether `state` ends the machine, so that nothing is chosen while it is active.
pub(super) fn is_terminal(machine: &Machine, state: StateId) -> bool {
    machine[state].shape == Shape::Final && machine[state].parent == Some(ROOT)
}

/// If two states are never active together, the level where they part and its child around `one`.
pub(super) fn fork(machine: &Machine, one: StateId, other: StateId) -> Option<(StateId, StateId)> {
    let mut levels = machine.levels_around(one);
    let (level, child) = levels.find(|&(level, _)| machine.contains(level, other))?;
    (level != other && !machine.contains(child, other)).then_some((level, child))
}

/// The outermost level that `transition` may have. In `anyState` the real one may lie deeper.
pub(super) fn outermost_level(machine: &Machine, transition: &Transition) -> StateId {
    let owner = transition.owner;
    let level = |target: StateId| match transition.list {
        List::Transitions => Some(machine.level_between(owner, target)),
        List::AnyState => {
            let mut levels = machine.levels_around(target).map(|(level, _)| level);
            levels.find(|&level| machine.contains(level, owner))
        }
    };
    match &transition.action {
        Action::To(targets) | Action::Best(targets, _) => {
            targets.iter().filter_map(|it| level(it.state)).min()
        }
        Action::Push(covering) | Action::Pop(covering) => machine[*covering].parent,
    }
    .unwrap_or(ROOT)
}

/// The parallel states that a transition of `owner` at `level` may leave, each with its region
/// around `owner`.
pub(super) fn regions_left(
    machine: &Machine,
    owner: StateId,
    level: StateId,
) -> Vec<(StateId, StateId)> {
    let steps = machine.lineage(owner).skip(1).zip(machine.lineage(owner));
    steps
        .filter(|&(parent, _)| parent > level && machine[parent].shape == Shape::Parallel)
        .collect()
}

/// The start of `list` that is checked before `id`.
pub(super) fn before(list: &[TransitionId], id: TransitionId) -> &[TransitionId] {
    &list[..list.partition_point(|&it| it < id)]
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

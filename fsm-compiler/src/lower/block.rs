//! Builds control flow, leaving out what would do nothing.

use std::collections::HashMap;

use crate::plan::{Block, Guard, Operand, Slot, StateId, Stmt, Test};

/// Runs the first block whose guard passes.
pub(super) fn first_of(arms: impl IntoIterator<Item = (Guard, Block)>) -> Block {
    let (mut guarded, mut otherwise) = (Vec::new(), Vec::new());
    for (guard, block) in arms {
        if guard.is_empty() {
            otherwise = block;
            break;
        }
        if !guard.contains(&Test::Never) {
            guarded.push((guard, block));
        }
    }
    while otherwise.is_empty() && guarded.last().is_some_and(|(_, block)| block.is_empty()) {
        guarded.pop();
    }
    if guarded.is_empty() {
        otherwise
    } else {
        vec![Stmt::If(guarded, otherwise)]
    }
}

/// Runs `block` if `guard` passes.
pub(super) fn when(guard: Guard, block: Block) -> Block {
    first_of([(guard, block)])
}

/// Runs `block` if `test` passes, and `otherwise` if not.
pub(super) fn either(test: Test, block: Block, otherwise: Block) -> Block {
    first_of([(vec![test], block), (Vec::new(), otherwise)])
}

/// Merges arms that do the same thing, and drops those that do nothing.
pub(super) fn grouped<K>(arms: impl IntoIterator<Item = (K, Block)>) -> Vec<(Vec<K>, Block)> {
    let mut groups: Vec<(Vec<K>, Block)> = Vec::new();
    let mut positions = HashMap::new();
    for (key, block) in arms.into_iter().filter(|(_, block)| !block.is_empty()) {
        let position = *positions.entry(block).or_insert_with_key(|block| {
            groups.push((Vec::new(), block.clone()));
            groups.len() - 1
        });
        groups[position].0.push(key);
    }
    groups
}

/// Runs the arm that lists `state`, or else `otherwise`.
pub(super) fn matching(
    state: Operand,
    arms: Vec<(Vec<StateId>, Block)>,
    otherwise: Block,
) -> Block {
    if arms.is_empty() {
        otherwise
    } else {
        vec![Stmt::Match(state, arms, otherwise)]
    }
}

/// Runs the arm that lists `state`, given that one does.
pub(super) fn matching_all(state: Operand, mut arms: Vec<(Vec<StateId>, Block)>) -> Block {
    let last = arms.pop().map(|(_, block)| block);
    matching(state, arms, last.unwrap_or_default())
}

/// Runs the arm that lists the state in `lane`.
pub(super) fn matching_lane(lane: Slot, arms: Vec<(Vec<StateId>, Block)>) -> Block {
    if arms.is_empty() {
        Vec::new()
    } else {
        vec![Stmt::MatchLane(lane, arms)]
    }
}

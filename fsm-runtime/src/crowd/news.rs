//! What the agents of a crowd did in an update.

use std::vec::Vec;

use crate::StateMachine;

/// A transition that an agent of a crowd took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<M: StateMachine> {
    /// The agent's index.
    pub agent: usize,
    /// The transition.
    pub transition: M::Transition,
    /// Its source.
    pub from: M::State,
    /// Its target.
    pub to: M::State,
    /// The event that it announced.
    pub event: Option<M::Event>,
}

/// An event that an agent of a crowd announced.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitted<M: StateMachine> {
    /// The agent's index.
    pub agent: usize,
    /// The event.
    pub event: M::Event,
}

// Deriving would ask for a `Copy` machine, which generic code does not know of.
impl<M: StateMachine> Copy for Change<M> {}
impl<M: StateMachine> Copy for Emitted<M> {}

/// Both lists, in order of agents.
#[derive(Clone, Default)]
pub(super) struct News<M: StateMachine> {
    pub(super) changes: Vec<Change<M>>,
    pub(super) events: Vec<Emitted<M>>,
}

impl<M: StateMachine> News<M> {
    pub(super) fn clear(&mut self) {
        self.changes.clear();
        self.events.clear();
    }

    /// Forgets what `removed` did, and gives its index to what `last` did.
    pub(super) fn swap_remove(&mut self, removed: usize, last: usize) {
        swap_remove(&mut self.changes, removed, last, |it| &mut it.agent);
        swap_remove(&mut self.events, removed, last, |it| &mut it.agent);
    }
}

fn swap_remove<T: Copy>(
    list: &mut Vec<T>,
    removed: usize,
    last: usize,
    agent: fn(&mut T) -> &mut usize,
) {
    let first_of = |list: &[T], index| list.partition_point(|it| *agent(&mut { *it }) < index);
    let start = first_of(list, removed);
    list.drain(start..first_of(list, removed + 1));
    let moved = list.len() - first_of(list, last);
    list[start..].rotate_right(moved);
    list[start..][..moved]
        .iter_mut()
        .for_each(|it| *agent(it) = removed);
}

//! What the agents of a crowd did in an update.

use crate::Storage;

/// Something that one agent did.
pub trait Listed: Copy + Send + Sync {
    /// The agent's index.
    fn agent_mut(&mut self) -> &mut usize;
}

pub(crate) fn agent_of(mut item: impl Listed) -> usize {
    *item.agent_mut()
}

/// Two lists, each in order of agents.
#[derive(Clone)]
pub struct News<S: Storage> {
    /// The transitions that were taken.
    pub changes: Vec<S::Change>,
    /// The events that were announced.
    pub events: Vec<S::Emitted>,
}

impl<S: Storage> Default for News<S> {
    fn default() -> Self {
        Self {
            changes: Vec::new(),
            events: Vec::new(),
        }
    }
}

impl<S: Storage> News<S> {
    pub(crate) fn clear(&mut self) {
        self.changes.clear();
        self.events.clear();
    }

    /// Forgets what `removed` did, and gives its index to what `last` did.
    pub(crate) fn swap_remove(&mut self, removed: usize, last: usize) {
        swap_remove(&mut self.changes, removed, last);
        swap_remove(&mut self.events, removed, last);
    }
}

fn swap_remove<T: Listed>(list: &mut Vec<T>, removed: usize, last: usize) {
    let first_of = |list: &[T], agent: usize| list.partition_point(|&it| agent_of(it) < agent);
    let start = first_of(list, removed);
    list.drain(start..first_of(list, removed + 1));
    let moved = list.len() - first_of(list, last);
    list[start..].rotate_right(moved);
    for item in &mut list[start..][..moved] {
        *item.agent_mut() = removed;
    }
}

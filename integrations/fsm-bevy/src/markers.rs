//! Components that an entity has while a state is active.

use bevy_ecs::prelude::*;
use fsm_runtime::StateMachine;

/// A state, and the component that stands for it.
#[derive(Clone, Debug)]
pub(crate) struct Marker<M: StateMachine> {
    state: M::State,
    insert: fn(&mut EntityCommands),
    remove: fn(&mut EntityCommands),
}

impl<M: StateMachine> Marker<M> {
    pub(crate) fn new<C: Component + Default>(state: M::State) -> Self {
        // An observer may despawn the entity between two of these commands.
        Self {
            state,
            insert: |entity| _ = entity.try_insert_if_new(C::default()),
            remove: |entity| _ = entity.try_remove::<C>(),
        }
    }
}

pub(crate) fn remove<M: StateMachine>(
    markers: &[Marker<M>],
    left: impl Iterator<Item = M::State>,
    entity: &mut EntityCommands,
) {
    for state in left {
        for marker in markers.iter().filter(|marker| marker.state == state) {
            (marker.remove)(entity);
        }
    }
}

pub(crate) fn insert<M: StateMachine>(
    markers: &[Marker<M>],
    machine: &M,
    entity: &mut EntityCommands,
) {
    for marker in markers.iter().filter(|marker| machine.is_in(marker.state)) {
        (marker.insert)(entity);
    }
}

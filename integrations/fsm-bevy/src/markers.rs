//! Components that an entity has while a state is active.

use std::any::TypeId;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use fsm_runtime::StateMachine;

use crate::agent::{Agent, Steppable};
use crate::ledger::Ledger;
use crate::messages::{ChangeKind, StateChange};

/// Holds the marker `C` while its state is paused. See [`FsmPlugin::mark_keeping`](crate::FsmPlugin::mark_keeping).
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component))]
#[cfg_attr(feature = "reflect", type_path = "fsm_bevy")]
pub struct Paused<C: Component>(pub C);

impl<C: Component> Deref for Paused<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.0
    }
}

impl<C: Component> DerefMut for Paused<C> {
    fn deref_mut(&mut self) -> &mut C {
        &mut self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnPause {
    Drop,
    Keep,
}

/// Where an entity is to have a marker. Where two states share one, the later of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Nowhere,
    Aside,
    OnEntity,
}

/// A state, and the component that stands for it.
#[derive(Clone, Debug)]
pub(crate) struct Marker<M: StateMachine> {
    state: M::State,
    on_pause: OnPause,
    component: TypeId,
    put: fn(&mut EntityWorldMut, Place),
}

impl<M: Steppable> Marker<M> {
    pub(crate) fn new<C: Component + Default>(state: M::State, on_pause: OnPause) -> Self {
        Self {
            state,
            on_pause,
            component: TypeId::of::<C>(),
            put: put::<C>,
        }
    }

    fn is_ended_by(&self, change: &StateChange<M>) -> bool {
        change.state == self.state
            && (change.kind == ChangeKind::Exit
                || change.kind == ChangeKind::Pause && self.on_pause == OnPause::Drop)
    }

    fn place(&self, machine: &M) -> Place {
        match M::is_under_way(machine) {
            true if machine.is_in(self.state) => Place::OnEntity,
            true if self.on_pause == OnPause::Keep && machine.is_paused(self.state) => Place::Aside,
            _ => Place::Nowhere,
        }
    }
}

/// An observer of the marker may despawn the entity at any of these steps.
fn put<C: Component + Default>(entity: &mut EntityWorldMut, place: Place) {
    let (is_on, is_aside) = (entity.contains::<C>(), entity.contains::<Paused<C>>());
    match place {
        Place::Nowhere if is_on || is_aside => _ = entity.remove::<(C, Paused<C>)>(),
        Place::Aside if !is_aside => {
            let marker = entity.take::<C>().unwrap_or_default();
            if !entity.is_despawned() {
                entity.insert(Paused(marker));
            }
        }
        Place::OnEntity if !is_on => {
            let Paused(marker) = entity.take::<Paused<C>>().unwrap_or_default();
            if !entity.is_despawned() {
                entity.insert(marker);
            }
        }
        _ => {}
    }
}

/// Removes the markers whose states have ended, if only for a moment.
pub(crate) fn clear<M: Steppable>(
    markers: &[Marker<M>],
    changes: &[StateChange<M>],
    world: &mut World,
    entity: Entity,
) {
    for marker in markers {
        if changes.iter().any(|it| marker.is_ended_by(it))
            && let Ok(mut entity) = world.get_entity_mut(entity)
        {
            (marker.put)(&mut entity, Place::Nowhere);
        }
    }
}

/// Gives an entity exactly the markers of the states that its messages have told of.
pub(crate) fn settle<M: Steppable>(markers: &[Marker<M>], world: &mut World, entity: Entity) {
    for marker in markers {
        if let Ok(mut entity) = world.get_entity_mut(entity)
            && entity.contains::<Agent<M>>()
            && let Some(ledger) = entity.get::<Ledger<M>>()
        {
            let sharers = markers.iter().filter(|it| it.component == marker.component);
            let place = sharers.map(|it| it.place(&ledger.told)).max();
            (marker.put)(&mut entity, place.unwrap_or(Place::Nowhere));
        }
    }
}

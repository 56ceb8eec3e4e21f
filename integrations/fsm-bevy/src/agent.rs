//! The component, and what happens when it is inserted and removed.

use std::mem;
use std::ops::{Deref, DerefMut};

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use fsm_runtime::{Observer, StateMachine, Step};

use crate::markers;
use crate::messages::Outbox;
use crate::settings::Settings;

/// Any generated `Machine`.
pub trait Steppable: StateMachine + for<'a> Step<Observer<'a, Self>> {}

impl<M: StateMachine + for<'a> Step<Observer<'a, M>>> Steppable for M {}

/// One agent's machine. It derefs to the machine, for setters and questions.
///
/// Its own steps, such as [`force_state`](Self::force_state), act at once. Their messages are
/// written with those of the next update. Removing it, or despawning its entity, exits its states.
#[derive(Component, Clone, Debug)]
#[component(on_insert = attach::<M>, on_discard = detach::<M>)]
pub struct Agent<M: Steppable> {
    pub(crate) machine: M,
    seeding: Seeding,
    pub(crate) number: Number,
    /// For the log.
    pub(crate) name: String,
    pub(crate) outbox: Outbox<M>,
    /// A restored machine enters nothing, and still needs its markers.
    pub(crate) is_new: bool,
}

/// Counts the agents of all types, in the order of insertion.
///
/// Unlike an entity's id or its place in a query, that order does not depend on threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Number(pub(crate) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seeding {
    OnInsertion,
    Done,
}

impl<M: Steppable> Agent<M> {
    /// An agent that gets a seed of its own when it is inserted.
    #[must_use]
    pub fn new(machine: M) -> Self {
        Self {
            machine,
            seeding: Seeding::OnInsertion,
            number: Number::default(),
            name: String::new(),
            outbox: Outbox::default(),
            is_new: true,
        }
    }

    /// An agent that keeps the generator of `machine`, as a restored one should.
    #[must_use]
    pub fn seeded(machine: M) -> Self {
        Self {
            seeding: Seeding::Done,
            ..Self::new(machine)
        }
    }

    /// Goes to `state` at once, unless it is active.
    pub fn force_state(&mut self, state: M::State) {
        self.step(|machine, observer| machine.force_state(state, observer));
    }

    /// Covers what is running with `state`, and returns whether that was possible.
    pub fn push_state(&mut self, state: M::State) -> bool {
        self.step(|machine, observer| machine.push_state(state, observer))
    }

    /// Leaves the covering `state`, and returns whether that was possible.
    pub fn pop_state(&mut self, state: M::State) -> bool {
        self.step(|machine, observer| machine.pop_state(state, observer))
    }

    /// Ends every interruption, resuming the oldest paused states.
    pub fn clear_paused(&mut self) {
        self.step(|machine, observer| machine.clear_paused(observer));
    }

    /// Exits everything. The next update starts afresh.
    pub fn stop(&mut self) {
        self.step(|machine, observer| machine.stop(observer));
    }

    pub(crate) fn step<T>(&mut self, step: impl FnOnce(&mut M, &mut Observer<M>) -> T) -> T {
        let mut notices = Vec::new();
        let mut record = |notice| notices.push(notice);
        let observer = &mut Observer::new(&mut record).named(&self.name);
        let outcome = step(&mut self.machine, observer);
        self.outbox.add_step(&notices);
        outcome
    }
}

impl<M: Steppable> Default for Agent<M> {
    fn default() -> Self {
        Self::new(M::default())
    }
}

impl<M: Steppable> Deref for Agent<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.machine
    }
}

impl<M: Steppable> DerefMut for Agent<M> {
    fn deref_mut(&mut self) -> &mut M {
        &mut self.machine
    }
}

/// How many agents have been inserted. It is shared, so that two machines never draw alike.
#[derive(Resource, Default)]
pub(crate) struct Census(u64);

fn attach<M: Steppable>(world: DeferredWorld, context: HookContext) {
    enrol::<M>(world, context.entity);
}

/// Gives an agent its number, its seed and its name, unless its plugin is yet to be added.
pub(crate) fn enrol<M: Steppable>(mut world: DeferredWorld, entity: Entity) {
    let Some(settings) = world.get_resource::<Settings<M>>() else {
        return;
    };
    // The rotation keeps neighbouring seeds of the plugin from sharing their agents' seeds.
    let first_seed = settings.seed.rotate_left(32);
    let mut census = world.resource_mut::<Census>();
    census.0 += 1;
    let number = Number(census.0);
    let name = world.get::<Name>(entity).map(ToString::to_string);
    if let Some(mut agent) = world.get_mut::<Agent<M>>(entity) {
        agent.number = number;
        agent.name = name.unwrap_or_else(|| entity.to_string());
        agent.is_new = true;
        if agent.seeding == Seeding::OnInsertion {
            agent.machine.reseed(first_seed.wrapping_add(number.0));
        }
    }
}

/// Exits the states of an agent that is despawned, removed or replaced.
fn detach<M: Steppable>(mut world: DeferredWorld, context: HookContext) {
    let (entity, settings) = (context.entity, world.get_resource::<Settings<M>>());
    let Some(markers) = settings.map(|settings| settings.markers.clone()) else {
        return;
    };
    let Some(mut agent) = world.get_mut::<Agent<M>>(entity) else {
        return;
    };
    agent.stop();
    let outbox = mem::take(&mut agent.outbox);
    markers::remove(
        &markers,
        outbox.left(),
        &mut world.commands().entity(entity),
    );
    world.write_message_batch(outbox.changes(entity));
}

//! What happens when an agent is inserted and removed.

use std::mem;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::agent::{Agent, Number, Seeding, Steppable};
use crate::markers;
use crate::plugin::Settings;

/// How many agents have been inserted. It is shared, so that two machines never draw alike.
#[derive(Resource, Default)]
pub(crate) struct Census(u64);

pub(crate) fn attach<M: Steppable>(world: DeferredWorld, context: HookContext) {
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
pub(crate) fn detach<M: Steppable>(mut world: DeferredWorld, context: HookContext) {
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

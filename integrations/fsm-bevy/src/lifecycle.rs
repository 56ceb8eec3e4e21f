//! What happens when an agent is inserted and removed.

use std::mem;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::agent::{Agent, Steppable};
use crate::census::{Brought, Census};
use crate::ledger::Ledger;
use crate::names::name_of;
use crate::settings::Settings;
use crate::story::Story;
use crate::{forgotten, markers, report};

pub(crate) fn attach<M: Steppable>(world: DeferredWorld, context: HookContext) {
    admit::<M>(world, context.entity);
}

/// Opens an agent's ledger and enrols it, unless its plugin is yet to be added.
pub(crate) fn admit<M: Steppable>(mut world: DeferredWorld, entity: Entity) {
    let Some(seed) = world.get_resource::<Settings<M>>().map(|it| it.seed) else {
        return world.commands().queue(forgotten::look_for_plugin::<M>);
    };
    let name = name_of(entity, world.get(entity));
    // A hook cannot borrow a component and a resource at once.
    let Some(mut taken) = world.get::<Agent<M>>(entity).cloned() else {
        return;
    };
    if taken.particulars.holder != Some(entity) {
        let mut census = mem::take(&mut *world.resource_mut::<Census>());
        census.enrol(&mut taken, seed, world.resource());
        *world.resource_mut::<Census>() = census;
        (taken.particulars.holder, taken.particulars.name) = (Some(entity), name);
    }
    world.resource_mut::<Brought>().add(&taken);
    taken.settled_on = Entity::PLACEHOLDER;

    let first_step = taken.particulars.unreported.first();
    let told = first_step.map_or(&*taken, |step| &step.before).clone();
    if let Some(mut ledger) = world.get_mut::<Ledger<M>>(entity) {
        *ledger = Ledger::new(told, taken.particulars.number);
    }
    if let Some(mut agent) = world.get_mut::<Agent<M>>(entity) {
        *agent = taken;
    }
}

/// Exits the states of an agent that is despawned, removed or replaced.
pub(crate) fn detach<M: Steppable>(
    mut world: DeferredWorld,
    HookContext { entity, .. }: HookContext,
) {
    let (Some(settings), Some(ledger)) = (
        world.get_resource::<Settings<M>>(),
        world.get::<Ledger<M>>(entity),
    ) else {
        return;
    };
    let (markers, mut told) = (settings.markers.clone(), ledger.told.clone());
    let Some(mut agent) = world.get_mut::<Agent<M>>(entity) else {
        return;
    };
    agent.stop();
    let (mut story, agent) = (Story::default(), &mut *agent);
    story.catch_up(entity, &mut told, agent);
    let agent = agent.clone();
    world.resource_mut::<Brought>().remove(&agent);
    world.write_message_batch(story.changes.iter().copied());
    world.commands().queue(move |world: &mut World| {
        markers::clear(&markers, &story.changes, world, entity);
        report::trigger(world, &story.changes);
    });
}

pub(crate) fn forget<M: Steppable>(mut world: DeferredWorld, context: HookContext) {
    world.commands().queue(move |world: &mut World| {
        // An observer may have inserted another agent meanwhile.
        if let Ok(mut entity) = world.get_entity_mut(context.entity)
            && !entity.contains::<Agent<M>>()
        {
            entity.remove::<Ledger<M>>();
        }
    });
}

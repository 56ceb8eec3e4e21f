//! Telling the game what an update has done: by messages, markers, observers and channels.

use std::ops::Range;

use bevy_ecs::event::EntityTrigger;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::agent::Steppable;
use crate::census::Number;
use crate::channel::{Channel, Mail};
use crate::markers;
use crate::messages::{Emitted, StateChange};
use crate::settings::Settings;
use crate::story::Story;

/// The part of a [`Story`] that is about one agent.
#[derive(Clone)]
pub(crate) struct Chapter {
    pub(crate) number: Number,
    pub(crate) entity: Entity,
    pub(crate) changes: Range<usize>,
    pub(crate) events: Range<usize>,
}

#[derive(SystemParam)]
pub(crate) struct Reporter<'w, 's, M: Steppable> {
    channels: Query<'w, 's, &'static Channel>,
    mail: ResMut<'w, Mail>,
    changes: MessageWriter<'w, StateChange<M>>,
    events: MessageWriter<'w, Emitted<M>>,
    commands: Commands<'w, 's>,
}

impl<M: Steppable> Reporter<'_, '_, M> {
    pub(crate) fn report(&mut self, story: Story<M>, chapters: Vec<Chapter>) {
        self.changes.write_batch(story.changes.iter().copied());
        self.events.write_batch(story.events.iter().copied());
        for chapter in chapters.iter().filter(|it| !it.events.is_empty()) {
            if let Ok(&channel) = self.channels.get(chapter.entity) {
                for emitted in &story.events[chapter.events.clone()] {
                    self.mail
                        .post(channel, (chapter.entity, chapter.number), emitted.event);
                }
            }
        }
        self.commands.queue(move |world: &mut World| {
            let markers = world.resource::<Settings<M>>().markers.clone();
            for chapter in chapters {
                markers::clear(
                    &markers,
                    &story.changes[chapter.changes],
                    world,
                    chapter.entity,
                );
                markers::settle(&markers, world, chapter.entity);
            }
            trigger(world, &story.changes);
            trigger(world, &story.events);
        });
    }
}

/// Runs the observers of each event.
pub(crate) fn trigger<E>(world: &mut World, events: &[E])
where
    E: for<'a> Event<Trigger<'a> = EntityTrigger> + Copy,
{
    // Only an observer registers the key, so a game that has none pays nothing.
    if world.event_key::<E>().is_some() {
        events.iter().for_each(|&event| world.trigger(event));
    }
}

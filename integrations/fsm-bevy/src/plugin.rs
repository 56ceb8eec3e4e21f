//! The plugin, and the order of its systems.

use std::collections::HashSet;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::Fixed;

use crate::agent::{Agent, Steppable};
use crate::census::{Brought, Census};
use crate::channel::{self, Mail};
use crate::forgotten;
use crate::lifecycle::admit;
use crate::markers::{Marker, OnPause};
use crate::messages::{Emitted, StateChange};
use crate::names::{are_names_shown, rename};
use crate::settings::Settings;
use crate::update::advance;

/// The systems that update all machines: in `FixedUpdate`, unless a plugin was given another
/// schedule. Set parameters before it, and react after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FsmSystems;

/// No agent hears an event until all have been updated, so the order of updates has no effect.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Updates;

/// Updates every [`Agent<M>`]. It needs Bevy's `TaskPoolPlugin` and `TimePlugin`, which are in both
/// `DefaultPlugins` and `MinimalPlugins`.
#[derive(Clone, Debug)]
#[must_use]
pub struct FsmPlugin<M: Steppable> {
    seed: u64,
    markers: Vec<Marker<M>>,
    schedule: InternedScheduleLabel,
}

impl<M: Steppable> FsmPlugin<M> {
    /// A plugin for `FixedUpdate`, with seed 0 and no markers.
    pub fn new() -> Self {
        Self {
            seed: 0,
            markers: Vec::new(),
            schedule: FixedUpdate.intern(),
        }
    }

    /// Each agent's seed follows from this one, and from how many agents were inserted before it.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Updates the agents each time that `schedule` runs, by the delta of the `Time` resource.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        let schedule = schedule.intern();
        Self { schedule, ..self }
    }

    /// Keeps a `C` on each agent for as long as `state` is active, so that queries can select by
    /// it. Each entering or resuming brings a new `C::default()`.
    pub fn mark<C: Component + Default>(mut self, state: M::State) -> Self {
        self.markers.push(Marker::new::<C>(state, OnPause::Drop));
        self
    }

    /// Like [`mark`](Self::mark), but the `C` keeps its data through a pause. Meanwhile it waits in
    /// a [`Paused<C>`](crate::Paused), where a query for `C` does not find it.
    pub fn mark_keeping<C: Component + Default>(mut self, state: M::State) -> Self {
        self.markers.push(Marker::new::<C>(state, OnPause::Keep));
        self
    }
}

impl<M: Steppable> Default for FsmPlugin<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Steppable> Plugin for FsmPlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<SharedPlugin>() {
            app.add_plugins(SharedPlugin);
        }
        if app
            .world_mut()
            .resource_mut::<Served>()
            .0
            .insert(self.schedule)
        {
            let deliver = channel::deliver.after_ignore_deferred(Updates);
            app.configure_sets(self.schedule, Updates.in_set(FsmSystems))
                .add_systems(self.schedule, deliver.in_set(FsmSystems));
        }
        let advance = match self.schedule == FixedUpdate.intern() {
            true => advance::<M, Fixed>.into_configs(),
            false => advance::<M, ()>.into_configs(),
        };
        let update = (rename::<M>.run_if(are_names_shown), advance).chain();
        app.add_message::<StateChange<M>>()
            .add_message::<Emitted<M>>()
            .insert_resource(Settings {
                seed: self.seed,
                markers: self.markers.as_slice().into(),
            })
            .add_systems(
                self.schedule,
                update.in_set(Updates).ambiguous_with(Updates),
            );
        #[cfg(feature = "reflect")]
        app.register_type::<Agent<M>>();

        let world = app.world_mut();
        world.resource_mut::<Mail>().serve::<M>();
        let mut earlier = world.query_filtered::<Entity, With<Agent<M>>>();
        for entity in earlier.iter(world).collect::<Vec<_>>() {
            admit::<M>(world.into(), entity);
        }
    }
}

/// The schedules in which some machine type updates.
#[derive(Resource, Default)]
struct Served(HashSet<InternedScheduleLabel>);

/// What all machine types have in common.
struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Census>()
            .init_resource::<Brought>()
            .init_resource::<Mail>()
            .init_resource::<Served>()
            .add_systems(Last, forgotten::look_for_time.run_if(run_once));
        #[cfg(feature = "reflect")]
        app.register_type::<Census>()
            .register_type::<crate::Channel>();
        #[cfg(feature = "reload")]
        app.init_resource::<crate::reload::ReloadStatus>()
            .add_systems(First, crate::reload::poll);
    }
}

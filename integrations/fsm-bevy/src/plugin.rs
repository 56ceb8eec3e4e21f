//! The plugin, and the order of its systems.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::agent::{Agent, Census, Steppable, enrol};
use crate::channel::{self, Mail};
use crate::markers::Marker;
use crate::messages::{Emitted, StateChange};
use crate::settings::Settings;
use crate::update::{advance, report};

/// The systems in `FixedUpdate` that update all machines. Set parameters before it, and react
/// after it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FsmSystems;

/// No agent hears an event until all have been updated, so the order of updates has no effect.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Update,
    Deliver,
}

/// Updates every [`Agent<M>`]. It needs Bevy's `TaskPoolPlugin` and `TimePlugin`, which are in both
/// `DefaultPlugins` and `MinimalPlugins`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FsmPlugin<M: Steppable> {
    seed: u64,
    markers: Vec<Marker<M>>,
}

impl<M: Steppable> FsmPlugin<M> {
    /// A plugin with seed 0 and no markers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Each agent's seed follows from this one, and from how many agents were inserted before it.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps a `C` on each agent for as long as `state` is active, so that queries can select by
    /// it. Each entering or resuming brings a new `C::default()`.
    pub fn mark<C: Component + Default>(mut self, state: M::State) -> Self {
        self.markers.push(Marker::new::<C>(state));
        self
    }
}

impl<M: Steppable> Plugin for FsmPlugin<M> {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<SharedPlugin>() {
            app.add_plugins(SharedPlugin);
        }
        let update = advance::<M>.pipe(report::<M>).in_set(Phase::Update);
        app.add_message::<StateChange<M>>()
            .add_message::<Emitted<M>>()
            .insert_resource(Settings {
                seed: self.seed,
                markers: self.markers.as_slice().into(),
            })
            .add_systems(FixedUpdate, update.ambiguous_with(Phase::Update))
            .add_systems(FixedUpdate, channel::deliver::<M>.in_set(Phase::Deliver));

        let world = app.world_mut();
        let mut earlier = world.query_filtered::<Entity, With<Agent<M>>>();
        for entity in earlier.iter(world).collect::<Vec<_>>() {
            enrol::<M>(world.into(), entity);
        }
    }
}

/// What all machine types have in common.
struct SharedPlugin;

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        let phases = (Phase::Update, Phase::Deliver).chain();
        let clear_mail = channel::clear.after(Phase::Deliver);
        app.init_resource::<Census>()
            .init_resource::<Mail>()
            .configure_sets(FixedUpdate, phases.in_set(FsmSystems))
            .add_systems(FixedUpdate, clear_mail.in_set(FsmSystems));
        #[cfg(feature = "reload")]
        app.init_resource::<crate::reload::ReloadStatus>()
            .add_systems(First, crate::reload::poll);
    }
}

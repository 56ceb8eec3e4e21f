//! Warnings about a missing plugin, which would otherwise leave agents frozen in silence.

use std::any::type_name;
use std::marker::PhantomData;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use fsm_runtime::StateMachine;

use crate::settings::Settings;

#[derive(Resource)]
struct HasLooked<M>(PhantomData<M>);

/// For an agent that was inserted with no plugin for its machine.
pub(crate) fn look_for_plugin<M: StateMachine>(world: &mut World) {
    if world.contains_resource::<HasLooked<M>>() {
        return;
    }
    world.insert_resource(HasLooked::<M>(PhantomData));
    let Some(mut schedules) = world.get_resource_mut::<Schedules>() else {
        return;
    };
    // A schedule is out of the list while it runs. Outside `Main`, the plugin may be yet to come.
    if schedules.contains(Main) {
        let warn = |settings: Option<Res<Settings<M>>>| warn_unless::<M>(settings.is_some());
        schedules.add_systems(Last, warn.run_if(run_once));
    } else {
        warn_unless::<M>(false);
    }
}

fn warn_unless<M>(has_plugin: bool) {
    if !has_plugin {
        let machine = type_name::<M>();
        log::warn!(
            "agents of `{machine}` will not update: add `FsmPlugin::<{machine}>::new()` to the app"
        );
    }
}

/// A game may insert `Time<Fixed>` itself, but only the plugin adds `Time<Real>`.
pub(crate) fn look_for_time(time: Option<Res<Time<Real>>>) {
    if time.is_none() {
        log::warn!(
            "agents will not update: add Bevy's `TimePlugin`, which is in `DefaultPlugins` and `MinimalPlugins`"
        );
    }
}

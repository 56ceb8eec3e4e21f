//! Machines as assets.

mod interpreted;
mod loader;
#[cfg(feature = "lua")]
mod lua;
#[cfg(feature = "reflect")]
mod reflect;
mod steps;

use bevy_app::prelude::*;
use bevy_asset::{Asset, AssetApp, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use fsm_table::{Definition, Instance};
pub use interpreted::Interpreted;

use crate::agent::Agent;

/// A machine that was loaded from a file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct MachineAsset(pub Definition);

/// Gives its entity an [`Agent<Interpreted>`] once the asset has loaded, and moves that agent to
/// each later version of the asset.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Component, Clone)
)]
#[cfg_attr(feature = "reflect", type_path = "fsm_bevy")]
pub struct MachineHandle(pub Handle<MachineAsset>);

/// Loads `.fsmb` files, and with the `lua` feature `.fsm` files too. Add it after Bevy's
/// `AssetPlugin`, beside an [`FsmPlugin<Interpreted>`](crate::FsmPlugin).
#[derive(Clone, Copy, Debug, Default)]
pub struct FsmAssetPlugin;

impl Plugin for FsmAssetPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<MachineAsset>()
            .register_asset_loader(loader::BinaryLoader)
            .add_systems(
                PreUpdate,
                follow_assets.after(bevy_asset::AssetTrackingSystems),
            );
        #[cfg(feature = "lua")]
        app.register_asset_loader(lua::LuaLoader);
        #[cfg(feature = "reflect")]
        app.register_type::<MachineHandle>();
    }
}

fn follow_assets(
    assets: Res<Assets<MachineAsset>>,
    mut entities: Query<(Entity, &MachineHandle, Option<&mut Agent<Interpreted>>)>,
    mut commands: Commands,
) {
    for (entity, handle, agent) in &mut entities {
        let Some(MachineAsset(definition)) = assets.get(&handle.0) else {
            continue;
        };
        let started = match agent {
            Some(agent) if agent.runs(definition) => continue,
            Some(mut agent) if !agent.is_waiting() => {
                agent.migrate(definition);
                continue;
            }
            Some(ref agent) if let Some(snapshot) = agent.saved() => {
                let mut restored = Agent::clone(agent);
                *restored = Instance::restore_nearest(definition, snapshot).into();
                restored
            }
            _ => Agent::new(Interpreted::from(Instance::new(definition))),
        };
        commands.entity(entity).try_insert(started);
    }
}

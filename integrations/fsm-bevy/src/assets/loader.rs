//! Reading `.fsmb` files.

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use fsm_table::Definition;

use super::MachineAsset;

#[derive(TypePath)]
pub(super) struct BinaryLoader;

impl AssetLoader for BinaryLoader {
    type Asset = MachineAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<MachineAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(MachineAsset(Definition::load(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["fsmb"]
    }
}

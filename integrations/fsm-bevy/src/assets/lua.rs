//! Compiling `.fsm` files, with what they require, from any of Bevy's asset sources.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, LoadContext};
use bevy_ecs::error::{BevyError, Result};
use bevy_reflect::TypePath;
use fsm_lua::editor::{self, Editor};
use fsm_lua::{Level, Loaded};
use fsm_table::Definition;

use super::MachineAsset;

#[derive(TypePath)]
pub(super) struct LuaLoader;

/// The contents of the required files that are known so far, or why they cannot be read.
#[derive(Clone, Default)]
struct Fetched(HashMap<PathBuf, Result<Arc<[u8]>, String>>);

impl AssetLoader for LuaLoader {
    type Asset = MachineAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<MachineAsset> {
        let (asset, mut source) = (context.path().clone(), Vec::new());
        reader.read_to_end(&mut source).await?;
        // Lua cannot wait for a file. So it runs again for each that it has asked for in vain.
        let mut fetched = Fetched::default();
        loop {
            editor::attach(Some(Arc::new(fetched.clone())));
            let loaded = fsm_lua::load_source(asset.path(), &source, &[]);
            editor::attach(None);
            let mut required = loaded.files.iter().skip(1).map(|it| normalised(it));
            let Some(path) = required.find(|it| !fetched.0.contains_key(it)) else {
                return compile(&loaded);
            };
            let required = AssetPath::from(path.clone()).with_source(asset.source().clone_owned());
            // This also makes Bevy reload the machine when that file changes.
            let bytes = context.read_asset_bytes(required).await;
            fetched
                .0
                .insert(path, bytes.map(Arc::from).map_err(|it| it.to_string()));
        }
    }

    fn extensions(&self) -> &[&str] {
        &["fsm"]
    }
}

fn compile(loaded: &Loaded) -> Result<MachineAsset> {
    let Some(machine) = &loaded.machine else {
        let errors = loaded.reports.iter().filter(|it| it.level == Level::Error);
        return Err(String::from_iter(errors.map(|it| format!("\n{}", it.rendered))).into());
    };
    for warning in &loaded.reports {
        log::warn!("{}", warning.rendered);
    }
    let plan = fsm_compiler::lower::lower(machine, &|span| loaded.location(span));
    Ok(MachineAsset(Definition::load(&plan.to_bytes())?))
}

impl Editor for Fetched {
    fn identify(&self, path: &Path) -> PathBuf {
        normalised(path)
    }

    fn read(&self, path: &Path) -> io::Result<String> {
        match self.0.get(&normalised(path)) {
            Some(Ok(bytes)) => editor::decode(bytes),
            Some(Err(reason)) => Err(io::Error::other(reason.clone())),
            None => Err(io::ErrorKind::WouldBlock.into()),
        }
    }

    fn has_moved_on(&self) -> bool {
        false
    }
}

/// Without `.`, and without any `..` that stays inside the source.
fn normalised(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            _ => result.push(part),
        }
    }
    result
}

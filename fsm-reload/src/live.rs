//! Reloading for machines that are loaded at run time.

use std::fmt::{self, Debug, Formatter};
use std::path::Path;
use std::sync::Arc;

use fsm_table::Definition;

use crate::file::File;

/// A run-time definition that follows its `.fsm` file. No Rust names depend on it, so any edit
/// reloads. The file is watched until the last clone is dropped.
///
/// ```no_run
/// use fsm_reload::LiveDefinition;
/// use fsm_table::{Definition, Instance};
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let shipped = Definition::load(&std::fs::read("mods/wolf.fsmb")?)?;
/// let wolf = LiveDefinition::new(shipped, "mods/wolf.fsm");
/// let mut brain = Instance::new(&wolf.current());
/// loop {
///     fsm_reload::poll();
///     brain.migrate(&wolf.current());
///     brain.update(1.0 / 60.0, &mut ());
/// }
/// # }
/// ```
#[derive(Clone)]
pub struct LiveDefinition {
    shipped: Definition,
    file: Arc<File>,
}

impl LiveDefinition {
    /// Starts as `shipped`, and becomes whatever `source` compiles to. In a release build it stays
    /// `shipped`, and `source` is never read.
    #[must_use]
    pub fn new(shipped: Definition, source: impl AsRef<Path>) -> Self {
        Self {
            shipped,
            file: File::register(source.as_ref(), None),
        }
    }

    /// The last good definition. It changes only during [`poll`](crate::poll).
    #[must_use]
    pub fn current(&self) -> Definition {
        let version = self.file.newer_than(0);
        version.map_or_else(|| self.shipped.clone(), |it| it.definition.clone())
    }
}

impl Debug for LiveDefinition {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_tuple("LiveDefinition")
            .field(&self.file.path)
            .finish()
    }
}

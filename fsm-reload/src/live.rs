//! Reloading for machines that are loaded at run time.

use std::path::Path;
#[cfg(debug_assertions)]
use std::sync::Arc;

use fsm_table::Definition;

#[cfg(debug_assertions)]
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
#[derive(Clone, Debug)]
pub struct LiveDefinition {
    shipped: Definition,
    #[cfg(debug_assertions)]
    file: Arc<File>,
}

impl LiveDefinition {
    /// Starts as `shipped`, and becomes whatever `source` compiles to, once that exists. In a
    /// release build it stays `shipped`, and `source` is never read.
    #[cfg_attr(
        not(debug_assertions),
        expect(unused_variables, reason = "nothing is watched")
    )]
    #[must_use]
    pub fn new(shipped: Definition, source: impl AsRef<Path>) -> Self {
        Self {
            shipped,
            #[cfg(debug_assertions)]
            file: File::register(source.as_ref(), None),
        }
    }

    /// The last good definition. It changes only during [`poll`](crate::poll).
    #[inline]
    #[must_use]
    pub fn current(&self) -> Definition {
        #[cfg(debug_assertions)]
        if let Some(version) = self.file.newer_than(0) {
            return version.definition.clone();
        }
        self.shipped.clone()
    }
}

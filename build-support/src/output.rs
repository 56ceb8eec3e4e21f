//! What a machine compiles to. The `fsm` command shares this; it is not for programs.

use std::path::Path;
use std::{fs, io};

use fsm_compiler::diagnostic::printable;
pub use fsm_compiler::emit::Strategy;
use fsm_compiler::emit::{self, Options};
use fsm_compiler::{Plan, lower};
use fsm_lua::Loaded;

/// A file without errors, lowered.
pub struct Output<'a> {
    file: &'a Loaded,
    module: &'a str,
    plan: Plan,
}

impl<'a> Output<'a> {
    /// `None` if `file` has errors.
    pub fn of(file: &'a Loaded) -> Option<Self> {
        let plan = lower::lower(file.machine.as_ref()?, &|span| file.location(span));
        Some(Self {
            file,
            module: file.module.as_deref()?,
            plan,
        })
    }

    /// The name of its module.
    pub fn module(&self) -> &str {
        self.module
    }

    /// The source of its module.
    pub fn rust(&self) -> String {
        self.rust_with(None)
    }

    /// The same, for a test that picks the strategy.
    pub fn rust_with(&self, strategy: Option<Strategy>) -> String {
        let options = Options {
            strategy,
            ..Options::default()
        };
        self.header() + &emit::module(&self.plan, self.module, options)
    }

    /// The same, with a `Machine` that follows edits of the file.
    pub fn reloading_rust(&self) -> String {
        let path = self.file.path.to_string_lossy();
        self.header() + &emit::reloading_module(&self.plan, self.module, &path, Options::default())
    }

    fn header(&self) -> String {
        let name = self.file.path.file_name().unwrap_or_default();
        let (source, version) = (
            printable(&name.to_string_lossy()),
            env!("CARGO_PKG_VERSION"),
        );
        format!("// @generated from {source} by fsm-build {version}. Do not edit.\n\n")
    }

    /// Its binary definition.
    pub fn definition(&self) -> Vec<u8> {
        self.plan.to_bytes()
    }
}

/// Leaves an unchanged file alone, so that nothing that watches it rebuilds.
pub fn write_if_changed(path: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, contents))
        .map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot write {}: {error}", path.display()),
            )
        })
}

//! What a machine compiles to. The `fsm` command shares this; it is not for programs.

use std::path::Path;
use std::{fs, io};

use fsm_compiler::diagnostic::printable;
use fsm_compiler::plan::Plan;
use fsm_compiler::{assemble, emit, lower};
use fsm_lua::Loaded;
use proc_macro2::TokenStream;

use crate::print;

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

    /// Its plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The source of its module.
    pub fn rust(&self) -> String {
        let options = emit::Options::public(self.module);
        self.print(emit::module(&self.plan, &options))
    }

    /// The same, with a `Machine` that follows edits of the file.
    pub fn reloading_rust(&self) -> String {
        let options = emit::Options::public(self.module);
        let path = self.file.path.to_string_lossy();
        self.print(emit::reloading_module(&self.plan, &options, &path))
    }

    fn print(&self, module: TokenStream) -> String {
        let source = printable(
            &self
                .file
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let module = print::source(module);
        format!(
            "// @generated from {source} by fsm-build {}. Do not edit.\n\n{module}",
            env!("CARGO_PKG_VERSION")
        )
    }

    /// Its binary definition.
    pub fn definition(&self) -> Vec<u8> {
        assemble::assemble(&self.plan)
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

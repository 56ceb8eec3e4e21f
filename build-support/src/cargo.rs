//! Directives for cargo. Each is one line, whatever a user's text contains.

use std::path::Path;

use fsm_compiler::diagnostic::printable;
use fsm_lua::{Level, Loaded};

/// Reruns the build script when `path` changes. A directory changes when a file in it does.
pub(crate) fn watch(path: &Path) {
    println!(
        "cargo::rerun-if-changed={}",
        path.to_string_lossy().replace(['\n', '\r'], " ")
    );
}

/// Shows a file's warnings in full.
pub(crate) fn warn(file: &Loaded) {
    for warning in file
        .reports
        .iter()
        .filter(|report| report.level == Level::Warning)
    {
        let text = warning
            .rendered
            .strip_prefix("warning")
            .unwrap_or(&warning.rendered);
        text.split(['\n', '\r'])
            .for_each(|line| println!("cargo::warning={line}"));
    }
    if file.machine.is_none() {
        // The game may include its modules only in a target or configuration that is not built.
        let path = printable(&file.path.to_string_lossy());
        println!("cargo::warning={path} has errors");
    }
}

/// Otherwise the only sign would be rustc's failure to read a generated file.
pub(crate) fn warn_of_no_machines(directory: &Path) {
    let directory = printable(&directory.to_string_lossy());
    println!("cargo::warning=there is no .fsm file in `{directory}`");
}

/// Cargo cannot leave out part of a directory, and watching only the rest would miss a new file.
pub(crate) fn warn_of_watched_target(directory: &Path) {
    let directory = printable(&directory.to_string_lossy());
    println!(
        "cargo::warning=`{directory}` holds cargo's target directory, so every build starts over; \
         move the .fsm files into a directory of their own, or compile each by its name"
    );
}

/// Fails the build. Only a terminal shows `message`, since editors listen to rustc alone.
pub(crate) fn fail(message: &str) {
    for line in message.split(['\n', '\r']) {
        println!("cargo::error={line}");
    }
}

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
///
/// Its errors go into the generated code, since only rustc's messages reach an editor. The first
/// is named here too, in case the game includes none of that code.
pub(crate) fn report(file: &Loaded) {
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
    if let Some(error) = file
        .reports
        .iter()
        .find(|report| report.level == Level::Error)
    {
        println!(
            "cargo::warning={}",
            printable(&format!("{}: error: {}", error.place, error.message))
        );
    }
}

/// Fails the build, for a reason that lies in no file.
pub(crate) fn fail(message: &str) {
    println!("cargo::error={}", printable(message));
}

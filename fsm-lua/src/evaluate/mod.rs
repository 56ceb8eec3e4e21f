//! Runs a file in a sandbox, within the limits, with the same result every time.

mod calls;
mod during;
mod export;
mod host;
mod require;
mod runtime_error;
mod script;
mod session;
mod suite;
mod syntax_error;
mod verbs;
mod watchdog;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fsm_compiler::diagnostic::Diagnostic;

use crate::document::Document;
use crate::limits;
use crate::source::{Extent, SourceMap};
pub(crate) use script::evaluate_scenario;
pub use suite::calls_of_suite;
pub(crate) use suite::evaluate_suite;

pub(crate) struct Evaluation<T> {
    /// `None` if the file did not run to its end, and then there is an error.
    pub outcome: Option<T>,
    pub sources: SourceMap,
    pub files: Vec<PathBuf>,
    pub errors: Vec<Diagnostic>,
    /// Each call that gave more values than Lua kept.
    pub truncated: BTreeSet<Extent>,
}

/// Runs the file of a machine.
pub(crate) fn evaluate(path: &Path, text: &str) -> Evaluation<Document> {
    watchdog::supervise(path, text, limits::TIME, host::run)
}

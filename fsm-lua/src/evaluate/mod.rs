//! Runs a file in a sandbox, within the limits, with the same result every time.

mod export;
mod host;
mod require;
mod runtime_error;
mod script;
mod session;
mod syntax_error;
mod verbs;
mod watchdog;

use std::path::{Path, PathBuf};

use fsm_compiler::diagnostic::Diagnostic;

use crate::document::Document;
use crate::limits;
use crate::source::SourceMap;
pub(crate) use script::evaluate_scenario;

pub(crate) struct Evaluation<T> {
    /// `None` if the file did not run to its end, and then there is an error.
    pub outcome: Option<T>,
    pub sources: SourceMap,
    pub files: Vec<PathBuf>,
    pub errors: Vec<Diagnostic>,
}

/// Runs the file of a machine.
pub(crate) fn evaluate(path: &Path, text: &str) -> Evaluation<Document> {
    watchdog::supervise(path, text, limits::TIME, host::run)
}

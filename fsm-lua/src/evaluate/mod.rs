//! Runs a file in a sandbox, within the limits, with the same result every time.

mod export;
mod host;
mod require;
mod runtime_error;
mod script;
mod session;
mod syntax_error;
mod verbs;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use fsm_compiler::diagnostic::Diagnostic;

use crate::document::Document;
use crate::limits;
use crate::source::SourceMap;
pub(crate) use script::evaluate_scenario;
use session::Shared;

pub(crate) struct Evaluation<T> {
    /// `None` if the file did not run to its end, and then there is an error.
    pub outcome: Option<T>,
    pub sources: SourceMap,
    pub files: Vec<PathBuf>,
    pub errors: Vec<Diagnostic>,
}

/// Runs the file of a machine.
pub(crate) fn evaluate(path: &Path, text: &str, patience: Duration) -> Evaluation<Document> {
    supervise(path, text, patience, host::run)
}

/// Runs `job` on a thread of its own, which has room for Lua's deepest recursion and can be left
/// behind if it is still inside one library call after `patience`.
fn supervise<T: Send + 'static>(
    path: &Path,
    text: &str,
    patience: Duration,
    job: impl FnOnce(&Shared) -> mlua::Result<T> + Send + 'static,
) -> Evaluation<T> {
    const STACK: usize = 16 * limits::MIB;
    let session = Shared::new(path, text);
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new()
        .name("fsm-lua".to_owned())
        .stack_size(STACK)
        .spawn({
            let session = session.clone();
            move || drop(sender.send(job(&session).map_err(|error| error.to_string())))
        });
    let started = Instant::now();
    let time_left = || {
        let mebibytes = (session.lock().sources.bytes() / limits::MIB) as u32;
        (patience + limits::TIME_PER_MIB * mebibytes).checked_sub(started.elapsed())
    };
    let outcome = worker
        .map_err(|error| error.to_string())
        .and_then(|worker| {
            // Each `require` may have added to the time.
            while let Some(time) = time_left() {
                match receiver.recv_timeout(time) {
                    Err(RecvTimeoutError::Timeout) => {}
                    received => {
                        // Waiting for Lua to free its memory keeps repeated loads from piling up.
                        drop(worker.join());
                        return received.map_err(|error| error.to_string())?;
                    }
                }
            }
            Err(session
                .lock()
                .stop_here(runtime_error::too_slow(patience))
                .to_string())
        });
    let mut session = session.lock();
    if let Err(error) = &outcome {
        session.stop_here(runtime_error::explain(error));
    }
    Evaluation {
        outcome: outcome.ok(),
        sources: session.sources.clone(),
        files: session.files.clone(),
        errors: session.errors.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_watchdog_names_the_line_of_a_slow_pattern() {
        let text = "local text = ('a'):rep(300)\nreturn text:find('.-.-.-.-.-.-b')";
        let evaluation = evaluate(Path::new("slow.fsm"), text, Duration::from_secs(2));
        let reports = crate::report::reports(evaluation.errors, &evaluation.sources, &[]);
        assert_eq!(reports.len(), 1);
        assert_eq!(reports[0].message, "this was still running after 2 seconds");
        assert_eq!(reports[0].place.line, 2);
    }
}

//! Stops work that takes few instructions and much time, such as a search that backtracks.
//!
//! Only time on a processor counts, so neither load nor a suspend changes the verdict on a file.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};

use super::session::{Session, Shared};
use super::{Evaluation, runtime_error};
use crate::{editor, limits};

/// How often the watchdog looks.
const ROUND: Duration = Duration::from_millis(100);

/// How long a run that is no longer wanted may take before it is left behind.
const GRACE: Duration = Duration::from_millis(500);

/// What Lua's thread has used, as it last reported.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub instructions: usize,
    time: Duration,
    /// The file has ended, and what is left to do is not its to pay for.
    pub is_final: bool,
}

impl Usage {
    /// Must be called on Lua's thread, since a thread can read no other's clock.
    pub fn note_time(&mut self) {
        self.time = ThreadTime::now().as_duration();
    }
}

/// Runs `job` on a thread of its own, which has room for Lua's deepest recursion and can be left
/// behind if it is inside one library call when its time is up.
pub(super) fn supervise<T: Send + 'static>(
    path: &Path,
    text: &str,
    patience: Duration,
    job: impl FnOnce(&Shared) -> mlua::Result<T> + Send + 'static,
) -> Evaluation<T> {
    let session = Shared::new(path, text);
    let outcome = watch(&session, patience, job);
    let mut session = session.lock();
    if let Err(error) = &outcome {
        session.stop_here(runtime_error::explain(error));
    }
    Evaluation {
        outcome: outcome.ok(),
        sources: session.sources.clone(),
        files: session.files.clone(),
        errors: session.errors.clone(),
        truncated: session.truncated.clone(),
    }
}

fn watch<T: Send + 'static>(
    session: &Shared,
    patience: Duration,
    job: impl FnOnce(&Shared) -> mlua::Result<T> + Send + 'static,
) -> Result<T, String> {
    const STACK: usize = 16 * limits::MIB;
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new()
        .name("fsm-lua".to_owned())
        .stack_size(STACK)
        .spawn({
            let (session, editor) = (session.clone(), editor::current());
            move || {
                editor::attach(editor);
                drop(sender.send(job(&session).map_err(|error| error.to_string())));
            }
        })
        .map_err(|error| error.to_string())?;
    let mut meter = Meter::starting_at(ProcessTime::now().as_duration());
    loop {
        match receiver.recv_timeout(ROUND) {
            Err(RecvTimeoutError::Timeout) => {}
            received => {
                // Waiting for Lua to free its memory keeps repeated loads from piling up.
                drop(worker.join());
                return received.map_err(|error| error.to_string())?;
            }
        }
        let mut session = session.lock();
        let used = meter.read(session.usage.time, ProcessTime::now().as_duration());
        let allowed = if editor::has_moved_on() {
            GRACE
        } else {
            patience + time_earned(&session)
        };
        if used > allowed && !session.usage.is_final {
            let complaint = runtime_error::too_slow(allowed);
            return Err(session.stop_here(complaint).to_string());
        }
    }
}

/// Work that other limits bound brings its own time, with enough to spare for a slow computer.
fn time_earned(session: &Session) -> Duration {
    let mebibytes = session.sources.bytes() / limits::MIB;
    let millions = session.usage.instructions / 1_000_000;
    limits::TIME_PER_MIB * mebibytes as u32 + limits::TIME_PER_MILLION * millions as u32
}

/// The processor time of Lua's thread, which reports none while it is inside a library call.
struct Meter {
    reported: Duration,
    /// The most that it can have used since.
    unreported: Duration,
    process: Duration,
}

impl Meter {
    fn starting_at(process: Duration) -> Self {
        Self {
            reported: Duration::ZERO,
            unreported: Duration::ZERO,
            process,
        }
    }

    /// Takes the thread's last report and the whole process's time, once in each round.
    fn read(&mut self, reported: Duration, process: Duration) -> Duration {
        if reported == self.reported {
            self.unreported += process.saturating_sub(self.process).min(ROUND);
        } else {
            self.unreported = Duration::ZERO;
        }
        (self.reported, self.process) = (reported, process);
        self.reported + self.unreported
    }
}

#[cfg(test)]
mod tests {
    use super::super::host;
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(1);

    #[test]
    fn slow_work_is_stopped_at_its_line() {
        for text in [
            "local text = ('a'):rep(300)\nreturn text:find('.-.-.-.-.-.-b')",
            "local text = ('a'):rep(1 << 22)\nwhile true do text = text .. 'a' end",
        ] {
            let evaluation = supervise(Path::new("slow.fsm"), text, PATIENCE, host::run);
            let reports = crate::report::reports(evaluation.errors, &evaluation.sources, &[]);
            assert_eq!(reports.len(), 1);
            assert!(reports[0].message.starts_with("this was still running"));
            assert_eq!(reports[0].place.line, 2);
        }
    }

    #[test]
    fn waiting_for_a_processor_takes_no_time() {
        let starved = |session: &Shared| {
            for _ in 0..30 {
                thread::sleep(PATIENCE / 20);
                session.lock().usage.note_time();
            }
            Ok(())
        };
        let evaluation = supervise(Path::new("starved.fsm"), "", PATIENCE, starved);
        assert_eq!(evaluation.outcome, Some(()));
    }

    #[test]
    fn a_library_call_costs_no_more_than_the_process_used_or_than_one_thread_can() {
        let mut meter = Meter::starting_at(Duration::from_millis(9_000));
        let mut read = |reported, process| {
            let [reported, process] = [reported, process].map(Duration::from_millis);
            meter.read(reported, process).as_millis()
        };
        assert_eq!(read(50, 9_050), 50);
        assert_eq!(read(50, 9_060), 60, "the computer is busy");
        assert_eq!(read(50, 9_060), 60, "the computer is asleep");
        assert_eq!(read(50, 9_860), 160, "eight threads are at work");
        assert_eq!(read(120, 9_900), 120, "the call has returned");
    }
}

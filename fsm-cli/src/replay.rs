//! `fsm replay`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use fsm_compiler::diagnostic::quoted;
use fsm_recorder::Recording;

use crate::console::{Failure, counted};
use crate::rows::Rows;

#[derive(clap::Args)]
pub struct Replay {
    /// A file that `Recording::to_bytes` wrote
    recording: PathBuf,
    /// Print the whole account of one update: what each entry needed and found, and what came of it
    #[arg(long, value_name = "UPDATE", conflicts_with = "scenario")]
    at: Option<u64>,
    /// Print a scenario that does it all again in `fsm simulate`
    #[arg(long)]
    scenario: bool,
}

impl Replay {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let path = quoted(&self.recording.to_string_lossy());
        let unopened = |error: &dyn ToString| {
            Failure::Message(format!("cannot open {path}: {}", error.to_string()))
        };
        let bytes = fs::read(&self.recording).map_err(|error| unopened(&error))?;
        let recording = Recording::load(&bytes).map_err(|error| unopened(&error))?;
        if self.scenario {
            write!(out, "{}", recording.scenario())?;
        } else if let Some(update) = self.at {
            let missing = || {
                Failure::Message(format!(
                    "there is no update {update}: {}",
                    extent(&recording)
                ))
            };
            writeln!(out, "{}", recording.moment(update).ok_or_else(missing)?)?;
        } else {
            let mut rows = Rows::default();
            for it in recording.changes() {
                rows.write(out, it.update, it.seconds, &it.summary, &it.details())?;
            }
            writeln!(out, "\n{}", extent(&recording))?;
        }
        Ok(())
    }
}

fn extent(recording: &Recording) -> String {
    let updates = recording.updates();
    let (first, last) = (updates.start, updates.end - 1);
    match counted((updates.end - first) as usize, "update") {
        count if updates.is_empty() => format!("the recording holds {count}"),
        count => format!("the recording holds {count}, from {first} to {last}"),
    }
}

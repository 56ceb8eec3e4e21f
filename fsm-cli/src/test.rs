//! `fsm test`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use fsm_chart::Text;
use fsm_compiler::diagnostic::printable;
use fsm_lua::limits::MIB;
use fsm_test::{Budget, Event, Session};

use crate::console::Failure;
use crate::machines::show;

#[derive(clap::Args)]
pub struct Test {
    /// A NAME.test.lua file, its NAME.fsm, or a directory to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run only the tests and proofs with this in their names
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Fail unless the tests cover this much of the states, transitions and reactions
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    min_coverage: Option<f64>,
    /// The steps that each proof may take
    #[arg(long, value_name = "STEPS", default_value_t = Budget::default().steps)]
    max_steps: u64,
    /// The memory that each proof may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Budget::default().memory / MIB)]
    max_memory: usize,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people, with coverage
    Text,
    /// One object a line, for each test and proof
    Json,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    (number.filter(|it| (0.0..=100.0).contains(it))).ok_or("it must be a number from 0 to 100")
}

impl Test {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let session = Session {
            paths: self.paths,
            filter: self.filter,
            min_coverage: self.min_coverage,
            budget: Budget {
                steps: self.max_steps,
                memory: self.max_memory.saturating_mul(MIB),
            },
        };
        let (mut written, mut status) = (Ok(()), Status::default());
        let summary = session.run(&mut |event| {
            status.clear();
            let text = match (event, self.format) {
                (Event::Error(report), _) => return show([report]),
                (Event::Progress(name, steps), _) => {
                    return status.show(name, steps, self.max_steps);
                }
                (Event::File(_), Format::Json) => return,
                (Event::File(path), Format::Text) => printable(&path.to_string_lossy()) + "\n",
                (Event::Outcome(outcome), Format::Text) => outcome.to_string(),
                (Event::Outcome(outcome), Format::Json) => format!("{}\n", outcome.json()),
            };
            // A proof can take a while, so each result is shown as it comes.
            if written.is_ok() {
                written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
            }
        });
        written?;
        if self.format == Format::Text {
            write!(out, "{summary}")?;
        }
        match summary.problems().join("; ") {
            problems if problems.is_empty() => Ok(()),
            problems => Err(Failure::Message(problems)),
        }
    }
}

/// A line on the terminal that tells how far a proof has come, and is rubbed out afterwards.
#[derive(Default)]
struct Status {
    width: usize,
}

impl Status {
    fn show(&mut self, name: &str, steps: u64, most: u64) {
        if io::stderr().is_terminal() {
            let name: String = Text(name).to_string().chars().take(24).collect();
            let line = format!("  proving  {name}: {steps} of at most {most} steps");
            self.width = line.len();
            drop(write!(io::stderr(), "{line}"));
        }
    }

    fn clear(&mut self) {
        if let width @ 1.. = std::mem::take(&mut self.width) {
            drop(write!(io::stderr(), "\r{:width$}\r", ""));
        }
    }
}

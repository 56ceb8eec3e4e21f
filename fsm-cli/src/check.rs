//! `fsm check`.

use std::io::Write;

use fsm_lua::{Level, Place, Report};
use serde_json::{Value, json};

use crate::console::{Failure, counted};
use crate::machines::{Machines, reports, show};

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    machines: Machines,
    /// How to print what is found
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// With source lines, on standard error
    Text,
    /// One object a line, on standard output
    Json,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let files = self.machines.load()?;
        let count = |level| reports(&files).filter(|it| it.level == level).count();
        match self.format {
            Format::Text => {
                show(reports(&files));
                writeln!(
                    out,
                    "checked {}: {}, {}",
                    counted(files.len(), "machine"),
                    counted(count(Level::Error), "error"),
                    counted(count(Level::Warning), "warning"),
                )?;
            }
            Format::Json => reports(&files).try_for_each(|it| writeln!(out, "{}", to_json(it)))?,
        }
        match count(Level::Error) {
            0 => Ok(()),
            _ => Err(Failure::Reported),
        }
    }
}

fn to_json(report: &Report) -> Value {
    let mut object = located(&report.place, &report.message);
    object["level"] = json!(match report.level {
        Level::Error => "error",
        Level::Warning => "warning",
    });
    object["lint"] = json!(report.lint.map(|lint| lint.name()));
    object["help"] = json!(report.help);
    let related = report.related.iter();
    object["related"] = related
        .map(|(place, label)| located(place, label))
        .collect();
    object["rendered"] = json!(report.rendered);
    object
}

fn located(place: &Place, message: &str) -> Value {
    json!({
        "message": message,
        "file": place.file.to_string_lossy(),
        "line": place.line,
        "column": place.column,
        "end_line": place.end_line,
        "end_column": place.end_column,
    })
}

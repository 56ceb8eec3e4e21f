//! Loading the machines that a command line names.

use std::path::PathBuf;

use fsm_compiler::lint::Lint;
use fsm_lua::{Loaded, Report};

use crate::console::{Failure, diagnose};

#[derive(clap::Args)]
pub struct Machines {
    /// A .fsm file, or a directory to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Treat warnings as errors, except advisory ones and where a file allows them
    #[arg(long)]
    deny_warnings: bool,
    /// Like --deny-warnings, for advisory warnings too, and any that a later release adds
    #[arg(long)]
    strict: bool,
}

impl Machines {
    /// Finding nothing is a failure, or a wrong path would pass every check.
    pub fn load(&self) -> Result<Vec<Loaded>, Failure> {
        let denied = match (self.strict, self.deny_warnings) {
            (true, _) => Lint::STRICT,
            (false, true) => Lint::ALL,
            (false, false) => &[],
        };
        let files = fsm_lua::load_all(&self.paths, denied);
        if files.is_empty() {
            let paths = self.paths.iter().map(|it| format!("`{}`", it.display()));
            let paths = paths.collect::<Vec<_>>().join(" or ");
            return Err(Failure::Message(format!(
                "there is no .fsm file in {paths}"
            )));
        }
        Ok(files)
    }
}

/// The reports of all `files`.
pub fn reports(files: &[Loaded]) -> impl Iterator<Item = &Report> + Clone {
    files.iter().flat_map(|file| &file.reports)
}

/// Prints reports to standard error.
pub fn show<'a>(reports: impl IntoIterator<Item = &'a Report>) {
    for report in reports {
        diagnose(format_args!("{}\n", report.rendered));
    }
}

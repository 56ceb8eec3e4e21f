//! One run over many files.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use fsm_compiler::diagnostic::quoted;
use fsm_lua::Report;

use crate::coverage::Tally;
use crate::outcome::counted;
use crate::{Budget, Coverage, Outcome, TestFile, Verdict, find};

/// What to run.
#[derive(Clone, Debug, Default)]
pub struct Session {
    /// Test files, their machines, or directories to search.
    pub paths: Vec<PathBuf>,
    /// Runs only the cases whose names have this in them, in any case of letters.
    pub filter: Option<String>,
    /// The percentage of states, transitions and reactions that the tests must cover.
    pub min_coverage: Option<f64>,
    /// For each proof.
    pub budget: Budget,
}

/// Something to tell while a session runs.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A file has an error, and is not run.
    Error(&'a Report),
    /// The cases of this file come next.
    File(&'a Path),
    /// The proof of this name has taken this many steps so far.
    Progress(&'a str, u64),
    /// A case is done.
    Outcome(&'a Outcome),
}

/// What came of a session. It prints as the coverage and the counts of verdicts.
#[derive(Debug)]
pub struct Summary<'a> {
    session: &'a Session,
    verdicts: Vec<Verdict>,
    errors: usize,
    /// For each machine of which a test ran.
    tallies: Vec<Tally>,
    /// The parts of the other machines, none of which are covered.
    untested: usize,
}

impl Session {
    /// Runs everything, whatever fails.
    pub fn run(&self, tell: &mut dyn FnMut(Event)) -> Summary<'_> {
        let mut summary = Summary {
            session: self,
            verdicts: Vec::new(),
            errors: 0,
            tallies: Vec::new(),
            untested: 0,
        };
        let (files, errors) = find(&self.paths);
        for path in [Err(errors)].into_iter().chain(files.into_iter().map(Ok)) {
            match path.and_then(|path| TestFile::load(&path)) {
                Ok(file) => self.run_file(&file, &mut summary, tell),
                Err(errors) => {
                    summary.errors += errors.len();
                    errors.iter().for_each(|it| tell(Event::Error(it)));
                }
            }
        }
        summary
    }

    fn run_file(&self, file: &TestFile, summary: &mut Summary, tell: &mut dyn FnMut(Event)) {
        let filter = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let cases = file.cases().iter();
        let cases: Vec<_> = cases
            .filter(|it| it.name.to_lowercase().contains(&filter))
            .collect();
        if cases.is_empty() {
            return;
        }
        tell(Event::File(&file.path));
        let (mut coverage, mut has_test) = (Coverage::new(file.machine()), false);
        for case in cases {
            let progress = &mut |steps| tell(Event::Progress(&case.name, steps));
            let outcome = file.run(case, self.budget, &mut coverage, progress);
            tell(Event::Outcome(&outcome));
            has_test |= matches!(outcome.verdict, Verdict::Passed | Verdict::Failed);
            summary.verdicts.push(outcome.verdict);
        }
        let tally = coverage.tally(file);
        if has_test {
            summary.tallies.push(tally);
        } else {
            summary.untested += tally.all();
        }
    }
}

impl Summary<'_> {
    /// Why the session did not succeed. Empty if it did.
    pub fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        let bad = self.verdicts.iter().filter(|it| !it.is_good()).count();
        if self.errors > 0 {
            problems.push(format!(
                "the files have {}",
                counted(self.errors as u64, "error")
            ));
        } else if self.verdicts.is_empty() {
            let paths = self
                .session
                .paths
                .iter()
                .map(|it| quoted(&it.to_string_lossy()));
            let paths = paths.collect::<Vec<_>>().join(" or ");
            return vec![match &self.session.filter {
                Some(filter) => format!(
                    "no test or proof in {paths} has {} in its name",
                    quoted(filter)
                ),
                None => format!("there is no NAME.test.lua file in {paths}"),
            }];
        }
        if bad > 0 {
            problems.push(format!("{bad} of {} did not hold", self.verdicts.len()));
        }
        if let Some(least) = self.session.min_coverage.filter(|&it| self.coverage() < it) {
            problems.push(format!(
                "coverage is {}, below {least}%",
                percent(self.coverage())
            ));
        }
        problems
    }

    fn coverage(&self) -> f64 {
        let all = self.untested + self.tallies.iter().map(Tally::all).sum::<usize>();
        let missed = self.untested + self.tallies.iter().map(Tally::missed).sum::<usize>();
        100.0 * (all - missed) as f64 / all.max(1) as f64
    }
}

/// Rounded down, so that only all is 100%.
fn percent(share: f64) -> String {
    format!("{}%", (share * 10.0).floor() / 10.0)
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.verdicts.is_empty() {
            return Ok(());
        }
        writeln!(f)?;
        self.tallies.iter().try_for_each(|tally| tally.fmt(f))?;
        let count = |verdict: Verdict| {
            let count = self.verdicts.iter().filter(|&&it| it == verdict).count();
            (count > 0).then(|| format!("{count} {}", verdict.word()))
        };
        let counts: Vec<String> = Verdict::ALL.into_iter().filter_map(count).collect();
        write!(f, "{}", counts.join(", "))?;
        if !self.tallies.is_empty() {
            write!(f, "; coverage {}", percent(self.coverage()))?;
        }
        writeln!(f)
    }
}

//! Test files: `NAME.test.lua`, with tests and proofs about the `NAME.fsm` beside it.
//!
//! Like a scenario, a test file runs to its end before any agent starts.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::model::{EventId, Expr, Machine, ParameterId};
use fsm_compiler::syntax::Span;

pub use crate::evaluate::calls_of_suite as calls;
use crate::evaluate::evaluate_suite;
use crate::find::walk;
use crate::load::Loaded;
use crate::report::{Report, reports};
use crate::scenario::Command;
use crate::source::{SourceMap, decode, read_text, shown};

const ENDING: &str = ".test.lua";

/// A test file without errors.
#[derive(Clone, Debug)]
pub struct Suite {
    /// In written order. There is at least one, and their names differ.
    pub cases: Vec<Case>,
    /// Every expression that the cases use, once.
    pub conditions: Vec<Condition>,
    pub(crate) sources: SourceMap,
}

/// An expression that gives a bool.
#[derive(Clone, Debug)]
pub struct Condition {
    /// As written.
    pub text: String,
    /// Its spans are the test file's, not the machine's.
    pub expr: Expr,
}

/// A position in [`Suite::conditions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConditionId(pub usize);

/// Where a call was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub(crate) line: Span,
    /// The outermost call that led there, if the line is in a function.
    pub(crate) caller: Option<Span>,
}

/// A `test` or a `prove`.
#[derive(Clone, Debug)]
pub struct Case {
    /// What the designer calls it.
    pub name: String,
    /// Where it begins.
    pub site: Site,
    /// Which of the two.
    pub body: Body,
}

/// What a case does.
#[derive(Clone, Debug)]
pub enum Body {
    /// `test`.
    Test(Test),
    /// `prove`.
    Proof(Proof),
}

/// A script for a fresh agent, which expects something.
#[derive(Clone, Debug, Default)]
pub struct Test {
    /// It runs once for each seed below this.
    pub seeds: Option<u64>,
    /// In the order in which they were given.
    pub steps: Vec<(Action, Site)>,
}

/// What one call in a test asks for.
#[derive(Clone, Debug)]
pub enum Action {
    /// Any call of a scenario but `expectThat`.
    Command(Command),
    /// `expectThat`.
    ExpectThat(ConditionId),
    /// `expectAlways`.
    ExpectAlways(ConditionId),
    /// `expectEvent` or `expectNoEvent`: this many times, or else at least once.
    ExpectEvent(EventId, Option<u64>),
    /// `expectShare`.
    ExpectShare(ConditionId, RangeInclusive<f64>),
    /// `updateUntil`.
    UpdateUntil {
        /// What ends the wait.
        condition: ConditionId,
        /// The time limit.
        seconds: f64,
        /// Seconds in each update.
        dt: f32,
        /// The updates that fit in the limit.
        most: u64,
    },
}

/// A claim, and what it assumes of the game.
#[derive(Clone, Debug)]
pub struct Proof {
    /// What is claimed.
    pub claim: Claim,
    /// `assume`.
    pub assume: Option<ConditionId>,
    /// `inputs`.
    pub inputs: Vec<ParameterId>,
    /// `maxDt`.
    pub max_dt: f32,
}

/// What a proof is about. Only `whenever` and its `unless` can name a trigger.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is named after its key")]
pub enum Claim {
    Never(ConditionId),
    CanReach(ConditionId),
    CanAlwaysReach {
        goal: ConditionId,
        unless: Option<ConditionId>,
    },
    LeadsTo {
        whenever: ConditionId,
        goal: ConditionId,
        unless: Option<ConditionId>,
        within: f64,
    },
}

impl Suite {
    /// Runs the test file at `path`, which is about `machine`.
    ///
    /// # Errors
    ///
    /// At least one, in source order.
    pub fn load(path: &Path, machine: &Machine) -> Result<Self, Vec<Report>> {
        let text = read_text(path).map_err(|error| Loaded::unreadable(path, &error).reports)?;
        evaluate_suite(path, &text, machine)
    }

    /// Like [`load`](Self::load) with the contents given.
    ///
    /// # Errors
    ///
    /// At least one, in source order.
    pub fn load_source(path: &Path, source: &[u8], machine: &Machine) -> Result<Self, Vec<Report>> {
        let text = decode(source).map_err(|error| Loaded::unreadable(path, &error).reports)?;
        evaluate_suite(path, &text, machine)
    }

    /// The file and line of `site`, as in `guard.test.lua:4`.
    pub fn location(&self, site: Site) -> String {
        self.sources.location(self.sources.origin(site.line).extent)
    }

    /// An error at `site`.
    pub fn blame(&self, site: Site, message: String) -> Report {
        let error = site.trace(Diagnostic::error(site.line, message));
        reports(vec![error], &self.sources, &[]).remove(0)
    }
}

impl Site {
    /// Adds to an error at this site how it was reached.
    pub(crate) fn trace(self, error: Diagnostic) -> Diagnostic {
        match self.caller {
            Some(caller) => error.related(caller, "reached from here"),
            None => error,
        }
    }
}

/// The machine that the test file at `path` is about, or `None` if that is not a test file's name.
pub fn machine_of(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let (stem, ending) = name.split_at_checked(name.len().checked_sub(ENDING.len())?)?;
    (ending.eq_ignore_ascii_case(ENDING)).then(|| path.with_file_name(format!("{stem}.fsm")))
}

/// The test files that `paths` name, or have in or below them. A machine names the one beside it.
///
/// The errors are for each path that cannot be read or is some other file, and each test file
/// without a machine.
pub fn find(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<Report>) {
    let tests_of = |path: &PathBuf| {
        let is_machine = path.is_file() && path.extension().is_some_and(|it| it == "fsm");
        match is_machine {
            true => path.with_extension(&ENDING[1..]),
            false => path.clone(),
        }
    };
    let paths: Vec<PathBuf> = paths.iter().map(tests_of).collect();
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for (path, access) in walk(&paths, |file| machine_of(file).is_some()) {
        let mut refuse = |message: String, help: &str| {
            errors.push(Report::about_file(&path, message, Some(help)));
        };
        match (access, machine_of(&path)) {
            (Err(error), _) => errors.extend(Loaded::unreadable(&path, &error).reports),
            (Ok(()), None) => refuse(
                format!("`{}` is not a test file", shown(&path)),
                "the tests of `NAME.fsm` go in `NAME.test.lua`; `fsm simulate` runs a scenario",
            ),
            (Ok(()), Some(machine)) if !machine.exists() => refuse(
                format!("there is no `{}` to test", shown(&machine)),
                "a test file has the name of its machine, and lies beside it",
            ),
            (Ok(()), Some(_)) => files.push(path),
        }
    }
    (files, errors)
}

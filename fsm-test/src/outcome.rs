//! What came of one test or proof, for people and for programs.

use std::fmt::{self, Display, Formatter};

use fsm_chart::{TICKS_PER_SECOND, Text};
use fsm_lua::suite::Case;
use serde_json::{Value, json};

use crate::TestFile;

/// How a case came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every expectation of a test held.
    Passed,
    /// Some did not, or nothing satisfies the assumption of a proof.
    Failed,
    /// A claim is true.
    Proved,
    /// It is false.
    Refuted,
    /// The prover could show neither.
    Unknown,
}

impl Verdict {
    pub(crate) const ALL: [Self; 5] = [
        Self::Passed,
        Self::Failed,
        Self::Proved,
        Self::Refuted,
        Self::Unknown,
    ];

    /// As JSON has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Proved => "proved",
            Self::Refuted => "refuted",
            Self::Unknown => "unknown",
        }
    }

    /// Whether it lets the run succeed.
    pub fn is_good(self) -> bool {
        matches!(self, Self::Passed | Self::Proved)
    }
}

/// What came of one case. It prints as `fsm test` shows it.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The case's name.
    pub name: String,
    /// Its file and line.
    pub location: String,
    /// How it came out.
    pub verdict: Verdict,
    /// Paragraphs that say why.
    pub details: Vec<String>,
    /// What a proof takes for granted.
    pub assumptions: Vec<String>,
    /// For a `within`, in seconds: a time that no run exceeds or, if there is none, that some run takes.
    pub worst_time: Option<f32>,
    /// Lua for `fsm simulate`, which shows the failure, the counterexample or the way.
    pub scenario: Option<String>,
}

impl Outcome {
    pub(crate) fn new(file: &TestFile, case: &Case, verdict: Verdict) -> Self {
        Self {
            name: case.name.clone(),
            location: file.suite.location(case.site),
            verdict,
            details: Vec::new(),
            assumptions: Vec::new(),
            worst_time: None,
            scenario: None,
        }
    }

    /// Its line of `--format json`.
    pub fn json(&self) -> Value {
        let mut object = json!({
            "name": self.name,
            "verdict": self.verdict.word(),
            "location": self.location,
            "details": self.details,
        });
        if !self.assumptions.is_empty() {
            object["assumptions"] = json!(self.assumptions);
        }
        // By way of its text, or an `f64` would show the noise of the `f32`.
        if let Some(Ok(seconds)) = self.worst_time.map(|it| it.to_string().parse::<f64>()) {
            object["worstTime"] = json!(seconds);
        }
        if let Some(scenario) = &self.scenario {
            object["scenario"] = json!(scenario);
        }
        object
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        const MARGIN: &str = "           ";
        let word = match self.verdict.is_good() {
            true => self.verdict.word().to_owned(),
            false => self.verdict.word().to_uppercase(),
        };
        write!(f, "  {word:8} {}", Text(&self.name))?;
        match self.verdict.is_good() {
            true => writeln!(f)?,
            false => writeln!(f, " ({})", self.location)?,
        }
        for line in self.details.iter().flat_map(|it| it.lines()) {
            writeln!(f, "{}", format!("{MARGIN}{line}").trim_end())?;
        }
        if self.assumptions.is_empty() {
            // A test is its own scenario.
            return Ok(());
        }
        for line in self.scenario.iter().flat_map(|it| it.lines()) {
            writeln!(f, "{MARGIN}    {line}")?;
        }
        writeln!(
            f,
            "{MARGIN}assuming: {}",
            Text(&self.assumptions.join("; "))
        )
    }
}

/// `1 error`, `2 errors`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `after update 181 (3.02 s)`.
pub(crate) fn moment(updates: u64, ticks: u64) -> String {
    let seconds = ticks as f64 / f64::from(TICKS_PER_SECOND);
    match updates {
        0 => "before the first update".to_owned(),
        _ => format!("after update {updates} ({seconds:.2} s)"),
    }
}

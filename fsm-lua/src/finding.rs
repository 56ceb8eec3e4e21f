//! One finding for each mistake, however often Lua has repeated it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt::{self, Display, Formatter};
use std::iter;

use fsm_compiler::diagnostic::{Diagnostic, Severity};
use fsm_compiler::syntax::Span;

use crate::source::{Extent, SourceMap};

/// The most uses, and the most names from other turns of a loop, that one finding shows.
const SHOWN: usize = 3;

/// A diagnostic, and where it has come up again.
pub(crate) struct Finding {
    pub diagnostic: Diagnostic,
    /// Where it points.
    pub extent: Extent,
    /// Where the table that it is about was made and used.
    pub labels: Vec<(Extent, String)>,
    pub others: Others,
}

/// The warnings from later turns of a loop. It prints as the end of the first one's message.
#[derive(Default)]
pub(crate) struct Others {
    count: usize,
    /// The first name by which each of the first few differs.
    names: Vec<String>,
}

impl Display for Others {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (count, names) = (self.count, self.names.join("`, `"));
        match self.names.len() {
            _ if count == 0 => Ok(()),
            0 => write!(f, " (and {count} more like it)"),
            named if named == count => write!(f, " (and likewise `{names}`)"),
            _ => write!(f, " (and {count} more like it, such as `{names}`)"),
        }
    }
}

/// Joins the diagnostics that have the same place and message, and the warnings that differ only by
/// a turn of a loop. Errors that differ stay apart, since each has a cure of its own.
pub(crate) fn merge(diagnostics: Vec<Diagnostic>, sources: &SourceMap) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    let (mut by_message, mut by_pattern) = (HashMap::new(), HashMap::new());
    for diagnostic in diagnostics {
        let (span, written) = (diagnostic.span, sources.pinpoint(diagnostic.span).extent());
        let lint = match diagnostic.severity {
            Severity::Error => None,
            Severity::Warning(lint) => Some(lint),
        };
        let call = lint.and(sources.calls.get(&span).copied());
        let uses = match call {
            Some(call) => vec![call],
            None => uses(span, written, sources),
        };
        let number = match by_message.entry((written, diagnostic.message.clone())) {
            Entry::Occupied(same) => *same.get(),
            Entry::Vacant(new) => {
                let next = findings.len();
                let number = lint.map_or(next, |lint| {
                    let key = (
                        written,
                        uses.first().copied(),
                        lint,
                        pattern(&diagnostic.message),
                    );
                    *by_pattern.entry(key).or_insert(next)
                });
                match findings.get_mut(number) {
                    Some(first) => first.add_turn(&diagnostic.message),
                    None => findings.push(Finding::new(diagnostic, written, call)),
                }
                *new.insert(number)
            }
        };
        findings[number].add_uses(uses);
    }
    findings
}

impl Finding {
    fn new(diagnostic: Diagnostic, written: Extent, call: Option<Extent>) -> Self {
        let made = call.filter(|call| !is_within(written, *call));
        Self {
            diagnostic,
            extent: made.unwrap_or(written),
            labels: Vec::from_iter(made.map(|_| (written, "made here".to_owned()))),
            others: Others::default(),
        }
    }

    fn add_turn(&mut self, message: &str) {
        let Others { count, names } = &mut self.others;
        *count += 1;
        let mut pairs = quotes(&self.diagnostic.message).zip(quotes(message));
        if let Some((_, name)) = pairs.find(|(first, other)| first != other)
            && names.len() < SHOWN
            && !names.iter().any(|known| known == name)
        {
            names.push(name.to_owned());
        }
    }

    fn add_uses(&mut self, uses: Vec<Extent>) {
        for used in uses {
            let is_new = self.labels.iter().all(|&(known, _)| known != used);
            if self.labels.len() < SHOWN && used != self.extent && is_new {
                self.labels.push((used, "used here".to_owned()));
            }
        }
    }
}

/// Where the table around `span` was put into the machine, from the inside out.
fn uses(span: Span, written: Extent, sources: &SourceMap) -> Vec<Extent> {
    let origin = sources.origin(span);
    // A string may be written far from where it is used, as the argument of a helper is.
    let first = if is_within(written, origin.extent) {
        origin.used
    } else {
        Some(span)
    };
    let spans = iter::successors(first, |&span| sources.origin(span).used);
    spans.map(|span| sources.origin(span).extent).collect()
}

fn is_within(inner: Extent, outer: Extent) -> bool {
    outer.file == inner.file && (outer.start..=outer.end).contains(&inner.start)
}

/// What stands in backticks.
fn quotes(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

/// `message` without its names, numbers and example.
fn pattern(message: &str) -> String {
    let claim = message.split(", for example").next().unwrap_or_default();
    let words = claim.split('`').step_by(2).flat_map(str::chars);
    words.filter(|it| it.is_alphabetic()).collect()
}

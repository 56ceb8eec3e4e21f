//! Errors and warnings, each with the parts of the chart that it is about.

use fsm_compiler::model::{Machine, StateId};
use fsm_compiler::syntax::Span;
use fsm_lua::editor::Tokens;
use fsm_lua::{Level, Place, Report};
use serde::Serialize;

use super::reading::Extent;
use super::{Project, Reading};
use crate::machine::Line;

/// Nobody reads more, and placing each takes a search.
const MOST_PROBLEMS: usize = 100;

#[derive(Serialize)]
pub struct Problem {
    level: &'static str,
    message: String,
    help: Option<String>,
    line: Line,
    /// The paths of states, since the chart may show an earlier version.
    states: Vec<String>,
    /// The numbers of transitions, if it does not.
    rules: Vec<usize>,
}

impl Project {
    pub fn problems(&self, reading: &Reading) -> Vec<Problem> {
        let reports = reading.loaded.reports.iter().take(MOST_PROBLEMS);
        reports.map(|it| self.problem(reading, it)).collect()
    }

    fn problem(&self, reading: &Reading, report: &Report) -> Problem {
        let (mut states, mut rules) = (Vec::new(), Vec::new());
        if let Some(model) = reading.model() {
            rules = transitions_of(reading, model, report);
            let owners = rules.iter().map(|&it| model.transitions[it].owner);
            let mut about = Vec::from_iter(owners.filter(|_| reading.loaded.machine.is_none()));
            if rules.is_empty() {
                about.extend(state_around(reading, model, &report.place));
            }
            rules.retain(|_| reading.loaded.machine.is_some());
            states.extend(about.into_iter().map(|it| model[it].path.clone()));
        }
        Problem {
            level: match report.level {
                Level::Error => "error",
                Level::Warning => "warning",
            },
            message: report.message.clone(),
            help: report.help.clone(),
            line: Line {
                file: self.name_of(&report.place.file),
                line: report.place.line,
            },
            states,
            rules,
        }
    }
}

/// Those that are written around the report. Of several that one helper made, those that it names.
fn transitions_of(reading: &Reading, model: &Machine, report: &Report) -> Vec<usize> {
    let span = |rule: usize| model.transitions[rule].span;
    let main = Point::of(reading, &report.place);
    let is_around = |&rule: &usize| main.is_in(reading.extents(span(rule)).next());
    let around = Vec::from_iter((0..model.transitions.len()).filter(is_around));
    let related = Vec::from_iter(report.related.iter().map(|it| Point::of(reading, &it.0)));
    let is_named = |&rule: &usize| {
        let mut uses = reading.extents(span(rule)).skip(1);
        uses.any(|it| related.iter().any(|point| point.is_in(Some(it.clone()))))
    };
    let named = Vec::from_iter(around.iter().copied().filter(is_named));
    if named.is_empty() { around } else { named }
}

/// The innermost state in whose `Name = ...` the place is.
fn state_around(reading: &Reading, model: &Machine, place: &Place) -> Option<StateId> {
    let point = Point::of(reading, place);
    let mut states = model.state_ids().rev().filter(|it| it.0 > 0);
    states.find(|&it| point.is_in(field(reading, model[it].name.span)))
}

/// The field of a table that begins with the key at `span`.
fn field(reading: &Reading, span: Span) -> Option<Extent<'_>> {
    let Extent { path, bytes } = reading.extents(span).next()?;
    let mut depth = 0;
    let last = Tokens::new(reading.text(path).get(bytes.start..)?).find(|token| {
        match token.text {
            "{" | "(" => depth += 1,
            "}" | ")" => depth -= 1,
            _ => {}
        }
        depth < 0 || depth == 0 && matches!(token.text, "," | ";" | "}" | "end")
    });
    let bytes = bytes.start..bytes.start + last?.range().end;
    Some(Extent { path, bytes })
}

struct Point<'a> {
    place: &'a Place,
    offset: usize,
}

impl<'a> Point<'a> {
    fn of(reading: &Reading, place: &'a Place) -> Self {
        let mut lines = reading.text(&place.file).split_inclusive('\n');
        let above: usize = (lines.by_ref().take(place.line - 1).map(str::len)).sum();
        let left = lines.next().unwrap_or_default().chars();
        let offset = above + (left.take(place.column - 1).map(char::len_utf8)).sum::<usize>();
        Self { place, offset }
    }

    fn is_in(&self, extent: Option<Extent>) -> bool {
        extent.is_some_and(|it| it.path == self.place.file && it.bytes.contains(&self.offset))
    }
}

//! Quick fixes. Each is tried before it is offered, so one that does not help is never shown.

mod additions;
mod suggestions;

use std::collections::HashSet;

use fsm_lua::Report;
use serde_json::{Value, json};

use super::{View, diagnostics};
use crate::analysis::Analysis;
use crate::edit::Edit;
use crate::text::Spot;

/// Each fix costs a run of Lua, and a selection can hold a hundred problems.
const MOST_PROBLEMS: usize = 8;

struct Problem<'a> {
    analysis: &'a Analysis,
    report: &'a Report,
    spot: Spot,
}

struct Fix {
    title: String,
    /// Ways to make it, of which the first that works is offered.
    attempts: Vec<Vec<Edit>>,
    /// Whether it is right even if it brings another error to light.
    is_sure: bool,
}

impl Fix {
    fn new(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self {
            title: title.into(),
            attempts: vec![edits],
            is_sure: false,
        }
    }
}

pub fn fixes(view: &View) -> Value {
    let Spot { text, range } = &view.cursor;
    let touches = |spot: &Spot| {
        spot.text.path == text.path
            && spot.range.start <= range.end
            && range.start <= spot.range.end
    };
    let reports = view
        .owners()
        .flat_map(|analysis| analysis.reports().iter().map(move |it| (analysis, it)));
    let selected = reports.filter_map(|(analysis, report)| {
        let shown = diagnostics::shown(&view.client, analysis, report);
        let spot = shown.first()?.0.clone();
        let (_, diagnostic) = shown.into_iter().find(|(spot, _)| touches(spot))?;
        Some((
            Problem {
                analysis,
                report,
                spot,
            },
            diagnostic,
        ))
    });
    let (mut actions, mut seen) = (Vec::new(), HashSet::new());
    for (problem, diagnostic) in selected.take(MOST_PROBLEMS) {
        for fix in problem.suggestions().into_iter().chain(problem.additions()) {
            let works = |edits: &&Vec<Edit>| problem.is_cured_by(view, edits, fix.is_sure);
            let Some(edits) = fix.attempts.iter().find(works) else {
                continue;
            };
            let edit = view.client.workspace_edit(edits);
            if seen.insert(edit.to_string()) {
                actions.push(json!({
                    "title": fix.title,
                    "kind": "quickfix",
                    "isPreferred": fix.is_sure,
                    "diagnostics": [diagnostic],
                    "edit": edit,
                }));
            }
        }
    }
    actions.into()
}

impl Problem<'_> {
    /// Whether the report goes away, and no new error takes its place.
    fn is_cured_by(&self, view: &View, edits: &[Edit], is_sure: bool) -> bool {
        if edits.is_empty() {
            return false;
        }
        let before = self.analysis;
        let after = Analysis::of(&before.root, &view.files.edited(edits));
        let count = |it: &Analysis| {
            it.reports()
                .iter()
                .filter(|it| it.message == self.report.message)
                .count()
        };
        let is_here = |error: &Report| {
            // An error that stops Lua hides all others, wherever they are.
            before.model().is_some()
                || (&error.place.file, error.place.line)
                    == (&self.report.place.file, self.report.place.line)
        };
        let is_new = |error: &&Report| !before.errors().any(|it| it.message == error.message);
        let breaks_machine = before.loaded.machine.is_some() && after.loaded.machine.is_none();
        count(&after) < count(before)
            && !breaks_machine
            && (is_sure || !after.errors().filter(is_new).any(is_here))
    }
}

//! Why a rename cannot be made.

use fsm_compiler::diagnostic::quoted;
use fsm_lua::Report;

use super::trial::Trial;
use crate::analysis::Analysis;
use crate::features::name_of;
use crate::files::Files;
use crate::index::{Form, Occurrence};
use crate::text::file_name;

pub fn unchecked(broken: &Analysis) -> String {
    let machine = file_name(&broken.root.machine);
    format!("{machine} has errors, so a rename cannot be checked. Mend them first")
}

pub fn computed(analysis: &Analysis, name: &Occurrence) -> String {
    format!(
        "{} is computed by Lua at {}, in {}. Rename it by hand",
        quoted(name_of(analysis, name.symbol).unwrap_or_default()),
        name.spot.location(),
        quoted(name.spot.written()),
    )
}

/// `files` have every edit that could be thought of.
pub fn explain(files: &Files, trials: &[&Trial<'_>]) -> String {
    let reasons = trials.iter().filter_map(|trial| {
        let mut all = trial.before.index().occurrences.iter();
        let is_computed = |it: &&Occurrence| {
            it.form == Form::Computed
                && trial.renamed.contains(&it.symbol)
                && trial.before.script.is_none()
        };
        if let Some(name) = all.find(is_computed) {
            return Some(computed(trial.before, name));
        }
        let after = Analysis::of(&trial.before.root, files);
        (trial.distance(&after) > 0).then(|| format!("With that name, {}", harm(trial, &after)))
    });
    let mut reasons = reasons.chain(["The name is in too many strings to try them all".to_owned()]);
    reasons.next().unwrap_or_default()
}

/// The end of a sentence that says how `after` is wrong.
pub fn harm(trial: &Trial<'_>, after: &Analysis) -> String {
    let before = trial.before;
    let file = file_name(&before.root.path);
    let is_new = |error: &&Report| !before.errors().any(|it| it.message == error.message);
    if let Some(error) = after.errors().find(is_new) {
        let place = format!("{}:{}", file_name(&error.place.file), error.place.line);
        format!("{place} would have an error: {}", error.message)
    } else if before.model().is_none() {
        format!("nothing can be checked, since {file} has errors")
    } else if let Some((name, _)) = trial.lost(after).next() {
        let place = before.loaded.location(name.span);
        let place = place.rsplit('/').next().unwrap_or_default();
        format!(
            "{} at {place} would mean something else",
            quoted(&name.value)
        )
    } else {
        format!("{file} would do something else, because its Lua code depends on the name")
    }
}

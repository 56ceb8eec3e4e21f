//! Requests about what is written.

use fsm_compiler::diagram::{Outline, View};
use fsm_compiler::model::ROOT;
use fsm_lua::Level;
use serde_json::{Value as Json, json};

use crate::picture::Picture;
use crate::project::{self, Listing};
use crate::studio::Studio;
use crate::{Answer, lock};

/// The page is given this many lines before the one that it asks for, and as many after.
const SURROUNDINGS: usize = 1_000;

pub fn status(studio: &Studio) -> Json {
    let project = studio.project();
    let files = project.files.iter().map(|(key, file)| {
        let reports = file.latest.loaded.reports.iter();
        let errors = reports
            .clone()
            .filter(|it| it.level == Level::Error)
            .count();
        json!({ "key": key, "errors": errors, "warnings": reports.len() - errors })
    });
    let games = lock(&studio.games).status();
    json!({
        "directory": project.directory.to_string_lossy(),
        "revision": project.revision,
        "files": Vec::from_iter(files),
        "games": games,
        "breakpoints": lock(&studio.breakpoints).revision,
    })
}

/// Until the page has chosen what is `folded`, that is as little as can be drawn.
pub fn chart(studio: &Studio, key: &str, folded: Option<Vec<String>>) -> Answer<Json> {
    let project = studio.project();
    let (machine, problems) = match project.file(key) {
        Ok(file) => (file.machine.clone(), project.problems(&file.latest)),
        Err(_) => (Some(studio.machine(key)?), Vec::new()),
    };
    let mut chart = json!({ "key": key, "problems": problems });
    let Some(machine) = machine else {
        return Ok(chart);
    };
    let outline = &machine.outline;
    let views = match folded {
        Some(paths) => vec![folding(outline, &paths)],
        None => [None, Some(2), Some(1)]
            .map(|depth| View::trimmed(outline, ROOT, depth))
            .into(),
    };
    chart["machine"] = machine.describe(&project);
    for view in &views {
        let folded = view.folded.iter().map(|&it| &outline[it]);
        let folded = folded.filter(|it| !it.children.is_empty());
        chart["folded"] = folded.map(|it| it.path.as_str()).collect();
        match Picture::of(outline, view) {
            Ok(picture) => {
                chart["svg"] = picture.to_bare_svg().into();
                break;
            }
            Err(refusal) => chart["refusal"] = refusal.to_string().into(),
        }
    }
    Ok(chart)
}

fn folding(outline: &Outline, paths: &[String]) -> View {
    let states = outline.state_ids().skip(1);
    let folded = states.filter(|&it| paths.contains(&outline[it].path));
    View {
        root: ROOT,
        folded: folded.collect(),
    }
}

pub fn source(studio: &Studio, key: &str, name: &str, line: usize) -> Answer<Json> {
    let project = studio.project();
    let (_, text) = project.source(&project.file(key)?.latest, name)?;
    let lines = line.saturating_sub(SURROUNDINGS).max(1)..line.saturating_add(SURROUNDINGS);
    Ok(json!(Listing::of(name.to_owned(), text, lines)))
}

pub fn excerpt(studio: &Studio, key: &str, rule: usize) -> Answer<Json> {
    let (machine, project) = (studio.machine(key)?, studio.project());
    let place = machine.reading.as_ref().zip(machine.span_of(rule));
    let listings = place.map(|(reading, span)| Listing::of_entry(&project, reading, span));
    Ok(json!(listings.unwrap_or_default()))
}

pub fn set_number(
    studio: &Studio,
    key: &str,
    name: &str,
    revision: &str,
    offset: usize,
    number: &str,
) -> Answer<()> {
    let project = studio.project();
    let (path, _) = project.source(&project.file(key)?.latest, name)?;
    let writing = lock(&studio.writing);
    let outcome = project::set_number(path, revision, offset, number.trim());
    drop(writing);
    studio.refresh(false);
    outcome
}

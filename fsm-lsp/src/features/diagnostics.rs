//! The compiler's reports, as an editor shows them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fsm_lua::{Level, Report};
use serde_json::{Value, json};

use crate::analysis::Analysis;
use crate::files::identify;
use crate::protocol::Client;
use crate::text::{Spot, Text, file_name};

pub fn by_file<'a>(
    client: &Client,
    analyses: impl Iterator<Item = &'a Analysis>,
) -> BTreeMap<PathBuf, Vec<Value>> {
    let mut by_file: BTreeMap<PathBuf, Vec<Value>> = BTreeMap::new();
    for analysis in analyses {
        for report in analysis.reports() {
            for (spot, diagnostic) in shown(client, analysis, report) {
                let list = by_file.entry(spot.text.path.clone()).or_default();
                let is_same = |it: &&mut Value| {
                    ["range", "message"]
                        .iter()
                        .all(|key| it[key] == diagnostic[key])
                };
                match list.iter_mut().find(is_same) {
                    Some(same) => add_related(same, &diagnostic),
                    None => list.push(diagnostic),
                }
            }
        }
    }
    by_file
}

fn add_related(diagnostic: &mut Value, other: &Value) {
    const KEY: &str = "relatedInformation";
    if let (Some(known), Some(more)) = (diagnostic[KEY].as_array_mut(), other[KEY].as_array()) {
        let new = Vec::from_iter(more.iter().filter(|it| !known.contains(it)).cloned());
        known.extend(new);
    }
}

/// The diagnostic for `report`. If that is in a required file, a second one is where the root uses it.
pub fn shown(client: &Client, analysis: &Analysis, report: &Report) -> Vec<(Spot, Value)> {
    let unreadable = || Text::new(&analysis.root.path, "").spot(0..0);
    let spot = analysis.spot(&report.place).unwrap_or_else(unreadable);
    let related = report.related.iter();
    let mut related = Vec::from_iter(
        related.filter_map(|(place, label)| Some((analysis.spot(place)?, label.clone()))),
    );
    let describe = |spot: Spot, message: String, related: &[(Spot, String)]| {
        let related = related
            .iter()
            .map(|(spot, label)| json!({ "location": client.location(spot), "message": label }));
        let mut diagnostic = json!({
            "range": client.range(&spot),
            "severity": if report.level == Level::Error { 1 } else { 2 },
            "source": "fsm",
            "message": message,
            "relatedInformation": Vec::from_iter(related),
        });
        if let Some(lint) = report.lint {
            diagnostic["code"] = lint.name().into();
        }
        (spot, diagnostic)
    };
    let message = match &report.help {
        Some(help) => format!("{}\nhelp: {help}", report.message),
        None => report.message.clone(),
    };
    let root = &analysis.root.path;
    let Some(text) = analysis.text(root).filter(|_| spot.text.path != *root) else {
        return vec![describe(spot, message, &related)];
    };
    let is_use = |(it, label): &&(Spot, String)| {
        it.text.path == *root && matches!(label.as_str(), "used here" | "reached from here")
    };
    let used = match related.iter().find(is_use) {
        Some((used, _)) => used.clone(),
        None => {
            let required = requirement(analysis, text, &spot.text.path).unwrap_or(text.spot(0..0));
            related.push((required.clone(), format!("required by {}", file_name(root))));
            required
        }
    };
    let echo = format!("{}: {message}", spot.location());
    let origin = [(spot.clone(), "it is written here".to_owned())];
    vec![
        describe(spot, message, &related),
        describe(first_line(used), echo, &origin),
    ]
}

fn first_line(mut spot: Spot) -> Spot {
    spot.range.end = spot.range.start + spot.written().lines().next().map_or(0, str::len);
    spot
}

/// The `require` in `root` that leads to `target`, perhaps through other files.
fn requirement(analysis: &Analysis, root: &Arc<Text>, target: &Path) -> Option<Spot> {
    let mut seen = HashSet::new();
    requirements(root).into_iter().find_map(|(spot, first)| {
        let mut pending = vec![first];
        while let Some(path) = pending.pop() {
            if path == target {
                return Some(spot);
            }
            let text = analysis.text(&path).filter(|_| seen.insert(path.clone()));
            pending.extend(text.into_iter().flat_map(requirements).map(|it| it.1));
        }
        None
    })
}

/// Each `require` of a literal, with the file that it names.
pub fn requirements(text: &Arc<Text>) -> Vec<(Spot, PathBuf)> {
    let sketch = text.sketch();
    let is_required = |&(number, _): &(usize, _)| {
        let before = |steps| sketch.written(&text.body, number.wrapping_sub(steps));
        matches!((before(2), before(1)), ("require", "(") | (_, "require"))
    };
    let required = sketch.strings().filter(is_required).map(|(_, quoted)| {
        let directory = text.path.with_file_name("");
        let path = directory.join(format!("{}.lua", quoted.value));
        (text.spot(quoted.whole.clone()), identify(&path))
    });
    required.collect()
}

//! Loading samples, and looking at what comes of them.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use fsm_compiler::model::Machine;
use fsm_lua::{Level, Loaded, load, load_source};
use tempfile::TempDir;

pub fn sample(source: impl AsRef<[u8]>) -> Loaded {
    load_source(Path::new("machines/guard.fsm"), source.as_ref(), &[])
}

/// The reports as a terminal shows them.
pub fn rendered(loaded: &Loaded) -> String {
    let reports: Vec<_> = loaded
        .reports
        .iter()
        .map(|report| report.rendered.as_str())
        .collect();
    reports.join("\n\n")
}

#[track_caller]
pub fn accepted(loaded: &Loaded) -> &Machine {
    loaded
        .machine
        .as_ref()
        .unwrap_or_else(|| panic!("{}", rendered(loaded)))
}

/// The line and message of the only error.
#[track_caller]
pub fn refusal(loaded: &Loaded) -> (usize, &str) {
    assert!(loaded.machine.is_none());
    assert_eq!(loaded.reports.len(), 1, "{}", rendered(loaded));
    let report = &loaded.reports[0];
    assert_eq!(report.level, Level::Error);
    (report.place.line, &report.message)
}

pub fn state_paths(loaded: &Loaded) -> Vec<&str> {
    accepted(loaded).states[1..]
        .iter()
        .map(|state| state.path.as_str())
        .collect()
}

/// Everything about a machine except where it was written.
#[track_caller]
pub fn meaning(loaded: &Loaded) -> String {
    without_spans(accepted(loaded))
}

/// A directory of files that is removed afterwards. Its name has a space and an accent.
pub struct Project(TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::with_prefix("my gäme ").unwrap());
        for (name, text) in files {
            let path = project.path(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn load(&self, name: &str) -> Loaded {
        load(&self.path(name), &[])
    }

    /// The reports, with paths that start inside the project.
    pub fn rendered(&self, loaded: &Loaded) -> String {
        rendered(loaded).replace(&self.path("").to_str().unwrap().replace('\\', "/"), "")
    }
}

pub const SMALLEST: &str = "return { initialState = 'Idle', states = { Idle = {} } }";

/// A valid machine with a parameter of each type, and with `entries` on line 16.
pub fn computing(entries: &str) -> String {
    format!(
        r#"return {{
    initialState = "Idle",
    parameters = {{
        {{ name = "health", type = "float" }},
        {{ name = "ammo", type = "int" }},
        {{ name = "seen", type = "bool" }},
        {{ name = "hit", type = "trigger" }},
        {{ name = "phase", type = "enum", values = {{ "Calm", "Angry", "worn out" }} }},
        {{ name = "time", type = "enum", values = {{ "Day", "Night" }} }},
        {{ name = "stun", type = "timer" }},
        {{ name = "look around", type = "bool" }},
        {{ name = "noise", type = "trigger", carries = "health" }},
    }},
    events = {{ "roar" }},
    states = {{ Idle = {{}}, Combat = {{ initialState = "Aim", states = {{ Aim = {{}}, ["Wind Up"] = {{}} }} }} }},
    {entries}
}}
"#
    )
}

/// `value` without the places where its parts were written.
pub fn without_spans(value: &impl Debug) -> String {
    let text = format!("{value:?}");
    let parts = text.split("Span(");
    parts
        .map(|part| part.trim_start_matches(|character: char| character.is_ascii_digit()))
        .collect()
}

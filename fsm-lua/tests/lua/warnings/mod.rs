//! Warnings: what they say, when they stay silent, and that they are true.

mod generator;
mod limits;
mod manual;
mod messages;
mod truth;
mod verdicts;

use std::path::Path;

use fsm_compiler::lint::Lint;
use fsm_lua::Loaded;

use crate::support::rendered;

/// The machine in `source`, which must be valid, and its warnings.
#[track_caller]
fn load(source: &str) -> Loaded {
    let loaded = fsm_lua::load_source(Path::new("test.fsm"), source.as_bytes(), &[]);
    assert!(loaded.machine.is_some(), "{}\n{source}", rendered(&loaded));
    loaded
}

#[track_caller]
fn assert_warns(source: &str, expected: &[Lint]) {
    let loaded = load(source);
    let lints: Vec<Lint> = loaded.reports.iter().filter_map(|it| it.lint).collect();
    assert_eq!(lints, expected, "\n{}\n{source}", rendered(&loaded));
}

/// A machine with the keys in `body` that starts in `A`, and has parameters of every type.
fn machine(body: &str) -> String {
    const PARAMETERS: &str = r#"local parameters = {}
for kind, names in pairs { float = "xyz", int = "nm", bool = "pq", trigger = "tu" } do
    for name in names:gmatch "." do
        table.insert(parameters, { name = name, type = kind, allow = { "unused_parameter" } })
    end
end"#;
    format!(
        "{PARAMETERS}\nreturn {{\n    initialState = 'A', parameters = parameters,\n    {body}\n}}"
    )
}

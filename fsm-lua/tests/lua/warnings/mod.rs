//! Warnings: what they say, when they stay silent, and that they are true.

mod advisory;
mod computing;
mod cures;
mod generator;
mod limits;
mod manual;
mod messages;
mod places;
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

/// Each machine draws `lint` and nothing else, or nothing at all.
#[track_caller]
fn assert_verdicts(lint: Lint, build: fn(&str) -> String, warned: &[&str], silent: &[&str]) {
    for part in warned {
        assert_warns(&machine(&build(part)), &[lint]);
    }
    for part in silent {
        assert_warns(&machine(&build(part)), &[]);
    }
}

/// `A` has these transitions, and `B` none.
fn list_of_a(transitions: &str) -> String {
    format!("states = {{ B = {{}}, A = {{ transitions = {{ {transitions} }} }} }}")
}

/// `A` has the transitions before the `|`, `B` those after it, and `C` none.
fn swap(lists: &str) -> String {
    let (out, back) = lists.split_once('|').unwrap();
    format!(
        "states = {{ A = {{ transitions = {{ {out} }} }}, B = {{ transitions = {{ {back} }} }}, C = {{ allow = {{ 'unreachable_state' }} }} }}"
    )
}

/// A machine with the keys in `body` that starts in `A`, and has parameters of every type.
fn machine(body: &str) -> String {
    const PARAMETERS: &str = r#"local parameters = { { name = "mood", type = "enum", values = { "Calm", "Angry" } }, { name = "clock", type = "timer" },
    { name = "level", type = "int", max = 8 }, { name = "ratio", type = "float", min = 0 }, { name = "kept", type = "trigger", buffer = 0.1 } }
for kind, names in pairs { float = "xyz", int = "nm", bool = "pq", trigger = "tu" } do
    for name in names:gmatch "." do table.insert(parameters, { name = name, type = kind }) end
end
for _, parameter in ipairs(parameters) do parameter.allow = { "unused_parameter" } end"#;
    format!(
        "{PARAMETERS}\nreturn {{\n    initialState = 'A', parameters = parameters,\n    {body}\n}}"
    )
}

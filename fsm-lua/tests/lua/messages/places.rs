//! Where reports point, and how several of them go together.

use std::path::Path;

use fsm_compiler::lint::Lint;
use fsm_lua::{Level, load_source};
use insta::assert_snapshot;

use crate::support::{accepted, rendered, sample};

messages! {
    table_from_helper: r#"
local function after(seconds, target)
    return { to = target, minimumTimeInState = seconds }
end
return {
    initialState = "Patrol",
    states = {
        Patrol = { transitions = { after(1, "Chase") } },
        Chase = { transitions = { after(2, "Ptrol") } },
    },
}"#,
    table_used_twice: r#"
local flee = { to = "Flea" }
return {
    initialState = "Patrol",
    states = {
        Patrol = { transitions = { flee } },
        Flee = { transitions = { flee } },
    },
}"#,
    duplicates_from_one_helper: r#"
local function float(name) return { name = name, type = "float" } end
return {
    parameters = {
        float("health"),
        float("health"),
    },
    initialState = "Idle",
    states = { Idle = {} },
}"#,
    value_assigned_later: r#"
local guard = { initialState = "Idle", states = { Idle = {} } }
guard.initialState = "Sleep"
return guard"#,
    table_inserted_later: r#"
local guard = { initialState = "Idle", states = { Idle = {} }, anyState = { { to = "Idle" } } }
table.insert(guard.anyState, 1, { to = "Sleep" })
return guard"#,
    tabs_and_accents: "return {\r\n\tstates = { ['Überfall'] = {} },\tinitialState = 'Uberfall',\r\n}",
    very_long_line: format!("return {{ initialState = 'A',{}states = {{ A = 1 }} }}", " ".repeat(10_000)),
}

#[test]
fn all_errors_come_in_one_run_in_source_order() {
    let loaded = sample(
        r#"return {
    states = {
        Patrol = { transitions = { { to = "Chse" }, { to = Chase } } },
        Chase = { transitions = { { to = "Patrol", cooldown = true } } },
        Flee = {}, Flee = {},
    },
    parameters = { { name = "health", type = "flaot" } },
    initialState = "Idle",
}"#,
    );
    let places: Vec<_> = loaded
        .reports
        .iter()
        .map(|report| (report.place.line, report.place.column))
        .collect();
    assert_eq!(
        places,
        [(3, 43), (3, 60), (4, 63), (5, 20), (7, 46), (8, 20)]
    );
}

#[test]
fn places_count_characters() {
    let loaded = sample("return { states = { ['Über'] = {} }, initialState = 'Öde' }");
    let place = &loaded.reports[0].place;
    assert_eq!(
        (place.line, place.column, place.end_line, place.end_column),
        (1, 53, 1, 58)
    );
}

#[test]
fn a_span_has_a_location() {
    let loaded = sample(
        "return { initialState = 'A', states = { A = { transitions = {\n\n{ to = 'A' } } } } }",
    );
    assert_eq!(
        loaded.location(accepted(&loaded).transitions[0].span),
        "machines/guard.fsm:3"
    );
}

const UNREACHABLE: &str = "return { initialState = 'A', states = { A = {}, B = {} } }";

#[test]
fn a_warning_says_how_to_allow_it() {
    let loaded = sample(UNREACHABLE);
    accepted(&loaded);
    let text = rendered(&loaded);
    assert!(text.starts_with("warning[unreachable_state]: "), "{text}");
    assert_snapshot!(text.lines().last().unwrap().trim(), @r#"= note: if it is intended, add `allow = { "unreachable_state" }` to the state"#);
    let allowed = sample(UNREACHABLE.replace("B = {}", "B = { allow = { 'unreachable_state' } }"));
    assert_eq!(allowed.reports, []);
}

#[test]
fn a_denied_warning_is_an_error() {
    let loaded = load_source(
        Path::new("a.fsm"),
        UNREACHABLE.as_bytes(),
        &[Lint::UnreachableState],
    );
    assert!(loaded.machine.is_none());
    let report = &loaded.reports[0];
    assert_eq!(
        (report.level, report.lint),
        (Level::Error, Some(Lint::UnreachableState))
    );
    assert_snapshot!("denied_warning", report.rendered);
}

#[test]
fn warnings_wait_until_there_are_no_errors() {
    let loaded = sample(UNREACHABLE.replace("B = {}", "B = {}, B = {}"));
    assert_eq!(loaded.reports.len(), 1);
}

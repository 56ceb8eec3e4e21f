use serde_json::{Value, json};

use crate::client::{SENTRY, Studio, advance, list, simulator, text};

const FILE: &str = ".fsm-studio.json";
const VERSION_1: &str = include_str!("../../../tests/fixtures/breakpoints/v1/fsm-studio.json");

fn listed(studio: &Studio) -> Value {
    studio.ask(json!({ "ask": "breakpoints", "machine": "sentry.fsm" }))
}

/// The updates at which a breakpoint stops a sentry that sees the player at 11, and is hit at 51.
fn stops(on: Value) -> Vec<u64> {
    let (studio, mut stops) = (Studio::of_sentry(), Vec::new());
    studio.put_breakpoint("sentry", None, on);
    let mut play_to = |end: u64| loop {
        let now = || {
            studio.look(&simulator(), None)["frame"]["last"]
                .as_u64()
                .unwrap()
        };
        match advance(&studio, (end - now()) as u32) {
            Value::Null => break,
            _ => stops.push(now()),
        }
    };
    play_to(10);
    studio.set(&simulator(), "seen", true);
    studio.set(&simulator(), "distance", 2);
    play_to(50);
    studio.give(&simulator(), json!({ "kind": "fire", "param": "hit" }));
    play_to(100);
    stops
}

#[test]
fn the_simulator_stops_at_states_and_transitions() {
    assert_eq!(stops(json!({ "kind": "state", "path": "Watch" })), [1]);
    assert_eq!(
        stops(json!({ "kind": "state", "path": "Combat" })),
        [11, 75]
    );
    let transition =
        |nth: usize| json!({ "kind": "transition", "name": "Watch -> Combat", "nth": nth });
    assert_eq!(stops(transition(0)), [11]);
    assert_eq!(stops(transition(1)), [0; 0]);
}

#[test]
fn an_expression_stops_it_each_time_that_it_begins_to_hold() {
    let expression = |text: &str| stops(json!({ "kind": "expression", "text": text }));
    assert_eq!(expression("hit"), [51]);
    assert_eq!(expression("near and mood == Calm"), [11]);
    assert_eq!(expression("inState(Stand) and health * 2 > 150"), [12, 75]);
    assert_eq!(expression("shout > 0 and shout < 1.51"), [42]);
}

#[test]
fn a_wrong_expression_gets_the_compilers_message() {
    let on = json!({ "kind": "expression", "text": "helth < 3" });
    let breakpoint = json!({ "machine": "sentry", "on": on, "isEnabled": true });
    let request =
        json!({ "ask": "putBreakpoint", "breakpoint": breakpoint, "machine": "sentry.fsm" });
    assert!(
        Studio::of_sentry()
            .refusal(request)
            .contains("did you mean `health`?")
    );
}

#[test]
fn the_file_of_version_1_opens_and_is_written_alike() {
    let studio = Studio::of(&[
        ("sentry.fsm", SENTRY.as_bytes()),
        (FILE, VERSION_1.as_bytes()),
    ]);
    let rows = listed(&studio)["list"].take();
    assert_eq!(
        (&rows[0]["state"], &rows[1]["rule"]),
        (&6.into(), &3.into())
    );
    assert_eq!(rows[2]["breakpoint"]["isEnabled"], false);

    let fresh = Studio::of_sentry();
    for row in list(&rows) {
        fresh.ask(json!({ "ask": "putBreakpoint", "breakpoint": row["breakpoint"] }));
    }
    assert_eq!(fresh.read(FILE), VERSION_1);

    studio.save("sentry.fsm", &SENTRY.replace("Stand", "Halt"));
    assert!(text(&listed(&studio)["list"][0]["problem"]).contains("no state"));
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone() {
    for (contents, reason) in [("{ oops", "line 1"), (r#"{ "version": 2 }"#, "version 2")] {
        let studio = Studio::of(&[
            ("sentry.fsm", SENTRY.as_bytes()),
            (FILE, contents.as_bytes()),
        ]);
        studio.put_breakpoint("sentry", None, json!({ "kind": "state", "path": "Watch" }));
        assert!(text(&listed(&studio)["trouble"]).contains(reason));
        assert!(!advance(&studio, 1).is_null());
        assert_eq!(studio.read(FILE), contents);
    }
}

//! Each limit on a count is exact, and passing it gives one error.

use fsm_compiler::check::check;
use fsm_compiler::limits;
use proc_macro2::TokenStream;

use super::expand;
use crate::parse::parse;

/// `body` is a machine whose `@` stands for the items, each of them `item` with a number for `#`.
fn assert_limit(limit: usize, things: &str, body: &str, item: &str) {
    let machine = |count: usize| -> TokenStream {
        let numbered = (0..count).map(|number| item.replace('#', &number.to_string()));
        let body = body.replace('@', &numbered.collect::<String>());
        format!("mod m {{ {body} }}").parse().unwrap()
    };
    let largest = parse(machine(limit)).modules.remove(0);
    assert!(largest.errors.is_empty() && check(&largest.machine).is_ok());

    let output = expand(machine(limit + 1));
    assert_eq!(output.matches("compile_error").count(), 1, "{output}");
    assert!(
        output.contains(&format!("at most {limit} {things}")),
        "{output}"
    );
}

#[test]
fn states() {
    assert_limit(limits::STATES, "states", "initial S0; @", "state S#;");
}

#[test]
fn parameters() {
    let body = "params { @ } initial A; state A;";
    assert_limit(limits::PARAMETERS, "parameters", body, "p#: bool,");
}

#[test]
fn events() {
    let body = "events { @ } initial A; state A;";
    assert_limit(limits::EVENTS, "events", body, "e#,");
}

#[test]
fn transitions() {
    let body = "initial A; state A { @ }";
    assert_limit(
        limits::TRANSITIONS,
        "transitions and reactions",
        body,
        "-> A;",
    );
}

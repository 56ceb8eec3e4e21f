//! Each named case, written with `fsm!`, gives its trace.
//!
//! The tests of `fsm-macros` read the same files, and compare each plan with that of its `.fsm` twin.

mod crowds;

use std::path::Path;

use crate::corpus::{CORPUS, case};
use crate::traces::assert_trace;

macro_rules! inline_cases {
    ($($name:ident)*) => {
        $(
            include!(concat!(stringify!($name), ".rs"));
            generated_agent!($name);

            #[test]
            fn $name() {
                assert_trace(case(stringify!($name)), &mut $name::Machine::new());
            }
        )*

        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

inline_cases! {
    any_state_holds arithmetic at best boss buffer carries counter every finished ghost guard
    held_for history levels live_waits mob odd_rate once_per_entry order_of_writes parallel
    paused_target priority rates reaction_rules reenter scopes settle stack timer trigger_expires
    weights weights_in_step_3 window
}

#[test]
fn no_named_case_is_left_out() {
    let named = CORPUS
        .iter()
        .filter(|case| case.path.parent() == Some(Path::new("tests/cases")));
    let mut named: Vec<&str> = named.map(|case| case.name).collect();
    named.sort_unstable();
    assert_eq!(named, NAMES);
}

#[test]
fn an_explanation_gives_the_line_in_the_rust_file() {
    let explanation = held_for::Machine::new().explain().to_string();
    assert!(explanation.contains("held_for.rs:5"), "{explanation}");
}

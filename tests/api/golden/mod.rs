//! The plan and the Rust of a few machines, so that a change to either is seen and read.

mod listing;

use std::path::Path;

use fsm_build::output::Output;
use insta::assert_snapshot;

use crate::compile;

/// A flat machine, one with stacks, and two that compute.
const MACHINES: [&str; 4] = [
    "examples/machines/guard.fsm",
    "tests/cases/stack.fsm",
    "tests/cases/carries.fsm",
    "tests/cases/weights.fsm",
];

#[test]
fn plans_and_modules_are_as_they_were() {
    for path in MACHINES {
        let file = fsm_lua::load(Path::new(path), &[]);
        let (output, definition) = (Output::of(&file).unwrap(), compile(&file));
        assert_snapshot!(
            format!("{}.plan", output.module()),
            listing::of(definition.plan())
        );
        // The last part is the plan again, as bytes.
        let rust = output.rust();
        assert_snapshot!(
            format!("{}.rs", output.module()),
            rust[..rust.rfind("plan: b").unwrap()]
        );
    }
}

#[test]
fn the_guards_module_is_short_and_starts_with_what_matters() {
    let lines: Vec<_> = include_str!(concat!(env!("OUT_DIR"), "/fsm/guard.rs"))
        .lines()
        .collect();
    assert!(lines.len() < 700, "{} lines", lines.len());
    assert!(lines[..60].iter().any(|line| line.contains("fn choose(")));
}

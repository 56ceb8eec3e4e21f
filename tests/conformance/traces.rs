//! Each case gives its expected trace.

use std::fmt::Write;
use std::fs;

use crate::agent::{Agent, Recorder};
use crate::corpus::{CORPUS, Case};
use crate::scenario::{self, Command};

pub fn traced_cases() -> Vec<&'static Case> {
    let cases: Vec<_> = CORPUS
        .iter()
        .filter(|case| case.path.starts_with("tests/cases"))
        .collect();
    assert_eq!(cases.len(), 41);
    cases
}

pub fn assert_trace(case: &Case, agent: &mut dyn Agent) {
    let (mut trace, mut updates) = (String::new(), 0);
    for command in scenario::read(&case.path.with_extension("scenario.lua"), &case.model) {
        updates += usize::from(matches!(command, Command::Update(_) | Command::Settle(_)));
        let mut recorder = Recorder::default();
        agent.apply(&command, &mut recorder);
        for call in recorder.calls {
            if matches!(call.verb, "enter" | "exit" | "pause" | "resume" | "emit") {
                writeln!(trace, "{updates} {} {}", call.verb, call.name).unwrap();
            }
        }
    }
    let expected = fs::read_to_string(case.path.with_extension("trace")).unwrap();
    assert_eq!(
        trace.lines().collect::<Vec<_>>(),
        expected.lines().collect::<Vec<_>>(),
        "{}",
        case.name
    );
}

#[test]
fn generated_code_gives_every_trace() {
    for case in traced_cases() {
        assert_trace(case, &mut *(case.generated)());
    }
}

#[test]
fn the_interpreter_gives_every_trace() {
    for case in traced_cases() {
        assert_trace(case, &mut *case.interpreted());
    }
}

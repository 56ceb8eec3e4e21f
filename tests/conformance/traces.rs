//! Each case gives its expected trace.

use fsm_oracle::Agent;

use crate::corpus::{CORPUS, Case};

pub fn traced_cases() -> Vec<&'static Case> {
    let cases: Vec<_> = CORPUS
        .iter()
        .filter(|case| case.path.starts_with("tests/cases"))
        .collect();
    assert_eq!(cases.len(), 82);
    cases
}

pub fn assert_trace(case: &Case, agent: &mut dyn Agent) {
    fsm_oracle::assert_trace(case.path, &case.model, agent);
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

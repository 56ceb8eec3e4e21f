//! The conformance cases are all valid.

use std::path::Path;

use fsm_lua::{Loaded, load_all};

pub fn all() -> Vec<Loaded> {
    load_all(
        &[Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases")],
        &[],
    )
}

#[test]
fn every_case_loads() {
    let cases = all();
    assert!(cases.len() > 40);
    for case in cases {
        assert!(case.machine.is_some(), "{}", case.reports[0].rendered);
    }
}

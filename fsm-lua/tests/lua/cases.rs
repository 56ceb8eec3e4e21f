//! The conformance cases are all valid.

use std::path::Path;

use fsm_lua::{Loaded, load_all};

use crate::support::accepted;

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
    for case in &cases {
        accepted(case);
    }
}

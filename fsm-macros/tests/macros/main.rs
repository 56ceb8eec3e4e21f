//! The macro as a program uses it.

mod dependencies;
mod fragments;
mod placement;

#[test]
#[ignore = "runs cargo"]
fn messages() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("tests/ui/fail/*.rs");
    cases.pass("tests/ui/pass/*.rs");
}

//! What a user of the macro has to build.

use std::collections::BTreeSet;
use std::process::Command;

/// Neither `mlua` nor `cc` is on the list, and nothing joins it by accident.
#[test]
fn a_user_needs_no_lua_and_no_c_compiler() {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--offline", "--edges=normal,build", "--prefix=none"])
        .args(["--package=fsm-macros", "--package=fsm-runtime"])
        .output()
        .unwrap();
    let [tree, errors] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{errors}");
    let packages = tree
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    let expected = [
        "fsm-chart",
        "fsm-compiler",
        "fsm-macros",
        "fsm-runtime",
        "heck",
        "proc-macro2",
        "quote",
        "strsim",
        "syn",
        "unicode-ident",
    ];
    assert_eq!(BTreeSet::from_iter(packages), BTreeSet::from(expected));
}

//! The diagrams that the build script writes.

use fsm_compiler::diagram::{dot, mermaid};

const DOT: &str = include_str!(concat!(env!("OUT_DIR"), "/guard.dot"));
const MERMAID: &str = include_str!(concat!(env!("OUT_DIR"), "/guard.mmd"));

#[test]
fn the_builder_writes_both_formats() {
    let guard = fsm_lua::load("examples/machines/guard.fsm".as_ref(), &[]);
    let guard = guard.machine.unwrap();
    assert_eq!((DOT, MERMAID), (&*dot(&guard), &*mermaid(&guard)));
}

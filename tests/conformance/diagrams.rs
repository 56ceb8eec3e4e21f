//! The diagrams that the build script writes, and the picture in the docs.

const DOT: &str = include_str!(concat!(env!("OUT_DIR"), "/guard.dot"));
const MERMAID: &str = include_str!(concat!(env!("OUT_DIR"), "/guard.mmd"));

#[test]
fn the_picture_in_the_docs_is_current() {
    assert!(
        DOT.lines()
            .eq(include_str!("../../docs/images/guard.dot").lines()),
        "run `fsm graph examples/machines/guard.fsm | tee docs/images/guard.dot \
         | dot -Tsvg > docs/images/guard.svg`"
    );
}

#[test]
fn the_builder_writes_mermaid_too() {
    let guard = fsm_lua::load("examples/machines/guard.fsm".as_ref(), &[]);
    assert_eq!(
        MERMAID,
        fsm_compiler::diagram::mermaid(&guard.machine.unwrap())
    );
}

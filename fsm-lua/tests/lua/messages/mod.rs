//! A snapshot of every message. Each sample has one mistake, and must draw exactly one error.

use crate::support::{refusal, rendered, sample};

macro_rules! messages {
    ($($name:ident: $source:expr,)*) => {$(
        #[test]
        fn $name() {
            let text = super::only_error($source);
            insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(stringify!($name), text);
            });
        }
    )*};
}

mod expressions;
mod keys;
mod lua;
mod places;
mod rules;
mod shapes;

#[track_caller]
fn only_error(source: impl AsRef<[u8]>) -> String {
    let loaded = sample(source);
    refusal(&loaded);
    rendered(&loaded)
}

/// A valid machine, with one more entry in its outermost table.
fn machine(entry: &str) -> String {
    format!(
        "return {{\n    initialState = \"Idle\",\n    states = {{ Idle = {{}} }},\n    {entry},\n}}\n"
    )
}

fn parameter(parameter: &str) -> String {
    machine(&format!("parameters = {{ {parameter} }}"))
}

/// A valid machine, with one more entry in its `states`.
fn state(entry: &str) -> String {
    format!(
        r#"return {{
    initialState = "Patrol",
    parameters = {{
        {{ name = "health", type = "float" }},
        {{ name = "ammo", type = "int" }},
        {{ name = "canSee", type = "bool" }},
        {{ name = "wasHit", type = "trigger" }},
    }},
    events = {{ "alarm" }},
    states = {{
        Patrol = {{}},
        Chase = {{}},
        Combat = {{ initialState = "Strafe", states = {{ Strafe = {{}}, Aim = {{}} }} }},
        {entry},
    }},
}}
"#
    )
}

fn transition(transition: &str) -> String {
    state(&format!(
        "Wait = {{ transitions = {{\n            {transition},\n        }} }}"
    ))
}

fn condition(condition: &str) -> String {
    transition(&format!(
        "{{ to = \"Chase\", conditions = {{ {condition} }} }}"
    ))
}

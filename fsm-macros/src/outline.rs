//! What stands in for a machine with errors.

use fsm_compiler::syntax::{Kind, Machine, Parameter, Reading, Spanned, State};

/// Only what decides the generated names and types. If that is sound, the code around a broken
/// machine is still checked, and an editor can still complete its names.
///
/// It is checked afresh, since a partial model may hold two states of one name, or guess at the
/// type of a formula, and rustc would report those again.
pub fn outline(written: &Machine) -> Machine {
    Machine {
        dialect: written.dialect,
        root: state(&written.root),
        parameters: written.parameters.iter().map(parameter).collect(),
        events: written.events.clone(),
        formulas: written.formulas.clone(),
        declarations: written.declarations,
        ..Machine::default()
    }
}

fn parameter(written: &Parameter) -> Parameter {
    // What was lost of a trigger may be `carries`, which decides how it is fired.
    let is_known = |&kind: &Kind| kind != Kind::Trigger || written.reading == Reading::Whole;
    Parameter {
        name: written.name.clone(),
        docs: written.docs.clone(),
        kind: written.kind.filter(is_known),
        values: written.values.clone(),
        carries: written.carries.clone(),
        ..Parameter::default()
    }
}

fn state(written: &State) -> State {
    let children = written.children.as_ref();
    State {
        name: written.name.clone(),
        docs: written.docs.clone(),
        initial: children.and_then(|children| Some(children.value.first()?.name.clone())),
        children: children.map(|children| Spanned {
            value: children.value.iter().map(state).collect(),
            span: children.span,
        }),
        ..State::default()
    }
}

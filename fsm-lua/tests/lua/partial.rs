//! A machine with errors leaves what could be understood of it.

use fsm_compiler::model::{Constant, Node, StateId};

use crate::support::{SMALLEST, sample};

#[test]
fn the_sound_parts_are_kept() {
    let loaded = sample(
        "return {
            initialState = 'Idel',
            parameters = { { name = 'lost', type = 'flaot' }, { name = 'hp', type = 'int' } },
            formulas = { broken = 'hp +', low = 'hp < 2' },
            states = {
                Idle = { transitions = {
                    { to = 'Nowhere' },
                    { to = 'Flee', conditions = 'broken and low and hpp > 1', cooldwn = 2 },
                } },
                Flee = { reactions = { { at = 1, set = { lost = 1, hp = 'hp + 1' } } } },
            },
        }",
    );
    assert!(loaded.machine.is_none());
    assert_eq!(loaded.reports.len(), 6);
    let machine = loaded.partial.unwrap();
    let paths: Vec<_> = machine.states.iter().map(|it| it.path.as_str()).collect();
    assert_eq!(paths, ["", "Idle", "Flee"]);
    assert_eq!(machine.parameters.len(), 1);
    assert_eq!(
        machine.formulas[0].value.node,
        Node::Constant(Constant::Bool(false))
    );
    let ([flee], [reaction]) = (&machine.transitions[..], &machine.reactions[..]) else {
        panic!("not one transition and one reaction");
    };
    assert_eq!(flee.action.targets(), [StateId(2)]);
    let conditions: Vec<_> = flee
        .requirements
        .conditions
        .iter()
        .map(|it| machine.expr_text(it))
        .collect();
    assert_eq!(conditions, ["low"]);
    assert_eq!(
        machine.assignment_text(&reaction.effects.set[0]),
        "hp = hp + 1"
    );
}

#[test]
fn there_is_none_beside_a_whole_machine_or_without_a_table() {
    assert!(sample(SMALLEST).partial.is_none());
    assert!(sample("return {").partial.is_none());
}

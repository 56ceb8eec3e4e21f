//! Machines on either side of the line between a warning and silence.

use fsm_compiler::lint::Lint::*;

use super::{assert_verdicts, assert_warns, list_of_a, machine, rendered, swap};

#[test]
fn realistic_machines_are_clean() {
    for name in [
        "guard",
        "mob",
        "boss",
        "ghost",
        "stack",
        "any_state_holds",
        "paused_target",
        "reenter",
    ] {
        let path = format!("{}/../tests/cases/{name}.fsm", env!("CARGO_MANIFEST_DIR"));
        assert_warns(&std::fs::read_to_string(path).unwrap(), &[]);
    }
}

#[test]
fn the_examples_are_clean() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");
    let found = fsm_lua::load_all(&[examples.into()], &[]);
    assert!(!found.is_empty());
    for loaded in found {
        assert_eq!(rendered(&loaded), "");
    }
}

#[test]
fn conditions_contradict_only_if_no_value_satisfies_them() {
    assert_verdicts(
        ContradictoryConditions,
        |it| {
            format!(
                "states = {{ B = {{}}, A = {{ transitions = {{ {{ to = 'B', conditions = {{ {it} }} }} }} }} }}"
            )
        },
        &[
            "{'x','>',1}, {'x','<',1 + 2^-23}",
            "{'x','>',math.huge}",
            "{'x','>=',0}, {'x','<=',0}, {'x','~=',-0.0}",
            "{'n','>',1}, {'n','<',2}",
            "{'n','>',2147483647}",
            "{'n','>',0}, {'n','<',3}, {'n','~=',1}, {'n','~=',2}",
            "{'n','~=','n'}",
            "{'x','~=','x'}, {'x','<',3}",
            "{'x','<','y'}, {'y','<=','x'}",
            "{'n','<','m'}, {'n','>',0}, {'m','<',2}",
            "{'x','<','y'}, {'y','<','z'}, {'z','<',0}, {'x','>',0}",
            "{'p','~=','q'}, {'p'}, {'q'}",
            "{notInState='A'}",
        ],
        &[
            "{'x','>',1}, {'x','<',1 + 2^-22}",
            "{'x','>',3.4028234e38}",
            "{'x','~=','x'}, {'x','~=',1}",
            "{'x','<','y'}, {'x','>',0}, {'y','<',2}",
            "{'x','<=','y'}, {'y','<=','x'}",
            "{'t'}, {'u'}",
            "{inState='A'}, {notInState='B'}",
        ],
    );
}

#[test]
fn a_transition_is_shadowed_only_by_what_always_passes() {
    assert_verdicts(
        ShadowedTransition,
        list_of_a,
        &[
            "{to='B', conditions={{'p'}}}, {to='B', conditions={{'p','==',false}}}, {to='B'}",
            "{to='B', conditions={{'x','<',5}}}, {to='B', conditions={{'x','>=',5}}}, {to='B', conditions={{'x','<',9}}}",
            "{to='B', conditions={{'x','==',5}}}, {to='B', conditions={{'x','~=',5}}}, {to='B'}",
            "{to='B', conditions={{'x','<','y'}}}, {to='B', conditions={{'x','<',1}, {'y','>',2}}}",
            "{to='B', minimumTimeInState=1}, {to='B', minimumTimeInState=2}",
            "{to='B', minimumTimeInState=1}, {to='B', conditions={{'p'}}, heldFor=1}",
            "{to='B', conditions={{'x','<',9}}, heldFor=1}, {to='B', conditions={{'x','<',1}}, heldFor=1}",
            "{to='B', cooldown=0}, {to='B'}",
            "{push='B'}, {to='B'}",
        ],
        &[
            // NaN reaches the last one.
            "{to='B', conditions={{'x','<',5}}}, {to='B', conditions={{'x','>=',5}}}, {to='B'}",
            // So does one long update.
            "{to='B', minimumTimeInState=2}, {to='B', minimumTimeInState=1}",
            "{to='B', conditions={{'p'}}, heldFor=1}, {to='B', conditions={{'p'}}, minimumTimeInState=2}",
            "{to='B', cooldown=1}, {to='B'}",
            "{to='B', once=true}, {to='B'}",
            "{to='B', allow={'shadowed_transition'}}, {to='B'}",
            "{to='B'}, {to='B', allow={'shadowed_transition'}}",
        ],
    );
}

#[test]
fn any_state_shadows_only_where_it_acts() {
    assert_verdicts(
        ShadowedTransition,
        |it| {
            let exit = "{ transitions = { { to = 'C', conditions = {{'p'}, {'t'}} } } }";
            let allow = "{ allow = { 'unreachable_state' } }";
            format!("anyState = {{ {it} }}, states = {{ A = {exit}, B = {allow}, C = {{}} }}")
        },
        &[
            "{to='B', conditions={{'p'}}}",
            "{to='A', conditions={{'t'}}, reenter=true}",
            "{to='A', conditions={{'p','==',false}}}, {to='B', conditions={{'t'}}}",
        ],
        &[
            "{to='A', conditions={{'p'}}}",
            "{to={A=1, B=1}, conditions={{'p'}}}",
            "{to='A', conditions={{'q'}}}, {to='B', conditions={{'p'}}}",
            "{to='B', conditions={{'p'}, {notInState='A'}}}",
            // `B` may lie paused under `A`.
            "{to='B', conditions={{'p'}}}, {push='A', conditions={{'u'}}}",
            "{push='B', conditions={{'p'}}}, {push='A', conditions={{'u'}}}",
        ],
    );
}

#[test]
fn a_pop_may_have_nothing_to_resume() {
    let body = "states = {
        A = { transitions = { { push = 'B', conditions = {{'t'}} } } },
        B = { transitions = { { pop = true }, { to = 'A' } } },
    }";
    assert_warns(&machine(body), &[]);
}

#[test]
fn flicker_needs_both_transitions_to_win_at_once() {
    assert_verdicts(
        Flicker,
        swap,
        &[
            "{to='B', conditions={{'x','<=',2}}} | {to='A', conditions={{'x','>=',2}}}",
            "{to='B', conditions={{'x','<','y'}}} | {to='A', conditions={{'x','>','z'}}}",
            "{push='B', conditions={{'p'}}} | {pop=true, conditions={{'q'}}}",
            "{to='C', minimumTimeInState=5, conditions={{'q'}}}, {to='B', conditions={{'p'}}} | {to='A', conditions={{'q'}}}",
        ],
        &[
            "{to='B', conditions={{'x','<',2}}} | {to='A', conditions={{'x','>=',2}}}",
            "{to='B', conditions={{'p'}}} | {to='A'}",
            "{to='B', conditions={{'t'}}} | {to='A', conditions={{'t'}}}",
            "{to='B', conditions={{'p'}}} | {to='A', conditions={{'p'}}, minimumTimeInState=1}",
            "{to='B', conditions={{'p'}}, cooldown=1} | {to='A', conditions={{'p'}}}",
            "{to='C', conditions={{'q'}}}, {to='B', conditions={{'p'}}} | {to='A', conditions={{'q'}}}",
            "{to='B', conditions={{'p'}}} | {to='A', conditions={{'p'}}, allow={'flicker'}}",
        ],
    );
}

#[test]
fn flicker_is_found_through_nesting_history_and_silenced_entries() {
    let warned = [
        "states = {
            A = { initialState = 'One', history = 'shallow', states = {
                One = { transitions = { { to = 'Two', minimumTimeInState = 1 } } },
                Two = { transitions = { { to = 'B', conditions = {{'p'}} } } } } },
            B = { transitions = { { to = 'A', conditions = {{'q'}} } } },
        }",
        "anyState = { { to = 'Down', conditions = {{'x','<=',0}} }, { to = 'Flee', conditions = {{'x','<',20}} } },
        states = { A = {}, Flee = {}, Down = { transitions = { { to = 'A', conditions = {{'p'}} } } } }",
        "anyState = { { push = 'B', conditions = {{'p'}} } },
        states = { A = {}, B = { transitions = { { pop = true } } } }",
    ];
    for body in warned {
        assert_warns(&machine(body), &[Flicker]);
        if body.contains("history") {
            assert_warns(&machine(&body.replace("history = 'shallow',", "")), &[]);
        }
    }
}

#[test]
fn a_trigger_is_lost_only_to_an_unrelated_move() {
    assert_verdicts(
        LostTrigger,
        |it| {
            format!(
                "states = {{ B = {{}}, A = {{ initialState = 'One',
            transitions = {{ {{ to = 'B', conditions = {{ {{'t'}}, {{'p'}} }} }} }},
            states = {{ One = {{ transitions = {{ {it} }} }} }} }} }}"
            )
        },
        &[
            "{to='One', conditions={{'u'}}}",
            "{to='One', minimumTimeInState=1}",
        ],
        &[
            "{to='One', conditions={{'t'}}}",
            "{to='One', conditions={{'p','==',false}}}",
            "{to='B', conditions={{'q'}}}",
            "{to='One', minimumTimeInState=1, allow={'lost_trigger'}}",
        ],
    );
}

#[test]
fn one_missing_transition_is_one_unreachable_state() {
    assert_verdicts(
        UnreachableState,
        |it| format!("states = {{ {it} }}"),
        &[
            "A = {}, B = { initialState = 'C', states = { C = {}, D = {} } }",
            "A = {}, C = {}, B = { transitions = { { to = 'C' } } }",
            "A = {}, D = {}, B = { transitions = { { to = 'C', conditions = {{'t'}} } } },
                C = { transitions = { { to = { B = 1, D = 1 } } } }",
            "A = { transitions = { { to = { A = 1, B = 0 } } } }, B = {}",
            "A = { transitions = { { to = 'B.D' } } }, B = { initialState = 'C', states = { C = {}, D = {} } }",
        ],
        &[
            "A = {}, C = {}, B = { allow = { 'unreachable_state' }, transitions = { { to = 'C' } } }",
            "A = { allow = { 'unreachable_state' }, initialState = 'B', states = { B = {}, C = {} } }",
            // History recalls `C`, which then starts in `First`.
            "A = { initialState = 'B', history = 'shallow', transitions = { { to = 'A', conditions = {{'p'}} } }, states = {
                B = { transitions = { { to = 'C.Second' } } },
                C = { initialState = 'First', states = { First = {}, Second = {} } } } }",
        ],
    );
}

#[test]
fn the_machine_can_allow_everything() {
    let body = "events = { 'alarm' }, states = { A = { transitions = { { to = 'A' }, { to = 'A' } } }, B = {} }";
    assert_warns(
        &machine(body),
        &[UnusedEvent, ShadowedTransition, UnreachableState],
    );
    let allow = "allow = { 'unused_event', 'shadowed_transition', 'unreachable_state' }";
    assert_warns(&machine(&format!("{allow}, {body}")), &[]);
}

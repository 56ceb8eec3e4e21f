//! Every message as a designer sees it, followed by its wording for the macro where that differs.

use fsm_compiler::lint::lint;
use fsm_compiler::syntax::Dialect;

use super::{load, machine, rendered};

pub fn assert_messages(name: &str, source: &str) {
    let loaded = load(source);
    let mut text = rendered(&loaded);
    let mut machine = loaded.machine.unwrap();
    machine.dialect = Dialect::Rust;
    for warning in lint(&machine) {
        for line in [Some(warning.message), warning.help].into_iter().flatten() {
            if !text.contains(&line) {
                text += &format!("\n\nin the macro: {line}");
            }
        }
    }
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn unused_parameter() {
    let source = "return { initialState = 'A', states = { A = {} },
    parameters = { { name = 'speed', type = 'float' } },
}";
    assert_messages("unused_parameter", source);
}

macro_rules! snapshots {
    ($($name:ident: $body:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_messages(stringify!($name), &machine($body));
        }
    )*};
}

snapshots! {
    unreachable_state: "states = { A = {}, Rest = {} }";
    unused_event: "events = { 'alarm' }, states = { A = {} }";
    two_conditions_contradict: "states = { B = {}, A = { transitions = {
        { to = 'B', conditions = { { 'x', '==', 2 }, { 'p' }, { 'x', '~=', 2 } } },
    } } }";
    several_conditions_contradict: "states = { B = {}, A = { transitions = {
        { to = 'B', conditions = {
            { 'x', '<', 'y' },
            { 'y', '<', 3 },
            { 'x', '>', 5 },
        } },
    } } }";
    condition_never_holds: "states = { B = {}, A = { transitions = {
        { to = 'B', conditions = { { 'n', '<', 'n' } } },
    } } }";
    condition_contradicts_its_place: "states = { B = {}, A = { transitions = {
        { to = 'B', conditions = { { inState = 'B' } } },
    } } }";
    condition_waits_for_the_end: "states = { A = { transitions = { { to = 'End' } } }, End = { final = true } },
    anyState = {
        { to = 'A', conditions = { { 't' }, { inState = 'End' } } },
    }";
    shadowed_by_an_earlier_transition: "states = { B = {}, C = {}, A = { transitions = {
        { to = 'B', conditions = { { 'x', '<', 20 } } },
        { to = 'C', conditions = { { 'x', '<=', 0 } } },
    } } }";
    shadowed_by_any_state: "anyState = {
        { to = 'B', conditions = { { 'x', '<', 20 } } },
    },
    states = { B = {}, C = {}, A = { transitions = {
        { to = 'C', conditions = { { 'x', '<=', 0 } } },
    } } }";
    shadowed_by_several: "states = { B = {}, C = {}, A = { transitions = {
        { to = 'B', conditions = { { 'n', '<', 5 } } },
        { to = 'B', conditions = { { 'p' } } },
        { to = 'B', conditions = { { 'n', '>', 4 } } },
        { to = 'C' },
    } } }";
    several_shadowed_by_one: "states = { B = {}, C = {}, A = { transitions = {
        { to = 'B' },
        { to = 'C', conditions = { { 'p' } } },
        { to = 'C', minimumTimeInState = 2 },
    } } }";
    never_done_without_a_final_state: "states = { B = {},
        A = { initialState = 'In', states = { In = {} },
            transitions = { { to = 'B', whenDone = true } },
    } }";
    never_done_because_of_a_region: "states = { B = {}, A = { parallel = true,
        transitions = { { to = 'B', whenDone = true } },
        states = {
            Legs = { initialState = 'End', states = { End = { final = true } } },
            Arms = { initialState = 'Aim', states = { Aim = {} } },
    } } }";
    never_done_at_the_top: "states = { A = { transitions = { { to = 'End' } } }, End = { final = true } },
    anyState = { { to = 'A', whenDone = true } }";
    flicker_between_thresholds: "states = {
        A = { transitions = { { to = 'B', conditions = { { 'x', '<', 3 }, { 'p' } } } } },
        B = { transitions = { { to = 'A', conditions = { { 'x', '>', 2 }, { 'n', '>', 'm' } } } } },
    }";
    flicker_without_conditions: "states = {
        A = { transitions = { { to = 'B' } } },
        B = { transitions = { { to = 'A' } } },
    }";
    flicker_with_any_state: "anyState = { { to = 'Flee', conditions = { { 'x', '<', 20 } } } },
    states = { A = {},
        Flee = { transitions = { { to = 'A', conditions = { { 'p' } } } } },
    }";
    trigger_lost_to_a_child: "states = { B = {}, A = { initialState = 'Walk',
        transitions = { { to = 'B', conditions = { { 't' } } } },
        states = { Wait = {}, Walk = { transitions = { { to = 'Wait', minimumTimeInState = 4 } } } },
    } }";
    trigger_lost_to_a_region: "states = { B = {}, A = { parallel = true, states = {
        Legs = { initialState = 'Walk', states = { Wait = {},
            Walk = { transitions = { { to = 'Wait', minimumTimeInState = 4 } } } } },
        Arms = { initialState = 'Aim', states = {
            Aim = { transitions = { { to = 'B', conditions = { { 't' } } } } } } },
    } } }";
    discarded_pause: "states = {
        A = { transitions = { { push = 'Hurt', conditions = { { 't' } } }, { push = 'Stunned', conditions = { { 'u' } } } } },
        Hurt = { transitions = { { to = 'Stunned', conditions = { { 'p' } } } } },
        Stunned = { transitions = { { pop = true, minimumTimeInState = 2 } } },
    }";
}

//! Verdicts on the mistakes that only `strict` denies, each in several shapes.

use std::path::Path;

use fsm_compiler::lint::Lint::{self, *};

use super::{assert_verdicts, assert_warns, list_of_a, machine, swap};

/// The keys of a machine, of which not every state needs to be reachable.
fn any_shape(body: &str) -> String {
    format!("events = {{ 'e' }}, allow = {{ 'unreachable_state', 'unused_event' }}, {body}")
}

/// `A` is parallel, and has these regions.
fn regions(regions: &str) -> String {
    any_shape(&format!(
        "states = {{ B = {{}}, A = {{ parallel = true, states = {{ {regions} }} }} }}"
    ))
}

#[test]
fn a_trigger_is_swallowed_between_two_states_that_want_it() {
    assert_verdicts(
        SwallowedTrigger,
        swap,
        &[
            "{to='B', minimumTimeInState=1}, {to='C', conditions='t'} | {to='C', conditions='t'}",
            "{to='B', conditions='p', heldFor=1}, {to='C', conditions='t'} | {to='A', conditions='t'}",
            "{to='B', conditions='p'}, {to='C', conditions='t'} | {to='C', conditions='t'}",
            "{to={A=1, B=1}, minimumTimeInState='x'}, {to='C', conditions='t'} | ",
            "{to='C', conditions='t'}, {push='B', conditions='u'} | {pop=true, minimumTimeInState=1}, {to='C', conditions='t'}",
        ],
        &[
            "{to='C', conditions='t'}, {to='B', minimumTimeInState=1} | {to='C', conditions='t'}",
            "{to='B', minimumTimeInState=1}, {to='C', conditions='kept'} | {to='C', conditions='kept'}",
            "{to='B', minimumTimeInState=1}, {to='C', conditions='t'} | ",
            "{to='B', minimumTimeInState=1}, {to='C', conditions='t', maximumTimeInState=0.5} | {to='C', conditions='t'}",
            "{to='B', conditions='p'}, {to='C', conditions='t'} | {to='A', conditions='t'}",
            "{to='B', conditions='p'}, {to='C', conditions='t and not p'} | {to='C', conditions='t'}",
            "{to='B', conditions='p'}, {to='C', conditions='t'} | {to='C', conditions='t and not p'}",
        ],
    );
    assert_verdicts(
        SwallowedTrigger,
        any_shape,
        &[
            "anyState = { {to='B', minimumTimeInState=9, reenter=true}, {to='C', conditions='t'} }, states = { A = {}, B = {}, C = {} }",
            "anyState = { {to='B', conditions='p'} }, states = { C = {},
                A = { transitions = { {to='C', conditions='t'} } }, B = { transitions = { {to='C', conditions='t'} } } }",
            "states = { C = {}, B = { transitions = { {to='C', conditions='t'} } },
                A = { initialState = 'In', transitions = { {to='C', conditions='t'} },
                    states = { In = { transitions = { {to='B', minimumTimeInState=1} } } } } }",
        ],
        &[
            "anyState = { {to='B', conditions='p'}, {to='C', conditions='t'} }, states = { A = {}, B = {}, C = {} }",
            "anyState = { {to='B', conditions='p'} }, states = { A = {}, C = {}, B = { transitions = { {to='C', conditions='t'} } } }",
        ],
    );
}

#[test]
fn the_trigger_that_ends_things_must_come_first() {
    assert_verdicts(
        CompetingTriggers,
        |it| {
            let (any_state, own) = it.split_once('|').unwrap();
            any_shape(&format!(
                "anyState = {{ {any_state} }}, states = {{ A = {{ transitions = {{ {own} }} }},
                Stun = {{ transitions = {{ {{to='A', minimumTimeInState=1}} }} }}, Corpse = {{}},
                Down = {{ transitions = {{ {{to='A', minimumTimeInState=5}} }} }},
                Dying = {{ transitions = {{ {{to='Dead', minimumTimeInState=1}} }} }}, Dead = {{ final = true }} }}"
            ))
        },
        &[
            "{to='Stun', conditions='t'}, {to='Dying', conditions='u'} |",
            "{to='Stun', conditions='t'}, {to='Corpse', conditions='u'} |",
            "{push='Stun', conditions='t'} | {to='Dead', conditions='u'}",
            "| {to='Stun', conditions='t'}, {to='Dead', conditions='u'}",
            "{to='Corpse', conditions='p'}, {to='Dead', conditions='u'} |",
            "{to='Stun', conditions='t'}, {to='Down', conditions='u'} |",
        ],
        &[
            "{to='Dead', conditions='u'}, {to='Stun', conditions='t'} |",
            "{to='Corpse', conditions='u'}, {to='Stun', conditions='t'} |",
            "{to='Stun', conditions='t'}, {to='Dead', conditions='kept'} |",
            "{to='Stun', conditions='t and not u'}, {to='Dead', conditions='u'} |",
            "{to='Stun', conditions='t'}, {to='Dead', conditions='x <= 0'} |",
            "{to='Down', conditions='u'}, {to='Stun', conditions='t'} |",
            "{to='Stun', conditions='t', reenter=true}, {to='Down', conditions='u'} |",
            "{to='A', conditions='t'}, {to='Corpse', conditions='u'} |",
        ],
    );
}

#[test]
fn a_child_starves_its_parent_by_moving_on_every_update() {
    assert_verdicts(
        StarvedTransition,
        |it| {
            any_shape(&format!(
                "states = {{ B = {{}}, A = {{ initialState = 'One', transitions = {{ {{to='B', conditions='p'}} }}, {it} }} }}"
            ))
        },
        &[
            "states = { One = { transitions = { {to={One=1, Two=1}} } }, Two = { transitions = { {to='One'} } } }",
            "states = { One = { transitions = { {to='One', conditions='q'} } } }",
            "states = { One = { transitions = { {to='One', minimumTimeInState=1/60} } } }",
            "states = { One = { transitions = { {to='Two', conditions='q'} } }, Two = { transitions = { {to='One'} } } }",
            "states = { One = { transitions = { {to='Two', minimumTimeInState=1} } }, Two = { transitions = { {to='Two'} } } }",
            "states = { One = { initialState = 'In', anyState = { {to='In', reenter=true} }, states = { In = {} } } }",
        ],
        &[
            "states = { One = { transitions = { {to='One', minimumTimeInState=1} } } }",
            "states = { One = { transitions = { {to='One', conditions='not p'} } } }",
            "states = { One = { transitions = { {to='One', conditions='q', set={q=false}} } } }",
            "states = { One = { transitions = { {to='Two'} } }, Two = {} }",
        ],
    );
}

#[test]
fn a_region_starves_only_a_later_one_that_leaves() {
    let busy = |when: &str| {
        format!(
            "Busy = {{ initialState = 'Loop', states = {{ Loop = {{ transitions = {{ {{to='Loop', conditions='{when}'}} }} }} }} }}"
        )
    };
    let life = |to: &str| {
        format!(
            "Life = {{ initialState = 'Well', states = {{ Ill = {{}}, Well = {{ transitions = {{ {{to='{to}', conditions='p'}} }} }} }} }}"
        )
    };
    let pair = |first: String, second: String| format!("{first}, {second}");
    assert_verdicts(
        StarvedTransition,
        regions,
        &[&pair(busy("true"), life("B")), &pair(busy("q"), life("B"))],
        &[
            &pair(life("B"), busy("true")),
            &pair(busy("true"), life("Ill")),
            &pair(busy("not p"), life("B")),
        ],
    );
}

#[test]
fn an_entered_target_keeps_an_entry_from_acting() {
    assert_verdicts(
        AlreadyEntered,
        |it| {
            any_shape(&format!(
                "anyState = {{ {it} }}, states = {{ A = {{}}, C = {{}}, B = {{ transitions = {{ {{to='A', minimumTimeInState=1}} }} }} }}"
            ))
        },
        &[
            "{to={A=1, B=1, C=1}, conditions='p'}",
            "{to={A=1, B=1}, conditions='t'}",
            "{to='C', conditions='t and inState(C)'}",
            "{push='C', conditions='inState(C)'}",
        ],
        &[
            "{to={A=1, B=1}, conditions='t', reenter=true}",
            "{to={B=1, C=1}, conditions='t'}",
            "{to={A=1, B=1}, conditions='t and inState(C)'}",
            "{to='C', conditions='inState(C)'}, {to='B', conditions='p and not inState(A)'}",
        ],
    );
}

#[test]
fn a_transition_that_stays_in_a_parallel_state_should_stay_in_its_region() {
    assert_verdicts(
        RestartedRegions,
        |it| {
            let (legs, stand) = it.split_once('|').unwrap();
            regions(&format!(
                "Legs = {{ initialState = 'Stand', states = {{ Stand = {{ {stand} }}, Run = {{}} }}, {legs} }},
                Arms = {{ initialState = 'Empty', states = {{ Empty = {{}}, Armed = {{}} }} }}"
            ))
        },
        &[
            "transitions = { {to='Legs', conditions='t'} } |",
            "anyState = { {to='Legs', conditions='t', reenter=true} } |",
            "| transitions = { {to='Armed', conditions='t'} }",
            "| transitions = { {to={Run=1, Legs=1}, conditions='t'} }",
        ],
        &[
            "anyState = { {to='Armed', conditions='t'} } |",
            "anyState = { {to='Run', conditions='t', reenter=true} } |",
            "transitions = { {to='A', conditions='t'} } |",
            "| transitions = { {to='Run', conditions='t'} }",
        ],
    );
}

#[test]
fn a_source_is_exited_only_by_an_earlier_region_that_can_move_with_it() {
    assert_verdicts(
        ExitedSource,
        |it| {
            regions(&format!(
                "Head = {{ initialState = 'In', anyState = {{ {it} }}, states = {{ In = {{}} }} }},
                Arms = {{ initialState = 'Aim', states = {{ Drop = {{}}, Aim = {{ initialState = 'Hold',
                    anyState = {{ {{to='Shot', conditions='p'}} }}, states = {{ Hold = {{}}, Sway = {{}} }} }} }} }},
                Gun = {{ initialState = 'Loaded', states = {{ Loaded = {{}}, Shot = {{}} }} }}"
            ))
        },
        &[
            "{to='Drop', conditions='q'}",
            "{to='Aim', conditions='t', reenter=true}",
        ],
        &[
            "{to='Drop', conditions='not p'}",
            "{to='Sway', conditions='q'}",
            "{to='B', conditions='q'}",
        ],
    );
}

#[test]
fn a_wait_drifts_where_it_keeps_a_beat() {
    assert_verdicts(
        DriftingWait,
        |it| any_shape(&swap(it)),
        &[
            "{to='A', minimumTimeInState=0.125} |",
            "{to='A', minimumTimeInState=0.5, conditions='p', emit='e'} |",
            "{to='A', heldFor=0.125, conditions='p', set={n='n + 1'}} |",
            "{to='A', cooldown=0.125, emit='e'} |",
            "{to='A', minimumTimeInState='1 / x', emit='e'} |",
            "{to='B', minimumTimeInState=0.125, emit='e'} | {to='A', minimumTimeInState=0.125}",
            "{to='B', emit='e'} | {to='A', minimumTimeInState=0.125}",
            "{to='A', every=0.125, emit='e'} |",
            "{to='B', every=0.125, emit='e'} | {to='A', every=0.125}",
            "{to='A', conditions='clock <= 0', set={clock=0.125}, emit='e'} |",
        ],
        &[
            "{to='A', minimumTimeInState=4} |",
            "{to='A', every=0.125, conditions='p', set={p=false}} |",
            "{to='A', minimumTimeInState=0.125, conditions='t', emit='e'} |",
            "{to='A', minimumTimeInState='random(1, 2)', emit='e'} |",
            "{to='B', minimumTimeInState=4, emit='e'} | {to='A', minimumTimeInState=2}",
            "{to='B', minimumTimeInState=0.125} | {to='A', minimumTimeInState=0.125}",
        ],
    );
    assert_verdicts(
        DriftingWait,
        |it| any_shape(&format!("states = {{ A = {{}} }}, {it}")),
        &[
            "anyState = { {to='A', reenter=true, minimumTimeInState=0.125, emit='e'} }",
            "reactions = { {cooldown=0.125, emit='e'} }",
            "reactions = { {conditions='p', heldFor=0.125, emit='e'} }",
            "reactions = { {conditions='clock == 0', set={clock=0.125}, emit='e'} }",
            "reactions = { {conditions='clock <= 0', set={clock='x'}, emit='e'} }",
        ],
        &[
            "anyState = { {to='A', reenter=true, every=0.125, emit='e'} }",
            "reactions = { {conditions='p', heldFor=1, set={p=false}, emit='e'} }",
            "reactions = { {every=0.125, emit='e'} }",
            "reactions = { {conditions='p and clock == 0', set={clock=0.125}, emit='e'} }",
            "reactions = { {conditions='clock == 0', set={clock='random(1, 2)'}, emit='e'} }",
        ],
    );
}

#[test]
fn a_wait_shorter_than_a_tick_is_none() {
    assert_verdicts(
        NegligibleWait,
        swap,
        &["{to='B', minimumTimeInState=0.000001} | {to='A'}"],
        &[
            "{to='B', minimumTimeInState=0.000002} | {to='A'}",
            "{to='B', minimumTimeInState=0.000001, allow={'flicker'}} | {to='A'}",
        ],
    );
    assert_verdicts(
        NegligibleWait,
        list_of_a,
        &[
            "{to='B', cooldown=0.000001}, {to='B'}",
            "{to='B', minimumTimeInState=0.1 + 0.2}, {to='B', minimumTimeInState=0.3}",
        ],
        &["{to='B', minimumTimeInState=0.31}, {to='B', minimumTimeInState=0.3}"],
    );
}

#[test]
fn values_are_dropped_wherever_a_call_is_not_last() {
    let build = |conditions: &str| {
        let helpers = "local both = { 'p', { 'q' } }
            local function two() return { 'p' }, { 'q' } end
            local function list(...) return { ... } end
            local function before(...) return { ..., 't' } end";
        let body = list_of_a(&format!("{{ to = 'B', conditions = {conditions} }}"));
        format!("{helpers}\n{}", machine(&body))
    };
    for conditions in [
        "{ two(), 't' }",
        "before('p', 'q')",
        "list(table.unpack(both), 't')",
        "table.unpack(both)",
    ] {
        assert_warns(&build(conditions), &[DroppedValues]);
    }
    for conditions in [
        "{ 't', two() }",
        "{ (two()), 't' }",
        "before('p')",
        "{ ('P'):gsub('P', 'p'), assert('q', 'missing'), 't' }",
    ] {
        assert_warns(&build(conditions), &[]);
    }
}

#[test]
fn only_strict_denies_an_advisory_warning() {
    let source = machine(&swap("{to='B', minimumTimeInState=0.000001} | {to='A'}"));
    let builds = |denied: &[Lint]| {
        let loaded = fsm_lua::load_source(Path::new("test.fsm"), source.as_bytes(), denied);
        loaded.machine.is_some()
    };
    assert!(builds(Lint::ALL) && builds(&[Flicker]));
    assert!(!builds(Lint::STRICT) && !builds(&[NegligibleWait]));
}

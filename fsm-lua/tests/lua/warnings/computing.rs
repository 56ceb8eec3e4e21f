//! Verdicts on machines with expressions, writes and reactions.

use fsm_compiler::lint::Lint::*;

use super::{assert_verdicts, assert_warns, list_of_a, machine, swap};

#[test]
fn the_solver_follows_logic_and_bounds_but_no_arithmetic() {
    assert_verdicts(
        ContradictoryConditions,
        |it| {
            let formulas =
                "formulas = { near = 'x < range', range = 3 }, allow = { 'unused_formula' }";
            format!(
                "{formulas}, {}",
                list_of_a(&format!("{{ to = 'B', conditions = '{it}' }}"))
            )
        },
        &[
            "(x < 1 or x < 2) and 2 < x",
            "near and x > 4",
            "not (p or q) and q == true",
            "t and not t",
            "mood ~= Calm and mood ~= Angry",
            "mood > Angry",
            "level > 8",
            "not (ratio >= 0)",
            "clock < 0",
            "x + y < 1 and x + y > 2",
            "abs(n) < m and abs(n) > m",
            "range > 4",
        ],
        &[
            "x < 1 or x > 2",
            "not near and not (x >= 3)",
            "level >= 8",
            "x + 1 < 1 and x > 2",
            "x + y < 1 and x - y > 2",
            "x / 0.0 > 1 and x / -0.0 < 1",
            "n + 1 < 2.5 and n + 1.0 > 2.5",
            "inState(A) ~= inState(B)",
        ],
    );
    let reaction =
        "states = { A = { reactions = { { conditions = 'p and not p', set = { n = 1 } } } } }";
    assert_warns(&machine(reaction), &[ContradictoryConditions]);
}

#[test]
fn what_may_fail_to_pass_shadows_nothing() {
    assert_verdicts(
        ShadowedTransition,
        list_of_a,
        &[
            "{to='B', conditions='p or q'}, {to='B', conditions='q', chance=0.5}",
            "{to='B', conditions='mood == Calm'}, {to='B', conditions='mood == Angry'}, {to='B'}",
            "{to='B', conditions='ratio < 0.5'}, {to='B', conditions='ratio >= 0.5'}, {to='B'}",
            "{to={A='x', B=1}}, {best={B='x'}}",
            "{to='B'}, {to='B', minimumTimeInState='x'}",
        ],
        &[
            "{to='B', chance=0.5}, {to='B'}",
            "{to='B', every=1}, {to='B'}",
            "{to='B', conditions='p', maximumTimeInState=1}, {to='B', conditions='p'}",
            "{to='B', once='perEntry'}, {to='B'}",
            "{to='B', cooldown='x'}, {to='B'}",
            "{to='B', minimumTimeInState='x'}, {to='B', minimumTimeInState=9}",
            "{to='B', minimumTimeInState=1}, {to='B', minimumTimeInState='x'}",
            "{to='B', conditions='p', heldFor='x'}, {to='B', conditions='p', heldFor=9}",
            "{to={B='x'}}, {to='B'}",
            "{best={B=1}}, {to='B'}",
        ],
    );
}

#[test]
fn a_flicker_needs_values_that_stay_as_they_are() {
    assert_verdicts(
        Flicker,
        swap,
        &[
            "{to='B', conditions='p or t'} | {to='A', conditions='mood == Angry'}",
            "{to='B', conditions='p and not t'} | {to='A', conditions='clock == 0'}",
            "{to='B', conditions='p', set={q=true}} | {to='A', conditions='p'}",
            "{to='C', conditions='t', set={p=false}}, {to='B', conditions='p'} | {to='A', conditions='p'}",
        ],
        &[
            "{to='B', conditions='p', set={p=false}} | {to='A', conditions='p'}",
            "{to='B', conditions='clock == 0', set={clock=1}} | {to='A', conditions='p'}",
            "{to='B', conditions='clock > 0'} | {to='A', conditions='p'}",
            "{to='B', conditions='p', set={t=true}} | {to='C', conditions='t'}, {to='A', conditions='p'}",
            "{to='B', conditions='x * 2 < 2'} | {to='A', conditions='x * 3 > 9'}",
            "{to='C', conditions='x + 1 > 0'}, {to='B', conditions='p'} | {to='A', conditions='p'}",
            "{to='B', conditions='p', chance=0.5} | {to='A', conditions='p'}",
            "{to='B', conditions='p', every=1} | {to='A', conditions='p'}",
            "{to='B', conditions='p', minimumTimeInState='x'} | {to='A', conditions='p'}",
            "{to={B='x'}, conditions='p'} | {to='A', conditions='p'}",
        ],
    );
    assert_verdicts(
        Flicker,
        |it| {
            format!(
                "{it}, {}",
                swap("{to='B', conditions='x < 3'} | {to='A', conditions='x > 2'}")
            )
        },
        &[
            "rates = { y = 1 }",
            "reactions = { { conditions = 't', set = { x = 0 } } }",
        ],
        &["rates = { x = 1 }", "reactions = { { set = { x = 0 } } }"],
    );
}

#[test]
fn a_buffered_trigger_is_not_lost() {
    assert_verdicts(
        LostTrigger,
        |it| {
            format!(
                "states = {{ B = {{}}, A = {{ initialState = 'One', transitions = {{ {{ to = 'B', conditions = '{it}' }} }},
                states = {{ One = {{ transitions = {{ {{ to = 'One', minimumTimeInState = 1 }} }} }} }} }} }}"
            )
        },
        &["t or p", "kept and t"],
        &["kept", "p and not t"],
    );
}

#[test]
fn any_mention_uses_a_declaration() {
    let build = |body: &str| {
        format!(
            "return {{ initialState = 'A', events = {{ 'e' }}, formulas = {{ f = 1 }},
            parameters = {{ {{ name = 'x', type = 'float' }} }}, states = {{ A = {{ {body} }} }} }}"
        )
    };
    assert_warns(&build(""), &[UnusedEvent, UnusedFormula, UnusedParameter]);
    for body in [
        "onEnter = { set = { x = 'f' }, emit = 'e' }",
        "onExit = { emit = 'e' }, rates = { x = 'f' }",
        "reactions = { { at = 'x', chance = 'f', emit = 'e' } }",
        "reactions = { { every = 'x', maximumTimeInState = 'f', emit = 'e' } }",
        "transitions = { { to = { A = 'x' }, cooldown = 'f', emit = 'e' } }",
        "transitions = { { best = { A = 'x' }, inertia = 'f', emit = 'e' } }",
    ] {
        assert_warns(&build(body), &[]);
    }
    let carried = "return { initialState = 'A', states = { A = {} }, parameters = {
        { name = 'noise', type = 'trigger', carries = 'loudness' }, { name = 'loudness', type = 'float' } } }";
    assert_warns(carried, &[]);
}

/// `A` has these reactions, and after a `|` these transitions.
fn reacting(lists: &str) -> String {
    let (reactions, transitions) = lists.split_once('|').unwrap_or((lists, ""));
    format!(
        "events = {{ 'e' }}, allow = {{ 'unused_event', 'unreachable_state' }},
        states = {{ B = {{}}, A = {{ reactions = {{ {reactions} }}, transitions = {{ {transitions} }} }} }}"
    )
}

#[test]
fn a_reaction_runs_away_unless_something_paces_or_ends_it() {
    assert_verdicts(
        RunawayReaction,
        reacting,
        &[
            "{emit='e'}",
            "{conditions='x * 2 < 100', emit='e', chance=0.5}",
            "{conditions='t or p', emit='e'}",
            "{conditions='not t', minimumTimeInState=1, emit='e'}",
            "{conditions='p or q', set={p=false}, emit='e'}",
            "{conditions='level < 9 and p', set={level=20}, emit='e'}",
            "{conditions='p', set={n='min(n + 1, 5)'}}",
            "{conditions='x < 100', set={x='x + 1'}}",
            "{set={p='not p'}}",
            "{conditions='p', emit='e'} | {to='B', conditions='q'}",
        ],
        &[
            "{conditions='t or u', emit='e'}",
            "{at=1, emit='e'}, {every=1, emit='e'}, {once=true, emit='e'}, {once='perEntry', emit='e'}",
            "{conditions='p', cooldown=1, emit='e'}",
            "{conditions='not p', set={p=true}, emit='e'}",
            "{conditions='p and clock == 0', set={clock='x'}, emit='e'}",
            "{conditions='n >= 100', set={n='n - 100', m='m + 1'}}",
            "{set={x='max(x, y)', n='m + 1'}}",
            "{conditions='p', emit='e'} | {to='B', conditions='p'}",
            "{emit='e', allow={'runaway_reaction'}}",
        ],
    );
}

#[test]
fn a_reaction_blocks_only_what_has_the_same_cause() {
    assert_verdicts(
        BlockingReaction,
        reacting,
        &[
            "{conditions='t', set={p=true}} | {to='B', conditions='t and not p'}",
            "{every=1, set={n=0}} | {to='B', every=1, conditions='n > 0'}",
            "{every='x', set={mood='Calm'}} | {to='B', every='x', conditions='mood == Angry'}",
        ],
        &[
            "{conditions='u', set={p=true}} | {to='B', conditions='t and not p'}",
            "{conditions='t', set={p=true}} | {to='B', conditions='t and p'}",
            "{conditions='t and p', set={p=true}} | {to='B', conditions='t and not p'}",
            "{conditions='t', set={n='n - 1'}} | {to='B', conditions='t and n > 0'}",
            "{every=2, set={n=0}} | {to='B', every=1, conditions='n > 0'}",
            "{every='random(1, 2)', set={n=0}} | {to='B', every='random(1, 2)', conditions='n > 0'}",
        ],
    );
}

#[test]
fn a_trigger_is_late_only_if_nothing_sees_it() {
    assert_verdicts(
        LateTrigger,
        reacting,
        &["{conditions='t', emit='e'}, {at=1, set={t=true}}"],
        &[
            "{at=1, set={t=true}}, {conditions='t', emit='e'}",
            "{conditions='t', emit='e'}, {at=1, set={t=true}}, {conditions='t', set={n=1}}",
            "{conditions='t', emit='e'}, {at=1, set={t=true}} | {to='B', conditions='t'}",
            "{conditions='t', emit='e'}, {at=1, set={t=true}} | {to='A', conditions='p', set={t=true}}",
        ],
    );
}

#[test]
fn held_for_misses_only_what_a_reaction_fires() {
    assert_verdicts(
        UnseenTrigger,
        reacting,
        &[
            "{every=1, set={t=true}} | {to='B', conditions='not t', heldFor=4}",
            "{every=1, set={t=true}}, {conditions='not (t or p)', heldFor=4, set={p=true}}",
        ],
        &[
            "{every=1, set={u=true}} | {to='B', conditions='not t', heldFor=4}",
            "{every=1, set={t=true}} | {to='B', conditions='not t'}",
        ],
    );
}

#[test]
fn only_a_transition_uses_up_a_negated_buffer() {
    assert_verdicts(
        NegatedBuffer,
        reacting,
        &[
            "| {to='B', conditions='p and not kept'}",
            "| {to='B', conditions='kept == false'}",
        ],
        &[
            "| {to='B', conditions='not (p or not kept)'}",
            "| {to='B', conditions='not t'}",
            "{conditions='not kept', set={p=true}}",
        ],
    );
}

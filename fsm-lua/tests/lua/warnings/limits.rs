//! Huge or hard machines end, and a plain mistake in them is still found.

use fsm_compiler::lint::Lint;

use super::{assert_warns, machine};

/// Runs `setup` to fill `states` and `any`. `A` and `B` exist already.
fn built(setup: &str) -> String {
    let start = "local states, any = { A = { transitions = {} }, B = {} }, {}";
    format!(
        "{start}\n{setup}\n{}",
        machine("states = states, anyState = any")
    )
}

#[test]
fn a_mistake_at_the_end_of_a_large_machine_is_found() {
    let setup = "for i = 1, 20 do
        any[i] = { to = 'B', conditions = { { 'n', '==', i }, { 'y', '>', i } } }
    end
    states.A.transitions[1] = { to = 'S1' }
    for i = 1, 2000 do
        states['S' .. i] = { transitions = {
            { to = 'S' .. i % 2000 + 1, conditions = { { 'x', '>', i } } },
            { to = 'S' .. math.max(i - 1, 1), conditions = { { 'x', '<', i - 1 } } },
        } }
    end
    states.S2000.transitions[3] = { to = 'B', conditions = { { 'x', '<', 0 } } }";
    assert_warns(&built(setup), &[Lint::ShadowedTransition]);
}

#[test]
fn the_longest_list_is_checked_from_its_start() {
    let setup = "for i = 1, 65535 do
        states.A.transitions[i] = { to = 'B', conditions = { { 'n', '==', math.max(i, 2) } } }
    end";
    assert_warns(
        &built(setup),
        &[Lint::ShadowedTransition, Lint::UnfinishedAnalysis],
    );
}

#[test]
fn a_transition_too_hard_to_judge_does_not_hide_the_next() {
    let setup = "local many = {}
    for i = 1, 5000 do many[i] = { 'x', '~=', i } end
    states.A.transitions = {
        { to = 'B', conditions = many },
        { to = 'B', conditions = { { 'n', '<', 0 }, { 'n', '>', 0 } } },
    }";
    assert_warns(
        &built(setup),
        &[Lint::UnfinishedAnalysis, Lint::ContradictoryConditions],
    );
}

#[test]
fn the_first_list_that_is_too_long_says_so() {
    let list = |length: usize| {
        built(&format!(
            "for i = 1, {length} do states.A.transitions[i] = {{ to = 'B', conditions = {{ {{ 'n', '==', i }} }} }} end"
        ))
    };
    assert_warns(&list(65), &[]);
    assert_warns(&list(66), &[Lint::UnfinishedAnalysis]);
}

//! Claims whose truth can be seen by reading the machine, most of them at an edge.

use std::fs;

use fsm_test::Verdict::{self, Failed, Proved, Refuted, Unknown};
use fsm_test::{Budget, Coverage, Outcome, TestFile};

use crate::support::{file, machine, outcomes, repository, steps};

/// A machine that starts in `A`, with these states and every kind of parameter.
fn with_states(states: &str) -> String {
    format!(
        "return {{ initialState = 'A', states = {{ {states} }}, parameters = {{
            {{ name = 'x', type = 'float' }}, {{ name = 'y', type = 'float', min = 0, max = 1 }},
            {{ name = 'n', type = 'int' }}, {{ name = 'p', type = 'bool' }}, {{ name = 't', type = 'trigger' }},
            {{ name = 'fuse', type = 'timer' }},
        }} }}"
    )
}

fn proof_with(machine_text: &str, keys: &str, budget: Budget) -> Outcome {
    outcomes(
        &file(machine(machine_text), &format!("prove('it', {{ {keys} }})")),
        budget,
    )
    .remove(0)
}

#[track_caller]
fn assert_verdict(states: &str, keys: &str, verdict: Verdict) -> Outcome {
    let outcome = proof_with(&with_states(states), keys, steps(500_000));
    assert_eq!(outcome.verdict, verdict, "{states}\n{keys}\n{outcome}");
    outcome
}

/// The scenario that leads from `A` to `B` by a transition with these keys, if there is one.
#[track_caller]
fn way(keys: &str) -> Option<String> {
    let states = format!("A = {{ transitions = {{ {{ to = 'B', {keys} }} }} }}, B = {{}}");
    let outcome = proof_with(
        &with_states(&states),
        "never = 'inState(B)'",
        steps(500_000),
    );
    assert_ne!(outcome.verdict, Unknown, "{keys}\n{outcome}");
    let calls = |text: String| {
        text.replace("\nexpectThat(\"inState(B)\")\n", "")
            .replace('\n', " ")
    };
    outcome.scenario.map(calls)
}

#[test]
fn a_scenario_sets_only_what_matters_to_round_values() {
    assert_eq!(
        way("conditions = 'x > 17.3 and t'").unwrap(),
        r#"set("x", 20) fire("t") update(0.1)"#
    );
    assert_eq!(
        way("conditions = 'n < -3 or p and not p'").unwrap(),
        r#"set("n", -4) update(0.1)"#
    );
    assert_eq!(
        way("conditions = 'p', heldFor = 30").unwrap(),
        r#"set("p", true) update(0.1, 300)"#
    );
}

#[test]
fn floats_have_gaps_and_nan_unless_they_have_bounds() {
    assert!(way("conditions = 'x > 1 and x < 1.0000001'").is_none());
    assert!(way("conditions = 'x > 1 and x < 1.0000003'").is_some());
    assert!(
        way("conditions = 'not (x < 1) and not (x >= 1)'")
            .unwrap()
            .contains("0/0")
    );
    assert!(way("conditions = 'not (y < 1) and not (y >= 1)'").is_none());
    assert!(way("conditions = 'y > 1'").is_none());
    assert!(way("conditions = 'x + 1 == x'").is_some());
    assert!(
        way("conditions = 'n + 1 == n'")
            .unwrap()
            .contains("2147483647")
    );
}

#[test]
fn a_rare_draw_gets_its_seed() {
    assert!(
        way("conditions = 't', chance = 0.0001")
            .unwrap()
            .starts_with("seed(")
    );
}

#[test]
fn a_short_update_is_tried_too() {
    let scenario = way("minimumTimeInState = 0.03, maximumTimeInState = 0.04").unwrap();
    assert!(
        ["update(0.03)", "update(0.04)"].contains(&&*scenario),
        "{scenario}"
    );
}

#[test]
fn a_race_of_two_waits_depends_on_the_longest_update() {
    let states = "A = { transitions = { { to = 'Late', minimumTimeInState = 1.05 }, { to = 'B', minimumTimeInState = 1 } } },
        B = {}, Late = {}";
    assert_verdict(states, "never = 'inState(Late)'", Refuted);
    assert_verdict(states, "never = 'inState(Late)', maxDt = 0.05", Proved);
}

#[test]
fn a_counter_is_followed_to_its_end() {
    let states = "A = { reactions = { { conditions = 't', set = { n = 'n + 1' } } },
        transitions = { { to = 'B', conditions = 'n >= 40' } } }, B = {}";
    assert_verdict(states, "never = 'n > 40'", Proved);
    let scenario = assert_verdict(states, "canReach = 'inState(B)'", Proved)
        .scenario
        .unwrap();
    assert_eq!(scenario.matches("fire").count(), 40);
    assert_verdict(states, "never = 'n > 40', inputs = { 'n' }", Refuted);
}

#[test]
fn a_paused_clock_stands_still() {
    let states = "A = { transitions = { { to = 'B', minimumTimeInState = 1 }, { push = 'Held', conditions = 't' } } },
        Held = { transitions = { { pop = true, conditions = 'p' } } }, B = {}";
    let claim = "whenever = 'inState(A)', leadsTo = 'inState(B)', within = 1.2";
    assert_verdict(states, claim, Refuted);
    assert_verdict(
        states,
        &format!("{claim}, unless = 'inState(Held)'"),
        Proved,
    );
    assert_verdict(states, "canAlwaysReach = 'inState(B)'", Proved);
}

#[test]
fn the_worst_time_is_told_whether_or_not_it_is_in_time() {
    let states = "A = { transitions = { { to = 'B', conditions = 't' } } },
        B = { transitions = { { to = 'A', minimumTimeInState = 2 } } }";
    for (within, verdict) in [
        (2.1, Proved),
        (9.0, Proved),
        (2.09, Refuted),
        (0.5, Refuted),
    ] {
        let keys = format!("whenever = 't', leadsTo = 'inState(A)', within = {within}");
        let worst = assert_verdict(states, &keys, verdict).worst_time.unwrap();
        assert!((2.099..=2.1).contains(&worst), "{worst}");
    }
}

#[test]
fn a_trigger_that_the_machine_fires_starts_a_wait_too() {
    let states = "A = { reactions = { { at = 1, set = { t = true } } } }, B = {}";
    let keys = "whenever = 't', leadsTo = 'inState(B)', within = 1, assume = 'not t'";
    assert_verdict(states, keys, Refuted);
}

#[test]
fn a_way_back_must_really_exist() {
    let back = |keys: &str| {
        format!(
            "A = {{ transitions = {{ {{ to = 'B', conditions = 't' }} }} }}, B = {{ transitions = {{ {{ to = 'A', {keys} }} }} }}"
        )
    };
    let claim = "canAlwaysReach = 'inState(A)'";
    assert_verdict(&back("minimumTimeInState = 20"), claim, Proved);
    assert_verdict(
        &back("conditions = 'p', maximumTimeInState = 5"),
        claim,
        Refuted,
    );
    assert_verdict(&back("conditions = 'p', once = true"), claim, Refuted);
    assert_verdict(&back("conditions = 'p', chance = 0.5"), claim, Refuted);
    assert_verdict(&back("conditions = 't', chance = 0.5"), claim, Proved);
    assert_verdict(
        &back("conditions = 'p'"),
        &format!("{claim}, assume = 'not p'"),
        Refuted,
    );
    assert_verdict(
        &back("conditions = 'y > 1'"),
        &format!("{claim}, unless = 'inState(B)'"),
        Proved,
    );
}

#[test]
fn an_assumption_narrows_the_inputs_and_is_listed() {
    let states =
        "A = { transitions = { { to = 'B', conditions = 'x < 0', set = { n = 1 } } } }, B = {}";
    assert_eq!(
        assert_verdict(
            states,
            "never = 'inState(B)', assume = 'x >= 0', maxDt = 1/30",
            Proved
        )
        .assumptions,
        [
            "dt up to 1/30 s",
            "`x >= 0`",
            "the game does not set n",
            "no go_to, force_state or settle"
        ]
    );
    for impossible in ["x > 1 and x < 0", "y > 2", "n == 1", "inState(B)", "false"] {
        assert_verdict(
            states,
            &format!("never = 'inState(B)', assume = '{impossible}'"),
            Failed,
        );
    }
}

#[test]
fn what_is_too_fine_to_follow_is_unknown_and_says_why() {
    let states =
        "A = { reactions = { { conditions = 't', set = { x = 'x + 0.3', y = 'y + 0.3' } } } }";
    let outcome = assert_verdict(states, "never = 'x < y'", Unknown).to_string();
    assert!(outcome.contains("help: "), "{outcome}");
}

#[test]
fn a_budget_ends_the_search_and_progress_is_told() {
    let soldier = fs::read_to_string(repository("fsm-studio/tests/machines/soldier.fsm")).unwrap();
    let claim = "never = 'inState(Swing) and inState(Hurt)'";
    assert_eq!(
        proof_with(&soldier, claim, Budget::default()).verdict,
        Proved
    );
    let memory = Budget {
        memory: 10_000,
        ..Budget::default()
    };
    for (budget, flag) in [(steps(100), "--max-steps"), (memory, "--max-memory")] {
        let outcome = proof_with(&soldier, claim, budget);
        assert!(
            outcome.verdict == Unknown && outcome.to_string().contains(flag),
            "{outcome}"
        );
    }
    let (file, mut told) = (
        file(machine(&soldier), &format!("prove('it', {{ {claim} }})")),
        0,
    );
    let coverage = &mut Coverage::new(file.machine());
    file.run(
        &file.cases()[0],
        Budget::default(),
        coverage,
        &mut |steps| told = steps,
    );
    assert!(told > 0);
}

#[test]
fn each_enemy_passes_its_tests_and_has_three_proofs() {
    let (paths, _) = fsm_test::find(&[repository("examples/enemies")]);
    assert_eq!(paths.len(), 6);
    for path in paths {
        let outcomes = outcomes(&TestFile::load(&path).unwrap(), Budget::default());
        outcomes
            .iter()
            .for_each(|it| assert!(it.verdict.is_good(), "{it}"));
        assert!(outcomes.iter().filter(|it| it.verdict == Proved).count() >= 3);
    }
}

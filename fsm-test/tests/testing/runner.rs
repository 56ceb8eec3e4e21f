//! Tests as designers write them, and the mistakes that they can make in a test file.

use std::fs;
use std::panic::catch_unwind;

use fsm_test::{Budget, Coverage, Outcome, Verdict};

use crate::support::{file, machine, outcomes, try_file};

const BRAWLER: &str = r#"return {
    initialState = "Fight",
    parameters = { { name = "hit", type = "trigger" }, { name = "hits", type = "int" } },
    events = { "grunt", "fall" },
    states = {
        Fight = {
            reactions = { { conditions = "hit", set = { hits = "hits + 1" }, emit = "grunt" } },
            transitions = { { to = { Down = 3, Dazed = 1 }, conditions = "hits >= 2" } },
        },
        Down = { onEnter = { set = { hits = 0 }, emit = "fall" }, transitions = { { to = "Fight", minimumTimeInState = 3 } } },
        Dazed = {},
    },
}"#;

const TWO_HITS: &str = "fire('hit') update(0.1) fire('hit') update(0.1)";

fn run(options: &str, body: &str) -> Outcome {
    let tests = format!("test('it', {{ {options} }}, function()\n{body}\nend)");
    outcomes(&file(machine(BRAWLER), &tests), Budget::default()).remove(0)
}

fn failures(body: &str) -> Vec<String> {
    let outcome = run("", body);
    let errors = outcome
        .details
        .iter()
        .filter_map(|it| it.lines().next()?.strip_prefix("error: "));
    let errors: Vec<String> = errors.map(str::to_owned).collect();
    assert_eq!(
        outcome.verdict == Verdict::Passed,
        errors.is_empty(),
        "{outcome}"
    );
    errors
}

#[test]
fn each_test_has_a_fresh_agent() {
    let test =
        "function() expectThat('hits == 0') fire('hit') update(1) expectEvent('grunt', 1) end";
    let file = file(
        machine(BRAWLER),
        &format!("test('a', {test}) test('b', {test})"),
    );
    let verdicts = outcomes(&file, Budget::default())
        .into_iter()
        .map(|it| it.verdict);
    assert_eq!(Vec::from_iter(verdicts), [Verdict::Passed; 2]);
}

#[test]
fn every_failure_is_reported_and_one_in_a_loop_only_once() {
    let body = "expect('Down')\nfor _ = 1, 5 do\nupdate(1)\nexpectThat('hits > 0')\nend\nexpectEvent('fall')";
    assert_eq!(
        failures(body),
        [
            "expected `Down` to be active before the first update",
            "expected `hits > 0` to hold after update 1 (1.00 s)",
            "expected the event `fall`, but it has come 0 times after update 5 (5.00 s)",
        ]
    );
}

#[test]
fn failures_that_share_a_line_are_all_reported() {
    assert_eq!(
        failures("expect('Down') expect('Dazed') expectThat('hits > 0')").len(),
        3
    );
}

#[test]
fn events_are_counted_since_they_were_last_checked() {
    let body =
        "expectNoEvent('grunt') fire('hit') update(1) expectEvent('grunt') expectNoEvent('grunt')";
    assert_eq!(failures(body), [""; 0]);
    assert_eq!(
        failures(&format!("{TWO_HITS} expectEvent('grunt', 1)")),
        ["expected the event `grunt` 1 time, but it has come 2 times after update 2 (0.20 s)"]
    );
    assert_eq!(
        failures("fire('hit') update(1) expectNoEvent('grunt')").len(),
        1
    );
}

#[test]
fn a_time_limit_includes_its_last_update_and_no_more() {
    let wait = |limit: &str| {
        failures(&format!(
            "force('Down') updateUntil('inState(Fight)', {limit})\nexpect('Fight')"
        ))
    };
    assert_eq!(wait("3"), [""; 0]);
    assert_eq!(wait("3, 0.1"), [""; 0]);
    assert_eq!(
        wait("2.99"),
        [
            "expected `inState(Fight)` to hold within 2.99 s, but it does not after update 179 (2.98 s)"
        ]
    );
}

#[test]
fn an_invariant_is_checked_inside_a_run_of_updates_and_only_from_then_on() {
    let body = "force('Down') update(1) expectAlways('inState(Down)') update(1, 9)";
    assert_eq!(
        failures(body),
        ["expected `inState(Down)` to hold always, but it does not after update 3 (3.00 s)"]
    );
    assert_eq!(
        failures("force('Down') update(1, 3) expectAlways('inState(Fight)') update(1, 9)"),
        [""; 0]
    );
}

#[test]
fn the_first_seed_that_fails_is_reported_with_a_scenario_that_has_it() {
    let body = format!("{TWO_HITS} expect('Down')");
    let fails = |seed: &u64| !failures(&format!("seed({seed}) {body}")).is_empty();
    let failing: Vec<u64> = (0..20).filter(fails).collect();
    let outcome = run("seeds = 20", &body);
    let summary = format!(
        "{} of 20 seeds fail, and the first is seed {}",
        failing.len(),
        failing[0]
    );
    assert_eq!(outcome.details[0], summary);
    assert!(
        outcome
            .scenario
            .unwrap()
            .starts_with(&format!("seed({})\nfire(\"hit\")\n", failing[0]))
    );
}

#[test]
fn a_share_must_lie_in_its_range() {
    let share = |range: &str| {
        run(
            "seeds = 400",
            &format!("{TWO_HITS} expectShare('inState(Down)', {range})"),
        )
        .verdict
    };
    assert_eq!(
        ["0.68, 0.82", "0, 0.6", "0.9, 1"].map(share),
        [Verdict::Passed, Verdict::Failed, Verdict::Failed]
    );
}

#[test]
fn coverage_is_merged_over_tests_and_a_proof_adds_none() {
    let tests = "test('a', function() fire('hit') update(1) expect('Fight') end)
        test('b', function() force('Down') update(3) expect('Fight') end)
        prove('c', { canReach = 'inState(Dazed)' })";
    let file = file(machine(BRAWLER), tests);
    let mut coverage = Coverage::new(file.machine());
    for case in file.cases() {
        assert!(
            file.run(case, Budget::default(), &mut coverage, &mut |_| {})
                .verdict
                .is_good()
        );
    }
    assert_eq!(coverage.states, [0, 3, 1, 0]);
    assert_eq!(
        (coverage.transitions, coverage.reactions),
        (vec![0, 1], vec![1])
    );
}

#[test]
fn each_mistake_in_a_file_has_its_message() {
    let files = [
        "",
        "update(1)",
        "test('a', function() update(1) end)",
        "test('a', function() update(1) expectAlways('hits < 3') end)",
        "test('a', function() expectEvent('grunts') end)",
        "test('a', function() expectShare('hits > 0', 0, 1) end)",
        "test('a', { seeds = 9 }, function() expectShare('hits > 0', 55, 65) end)",
        "test('a', { seeds = 9 }, function() seed(1) expect('Down') end)",
        "test('a', { seed = 9 }, function() expect('Down') end)",
        "test('a', { seeds = 1000000 }, function() update(1, 60) expect('Down') end)",
        "test('a', function() updateUntil('hits > 0') end)",
        "test('a', function() expect('Down') prove('b', { never = 'hits > 2' }) end)",
        "test('a', function() error('oops') end)",
        "test(function() expect('Down') end)",
        "prove('a', { never = 'hits > 2' }) prove('a', { never = 'hits > 3' })",
        "prove('a', {})",
        "prove('a', { 'hits > 2' })",
        "prove('a', { nevr = 'hits > 2' })",
        "prove('a', { never = 'inState(Dwon)' })",
        "prove('a', { never = 'hits' })",
        "prove('a', { never = 'hit and inState(Down)' })",
        "prove('a', { never = 'hits > 2', canReach = 'hits > 1' })",
        "prove('a', { whenever = 'hit', leadsTo = 'hits > 0' })",
        "prove('a', { never = 'hits > 2', maxDt = 0 })",
        "prove('a', { never = 'hits > 2', inputs = 'hits' })",
        "prove('a', { never = 'hits > 2', inputs = { 'hist' } })",
    ];
    insta::assert_snapshot!(
        files
            .map(|it| try_file(machine(BRAWLER), it).unwrap_err())
            .join("\n")
    );
}

#[test]
fn a_cargo_test_panics_unless_everything_holds() {
    let directory = tempfile::tempdir().unwrap();
    let passes = || catch_unwind(|| fsm_test::assert_passes(directory.path())).is_ok();
    let write = |name: &str, text: &str| fs::write(directory.path().join(name), text).unwrap();
    write("brawler.fsm", BRAWLER);
    assert!(!passes());
    write(
        "brawler.test.lua",
        "\u{feff}prove('a',\r\n{ never = 'hits > 2' })\r\n",
    );
    assert!(passes());
    write("brawler.test.lua", "prove('a', { never = 'hits > 1' })");
    assert!(!passes());
}

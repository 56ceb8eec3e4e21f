//! The oracle gives the traces of the corpus, and random runs come upon every rule.

use std::path::Path;

use fsm_oracle::{Agent, Game, Keys, Oracle, Tally, assert_trace, generate, script};

#[test]
fn the_oracle_gives_every_trace() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases");
    let files = fsm_lua::load_all(&[cases], &[]);
    assert!(files.len() > 40);
    for file in files {
        let machine = file.machine.as_ref().unwrap();
        assert_trace(&file.path, machine, &mut Oracle::new(machine));
    }
}

/// Runs random machines, and expects each of `wanted` to happen often.
fn assert_exercised(keys: Keys, wanted: &[&str]) {
    let mut tally = Tally::default();
    for seed in 0..150 {
        let machine = generate(seed, keys).load().machine.unwrap();
        let (mut oracle, mut game) = (Oracle::new(&machine), Game::meddling(&machine, seed));
        for command in script(&machine, seed, 150) {
            oracle.apply(command, &mut game);
        }
        tally += oracle.tally;
    }
    let rare = Vec::from_iter(wanted.iter().filter(|what| tally.of(what) < 10));
    assert!(rare.is_empty(), "too few of {rare:?} in {tally:#?}");
}

#[test]
fn plain_machines_exercise_every_rule() {
    let keys = "to weights push pop anyState reenter whenDone emit inState minimumTimeInState \
        heldFor cooldown once finished go_to push_state pop_state clear_paused";
    let meetings = [
        "several at once",
        "weighted beside another",
        "dropped for an overlap",
        "weighted and dropped for an overlap",
        "dropped as a repeat",
        "regions paused",
        "paused state exited",
        "shallow history",
        "deep history",
        "history through regions",
        "write from a callback",
        "go_to dropped",
    ];
    assert_exercised(
        Keys::Plain,
        &Vec::from_iter(keys.split(' ').chain(meetings)),
    );
}

#[test]
fn computing_machines_exercise_every_key() {
    let keys = "set onEnter onExit rates reactions buffer formulas best inertia maxInARow \
        maximumTimeInState at every perEntry chance Min Max Abs Clamp Floor Round If Lookup Random \
        RandomInt Add Subtract Multiply Divide Modulo";
    let meetings = [
        "computed weights",
        "computed minimumTimeInState",
        "computed maximumTimeInState",
        "computed heldFor",
        "computed cooldown",
        "computed at",
        "computed every",
        "chance drawn for a firing",
        "several at once",
    ];
    assert_exercised(
        Keys::Computing,
        &Vec::from_iter(keys.split(' ').chain(meetings)),
    );
}

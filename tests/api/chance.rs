//! Weighted transitions.

fsm_macros::fsm! {
    mod dice {
        initial Roll;
        state Roll { -> { Common: 70, Never: 0, Rare: 25, Epic: 5 }; }
        state Common { -> Roll; }
        #[allow(unreachable_state)]
        state Never;
        state Rare { -> Roll; }
        state Epic { -> Roll; }
    }
}

use dice::{Machine, State};

fn roll(dice: &mut Machine) -> State {
    dice.update(0.0, &mut ());
    let outcome = dice.state();
    dice.update(0.0, &mut ());
    outcome
}

fn rolls(mut dice: Machine, count: usize) -> String {
    let initial = |state: State| format!("{state:?}").remove(0);
    (0..count).map(|_| initial(roll(&mut dice))).collect()
}

/// Each count is within four standard deviations of its expectation.
fn assert_weighted(outcomes: impl Iterator<Item = State>) {
    let outcomes: Vec<State> = outcomes.collect();
    let total = outcomes.len() as f64;
    for (state, chance) in [
        (State::Common, 0.7),
        (State::Never, 0.0),
        (State::Rare, 0.25),
        (State::Epic, 0.05),
    ] {
        let count = outcomes.iter().filter(|&&it| it == state).count() as f64;
        let deviation = (total * chance * (1.0 - chance)).sqrt();
        assert!(
            (count - total * chance).abs() <= 4.0 * deviation,
            "{count} of {state:?}"
        );
    }
}

/// Replays depend on these. They follow from `SplitMix64` and the weights, and must never change.
#[test]
fn a_seed_gives_one_sequence() {
    assert_eq!(
        rolls(Machine::new(), 40),
        "RCCECCCRCECRCCRCCRCRRCRCRCCCCRRCCCRCCCCC"
    );
    assert_eq!(
        rolls(Machine::with_seed(42), 40),
        "CCCCECCCRCRRRCCRCCCCCCCCCECCECCCCCCECCCR"
    );
}

#[test]
fn weights_hold_over_time() {
    let mut dice = Machine::new();
    assert_weighted((0..100_000).map(|_| roll(&mut dice)));
}

#[test]
fn weights_hold_across_seeds() {
    assert_weighted((0..100_000).map(|seed| roll(&mut Machine::with_seed(seed))));
}

#[test]
fn neighbouring_seeds_are_unrelated() {
    let first = |seed| roll(&mut Machine::with_seed(seed));
    let after_a_rare = (0..100_000).filter(|&seed| first(seed) == State::Rare);
    assert_weighted(after_a_rare.map(|seed| first(seed + 1)));
}

#[test]
fn stopping_keeps_the_generator() {
    let mut dice = Machine::with_seed(42);
    roll(&mut dice);
    dice.stop(&mut ());
    assert_eq!(rolls(dice, 39), rolls(Machine::with_seed(42), 40)[1..]);
}

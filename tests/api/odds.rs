//! Real odds, which the conformance cases leave out. The conformance tests show that every executor
//! draws as these machines do.

fsm_macros::fsm! {
    mod combo {
        initial Swing;
        state Swing { -> FollowUp after 0.5s before 0.7s chance 0.3; }
        state FollowUp;
    }

    mod parry {
        params { hit: trigger, parries: i32 }
        initial Guard;
        state Guard { react if hit chance 0.25 set { parries += 1 }; }
    }

    mod fidget {
        params { fidgets: i32 }
        initial Stand;
        state Stand { react every 0.25s chance 0.5 set { fidgets += 1 }; }
    }

    mod nap {
        params { face: i32 }
        initial Asleep;
        state Asleep { -> Awake after random(1s, 3s) set { face = random_int(1, 6) }; }
        state Awake;
    }

    mod duel {
        params { near: bool }
        initial Think;
        state Think { -> { Slash: if near { 6 } else { 1 }, Leap: 3 }; }
        state Slash;
        state Leap;
    }
}

/// The share of `outcomes` that are true is within four standard deviations of `chance`.
#[track_caller]
fn assert_share(outcomes: impl Iterator<Item = bool>, chance: f64) {
    let (total, count) = outcomes.fold((0.0, 0.0), |(all, yes), it| {
        (all + 1.0, yes + f64::from(it))
    });
    let deviation = f64::sqrt(total * chance * (1.0 - chance));
    assert!(
        (count - total * chance).abs() <= 4.0 * deviation,
        "{count} of {total}"
    );
}

#[test]
fn a_chance_is_the_same_at_20_and_144_hz() {
    let follows_up = |seed: u64, rate: u16| {
        let mut agent = combo::Machine::with_seed(seed);
        (0..rate).for_each(|_| _ = agent.update(1.0 / f32::from(rate), &mut ()));
        agent.state() == combo::State::FollowUp
    };
    let outcomes = (0..4_000).map(|seed| {
        assert_eq!(follows_up(seed, 20), follows_up(seed, 144), "seed {seed}");
        follows_up(seed, 20)
    });
    assert_share(outcomes, 0.3);
}

#[test]
fn a_chance_is_one_roll_for_each_firing() {
    let mut agent = parry::Machine::new();
    let outcomes = (0..20_000).map(|_| {
        agent.set_parries(0);
        agent.fire_hit();
        agent.update(0.1, &mut ());
        agent.params().parries == 1
    });
    assert_share(outcomes, 0.25);
}

#[test]
fn a_chance_is_one_roll_for_each_period_at_any_rate() {
    let periods = |updates_each: u16| {
        let mut agent = fidget::Machine::new();
        Vec::from_iter((0..4_000).map(|_| {
            agent.set_fidgets(0);
            (0..updates_each)
                .for_each(|_| _ = agent.update(0.25 / f32::from(updates_each), &mut ()));
            agent.params().fidgets == 1
        }))
    };
    assert_eq!(periods(5), periods(36));
    assert_share(periods(5).into_iter(), 0.5);
}

#[test]
fn a_random_wait_and_a_random_int_are_uniform() {
    let naps = Vec::from_iter((0..10_000).map(|seed| {
        let mut agent = nap::Machine::with_seed(seed);
        let quarters = (1..).find(|_| !agent.update(0.25, &mut ()).is_empty());
        (quarters.unwrap(), agent.params().face)
    }));
    for quarters in 1..=13 {
        let chance = if (5..=12).contains(&quarters) {
            1.0 / 8.0
        } else {
            0.0
        };
        assert_share(naps.iter().map(|nap| nap.0 == quarters), chance);
    }
    for face in 0..=7 {
        let chance = if (1..=6).contains(&face) {
            1.0 / 6.0
        } else {
            0.0
        };
        assert_share(naps.iter().map(|nap| nap.1 == face), chance);
    }
}

#[test]
fn computed_weights_set_the_odds() {
    for (near, chance) in [(true, 6.0 / 9.0), (false, 1.0 / 4.0)] {
        let outcomes = (0..20_000).map(|seed| {
            let mut agent = duel::Machine::with_seed(seed);
            agent.set_near(near);
            agent.update(0.1, &mut ());
            agent.state() == duel::State::Slash
        });
        assert_share(outcomes, chance);
    }
}

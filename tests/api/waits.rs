//! Exact time, through whole machines.

fsm_macros::fsm! {
    mod short {
        params { armed: bool = true }
        initial Waiting;
        state Waiting { -> Holding after 3s; }
        state Holding { -> Cooling if armed for 10s; }
        state Cooling { -> Cooling cooldown 2s; }
    }

    mod hour {
        initial Waiting;
        state Waiting { -> Done after 3600s; }
        state Done;
    }

    mod statue {
        clocks wide;
        initial Still;
        state Still;
    }

    mod bounded {
        params { patience: f32 in 0.0..=60.0 }
        initial Waiting;
        state Waiting { -> Waiting after 2.0 * patience; }
    }

    mod year {
        initial Waiting;
        state Waiting { -> Done after 31_536_000s; }
        state Done;
    }
}

use fsm_runtime::Step;

/// How many updates it takes to take the next transition.
fn updates(machine: &mut impl Step<()>, dt: f32) -> u32 {
    (1..)
        .find(|_| !machine.update(dt, &mut ()).is_empty())
        .unwrap()
}

#[test]
fn every_kind_of_wait_is_exact_at_every_whole_rate() {
    for rate in 1..=240 {
        let mut machine = short::Machine::new();
        let waits = [(); 4].map(|()| updates(&mut machine, 1.0 / rate as f32));
        assert_eq!(waits, [3 * rate, 10 * rate, 1, 2 * rate]);
    }
}

#[test]
fn an_hour_is_exact_at_the_usual_rates() {
    for rate in [24, 25, 30, 50, 60, 64, 90, 120, 144, 240] {
        assert_eq!(
            updates(&mut hour::Machine::new(), 1.0 / rate as f32),
            3600 * rate
        );
    }
}

#[test]
fn a_year_passes_on_time() {
    assert_eq!(updates(&mut year::Machine::new(), 3600.0), 365 * 24);
}

#[test]
fn clocks_saturate_after_more_than_an_hour() {
    let mut machine = crate::guard::Machine::new();
    for dt in [5000.0, 5000.0, f32::MAX, f32::INFINITY] {
        let before = machine.time_in_state();
        machine.update(dt, &mut ());
        assert!(machine.time_in_state() >= before.max(5000.0));
    }
}

#[test]
fn a_bad_dt_counts_as_nothing_also_for_callbacks() {
    struct Stopwatch(f32);

    impl short::Behavior for Stopwatch {
        fn before_update(&mut self, _: &mut short::Context, dt: f32) {
            self.0 += dt;
        }

        fn update_waiting(&mut self, _: &mut short::UpdateContext, dt: f32) {
            self.0 += dt;
        }
    }

    let (mut machine, mut stopwatch) = (short::Machine::new(), Stopwatch(0.0));
    for dt in [1.0, -1.0, f32::NAN, f32::NEG_INFINITY] {
        machine.update(dt, &mut stopwatch);
        machine.settle(dt, &mut stopwatch);
        machine.update(dt.min(0.0), &mut ());
    }
    assert_eq!((machine.time_in_state(), stopwatch.0), (2.0, 4.0));
}

#[test]
fn wide_clocks_go_on_past_99_minutes() {
    let mut statue = statue::Machine::new();
    (0..48).for_each(|_| _ = statue.update(1800.0, &mut ()));
    assert_eq!(statue.time_in_state(), 86_400.0);
}

#[test]
fn a_computed_wait_with_bounds_needs_no_wide_clock() {
    assert_eq!(size_of::<bounded::Machine>(), 12);
}

//! Parameters, events and names.

use fsm_runtime::{Value, ValueType};

use crate::{boss, door, guard, mob, sentry};

#[test]
fn a_value_of_the_wrong_type_is_an_error_and_changes_nothing() {
    let mut machine = guard::Machine::new();
    machine.set(guard::Param::Health, 50.0).unwrap();
    let error = machine.set(guard::Param::Health, 10).unwrap_err();
    assert_eq!(
        (error.expected, error.found),
        (ValueType::Float, ValueType::Int)
    );
    assert_eq!(machine.get(guard::Param::Health), Value::Float(50.0));
}

#[test]
fn names_are_looked_up() {
    assert_eq!(
        mob::State::from_name("Hurt.Stunned"),
        Some(mob::State::HurtStunned)
    );
    assert_eq!(mob::State::from_name("Stunned"), None);
    assert_eq!(mob::State::HurtStunned.name(), "Hurt.Stunned");
    for spelling in ["wasHit", "was_hit"] {
        assert_eq!(mob::Param::from_name(spelling), Some(mob::Param::WasHit));
    }
    assert_eq!(boss::Event::from_name("whisper"), None);
}

#[test]
fn send_fires_the_trigger_of_that_name_and_nothing_else() {
    let (mut door, mut guard) = (door::Machine::new(), guard::Machine::new());
    assert!(!door.send(boss::Event::Roar) && !guard.send("canSeePlayer"));
    assert_eq!((door, guard), Default::default());

    assert!(door.send(sentry::Event::Alarm) && guard.send(&String::from("was_hit")));
    assert!(door.params().alarm && guard.params().was_hit);
}

#[test]
fn nan_satisfies_only_not_equal() {
    fsm_macros::fsm! {
        #[allow(shadowed_transition)]
        mod gauge {
            params { level: f32, mark: f32 }
            initial Unknown;
            state Unknown {
                -> Ordered if level < 1.0;
                -> Ordered if level <= mark;
                -> Ordered if level > 1.0;
                -> Ordered if level >= mark;
                -> Ordered if level == level;
                -> Different if level != 1.0 && level != mark;
            }
            state Ordered;
            state Different;
        }
    }

    let mut machine = gauge::Machine::new();
    machine.set_level(f32::NAN);
    machine.update(0.1, &mut ());
    assert_eq!(machine.state(), gauge::State::Different);
}

#[test]
fn a_trigger_fired_from_a_callback_counts_at_the_next_choice() {
    struct Thorns;

    impl mob::Behavior for Thorns {
        fn enter_acting_fighting(&mut self, cx: &mut mob::Context) {
            cx.fire_was_hit();
        }
    }

    let mut machine = mob::Machine::new();
    machine.set_foe_distance(1.0);
    machine.update(0.1, &mut Thorns);
    assert_eq!(machine.state(), mob::State::ActingFighting);
    machine.update(0.1, &mut Thorns);
    assert_eq!(machine.state(), mob::State::HurtFlinching);
}

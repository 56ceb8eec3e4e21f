//! Saves that are opened after a patch.

use fsm_runtime::{Dropped, RestoreError};

fsm_macros::fsm! {
    #[allow(unreachable_state, unused_parameter, flicker)]
    mod shipped {
        params { health: f32 = 100.0, ammo: i32 = 5, hit: trigger, retired: bool }
        initial Combat;
        any { push Stunned if hit; }
        state Combat {
            initial Aim;
            state Aim {
                -> Taunt once;
                -> Shoot if ammo > 0 cooldown 10s;
            }
            state Taunt { -> Aim; }
            state Shoot { -> Aim after 2s; }
        }
        state Stunned { pop after 1s; }
    }

    /// Everything is in another order, and there is more of it.
    #[allow(unreachable_state, unused_parameter, flicker)]
    mod reordered {
        params { hit: trigger, mana: f32 = 7.0, ammo: i32, health: f32 }
        initial Sleep;
        any { push Stunned if hit; }
        state Sleep;
        state Stunned { pop after 1s; }
        state Combat {
            initial Aim;
            state Shoot { -> Aim after 2s; }
            state Cast;
            state Taunt { -> Aim; }
            state Aim {
                -> Cast if mana > 50.0 cooldown 1s;
                -> Shoot if ammo > 1 cooldown 10s;
                -> Taunt once;
            }
        }
    }

    #[allow(unreachable_state, unused_parameter, flicker)]
    mod pruned {
        params { ammo: i32, hit: trigger }
        initial Sleep;
        any { push Stunned if hit; }
        state Sleep;
        state Combat { initial Aim; state Aim; }
        state Stunned { pop after 1s; }
    }

    #[allow(unused_parameter)]
    mod retyped {
        params { health: i32 = 3 }
        initial Combat;
        state Combat { initial Aim; state Aim; }
    }
}

/// It has taunted, and was stunned one second into shooting.
fn stunned() -> shipped::Machine {
    let mut machine = shipped::Machine::new();
    machine.set_health(f32::INFINITY);
    (0..4).for_each(|_| _ = machine.update(0.5, &mut ()));
    machine.fire_hit();
    machine.update(0.5, &mut ());
    machine
}

#[test]
fn a_machine_is_its_own_save() {
    let (json, compact) = (
        serde_json::to_string(&stunned()).unwrap(),
        postcard::to_allocvec(&stunned()).unwrap(),
    );
    assert_eq!(
        serde_json::from_str::<shipped::Machine>(&json).unwrap(),
        stunned()
    );
    assert_eq!(
        postcard::from_bytes::<shipped::Machine>(&compact).unwrap(),
        stunned()
    );
}

#[test]
fn a_save_opens_after_things_are_added_and_reordered() {
    use reordered::State::{CombatAim, CombatShoot, Stunned};
    let mut machine = reordered::Machine::restore(&stunned().snapshot()).unwrap();
    let params = machine.params();
    assert_eq!(
        (params.health, params.ammo, params.mana),
        (f32::INFINITY, 5, 7.0)
    );
    assert_eq!(
        (machine.state(), machine.time_in(CombatShoot)),
        (Stunned, Some(1.0))
    );

    // It shoots when the old cooldown ends, although the threshold changed, and never taunts again.
    let taken = (1..=9).flat_map(|second| {
        machine
            .update(1.0, &mut ())
            .into_iter()
            .map(move |it| (second, it.target()))
    });
    let resumed = reordered::State::Combat;
    assert_eq!(
        taken.collect::<Vec<_>>(),
        [(1, resumed), (2, CombatAim), (9, CombatShoot)]
    );
}

#[test]
fn a_missing_state_is_an_error_or_falls_back_to_its_parent() {
    let error = pruned::Machine::restore(&stunned().snapshot()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the saved state `Combat.Shoot` no longer exists"
    );

    let machine = pruned::Machine::restore_nearest(&stunned().snapshot());
    assert!(machine.is_in(pruned::State::Stunned) && machine.is_paused(pruned::State::CombatAim));
    assert_eq!(
        (
            machine.time_in(pruned::State::Combat),
            machine.params().ammo
        ),
        (Some(2.5), 5)
    );
}

#[test]
fn a_retyped_parameter_is_an_error_or_takes_its_default() {
    let snapshot = shipped::Machine::new().snapshot();
    assert_eq!(
        retyped::Machine::restore(&snapshot),
        Err(RestoreError::WrongType("health".into()))
    );
    assert_eq!(
        retyped::Machine::restore_nearest(&snapshot).params().health,
        3
    );
}

#[test]
fn a_generated_machine_reports_what_it_dropped() {
    let (machine, dropped) = pruned::Machine::restore_reporting(&stunned().snapshot());
    assert_eq!(
        machine,
        pruned::Machine::restore_nearest(&stunned().snapshot())
    );
    assert_eq!(
        dropped.iter().map(Dropped::to_string).collect::<Vec<_>>(),
        [
            "the agent was in `Combat.Shoot`, and is in `Combat.Aim` instead",
            "the parameter `health` no longer exists",
            "the parameter `retired` no longer exists",
            "what was saved for `Combat.Aim -> Combat.Taunt` is forgotten",
            "what was saved for `Combat.Aim -> Combat.Shoot` is forgotten",
        ]
    );
}

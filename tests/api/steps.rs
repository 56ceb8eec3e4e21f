//! The steps that code asks for.

use crate::{boss, callbacks, guard, mob};

fn hurt_mob() -> mob::Machine {
    let mut machine = mob::Machine::new();
    machine.set_foe_distance(1.0);
    machine.update(0.25, &mut ());
    machine.update(0.25, &mut ());
    machine.fire_was_hit();
    machine.update(0.25, &mut ());
    machine
}

#[test]
fn questions_are_answered_before_the_first_update() {
    let machine = boss::Machine::new();
    assert_eq!(machine.state(), boss::State::FightPhaseCalm);
    assert_eq!(machine.active().count(), 7);
    assert_eq!(machine.time_in(boss::State::FightAttackReady), Some(0.0));
    assert_eq!(machine.time_in(boss::State::Defeated), None);
}

#[test]
fn a_general_callback_runs_just_before_the_states_own() {
    struct Order(Vec<&'static str>);

    impl guard::Behavior for Order {
        fn before_update(&mut self, _: &mut guard::Context, _: f32) {
            self.0.push("before_update");
        }
        fn exit(&mut self, _: guard::State, _: &mut guard::Context) {
            self.0.push("exit");
        }
        fn exit_patrol(&mut self, _: &mut guard::Context) {
            self.0.push("exit_patrol");
        }
        fn enter(&mut self, _: guard::State, _: &mut guard::Context) {
            self.0.push("enter");
        }
        fn enter_chase(&mut self, _: &mut guard::Context) {
            self.0.push("enter_chase");
        }
        fn update(&mut self, _: guard::State, _: &mut guard::UpdateContext, _: f32) {
            self.0.push("update");
        }
        fn update_chase(&mut self, _: &mut guard::UpdateContext, _: f32) {
            self.0.push("update_chase");
        }
    }

    let (mut machine, mut order) = (guard::Machine::new(), Order(Vec::new()));
    machine.fire_was_hit();
    machine.update(0.1, &mut order as &mut dyn guard::Behavior);
    assert_eq!(
        order.0.join(" "),
        "enter before_update exit exit_patrol enter enter_chase update update_chase"
    );
}

#[test]
fn stop_exits_everything_and_keeps_the_parameters() {
    let mut machine = hurt_mob();
    assert_eq!(
        callbacks(|it| machine.stop(it)),
        "-HurtFlinching, -Hurt, -ActingFighting, -Acting"
    );
    assert_eq!(callbacks(|it| machine.stop(it)), "");
    let mut fresh = mob::Machine::new();
    fresh.set_foe_distance(1.0);
    assert_eq!(machine, fresh);
}

#[test]
fn stop_forgets_cooldowns_and_once() {
    let mut machine = boss::Machine::new();
    machine.set_health(10.0);
    let attacks = |machine: &mut boss::Machine| -> Vec<_> {
        (0..12).flat_map(|_| machine.update(0.5, &mut ())).collect()
    };
    let first = attacks(&mut machine);
    assert!(
        first
            .iter()
            .any(|it| it.target() == boss::State::FightAttackMeteor)
    );
    machine.stop(&mut ());
    assert_eq!(attacks(&mut machine), first);
}

#[test]
fn force_state_runs_callbacks_but_is_no_transition() {
    let mut machine = guard::Machine::new();
    let mut force = |state| callbacks(|it| machine.force_state(state, it));
    assert_eq!(force(guard::State::Flee), "+Patrol, -Patrol, +Flee");
    assert_eq!(force(guard::State::Flee), "");
}

#[test]
fn code_can_push_and_pop_only_where_that_is_possible() {
    let mut machine = mob::Machine::new();
    assert!(!machine.push_state(mob::State::Dying, &mut ()));
    assert!(!machine.pop_state(mob::State::Hurt, &mut ()));
    assert_eq!(machine, mob::Machine::new());

    assert!(machine.push_state(mob::State::Hurt, &mut ()));
    assert!(!machine.push_state(mob::State::Hurt, &mut ()));
    assert_eq!(
        callbacks(|it| assert!(machine.pop_state(mob::State::Hurt, it))),
        "-HurtFlinching, -Hurt, resume Acting, resume ActingPatrolling"
    );
}

#[test]
fn a_paused_state_keeps_its_clock_and_is_visited_first() {
    let mut machine = hurt_mob();
    machine.update(0.25, &mut ());
    assert!(machine.is_paused(mob::State::ActingFighting));
    assert_eq!(machine.time_in(mob::State::ActingFighting), Some(0.5));
    let (mut pre, mut post) = (Vec::new(), Vec::new());
    machine.visit(|it| pre.push(it.name()), |it| post.push(it.name()));
    assert_eq!(pre, ["Acting", "Acting.Fighting", "Hurt", "Hurt.Flinching"]);
    assert_eq!(
        post,
        ["Acting.Fighting", "Acting", "Hurt.Flinching", "Hurt"]
    );
}

/// Makes the requests that are listed for each state.
struct Requests<'a>(&'a [(boss::State, boss::State)]);

impl boss::Behavior for Requests<'_> {
    fn update(&mut self, state: boss::State, cx: &mut boss::UpdateContext, _: f32) {
        for &(_, target) in self.0.iter().filter(|(requester, _)| *requester == state) {
            cx.go_to(target);
        }
    }
}

#[test]
fn the_last_request_of_each_state_counts() {
    use boss::State::*;
    let mut machine = boss::Machine::new();
    let requests = [
        (FightPhaseCalm, Defeated),
        (FightPhaseCalm, FightPhaseAngry),
        (FightAttackReady, FightAttackSwipe),
    ];
    assert!(machine.update(0.1, &mut Requests(&requests)).is_empty());
    assert!(machine.is_in(FightPhaseAngry) && machine.is_in(FightAttackSwipe));
}

#[test]
fn a_request_is_dropped_once_its_state_is_left() {
    use boss::State::*;
    let mut machine = boss::Machine::new();
    let requests = [
        (FightPhaseCalm, Defeated),
        (FightAttackReady, FightAttackSwipe),
    ];
    machine.update(0.1, &mut Requests(&requests));
    assert!(machine.is_finished());
}

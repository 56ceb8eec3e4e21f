//! A guard spots the player, closes in, loses the fight and runs. Its rules are in
//! `machines/guard.fsm`; this file says only what it knows and what it does.

fsm_runtime::include_fsm!(guard);

use guard::{Context, State, UpdateContext};

const DT: f32 = 1.0 / 60.0;

struct Body {
    /// From the player, in metres.
    distance: f32,
    health: f32,
}

impl guard::Behavior for Body {
    fn before_update(&mut self, cx: &mut Context, _dt: f32) {
        cx.set_distance_to_player(self.distance);
        cx.set_can_see_player(self.distance < 10.0);
        cx.set_health(self.health);
    }

    fn update_patrol(&mut self, _cx: &mut UpdateContext, dt: f32) {
        self.distance -= 1.5 * dt;
    }

    fn update_chase(&mut self, _cx: &mut UpdateContext, dt: f32) {
        self.distance -= 4.0 * dt;
    }

    fn update_attack(&mut self, _cx: &mut UpdateContext, dt: f32) {
        self.health -= 30.0 * dt;
    }

    fn update_flee(&mut self, _cx: &mut UpdateContext, dt: f32) {
        self.distance += 5.0 * dt;
    }
}

fn story() -> Vec<String> {
    let mut brain = guard::Machine::new();
    let mut body = Body {
        distance: 13.1,
        health: 100.0,
    };
    let (mut lines, mut time) = (Vec::new(), 0.0);
    while !brain.is_in(State::Flee) {
        time += DT;
        for transition in brain.update(DT, &mut body) {
            let (from, to) = (transition.source(), transition.target());
            lines.push(format!("{time:.1} s  {from:?} -> {to:?}"));
        }
    }
    lines
}

fn main() {
    println!("{}", story().join("\n"));
}

#[test]
fn the_guard_chases_attacks_and_flees() {
    let expected = [
        "2.1 s  Patrol -> Chase",
        "4.1 s  Chase -> Attack",
        "6.8 s  Attack -> Flee",
    ];
    assert_eq!(story(), expected);
}

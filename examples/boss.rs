//! A boss whose phase, movement and attack run in parallel. Each attack has its own cooldown.

fsm_runtime::include_fsm!(boss);

use boss::{Context, Event, UpdateContext};

const DT: f32 = 0.25;

struct Dragon {
    time: f32,
    distance: f32,
    lines: Vec<String>,
}

impl Dragon {
    fn say(&mut self, deed: &str) {
        self.lines.push(format!("{:5.2} s  {deed}", self.time));
    }
}

impl boss::Behavior for Dragon {
    fn before_update(&mut self, cx: &mut Context, dt: f32) {
        self.time += dt;
        cx.set_health(100.0 - 5.0 * self.time);
        cx.set_distance(self.distance);
    }

    fn update_fight_movement_approach(&mut self, _cx: &mut UpdateContext, dt: f32) {
        self.distance -= 4.0 * dt;
    }

    fn update_fight_movement_retreat(&mut self, _cx: &mut UpdateContext, dt: f32) {
        self.distance += 2.0 * dt;
    }

    fn enter_fight_movement_circle(&mut self, _cx: &mut Context) {
        self.say("circles");
    }

    fn enter_fight_movement_retreat(&mut self, _cx: &mut Context) {
        self.say("retreats");
    }

    fn enter_fight_attack_swipe(&mut self, _cx: &mut Context) {
        self.say("swipes");
    }

    fn enter_fight_attack_fireball(&mut self, _cx: &mut Context) {
        self.say("throws a fireball");
    }

    fn enter_fight_attack_meteor(&mut self, _cx: &mut Context) {
        self.say("calls a meteor");
    }

    fn enter_defeated(&mut self, _cx: &mut Context) {
        self.say("falls");
    }

    fn emit(&mut self, event: Event, _cx: &mut Context) {
        match event {
            Event::Roar => self.say("roars"),
        }
    }
}

fn story() -> Vec<String> {
    let mut brain = boss::Machine::new();
    let mut dragon = Dragon {
        time: 0.0,
        distance: 10.0,
        lines: Vec::new(),
    };
    while !brain.is_finished() {
        brain.update(DT, &mut dragon);
    }
    dragon.lines
}

fn main() {
    println!("{}", story().join("\n"));
}

#[test]
fn the_boss_goes_through_three_phases_and_respects_its_cooldowns() {
    let expected = [
        " 2.25 s  circles",
        " 2.25 s  swipes",
        " 4.25 s  swipes",
        " 6.25 s  swipes",
        " 7.00 s  roars",
        " 7.25 s  throws a fireball",
        " 8.50 s  swipes",
        "10.50 s  swipes",
        "12.25 s  throws a fireball",
        "13.50 s  roars",
        "13.50 s  swipes",
        "13.75 s  retreats",
        "14.25 s  calls a meteor",
        "17.25 s  throws a fireball",
        "20.00 s  falls",
    ];
    assert_eq!(story(), expected);
}

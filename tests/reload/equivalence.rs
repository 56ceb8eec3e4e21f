//! The same source compiles with the switch on and off, and a reloaded machine does the same.

use crate::desk::Desk;

mod plain {
    include!(concat!(env!("OUT_DIR"), "/reload/plain.rs"));
}

macro_rules! game {
    ($name:ident, $($module:ident)::+) => {
        mod $name {
            use $($module)::+::{Behavior, Context, Event, Machine, Param, State, Transition, UpdateContext};

            struct Body {
                random: fastrand::Rng,
                diary: Vec<String>,
            }

            impl Body {
                fn note(&mut self, what: impl std::fmt::Debug, cx: &mut Context) {
                    self.diary.push(format!("{what:?} {} {:?}", cx.time_in_state(), cx.params()));
                    match self.random.u8(..40) {
                        0 => cx.fire_was_hit(),
                        1 => cx.set_ammo(self.random.i32(-1..3)),
                        _ => {}
                    }
                }
            }

            impl Behavior for Body {
                fn before_update(&mut self, cx: &mut Context, dt: f32) { self.note(dt, cx); }
                fn transition(&mut self, it: Transition, cx: &mut Context) { self.note(it, cx); }
                fn emit(&mut self, event: Event, cx: &mut Context) { self.note(event, cx); }
                fn enter(&mut self, state: State, cx: &mut Context) { self.note(("enter", state), cx); }
                fn exit(&mut self, state: State, cx: &mut Context) { self.note(("exit", state), cx); }
                fn pause(&mut self, state: State, cx: &mut Context) { self.note(("pause", state), cx); }
                fn resume(&mut self, state: State, cx: &mut Context) { self.note(("resume", state), cx); }
                fn while_paused(&mut self, state: State, cx: &mut Context, dt: f32) { self.note((state, dt), cx); }
                fn exit_combat(&mut self, cx: &mut Context) { self.note("exit_combat", cx); }
                fn update_combat_shoot(&mut self, cx: &mut UpdateContext, dt: f32) {
                    self.note(("shoot", dt), cx);
                    if cx.params().ammo == 1 {
                        cx.go_to(State::Flee);
                    }
                }
            }

            const FRESH: Machine = Machine::new();

            pub fn play(seed: u64) -> Vec<String> {
                let mut random = fastrand::Rng::with_seed(seed);
                let body = &mut Body { random: random.fork(), diary: Vec::new() };
                let mut brain = FRESH;
                for _ in 0..400 {
                    let state = random.choice(State::ALL).unwrap();
                    let mut outcome = String::new();
                    match random.u8(..30) {
                        0 => brain.set_health(random.f32() * 150.0),
                        1 => brain.set(Param::SeesPlayer, random.u8(..4) > 0).unwrap(),
                        2 => brain.fire_was_hit(),
                        3 => brain.force_state(state, body),
                        4 => outcome = brain.push_state(state, body).to_string(),
                        5 => outcome = brain.pop_state(state, body).to_string(),
                        6 => brain.clear_paused(body),
                        7 => brain.stop(body),
                        8 => outcome = format!("{:?}", brain.settle(0.3, body)),
                        9 => {
                            outcome = serde_json::to_string(&brain).unwrap();
                            let restored: Machine = serde_json::from_str(&outcome).unwrap();
                            assert!(restored == brain);
                            brain = restored;
                        }
                        _ => outcome = format!("{:?}", brain.update(0.3, body)),
                    }
                    let active: Vec<State> = brain.active().collect();
                    let place = (brain.state(), brain.time_in_state(), brain.is_finished(), active);
                    let about = (brain.is_in(state), brain.is_paused(state), brain.time_in(state));
                    // Each line of `explain()` has the path by which its file was read.
                    let explained = brain.explain().to_string();
                    let explained: Vec<_> = explained.split(' ').filter(|word| !word.contains(".fsm")).collect();
                    body.diary.push(format!("{outcome} {place:?} {about:?} {:?} {explained:?}", brain.params()));
                }
                std::mem::take(&mut body.diary)
            }
        }
    };
}

game!(with_switch, crate::sentry);
game!(without_switch, super::plain::sentry);

#[test]
fn a_reloaded_machine_agrees_with_the_compiled_one() {
    let _desk = Desk::new();
    assert_same_diaries(with_switch::play, without_switch::play);
}

#[test]
fn a_machine_without_parameters_compiles_with_the_switch() {
    let mut statue = crate::statue::Machine::new();
    statue.update(1.0, &mut ());
    assert_eq!((statue.time_in_state(), statue.send("poke")), (1.0, false));
}

#[track_caller]
pub fn assert_same_diaries(reloaded: fn(u64) -> Vec<String>, compiled: fn(u64) -> Vec<String>) {
    for seed in 0..5 {
        let (reloaded, compiled) = (reloaded(seed), compiled(seed));
        for (step, lines) in reloaded.iter().zip(&compiled).enumerate() {
            assert_eq!(lines.0, lines.1, "seed {seed}, line {step}");
        }
        assert_eq!(reloaded.len(), compiled.len());
    }
}

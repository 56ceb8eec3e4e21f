//! A machine that computes does the same whether an edit is reloaded or compiled.

use fsm_runtime::Value;

use crate::brute::values::Phase;
use crate::brute::{Crowd, Machine, Param, State};
use crate::desk::wait_for_error;
use crate::equivalence::assert_same_diaries;
use crate::ring::{Ring, callbacks_of_update, started};

mod edited {
    include!(concat!(env!("OUT_DIR"), "/reload/edited.rs"));
}

const EDITED: (&str, &str) = ("edited = false", "edited = true");

macro_rules! game {
    ($name:ident, $($module:ident)::+) => {
        mod $name {
            use fsm_runtime::StateMachine;
            use $($module)::+::{values::Phase, *};

            struct Body {
                random: fastrand::Rng,
                diary: Vec<String>,
            }

            /// One of the game's writes, or none, and then all that it can read.
            macro_rules! meddle {
                ($agent:expr, $random:expr) => {{
                    match $random.u8(..24) {
                        0 => $agent.set_distance($random.f32() * 30.0 - 5.0),
                        1 => $agent.set_hits($random.i32(-3..6)),
                        2 => $agent.set_phase($random.choice([Phase::Calm, Phase::Angry]).unwrap()),
                        3 => $agent.set_shield($random.f32()),
                        4 => $agent.fire_hit(),
                        5..8 => $agent.fire_noise($random.f32() * 2.0 - 0.5),
                        8 => $agent.set_loudness($random.f32() * 3.0),
                        _ => {}
                    }
                    let it = $agent.params();
                    let numbers = (it.distance, it.hits, it.stamina, it.shield, it.loudness);
                    format!("{numbers:?} {:?} {:?}", (it.phase, it.hit, it.noise), $agent.formulas())
                }};
            }

            impl Body {
                fn note(&mut self, what: impl std::fmt::Debug, cx: &mut Context) {
                    let seen = [meddle!(cx, self.random), meddle!(cx, self.random)];
                    self.diary.push(format!("{what:?} {} {seen:?}", cx.time_in_state()));
                }
            }

            impl Behavior for Body {
                fn before_update(&mut self, cx: &mut Context, dt: f32) { self.note(dt, cx); }
                fn transition(&mut self, it: Transition, cx: &mut Context) { self.note(it, cx); }
                fn emit(&mut self, event: Event, cx: &mut Context) { self.note(event, cx); }
                fn enter(&mut self, state: State, cx: &mut Context) { self.note(("enter", state), cx); }
                fn exit(&mut self, state: State, cx: &mut Context) { self.note(("exit", state), cx); }
                fn update_fight(&mut self, cx: &mut UpdateContext, _: f32) { self.note("fight", cx); }
            }

            pub fn play(seed: u64) -> Vec<String> {
                let mut random = fastrand::Rng::with_seed(seed);
                let body = &mut Body { random: random.fork(), diary: Vec::new() };
                let mut brain = Machine::with_seed(seed);
                brain.set_serial(0);
                brain.set_distance(15.0);
                brain.fire_noise(1.5);
                for _ in 0..400 {
                    let mut outcome = String::new();
                    match random.u8(..20) {
                        0 => brain.set(Param::Distance, random.f32() * 30.0).unwrap(),
                        1 => brain.fire_with(Param::Noise, random.f32()).unwrap(),
                        2 => assert!(brain.send("hit")),
                        3 => brain.force_state(random.choice(State::ALL).unwrap(), body),
                        4 => brain.stop(body),
                        5 => outcome = format!("{:?}", brain.settle(0.1, body)),
                        6 => {
                            outcome = serde_json::to_string(&brain).unwrap();
                            brain = serde_json::from_str(&outcome).unwrap();
                        }
                        7..12 => outcome = format!("{:?}", brain.update(0.17, &mut ())),
                        _ => outcome = format!("{:?}", brain.update(0.17, body)),
                    }
                    let seen = meddle!(brain, random);
                    body.diary.push(format!("{outcome} {:?} {seen}", brain.state()));
                }
                std::mem::take(&mut body.diary)
            }
        }
    };
}

game!(reloaded, crate::brute);
game!(compiled, super::edited::brute);

#[test]
fn a_reloaded_edit_agrees_with_the_same_edit_compiled() {
    let ring = Ring::new();
    ring.edit(&[EDITED]);
    assert_same_diaries(reloaded::play, compiled::play);
}

#[test]
fn setters_are_const_and_follow_bounds_that_are_edited_later() {
    const FAR: Machine = {
        let mut brute = Machine::new();
        brute.set_distance(15.0);
        brute
    };
    let ring = Ring::new();
    let mut brute = FAR;
    assert_eq!(brute.params().distance, 10.0);
    ring.edit(&[EDITED]);
    brute.update(0.0, &mut ());
    assert_eq!(brute.params().distance, 15.0);
}

#[test]
fn timers_enums_and_carried_values_go_from_compiled_code_through_edits() {
    let ring = Ring::new();
    let mut brute = started();
    brute.set_shield(0.1);
    brute.set_phase(Phase::Angry);
    // A crowd gives back an agent that runs the compiled code.
    let mut crowd = Crowd::new(0);
    let index = crowd.push(brute);
    crowd.update(1.0 / 60.0);
    let mut brute: Machine = crowd.machine(index);

    brute.fire_noise(0.25);
    ring.edit(&[EDITED]);
    brute.fire_noise(0.5);
    assert_eq!(brute.params().loudness, 0.75);
    for _ in 0..5 {
        assert!(brute.params().shield > 0.0);
        brute.update(1.0 / 60.0, &mut ());
    }
    assert_eq!(brute.get(Param::Shield), Value::Float(0.0));
    assert_eq!(brute.params().phase, Phase::Angry);
}

#[test]
fn a_trigger_that_no_longer_carries_is_still_fired() {
    let ring = Ring::new();
    ring.edit(&[(
        r#", carries = "loudness", combine = pick("max", "sum")"#,
        "",
    )]);
    let mut brute = started();
    brute.fire_noise(0.5);
    assert_eq!((brute.params().noise, brute.params().loudness), (true, 0.0));
}

#[test]
fn a_new_value_of_an_enum_runs_while_the_game_sees_the_last_that_it_knows() {
    let ring = Ring::new();
    let mut brute = started();
    ring.edit(&[
        (r#"pick({ "Calm", "#, r#"pick({ "Dazed", "Calm", "#),
        (r#"phase = "Angry""#, r#"phase = "Dazed""#),
        ("Calm = 1,", "Calm = 1, Dazed = 3,"),
    ]);
    brute.set_hits(3);
    brute.update(0.0, &mut ());
    assert_eq!(callbacks_of_update(&mut brute, 2.0), [""; 0]);
    assert_eq!(
        (brute.state(), brute.params().phase),
        (State::Stagger, Phase::Calm)
    );
    brute.update(1.0, &mut ());
    assert_eq!(brute.state(), State::Idle);
}

#[test]
fn an_edit_shows_in_explain_and_formulas_while_the_game_is_paused() {
    let ring = Ring::new();
    let mut brute = started();
    brute.set_distance(5.0);
    assert!(!brute.formulas().close && brute.explain().to_string().contains("hits >= 3"));
    ring.edit(&[("distance < 3", "distance < 6"), ("hits >= 3", "hits >= 7")]);
    assert!(brute.formulas().close && brute.explain().to_string().contains("hits >= 7"));
}

#[test]
fn a_formula_may_become_whole_but_not_change_its_type() {
    let ring = Ring::new();
    ring.edit(&[(r#"pick("loudness","#, r#"pick("2","#)]);
    assert_eq!(started().formulas().threat, 2.0);
    ring.save(&[(r#"pick("loudness","#, r#"pick("true","#), (" > 0.9", "")]);
    wait_for_error("the formula `threat` has another type");
}

//! What a recording is asked.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fsm_recorder::{ChangeKind, Recorder, Recording};
use fsm_table::{Instance, Value};
use insta::assert_snapshot;

use crate::scout::{self, State};
use crate::subject::Source;

/// Is wounded on entering `Chase`, and goes back on patrol after a second of fleeing.
struct Body;

impl scout::Behavior for Body {
    fn enter_chase(&mut self, cx: &mut scout::Context) {
        cx.set_health(15.0);
    }

    fn update_flee(&mut self, cx: &mut scout::UpdateContext, _: f32) {
        if cx.time_in_state() >= 1.0 {
            cx.set_health(30.0);
            cx.set_distance(50.0);
            cx.go_to(State::Patrol);
        }
    }
}

pub fn skirmish() -> Recording {
    let (mut scout, mut recorder) = (scout::Machine::with_seed(3), Recorder::new());
    for update in 1..=240 {
        match update {
            30 => scout.fire_was_hit(),
            60 => scout.set_distance(7.5),
            200 => assert!(recorder.push_state(&mut scout, State::Startled, &mut Body)),
            _ => {}
        }
        recorder.update(&mut scout, 1.0 / 60.0, &mut Body);
    }
    recorder.recording()
}

#[test]
fn each_change_has_its_update_time_reason_and_values() {
    let changes = skirmish().changes();
    assert_eq!(
        Vec::from_iter(changes.iter().map(ToString::to_string)),
        [
            "update 1 (0.02 s): starts in Patrol",
            "update 30 (0.50 s): wasHit is fired, but goes unused",
            "update 60 (1.00 s): Patrol -> Chase when distance < 10 (machines/scout.fsm:21); \
             distance is 7.5; emit shout; set health to 15 in a callback",
            "update 61 (1.02 s): Chase -> Flee when health < 20 (machines/scout.fsm:16); \
             health is 15; set hits to 0",
            "update 121 (2.02 s): Flee -> Patrol by force_state or go_to",
            "update 199 (3.32 s): Patrol -> Startled by push_state",
            "update 229 (3.82 s): Startled -> Patrol when 0.5 s in state (machines/scout.fsm:32); \
             0.50 s so far",
        ]
    );
    let flight = &changes[3];
    assert_eq!(
        (flight.kind, flight.entry),
        (ChangeKind::Transition, Some(0))
    );
    assert_eq!((&*flight.from, &*flight.to), ("Chase", "Flee"));
}

#[test]
fn the_agent_is_there_at_each_update_and_no_other() {
    let recording = skirmish();
    assert_eq!(recording.updates(), 1..241);
    let state = |update| {
        let agent = recording.at(update)?;
        agent
            .definition()
            .state_name(agent.state())
            .map(str::to_owned)
    };
    let states = [0, 59, 60, 199, 200, 240, 241, u64::MAX].map(state);
    let expected = [
        "", "Patrol", "Chase", "Patrol", "Startled", "Patrol", "", "",
    ];
    assert_eq!(states.map(Option::unwrap_or_default), expected);

    let moment = recording.moment(60).unwrap();
    assert!(
        moment
            .before()
            .explain()
            .to_string()
            .contains("(machines/scout.fsm:21): passes")
    );
    let health = moment.after().definition().param("health").unwrap();
    let healths = [moment.before(), moment.after()].map(|it| it.get(health).unwrap());
    assert_eq!(healths, [100.0, 15.0].map(Value::Float));
}

#[test]
fn a_scenario_reads_like_one_that_was_written() {
    assert_snapshot!(skirmish().scenario());
}

#[test]
fn a_recorder_that_is_off_or_new_holds_nothing() {
    let (mut scout, mut off) = (scout::Machine::new(), Recorder::off());
    scout.set_distance(1.0);
    assert_eq!(off.update(&mut scout, 0.1, &mut ()).len(), 1);
    for recorder in [off, Recorder::new()] {
        let recording = Recording::load(&recorder.recording().to_bytes()).unwrap();
        assert!(recording.updates().is_empty() && recording.changes().is_empty());
        assert!(recording.at(1).is_none() && recording.scenario().is_empty());
    }
}

#[test]
fn a_restored_agent_shows_as_a_jump() {
    let (mut scout, mut recorder) = (scout::Machine::new(), Recorder::new());
    recorder.update(&mut scout, 0.5, &mut ());
    let saved = scout;
    recorder.force_state(&mut scout, State::Chase, &mut ());
    scout = saved;
    recorder.update(&mut scout, 0.5, &mut ());
    let jump = recorder.recording().changes().pop().unwrap();
    assert_eq!(
        (jump.kind, &*jump.from, &*jump.to),
        (ChangeKind::Jump, "Chase", "Patrol")
    );
}

#[test]
fn a_callback_that_panics_leaves_a_true_recording() {
    struct Faulty;
    impl scout::Behavior for Faulty {
        fn exit_patrol(&mut self, _: &mut scout::Context) {
            std::panic::resume_unwind(Box::new(()));
        }
    }
    let (mut scout, mut recorder) = (scout::Machine::new(), Recorder::new());
    recorder.update(&mut scout, 0.5, &mut ());
    scout.set_distance(1.0);
    let crash = AssertUnwindSafe(|| _ = recorder.update(&mut scout, 0.5, &mut Faulty));
    assert!(catch_unwind(crash).is_err());
    assert_eq!(recorder.recording().changes().pop().unwrap().to, "Chase");

    scout.set_distance(100.0);
    recorder.update(&mut scout, 0.5, &mut ());
    assert_eq!(
        recorder.recording().at(3).unwrap().snapshot(),
        scout.snapshot()
    );
}

#[test]
fn a_state_of_another_machine_is_refused_and_not_recorded() {
    let other = Source::written("return { initialState = 'A', states = { A = {} } }");
    let (mut scout, mut recorder) = (Instance::new(&Source::scout().definition), Recorder::new());
    assert!(!recorder.force_state(&mut scout, other.definition.state("A").unwrap(), &mut ()));
    assert_eq!(recorder.recording().moments().count(), 0);
}

#[test]
fn recorders_and_recordings_cross_threads() {
    fn shared(_: impl Clone + Send + Sync + 'static) {}
    shared((Recorder::new(), skirmish()));
}

//! What each kind of edit does to running agents.

use std::collections::BTreeSet;

use fsm_runtime::{Notice, Observer};

use crate::desk::{Desk, wait_for_error, wait_until};
use crate::sentry::{Crowd, Event, Machine, State};

const TO_COMBAT: &str = r#"{ to = "Combat", conditions = { { "seesPlayer" } }, emit = "alarm" },"#;

fn in_state(state: State) -> Machine {
    let mut sentry = Machine::new();
    sentry.set_sees_player(state != State::Patrol);
    sentry.force_state(state, &mut ());
    sentry
}

fn callbacks_of_update(sentry: &mut Machine) -> Vec<String> {
    let mut calls = Vec::new();
    let mut record = |notice: Notice<Machine>| calls.push(format!("{notice:?}"));
    sentry.update(0.0, &mut Observer::new(&mut record));
    calls
}

#[test]
fn agents_keep_states_clocks_cooldowns_and_parameters() {
    let desk = Desk::new();
    let mut sentry = in_state(State::CombatShoot);
    sentry.set_health(55.0);
    sentry.update(1.0, &mut ());
    sentry.fire_was_hit();
    sentry.update(0.25, &mut ());
    sentry.update(0.25, &mut ());

    desk.edit(&[
        ("InState = 3", "InState = 2"),
        ("default = 6", "default = 9"),
    ]);
    assert_eq!(callbacks_of_update(&mut sentry), [""; 0]);
    assert!(sentry.is_paused(State::CombatShoot));
    assert_eq!(sentry.time_in(State::CombatShoot), Some(1.25));
    assert_eq!(sentry.time_in_state(), 0.25);
    assert_eq!((sentry.params().health, sentry.params().ammo), (55.0, 6));

    sentry.update(0.25, &mut ());
    sentry.fire_was_hit();
    sentry.update(0.5, &mut ());
    assert_eq!(sentry.state(), State::CombatShoot, "still cooling down");
    sentry.update(0.25, &mut ());
    assert_eq!(sentry.state(), State::CombatAim, "after the new wait");
}

#[test]
fn nothing_changes_until_the_game_polls() {
    let desk = Desk::new();
    let mut sentry = in_state(State::Patrol);
    desk.save(&[("tuning.fleeBelow", "500")]);
    wait_until(|status| {
        // Gives the watcher time to finish in between.
        for _ in 0..10 {
            let has_fled = sentry.clone().update(0.0, &mut ()).len() == 1;
            assert_eq!(has_fled, !status.reloaded().is_empty());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        !status.reloaded().is_empty()
    });
    sentry.update(0.0, &mut ());
    assert_eq!(sentry.state(), State::Flee);
}

#[test]
fn transitions_can_be_added_reordered_and_removed() {
    let desk = Desk::new();
    let to_flee = r#"{ to = "Flee", conditions = { { "seesPlayer" } } },"#;
    let taken_from_patrol = |list: &str| {
        let mut sentry = in_state(State::Patrol);
        desk.edit(&[(TO_COMBAT, list)]);
        sentry.set_sees_player(true);
        let taken = sentry.update(0.1, &mut ());
        taken
            .first()
            .map(|it| (it.source(), it.target(), it.event()))
    };
    assert_eq!(
        taken_from_patrol(&format!("{to_flee}{TO_COMBAT}")),
        Some((State::Patrol, State::Flee, None))
    );
    assert_eq!(
        taken_from_patrol(&format!("{TO_COMBAT}{to_flee}")),
        Some((State::Patrol, State::Combat, Some(Event::Alarm)))
    );
    assert_eq!(taken_from_patrol(""), None);
}

#[test]
fn settle_returns_more_transitions_than_the_build_had() {
    let desk = Desk::new();
    let mut sentry = in_state(State::Patrol);
    let loops = r#"{ to = "Patrol", once = true },"#.repeat(40);
    desk.edit(&[(TO_COMBAT, &loops)]);
    assert_eq!(sentry.settle(0.1, &mut ()).len(), 40);
}

#[test]
fn chance_that_an_edit_brings_follows_each_agents_seed() {
    let desk = Desk::new();
    let mut sentries: Vec<Machine> = (0..20).map(Machine::with_seed).collect();
    for sentry in &mut sentries {
        sentry.update(0.1, &mut ());
    }
    desk.edit(&[(TO_COMBAT, "{ to = { Flee = 1, Combat = 1 } },")]);
    let targets = sentries
        .iter_mut()
        .map(|it| it.update(0.1, &mut ())[0].target());
    assert_eq!(targets.collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn new_agents_get_new_defaults_for_what_the_game_has_not_set() {
    let desk = Desk::new();
    desk.edit(&[
        ("default = 100", "default = 70"),
        ("default = 6", "default = 9"),
    ]);
    let mut sentry = Machine::new();
    sentry.set_ammo(6);
    sentry.send("wasHit");
    sentry.update(0.1, &mut ());
    assert_eq!((sentry.params().health, sentry.params().ammo), (70.0, 6));
    assert_eq!(sentry.state(), State::Stunned);
}

#[test]
fn an_agent_leaves_a_removed_state_with_callbacks() {
    let desk = Desk::new();
    let mut sentry = in_state(State::CombatShoot);
    desk.edit(&[("Shoot = {", "-- {"), (r#"to = "Shoot""#, r#"to = "Aim""#)]);
    assert_eq!(
        callbacks_of_update(&mut sentry),
        ["Exit(CombatShoot)", "Enter(CombatAim)"]
    );
    sentry.force_state(State::CombatShoot, &mut ());
    assert_eq!(sentry.state(), State::CombatAim);
    assert_eq!(sentry.time_in(State::CombatShoot), None);
}

#[test]
fn an_agent_resumes_when_what_covered_it_is_removed() {
    let desk = Desk::new();
    let mut sentry = in_state(State::Patrol);
    assert!(sentry.push_state(State::Stunned, &mut ()));
    desk.edit(&[
        ("Stunned = {", "--"),
        ("{ push", "--"),
        (r#"{ name = "wasHit""#, "--"),
    ]);
    sentry.fire_was_hit();
    assert_eq!(
        callbacks_of_update(&mut sentry),
        ["Exit(Stunned)", "Resume(Patrol)"]
    );
    assert!(!sentry.params().was_hit);
}

#[test]
fn a_broken_edit_leaves_the_last_good_machine_until_it_is_mended() {
    let desk = Desk::new();
    let mut sentry = in_state(State::Patrol);
    let good = [("tuning.fleeBelow", "50")];
    desk.edit(&good);

    desk.save(&[(r#"to = "Combat""#, r#"to = "Combot""#)]);
    let error = wait_for_error("Combot");
    assert!(error.starts_with("error"), "{error}");
    assert!(error.contains("sentry.fsm:19:"), "{error}");
    assert_eq!(fsm_reload::poll().error(), Some(error.as_str()));
    sentry.set_health(40.0);
    sentry.update(0.1, &mut ());
    assert_eq!(sentry.state(), State::Flee);

    desk.save(&good);
    let mended = wait_until(|status| status.error().is_none());
    assert!(mended.reloaded().is_empty(), "it is the same machine");
}

#[test]
fn a_doubtful_edit_reloads_and_is_warned_about_until_it_is_mended() {
    let desk = Desk::new();
    desk.edit(&[(r#"{ "seesPlayer", "==", false }"#, r#"{ "seesPlayer" }"#)]);
    let is_flicker = |text: &str| text.starts_with("warning") && text.contains("flicker");
    let status = wait_until(|status| status.warnings().is_some_and(is_flicker));
    assert_eq!(status.error(), None);
    desk.edit(&[]);
    wait_until(|status| !status.warnings().is_some_and(is_flicker));
}

#[test]
fn an_edit_that_needs_new_rust_names_asks_for_a_rebuild() {
    let desk = Desk::new();
    let mut sentry = in_state(State::Patrol);
    let many = r#"{ to = "Patrol", once = true },"#.repeat(300);
    let region = |it| {
        format!(
            "R{it} = {{ initialState = 'A', states = {{ A = {{ transitions = {{ {{ to = 'A', once = true }} }} }} }} }},"
        )
    };
    let regions: String = (0..40).map(region).collect();
    let regions = format!("Patrol = {{ parallel = true, states = {{ {regions} }},");
    for (old, new, cause) in [
        (
            "Stunned = {",
            "Dazed = {}, Stunned = {",
            "the state `Dazed` is new",
        ),
        (
            r#""int""#,
            r#""float""#,
            "the parameter `ammo` has another type",
        ),
        (TO_COMBAT, &many, "has grown past 272 transitions"),
        ("Patrol = {", &regions, "transitions in one update"),
    ] {
        desk.save(&[(old, new), ("tuning.fleeBelow", "500")]);
        let error = wait_for_error(cause);
        assert!(error.contains("a rebuild is needed"), "{error}");
        assert!(error.contains("sentry.fsm:"), "{error}");
        assert!(sentry.update(0.1, &mut ()).is_empty());
    }
}

#[test]
fn a_crowd_takes_and_gives_reloading_machines_but_runs_the_compiled_one() {
    let desk = Desk::new();
    let mut sentry = in_state(State::CombatShoot);
    desk.edit(&[("InState = 3", "InState = 2")]);
    sentry.update(1.5, &mut ());
    sentry.set_health(55.0);

    let mut crowd = Crowd::new(0);
    let index = crowd.push(sentry);
    crowd.update(1.0);
    let mut sentry: Machine = crowd.machine(index);
    assert_eq!(sentry.time_in(State::CombatShoot), Some(2.5));
    sentry.update(0.0, &mut ());
    assert_eq!(
        (sentry.state(), sentry.params().health),
        (State::CombatAim, 55.0)
    );
}

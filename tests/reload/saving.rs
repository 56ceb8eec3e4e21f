//! The ways in which editors and version control change files.

use std::fs;

use crate::desk::{Desk, SENTRY, SENTRY_TEXT, TUNING, wait_for_error, wait_until};
use crate::sentry::{Machine, State};

fn tuning(threshold: u8) -> String {
    format!("return {{ fleeBelow = {threshold} }}")
}

fn flees_at(health: f32) -> bool {
    let mut sentry = Machine::new();
    sentry.set_health(health);
    sentry.update(0.1, &mut ());
    sentry.is_in(State::Flee)
}

#[track_caller]
fn wait_for_threshold(threshold: u8) {
    let threshold = f32::from(threshold);
    wait_until(|status| {
        status.error().is_none() && flees_at(threshold - 1.0) && !flees_at(threshold)
    });
}

#[test]
fn a_required_file_reloads() {
    let desk = Desk::new();
    desk.write(TUNING, &tuning(30));
    wait_for_threshold(30);
    desk.write(TUNING, "return { fleeBelow = }");
    wait_for_error("tuning.lua:1:");
    desk.write(TUNING, &tuning(40));
    wait_for_threshold(40);
}

#[test]
fn renaming_a_new_file_over_the_old_reloads_every_time() {
    let desk = Desk::new();
    for threshold in [30, 40, 50] {
        let text = SENTRY_TEXT.replace("tuning.fleeBelow", &threshold.to_string());
        desk.write("sentry.fsm.tmp", &text);
        fs::rename(desk.path("sentry.fsm.tmp"), desk.path(SENTRY)).unwrap();
        wait_for_threshold(threshold);
    }
}

#[test]
fn moving_the_old_file_away_first_reloads() {
    let desk = Desk::new();
    fs::rename(desk.path(SENTRY), desk.path("sentry.fsm~")).unwrap();
    wait_for_error("cannot read");
    desk.save(&[("tuning.fleeBelow", "30")]);
    wait_for_threshold(30);
}

#[test]
fn a_file_can_be_required_before_it_or_its_directory_exists() {
    let desk = Desk::new();
    drop(fs::remove_dir_all(desk.path("later")));
    desk.save(&[("shared/tuning", "later/on/tuning")]);
    wait_for_error("later/on/tuning");
    for threshold in [30, 40] {
        desk.write("later/on/tuning.lua", &tuning(threshold));
        wait_for_threshold(threshold);
    }
}

#[test]
fn a_directory_that_is_replaced_is_watched_again() {
    let desk = Desk::new();
    fs::remove_dir_all(desk.path("shared")).unwrap();
    for threshold in [30, 40] {
        desk.write(TUNING, &tuning(threshold));
        wait_for_threshold(threshold);
    }
}

#[cfg(unix)]
#[test]
fn the_target_of_a_link_is_watched() {
    let desk = Desk::new();
    let elsewhere = tempfile::tempdir().unwrap();
    let target = elsewhere.path().join("tuning.lua");
    drop(fs::remove_file(desk.path("linked.lua")));
    std::os::unix::fs::symlink(&target, desk.path("linked.lua")).unwrap();
    fs::write(&target, tuning(30)).unwrap();
    desk.save(&[("shared/tuning", "linked")]);
    wait_for_threshold(30);
    fs::write(&target, tuning(40)).unwrap();
    wait_for_threshold(40);
    desk.edit(&[]);
}

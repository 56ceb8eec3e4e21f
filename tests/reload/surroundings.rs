//! What can happen around a file: to its directories, its date and the game's console.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::den::{Den, wait_for_hunger, wolf};
use crate::desk::{Desk, wait_for_error};

#[cfg(unix)]
#[test]
fn a_retargeted_link_is_followed() {
    let den = Den::new();
    den.write("machines/wolf.fsm", &wolf("require('shared/hunger')"));
    let live = den.follow("machines/wolf.fsm");
    for version in [10, 20, 30] {
        let file = format!("v{version}/hunger.lua");
        den.write(&file, &format!("return {version}"));
        std::os::unix::fs::symlink(format!("../v{version}"), den.path("link")).unwrap();
        fs::rename(den.path("link"), den.path("machines/shared")).unwrap();
        wait_for_hunger(&live, version);
        den.write(&file, &format!("return {version} + 1"));
        wait_for_hunger(&live, version + 1);
    }
}

#[test]
fn a_replaced_ancestor_is_followed() {
    const FILE: &str = "game/assets/machines/wolf.fsm";
    let den = Den::new();
    den.write(FILE, &wolf("1"));
    let live = den.follow(FILE);
    wait_for_hunger(&live, 1);
    den.write(&format!("new-{FILE}"), &wolf("2"));
    fs::rename(den.path("game"), den.path("old-game")).unwrap();
    fs::rename(den.path("new-game"), den.path("game")).unwrap();
    wait_for_hunger(&live, 2);
    den.write(FILE, &wolf("3"));
    wait_for_hunger(&live, 3);
}

/// Writing through a hard link sends the file's directory no event, as on a network drive.
#[test]
fn an_edit_that_sends_no_event_reloads() {
    let den = Den::new();
    den.write("server/wolf.fsm", &wolf("1"));
    fs::create_dir(den.path("mount")).unwrap();
    fs::hard_link(den.path("server/wolf.fsm"), den.path("mount/wolf.fsm")).unwrap();
    let live = den.follow("mount/wolf.fsm");
    for hunger in [2, 3, 4] {
        den.write("server/wolf.fsm", &wolf(&hunger.to_string()));
        wait_for_hunger(&live, hunger);
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_the_date_reloads() {
    let den = Den::new();
    let live = den.follow("wolf.fsm");
    for hunger in [1, 2, 1] {
        let mut file = File::create(den.path("new")).unwrap();
        file.write_all(wolf(&hunger.to_string()).as_bytes())
            .unwrap();
        let date = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        file.set_modified(date).unwrap();
        drop(file);
        fs::rename(den.path("new"), den.path("wolf.fsm")).unwrap();
        wait_for_hunger(&live, hunger);
    }
}

#[test]
fn a_half_written_file_reloads_once_it_is_whole() {
    let den = Den::new();
    let text = wolf("print('a message') or 1");
    let (first, second) = text.as_bytes().split_at(text.len() / 2);
    let mut file = File::create(den.path("wolf.fsm")).unwrap();
    file.write_all(first).unwrap();
    let live = den.follow("wolf.fsm");
    wait_for_error("wolf.fsm:3:");
    file.write_all(second).unwrap();
    wait_for_hunger(&live, 1);
    den.write("wolf.fsm", &wolf("2"));
    wait_for_hunger(&live, 2);
}

#[test]
fn a_missing_file_is_an_error_only_once_it_has_been_there() {
    let den = Den::new();
    let absent = den.follow("sources/absent.fsm");
    // Files are compiled in order, so the absent one has been tried when this one is done.
    den.write("witness.fsm", &wolf("1"));
    let witness = den.follow("witness.fsm");
    wait_for_hunger(&witness, 1);
    wait_for_hunger(&absent, 0);

    den.write("sources/absent.fsm", &wolf("2"));
    wait_for_hunger(&absent, 2);
    fs::remove_dir_all(den.path("sources")).unwrap();
    wait_for_error("absent.fsm`: it does not exist");
}

#[test]
fn a_file_that_goes_before_the_first_poll_is_an_error() {
    let den = Den::new();
    den.write("wolf.fsm", &wolf("1"));
    let _live = den.follow("wolf.fsm");
    fs::remove_file(den.path("wolf.fsm")).unwrap();
    wait_for_error("wolf.fsm`: it does not exist");
}

#[test]
fn reloading_goes_on_when_standard_error_is_closed() {
    // Between them, these print an error, a note, a `print` and a reload.
    let tests = [
        "a_half_written_file_reloads_once_it_is_whole",
        "a_missing_file_is_an_error_only_once_it_has_been_there",
    ];
    let _desk = Desk::new();
    let (_, closed) = io::pipe().unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output = child
        .args(tests)
        .arg("--no-capture")
        .stderr(closed)
        .output();
    let report = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(report.contains("ok. 2 passed"), "{report}");
}

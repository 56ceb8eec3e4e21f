//! A designer's desk: the sentry's files, and a game that polls.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use fsm_reload::Status;

use crate::sentry::Machine;

pub const SENTRY: &str = "sentry.fsm";
pub const TUNING: &str = "shared/tuning.lua";
pub const SENTRY_TEXT: &str = include_str!("machine/sentry.fsm");
pub const TUNING_TEXT: &str = include_str!("machine/shared/tuning.lua");

/// There is one watcher and one sentry, so tests take turns.
pub struct Desk {
    _turn: MutexGuard<'static, ()>,
}

impl Desk {
    /// The files are as they were built, and have been reloaded.
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let desk = Self {
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        };
        // Only a machine that has taken a step is watched.
        Machine::new().stop(&mut ());
        desk.write(TUNING, TUNING_TEXT);
        desk.write(SENTRY, &SENTRY_TEXT.replace("default = 6", "default = -1"));
        wait_until(|_| default_ammo() == -1);
        desk.write(SENTRY, SENTRY_TEXT);
        wait_until(|_| default_ammo() == 6);
        desk
    }

    pub fn path(&self, file: &str) -> PathBuf {
        // A build for Windows that was made on Linux has no drive in its `OUT_DIR`.
        let built = path::absolute(env!("OUT_DIR")).unwrap();
        built.join("reload/machine").join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        write(&self.path(file), text);
    }

    /// Saves the original sentry with these replacements.
    pub fn save(&self, replacements: &[(&str, &str)]) {
        self.write(SENTRY, &replaced(SENTRY_TEXT, replacements));
    }

    /// The same, and waits for the reload.
    pub fn edit(&self, replacements: &[(&str, &str)]) {
        self.save(replacements);
        assert_eq!(wait_for_reload().reloaded(), [self.path(SENTRY)]);
    }
}

pub fn replaced(text: &str, replacements: &[(&str, &str)]) -> String {
    let replace = |text: String, &(old, new): &(&str, &str)| {
        assert!(text.contains(old), "no `{old}` in the machine");
        text.replace(old, new)
    };
    replacements.iter().fold(text.to_owned(), replace)
}

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn default_ammo() -> i32 {
    let mut sentry = Machine::new();
    sentry.update(0.0, &mut ());
    sentry.params().ammo
}

#[track_caller]
pub fn wait_until(mut is_done: impl FnMut(&Status) -> bool) -> Status {
    let start = Instant::now();
    loop {
        let status = fsm_reload::poll();
        if is_done(&status) {
            return status;
        }
        assert!(start.elapsed().as_secs() < 30, "still {status:?}");
        sleep(Duration::from_millis(2));
    }
}

#[track_caller]
pub fn wait_for_reload() -> Status {
    wait_until(|status| !status.reloaded().is_empty())
}

#[track_caller]
pub fn wait_for_error(part: &str) -> String {
    let status = wait_until(|status| status.error().is_some_and(|error| error.contains(part)));
    status.error().unwrap().to_owned()
}

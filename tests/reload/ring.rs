//! The brute, whose machine computes, and a designer who edits it.

use std::sync::atomic::{AtomicI32, Ordering};

use fsm_runtime::{Notice, Observer};

use crate::brute::Machine;
use crate::desk::{Desk, replaced, wait_until};

const BRUTE: &str = "brute.fsm";

/// Leaves the file as it was built.
pub struct Ring(Desk);

impl Ring {
    pub fn new() -> Self {
        let ring = Self(Desk::new());
        ring.edit(&[]);
        ring
    }

    /// Saves the original brute with these replacements, and returns its new `serial`.
    pub fn save(&self, replacements: &[(&str, &str)]) -> i32 {
        static SERIAL: AtomicI32 = AtomicI32::new(1);
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        let text = replaced(include_str!("machine/brute.fsm"), replacements);
        let numbered = format!("default = {serial} }}");
        self.0
            .write(BRUTE, &text.replacen("default = 0 }", &numbered, 1));
        serial
    }

    /// The same, and waits for the reload.
    #[track_caller]
    pub fn edit(&self, replacements: &[(&str, &str)]) {
        let serial = self.save(replacements);
        wait_until(|status| status.error().is_none() && started().params().serial == serial);
    }
}

impl Drop for Ring {
    fn drop(&mut self) {
        self.edit(&[]);
    }
}

pub fn started() -> Machine {
    let mut brute = Machine::new();
    brute.update(0.0, &mut ());
    brute
}

pub fn callbacks_of_update(brute: &mut Machine, dt: f32) -> Vec<String> {
    let mut calls = Vec::new();
    let mut record = |notice: Notice<Machine>| {
        calls.push(match notice {
            Notice::Transition(it) => format!("{:?} -> {:?}", it.source(), it.target()),
            notice => format!("{notice:?}"),
        });
    };
    brute.update(dt, &mut Observer::new(&mut record));
    calls
}

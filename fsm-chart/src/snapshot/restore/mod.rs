//! From a snapshot to the registers of a machine that may have changed since.

mod memories;
mod names;
mod pairing;
mod params;
mod states;

use alloc::vec::Vec;

use super::{Dropped, RestoreError, Snapshot};
use crate::{Agent, Library, Plan, Role, Slot, StateId};
use names::Names;

/// The registers of the saved agent, or the first thing that no longer fits.
pub fn restore(
    plan: &Plan,
    library: &Library,
    snapshot: &Snapshot,
) -> Result<Vec<u64>, RestoreError> {
    let restorer = Restorer::run(plan, library, snapshot);
    restorer.error.map_or(Ok(restorer.registers), Err)
}

/// The registers of the saved agent without whatever no longer fits, and what that is.
pub fn restore_nearest(
    plan: &Plan,
    library: &Library,
    snapshot: &Snapshot,
) -> (Vec<u64>, Vec<Dropped>) {
    let restorer = Restorer::run(plan, library, snapshot);
    (restorer.registers, restorer.dropped)
}

struct Restorer<'a> {
    plan: &'a Plan,
    library: &'a Library,
    names: Names<'a>,
    registers: Vec<u64>,
    error: Option<RestoreError>,
    dropped: Vec<Dropped>,
}

impl<'a> Restorer<'a> {
    fn run(plan: &'a Plan, library: &'a Library, snapshot: &Snapshot) -> Self {
        let blank = |slot: Slot| match plan.get(slot).role {
            Role::Param | Role::Memory => plan.get(slot).initial,
            _ => 0,
        };
        let mut restorer = Self {
            plan,
            library,
            names: Names::of(plan),
            registers: plan.ids().map(blank).collect(),
            error: None,
            dropped: Vec::new(),
        };
        // Memories depend on what is entered, and may need a draw.
        restorer.states(&snapshot.entered);
        restorer.history(&snapshot.remembered);
        restorer.generator(snapshot);
        restorer.params(&snapshot.parameters);
        restorer.memories(StateId::ROOT, plan.summary().memories, &snapshot.memories);
        restorer.rules(&snapshot.rules);
        restorer
    }

    fn agent(&self) -> Agent<'_> {
        Agent {
            plan: self.plan,
            registers: &self.registers,
        }
    }

    fn write(&mut self, slot: Slot, value: u64) {
        self.registers[slot.index()] = value;
    }

    fn refuse(&mut self, error: RestoreError) {
        self.error.get_or_insert(error);
    }
}

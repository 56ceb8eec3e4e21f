//! Looks over a recorder's shoulder.

use std::sync::{Arc, Weak};

use fsm_chart::{Agent, Cue, Plan, SharedPlan, Slot, StateId, Tape};

use super::hub::{Hub, Machine};
use crate::wire::Setting;

/// An agent's latest step.
#[derive(Default)]
pub struct Glimpse {
    pub machine: Option<Arc<Machine>>,
    /// Of the agent's own plan. The recorder keeps that alive, so no other can be there.
    address: usize,
    before: Vec<u64>,
    after: Vec<u64>,
    /// The overridden registers, with what they held before the latest callback.
    pins: Vec<(Slot, u64)>,
    /// Counted as the recorder counts them.
    pub updates: u64,
    /// Of any kind.
    pub steps: u64,
}

impl Glimpse {
    /// The machine, and the agent before and after the step.
    pub fn agents(&self) -> Option<(&Machine, [Agent<'_>; 2])> {
        let machine = self.machine.as_deref()?;
        let plan = &machine.plan;
        let agents = [&self.before, &self.after].map(|registers| Agent { plan, registers });
        // A step that panicked has no end.
        (!self.after.is_empty()).then_some((machine, agents))
    }
}

pub struct Spy<'a, T> {
    pub reel: &'a mut T,
    pub glimpse: &'a mut Glimpse,
    pub hub: &'a Weak<Hub>,
    pub overrides: &'a [(String, Setting)],
}

impl<T: Tape> Tape for Spy<'_, T> {
    fn begin(&mut self, shared: &(impl SharedPlan + Clone), registers: &[u64], cue: Cue) {
        let (glimpse, plan) = (&mut *self.glimpse, shared.shared());
        let address = std::ptr::from_ref(plan).addr();
        if std::mem::replace(&mut glimpse.address, address) != address {
            glimpse.machine = self.hub.upgrade().map(|hub| hub.machine_for(plan));
        }
        registers.clone_into(&mut glimpse.before);
        glimpse.after.clear();
        glimpse.updates += u64::from(!matches!(cue, Cue::Order(_)));
        glimpse.steps += 1;
        glimpse.pins.clear();
        for (name, _) in self.overrides {
            let param = (plan.params()).find(|(_, it)| plan.text(it.label.name) == name);
            (glimpse.pins).extend(param.map(|(slot, _)| (slot, 0)));
        }
        self.reel.begin(shared, registers, cue);
    }

    fn hold(&mut self, registers: &[u64]) {
        for (slot, value) in &mut self.glimpse.pins {
            *value = registers[slot.index()];
        }
        self.reel.hold(registers);
    }

    fn overrule(&mut self, registers: &mut [u64]) -> bool {
        for &(slot, value) in &self.glimpse.pins {
            registers[slot.index()] = value;
        }
        !self.glimpse.pins.is_empty()
    }

    fn answer(&mut self, callback: u32, registers: &[u64]) {
        self.reel.answer(callback, registers);
    }

    fn request(&mut self, callback: u32, target: StateId) {
        self.reel.request(callback, target);
    }

    fn end(&mut self, plan: &Plan, registers: &[u64]) {
        registers.clone_into(&mut self.glimpse.after);
        self.reel.end(plan, registers);
    }
}

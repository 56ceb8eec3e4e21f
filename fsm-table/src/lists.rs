//! The parts of an update that follow lists rather than instructions. For an agent that stays as it
//! is, they are the whole update.

use fsm_chart::{Slot, StateId};

use crate::format::{Probe, Section};
use crate::table::Table;

impl Table {
    /// Runs the clocks of the active states. Returns false if the `choose` routine would then find
    /// nothing.
    #[inline(always)]
    pub(crate) fn advance_and_probe(&self, registers: &mut [u64], ticks: u64) -> bool {
        if let Some(flat) = &self.flat {
            self.gain(registers, flat.clock, ticks);
            return any_rule_holds(flat.probes(flat.lane.state(registers)), registers);
        }
        let probes_of = self.block.probes_by_state();
        let mut might_choose = false;
        for &[lane, clock] in self.block.rows(Section::Lanes) {
            let state = Slot(lane).state(registers);
            if state != StateId::NONE {
                self.gain(registers, Slot(clock), ticks);
                might_choose |= any_rule_holds(probes_of(state), registers);
            }
        }
        might_choose || any_rule_holds(probes_of(StateId::ROOT), registers)
    }

    /// Adds to a clock, which stops where a generated machine's would.
    #[inline(always)]
    pub(crate) fn gain(&self, registers: &mut [u64], clock: Slot, ticks: u64) {
        let clock = &mut registers[clock.index()];
        *clock = clock.saturating_add(ticks).min(self.clock_limit);
    }

    #[inline(always)]
    pub(crate) fn clear_triggers(&self, registers: &mut [u64]) {
        for &trigger in self.block.words(Section::Triggers) {
            registers[trigger as usize] = 0;
        }
    }
}

#[inline(always)]
fn any_rule_holds(probes: &[[u32; 4]], registers: &[u64]) -> bool {
    let (mut any_rule, mut this_rule) = (false, true);
    for probe in probes.iter().copied().map(Probe) {
        this_rule &= probe.holds(registers);
        any_rule |= this_rule & probe.ends_rule();
        this_rule |= probe.ends_rule();
    }
    any_rule
}

//! A small flat machine's probes, copied into rows of one length.
//!
//! Finding and walking the lists costs as much as testing what is in them. A row is found by one
//! index, and its loop unrolls.

use fsm_chart::{Slot, StateId};

use crate::format::{Block, Probe, Section};

/// The root counts as one.
const STATES: usize = 32;

/// Spare places hold a probe that ends no rule, and so decides nothing.
type Row = [[u32; Section::Probes.width()]; 4];

/// The only lane of a machine, its clock, and the probes of each state that it can hold.
pub(crate) struct Flat {
    pub(crate) lane: Slot,
    pub(crate) clock: Slot,
    rows: [Row; STATES],
}

impl Flat {
    /// `None` unless the machine has this shape.
    pub(crate) fn of(block: &Block) -> Option<Self> {
        let &[[lane, clock]] = block.rows(Section::Lanes) else {
            return None;
        };
        let mut rows = [[Probe::ANYTHING.0; _]; STATES];
        let probes_of = block.probes_by_state();
        for state in 0..block.count(Section::States) {
            let probes = probes_of(StateId(state));
            let row: &mut Row = rows.get_mut(state as usize)?;
            row.get_mut(..probes.len())?.copy_from_slice(probes);
        }
        probes_of(StateId::ROOT).is_empty().then_some(Self {
            lane: Slot(lane),
            clock: Slot(clock),
            rows,
        })
    }

    /// A forged state gets another's probes, which is harmless.
    #[inline(always)]
    pub(crate) fn probes(&self, state: StateId) -> &Row {
        &self.rows[state.0 as usize % STATES]
    }
}

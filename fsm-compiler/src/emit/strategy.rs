//! Picks the form of a machine's prefilter. Nothing else in the emitter weighs speed against size.

use fsm_chart::prefilter::Prefilter;
use fsm_chart::{Plan, Slot};

/// Beyond this many tests, making them all costs more than looking up the few that matter.
const MOST_INLINE_TESTS: usize = 20;

/// The same for a crowd, which makes each test for many agents at once.
const MOST_VECTOR_TESTS: usize = 48;

/// The most registers that a table's probes may read, since each update copies them all.
pub(super) const MOST_TABLE_REGISTERS: usize = 64;
/// The most conditions that are worked out for a table's probes, whatever state an agent is in.
pub(super) const MOST_TABLE_CONDITIONS: usize = 16;

/// The ways that one vector instruction tests on any processor. A row that is one short is filled up.
pub(super) const LANES: usize = 4;

/// Whether a copy of an agent is a few moves, which the optimiser then removes.
pub(super) fn is_cheap_to_copy(plan: &Plan) -> bool {
    plan.ids::<Slot>().count() <= 16
}

/// How generated code tells that an update needs no round. Results never depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// It does not.
    Unfiltered,
    /// One expression makes every test of every state. In a crowd, it becomes vector instructions.
    Inline,
    /// A table has the few tests of each state.
    Table,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: [Self; 3] = [Self::Unfiltered, Self::Inline, Self::Table];

    pub(super) fn for_machine(prefilter: &Prefilter) -> Self {
        Self::inline_up_to(MOST_INLINE_TESTS, prefilter)
    }

    pub(super) fn for_crowd(prefilter: &Prefilter) -> Self {
        Self::inline_up_to(MOST_VECTOR_TESTS, prefilter)
    }

    fn inline_up_to(tests: usize, prefilter: &Prefilter) -> Self {
        if prefilter.is_useless() {
            Self::Unfiltered
        } else if prefilter.size() <= tests {
            Self::Inline
        } else {
            Self::Table
        }
    }
}

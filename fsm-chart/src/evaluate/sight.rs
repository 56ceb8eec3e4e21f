//! What an evaluator shows of its work, to a host that is watching.

use super::{Choice, Effect};
use crate::{Job, RuleId, Slot};

/// One moment of a step.
#[derive(Clone, Copy, Debug)]
pub enum Sight<'a> {
    /// A routine with this job is about to run.
    Calling(Job),
    /// The same, for each chosen transition, which is at hand.
    WorkingOn(Job),
    /// This reaction is about to be tested.
    Considering(RuleId),
    /// Step 3 is over.
    Arbitrated {
        /// The transitions that will be taken.
        kept: &'a [Choice],
        /// The other ones that were chosen.
        dropped: &'a [Choice],
    },
    /// This register has been assigned.
    Assigned(Slot),
    /// This register has been given a random number.
    Drawn(Slot),
    /// This is about to be carried out.
    Effect(Effect),
}

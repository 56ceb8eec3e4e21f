//! What each claim makes of the end of an update, alike for sets of agents and for real ones.

use fsm_chart::ExprId;

/// What is to be shown. Its conditions are judged at the end of each update.
#[derive(Clone, Copy, Debug)]
pub enum Claim {
    /// No run makes this true.
    Never(ExprId),
    /// Some run makes this true.
    CanReach(ExprId),
    /// Every run can be continued so as to make `goal` true.
    CanAlwaysReach {
        /// What must stay within reach.
        goal: ExprId,
        /// While this is true, it need not be.
        unless: Option<ExprId>,
    },
    /// In every run, `goal` follows soon after `whenever`.
    LeadsTo {
        /// What starts the wait. It sees the update's triggers.
        whenever: ExprId,
        /// What ends it.
        goal: ExprId,
        /// What calls it off. It sees the update's triggers.
        unless: Option<ExprId>,
        /// The longest wait that is in time, in ticks.
        within: u64,
    },
}

/// How a run stands with a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Plain,
    /// The condition or the goal is true or, for `LeadsTo`, the wait has been too long.
    Found,
    /// The `unless` of `CanAlwaysReach` is true.
    Excused,
    /// A `LeadsTo` is waiting for its goal.
    Waiting,
}

/// The end of an update.
pub trait Ending {
    fn holds(&self, condition: ExprId) -> bool;
    /// The same, with the triggers as they were before the update cleared them.
    fn holds_as_fired(&self, condition: ExprId) -> bool;
    fn has_waited_over(&self, ticks: u64) -> bool;
}

impl Claim {
    pub(crate) fn mark(self, before: Mark, end: &impl Ending) -> Mark {
        match self {
            Self::Never(goal) | Self::CanReach(goal) | Self::CanAlwaysReach { goal, .. }
                if end.holds(goal) =>
            {
                Mark::Found
            }
            Self::CanAlwaysReach {
                unless: Some(unless),
                ..
            } if end.holds(unless) => Mark::Excused,
            Self::LeadsTo { within, .. }
                if before == Mark::Waiting && end.has_waited_over(within) =>
            {
                Mark::Found
            }
            Self::LeadsTo {
                whenever,
                goal,
                unless,
                ..
            } if (before == Mark::Waiting || end.holds_as_fired(whenever))
                && !end.holds(goal)
                && !unless.is_some_and(|it| end.holds_as_fired(it)) =>
            {
                Mark::Waiting
            }
            _ => Mark::Plain,
        }
    }
}

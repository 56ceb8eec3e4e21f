//! The entries of a state's lists: transitions and reactions.

use super::{EventId, Expr, Once, ParameterId, StateId};
use crate::syntax::Span;
use crate::warning::Lint;

/// The list of its owner that a transition stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    /// Checked before anything inside the owner.
    AnyState,
    /// Checked after everything inside the owner.
    Transitions,
}

/// A transition.
#[derive(Clone, Debug)]
pub struct Transition {
    /// The transition as a whole.
    pub span: Span,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// The state whose list it stands in.
    pub owner: StateId,
    /// Which list.
    pub list: List,
    /// Where it leads.
    pub action: Action,
    /// What must hold for it to pass.
    pub requirements: Requirements,
    /// Where `whenDone` is written, if it is.
    pub when_done: Option<Span>,
    /// Restarts a target that is already entered.
    pub reenter: bool,
    /// `maxInARow`, which is at least 1, and only for [`Action::To`].
    pub max_in_a_row: Option<u32>,
    /// What it writes and announces.
    pub effects: Effects,
    /// Warnings silenced here.
    pub allow: Vec<Lint>,
}

/// Something to do without changing state.
#[derive(Clone, Debug)]
pub struct Reaction {
    /// The reaction as a whole.
    pub span: Span,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// The state whose list it stands in.
    pub owner: StateId,
    /// What must hold for it to run.
    pub requirements: Requirements,
    /// What it writes and announces, which is not nothing.
    pub effects: Effects,
    /// Warnings silenced here.
    pub allow: Vec<Lint>,
}

/// What must all hold for an entry to pass.
#[derive(Clone, Debug, Default)]
pub struct Requirements {
    /// Bools. An outermost `and` has been split, so none of them is a [`Node::All`](super::Node).
    pub conditions: Vec<Expr>,
    /// `minimumTimeInState`.
    pub minimum_time: Option<Amount>,
    /// `maximumTimeInState`.
    pub maximum_time: Option<Amount>,
    /// `heldFor`.
    pub held_for: Option<Amount>,
    /// `cooldown`.
    pub cooldown: Option<Amount>,
    /// `at` or `every`.
    pub moment: Option<Moment>,
    /// `once`.
    pub once: Option<Once>,
    /// `chance`, a float.
    pub chance: Option<Expr>,
}

/// A requirement that holds for one step at a time.
#[derive(Clone, Debug, PartialEq)]
pub enum Moment {
    /// When the owner's clock reaches this. Only in a reaction.
    At(Amount),
    /// Whenever another period of this length is complete.
    Every(Amount),
}

/// A wait in seconds, a weight or a score.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    /// A plain number, which keeps the precision of an `f64`.
    Fixed(f64),
    /// A float expression.
    Computed(Expr),
}

/// A `set` and an `emit`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    /// In written order.
    pub set: Vec<Assignment>,
    /// The event to announce.
    pub emit: Option<EventId>,
}

/// One entry of `set` or `rates`.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    /// What is written.
    pub parameter: ParameterId,
    /// Where it is named.
    pub span: Span,
    /// Of the parameter's type. For a trigger, the constant `true`.
    pub value: Expr,
}

/// Where a transition leads.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Leave for one of these, drawn by weight. There is at least one, and every fixed weight is
    /// above 0.
    To(Vec<Target>),
    /// Leave for the one with the highest score, with this float as `inertia`.
    Best(Vec<Target>, Option<Expr>),
    /// Cover what is running with this state.
    Push(StateId),
    /// Leave this covering state.
    Pop(StateId),
}

/// A state that a `to` or a `best` may lead to.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    /// The state.
    pub state: StateId,
    /// Its weight, or its score.
    pub weight: Amount,
}

impl Amount {
    /// A fixed wait as clocks count it, in which a very short one is no wait at all.
    pub fn ticks(&self) -> Option<u64> {
        match *self {
            Self::Fixed(seconds) => Some(fsm_runtime::internal::wait_ticks(seconds)),
            Self::Computed(_) => None,
        }
    }
}

//! The entries of a state's lists: transitions and reactions. A flag is the place where it was
//! switched on.

use super::{Expr, Literal, Name, Operator, Reading, Span, Spanned};

/// A transition.
#[derive(Clone, Debug, Default)]
pub struct Transition {
    /// The transition as a whole.
    pub span: Span,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// Each of `to`, `best`, `push` and `pop` that was written. Exactly one is allowed.
    pub actions: Vec<Spanned<Action>>,
    /// What must hold for it to pass.
    pub requirements: Requirements,
    /// `whenDone = true`.
    pub when_done: Option<Span>,
    /// `reenter = true`.
    pub reenter: Option<Span>,
    /// `maxInARow`.
    pub max_in_a_row: Option<Spanned<f64>>,
    /// `inertia`.
    pub inertia: Option<Expr>,
    /// `set` and `emit`.
    pub effects: Effects,
    /// Names of warnings to silence.
    pub allow: Vec<Name>,
    /// Damaged if one of its keys or conditions was unreadable.
    pub reading: Reading,
}

/// Something to do without changing state.
#[derive(Clone, Debug, Default)]
pub struct Reaction {
    /// The reaction as a whole.
    pub span: Span,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// What must hold for it to run.
    pub requirements: Requirements,
    /// `set` and `emit`.
    pub effects: Effects,
    /// Names of warnings to silence.
    pub allow: Vec<Name>,
    /// Damaged if one of its keys or conditions was unreadable.
    pub reading: Reading,
}

/// What must all hold for an entry to pass. Times are in seconds.
#[derive(Clone, Debug, Default)]
pub struct Requirements {
    /// `conditions`.
    pub conditions: Vec<Spanned<Condition>>,
    /// `minimumTimeInState`.
    pub minimum_time: Option<Expr>,
    /// `maximumTimeInState`.
    pub maximum_time: Option<Expr>,
    /// `heldFor`.
    pub held_for: Option<Expr>,
    /// `cooldown`.
    pub cooldown: Option<Expr>,
    /// `at`.
    pub at: Option<Expr>,
    /// `every`.
    pub every: Option<Expr>,
    /// `once`.
    pub once: Option<Spanned<Once>>,
    /// `chance`.
    pub chance: Option<Expr>,
}

/// For how long an entry is spent once it has been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Once {
    /// For good: `once = true`.
    Ever,
    /// Until its owner is entered again.
    PerEntry,
}

/// A `set` and an `emit`.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// In written order.
    pub set: Vec<Assignment>,
    /// The event to announce.
    pub emit: Option<Name>,
}

/// One entry of `set` or `rates`.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// The parameter.
    pub name: Name,
    /// Its new value, or its change per second.
    pub value: Expr,
}

/// Where a transition leads.
#[derive(Clone, Debug)]
pub enum Action {
    /// Leave for a state.
    To(Name),
    /// Leave for one of several states, each with a weight.
    Weighted(Vec<(Name, Expr)>),
    /// Leave for the state with the highest score.
    Best(Vec<(Name, Expr)>),
    /// Cover what is running with a state.
    Push(Name),
    /// Leave the covering state.
    Pop,
}

/// One condition of an entry.
#[derive(Clone, Debug)]
pub enum Condition {
    /// A trigger was fired, or a bool is true.
    Flag(Name),
    /// A bool is false. The span is that of the `!`.
    NotFlag(Span, Name),
    /// A parameter against a constant, an enum's value or another parameter.
    Compare(Name, Spanned<Operator>, Operand),
    /// That state is active.
    InState(Name),
    /// That state is not active.
    NotInState(Name),
    /// Any expression that gives a bool.
    Expr(Expr),
}

/// A default, or the right-hand side of a simple comparison.
#[derive(Clone, Debug)]
pub enum Operand {
    /// A constant.
    Literal(Spanned<Literal>),
    /// An enum's value, or in a comparison another parameter.
    Name(Name),
}

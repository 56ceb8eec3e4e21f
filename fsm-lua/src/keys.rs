//! The keys that each kind of table accepts, and the words that some values are chosen from.

use fsm_compiler::syntax::{Combine, History, Kind, Once, Operator};

/// Of the table that a file returns.
pub const MACHINE: &[&str] = &[
    "initialState",
    "states",
    "parameters",
    "anyState",
    "events",
    "formulas",
    "reactions",
    "rates",
    "wideClocks",
    "description",
    "allow",
];

/// Of a parameter.
pub const PARAMETER: &[&str] = &[
    "name",
    "type",
    "default",
    "values",
    "min",
    "max",
    "buffer",
    "carries",
    "combine",
    "description",
    "formerly",
    "allow",
];

/// Of a state.
pub const STATE: &[&str] = &[
    "transitions",
    "states",
    "initialState",
    "parallel",
    "anyState",
    "history",
    "final",
    "reactions",
    "onEnter",
    "onExit",
    "rates",
    "description",
    "formerly",
    "allow",
];

/// Of a transition.
pub const TRANSITION: &[&str] = &[
    "to",
    "best",
    "push",
    "pop",
    "conditions",
    "minimumTimeInState",
    "maximumTimeInState",
    "heldFor",
    "cooldown",
    "every",
    "once",
    "chance",
    "whenDone",
    "set",
    "emit",
    "reenter",
    "maxInARow",
    "inertia",
    "description",
    "allow",
];

/// Of a reaction.
pub const REACTION: &[&str] = &[
    "conditions",
    "minimumTimeInState",
    "maximumTimeInState",
    "heldFor",
    "cooldown",
    "at",
    "every",
    "once",
    "chance",
    "set",
    "emit",
    "description",
    "allow",
];

/// Of `onEnter` and `onExit`.
pub const EFFECTS: &[&str] = &["set", "emit"];

/// Of a condition that is not a list.
pub const CONDITION: &[&str] = &["inState", "notInState"];

/// The values of `type`.
pub const TYPES: &[(&str, Kind)] = &[
    ("float", Kind::Float),
    ("int", Kind::Int),
    ("bool", Kind::Bool),
    ("trigger", Kind::Trigger),
    ("enum", Kind::Enum),
    ("timer", Kind::Timer),
];

/// The values of `combine`.
pub const COMBINATIONS: &[(&str, Combine)] = &[
    ("last", Combine::Last),
    ("max", Combine::Max),
    ("min", Combine::Min),
    ("sum", Combine::Sum),
];

/// The values of `once`, besides `true` and `false`.
pub const ONCE: &[(&str, Once)] = &[("perEntry", Once::PerEntry)];

/// The values of `history`.
pub const HISTORIES: &[(&str, History)] = &[("shallow", History::Shallow), ("deep", History::Deep)];

/// The middle of a comparison.
pub const OPERATORS: &[(&str, Operator)] = &[
    ("<", Operator::Less),
    ("<=", Operator::LessOrEqual),
    (">", Operator::Greater),
    (">=", Operator::GreaterOrEqual),
    ("==", Operator::Equal),
    ("~=", Operator::NotEqual),
    ("!=", Operator::NotEqual),
];

/// Of a `prove`, in a test file.
pub const PROOF: &[&str] = &[
    "never",
    "canReach",
    "canAlwaysReach",
    "whenever",
    "leadsTo",
    "within",
    "unless",
    "assume",
    "inputs",
    "maxDt",
];

//! The keys that each kind of table accepts, and the words that some values are chosen from.

use fsm_compiler::syntax::{History, Kind, Operator};

/// Of the table that a file returns.
pub const MACHINE: &[&str] = &[
    "initialState",
    "states",
    "parameters",
    "anyState",
    "events",
    "allow",
];

/// Of a parameter.
pub const PARAMETER: &[&str] = &["name", "type", "default", "allow"];

/// Of a state.
pub const STATE: &[&str] = &[
    "transitions",
    "states",
    "initialState",
    "parallel",
    "anyState",
    "history",
    "final",
    "allow",
];

/// Of a transition.
pub const TRANSITION: &[&str] = &[
    "to",
    "push",
    "pop",
    "conditions",
    "minimumTimeInState",
    "heldFor",
    "cooldown",
    "once",
    "whenDone",
    "emit",
    "reenter",
    "allow",
];

/// Of a condition that is not a list.
pub const CONDITION: &[&str] = &["inState", "notInState"];

/// The values of `type`.
pub const TYPES: &[(&str, Kind)] = &[
    ("float", Kind::Float),
    ("int", Kind::Int),
    ("bool", Kind::Bool),
    ("trigger", Kind::Trigger),
];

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

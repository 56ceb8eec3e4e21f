//! An independent check on lowering, for tests only.
//!
//! Every executor runs what `lower` made, so they would all agree on a mistake there. The [`Oracle`]
//! runs the checked model instead, straight from the manual. It is slow and plain on purpose, and
//! must not borrow any logic from the product.
//!
//! [`generate`] writes random machines and [`script`] draws commands for any machine.
//! [`assert_agrees`] then holds an [`Agent`] against the oracle.

mod agent;
mod compare;
mod context;
mod expression;
mod game;
mod generate;
mod naive;
mod script;
mod trace;
mod value;

pub use agent::{Agent, Answers, Command, Input, Outcome, Route};
pub use compare::{Seen, assert_agrees};
pub use context::context_rule;
pub use game::{Call, Game, Meddling, Occasion};
pub use generate::{Keys, Sample, generate};
pub use naive::{Oracle, Tally};
pub use script::script;
pub use trace::assert_trace;
pub use value::Value;

/// The kinds of random machine on which the executors are compared with the oracle.
pub const COMPARED: &[Keys] = &[Keys::Plain, Keys::Computing];

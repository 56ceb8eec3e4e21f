//! The evaluator: what each operation of a plan does to an agent's registers.
//!
//! The interpreter, `explain()` and every tool run this one. Generated code is a translation of the
//! same operations.

mod agent;
mod expressions;
mod library;
mod sight;
mod stack;
mod statements;
mod values;

pub use agent::Agent;
pub use expressions::Scope;
pub use library::Library;
pub use sight::Sight;
pub use statements::{Choice, Effect, Evaluator, Host};
pub use values::{Exact, Values};

//! The compiler behind `fsm-build`, `fsm-macros` and the `fsm` command. You do not need this crate:
//! it is internal to those, and its items change without notice.
//!
//! It does no I/O and knows no Lua. Data flows one way:
//!
//! 1. A front end reads its source into a `syntax` tree.
//! 2. `check` resolves names and enforces the format, giving a `model`.
//! 3. `lint` warns about what is valid but probably mistaken.
//! 4. `lower` decides the semantics, giving a plan, whose bytes are a binary definition.
//! 5. `emit` prints the plan as Rust.
//!
//! `diagram` draws the model, since a picture shows what was written and not how it runs.

#![doc(hidden)]

pub mod check;
pub mod diagnostic;
#[cfg(feature = "diagram")]
pub mod diagram;
pub mod emit;
pub mod limits;
pub mod lint;
pub mod lower;
pub mod model;
pub mod names;
pub mod syntax;
mod warning;

pub use fsm_chart::Plan;

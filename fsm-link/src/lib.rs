//! Shows a running game's agents in `fsm studio`.
//!
//! Make one [`Link`], and give each agent a [`Tap`] to take its updates through. The agent can be a
//! generated `Machine` or an [`Instance`](fsm_table::Instance).
//!
//! ```no_run
//! # use fsm_table::{Definition, Instance};
//! # let guard = Definition::load(&std::fs::read("guard.fsmb").unwrap()).unwrap();
//! let link = fsm_link::Link::new();
//! let (mut brain, mut tap) = (Instance::new(&guard), link.tap("gate guard"));
//! loop {
//!     if link.may_advance() {
//!         tap.update(&mut brain, 1.0 / 60.0, &mut ());
//!     }
//! }
//! ```
//!
//! All of this needs debug assertions. Without them a link and a tap are empty, `may_advance` is
//! always true, and a tap only passes each update on.

// Printing panics once the stream is closed.
#![warn(clippy::print_stderr, clippy::print_stdout)]

mod link;
mod linkable;
#[cfg(debug_assertions)]
mod live;
mod tap;
#[doc(hidden)]
pub mod tripwire;
#[doc(hidden)]
pub mod wire;

pub use link::Link;
pub use linkable::Linkable;
pub use tap::Tap;

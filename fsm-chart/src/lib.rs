//! A state machine described as data. You do not need this crate: `fsm-runtime` and `fsm-table`
//! export what is meant for games, and the rest changes without notice.
//!
//! A chart names a machine's parts and says which register holds each. An agent is a slice of
//! registers. Log lines, `explain()` and snapshots need nothing more, so they are written once,
//! here, for generated and interpreted machines alike.

#![no_std]

#[cfg(feature = "snapshot")]
extern crate alloc;

mod agent;
mod chart;
mod explain;
mod hook;
mod journal;
mod registers;
#[cfg(feature = "snapshot")]
mod snapshot;
mod test;
mod text;

#[doc(hidden)]
pub use {
    agent::*, chart::*, explain::Explanation, hook::Hook, journal::*, registers::*, test::*,
    text::Text,
};

#[cfg(feature = "snapshot")]
pub use snapshot::{RestoreError, Snapshot};
#[cfg(feature = "snapshot")]
#[doc(hidden)]
pub use snapshot::{capture, restore, restore_nearest};

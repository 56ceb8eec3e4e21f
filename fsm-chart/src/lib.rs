//! A state machine as data. You do not need this crate: `fsm-runtime` and `fsm-table` export what
//! is meant for games, and the rest changes without notice.
//!
//! The compiler lowers a machine to a `Plan`, and an agent is a slice of registers. The evaluator,
//! accounts of steps and snapshots need nothing more, so they are written once, here, for
//! generated and interpreted machines alike.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "evaluate")]
pub mod account;
#[cfg(feature = "evaluate")]
mod embed;
#[cfg(feature = "evaluate")]
mod evaluate;
#[cfg(feature = "evaluate")]
mod explain;
#[doc(hidden)]
pub mod format;
#[cfg(feature = "evaluate")]
mod journal;
mod plan;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod prefilter;
#[cfg(feature = "snapshot")]
mod snapshot;
#[cfg(feature = "evaluate")]
mod tape;
mod text;

#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use alloc::vec::Vec;
#[cfg(feature = "evaluate")]
#[doc(hidden)]
pub use {evaluate::*, explain::Explanation, journal::*, tape::*};
#[doc(hidden)]
pub use {plan::*, text::Text};

#[cfg(feature = "evaluate")]
pub use tape::Recordable;

#[cfg(feature = "snapshot")]
pub use snapshot::{Dropped, RestoreError, Snapshot};
#[cfg(feature = "snapshot")]
#[doc(hidden)]
pub use snapshot::{capture, restore, restore_nearest};

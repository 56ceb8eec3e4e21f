//! Applies edits of `.fsm` files to a running game. You need this crate to tune machines without
//! restarting.
//!
//! Turn on `fsm_build::Builder::hot_reload` in `build.rs`, and call [`poll`] once per frame:
//!
//! ```
//! # fn draw_text(_: &str) {}
//! if let Some(error) = fsm_reload::poll().error() {
//!     draw_text(error);
//! }
//! ```
//!
//! Agents keep their states, clocks and parameters. For machines that are loaded at run time,
//! use a [`LiveDefinition`].
//!
//! All of this needs debug assertions. Without them `poll` does nothing, and neither the watcher
//! nor Lua is linked.

#![cfg_attr(
    not(debug_assertions),
    expect(dead_code, reason = "nothing is watched, so no edit ever arrives")
)]

mod file;
mod generated;
mod live;
mod status;
#[cfg(debug_assertions)]
mod watch;

pub use live::LiveDefinition;
pub use status::{Status, poll};

/// For generated code. Not for programs: it changes without notice.
#[doc(hidden)]
pub mod internal {
    pub use crate::generated::{Agent, Built, Callback, Calls, Compiled, Source};
}

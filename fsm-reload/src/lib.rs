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
//! All of this needs debug assertions. Without them `poll` does nothing, and the watcher, the
//! compiler and Lua are not linked.

// Printing panics once the stream is closed.
#![warn(clippy::print_stderr, clippy::print_stdout)]

#[cfg(debug_assertions)]
mod file;
#[cfg(debug_assertions)]
mod generated;
mod live;
mod status;
#[cfg(debug_assertions)]
mod watch;

pub use live::LiveDefinition;
pub use status::{Status, poll};

/// For generated code. Not for programs: it changes without notice.
#[cfg(debug_assertions)]
#[doc(hidden)]
pub mod internal {
    pub use crate::generated::{
        Agent, Built, Callback, Calls, Compiled, EditedFormulas, Inbox, InboxOf, Pace, Source,
        carry_in_callback, formulas_in_callback,
    };
}

/// Refuses a reloading module, in a profile that treats the game and its dependencies differently.
#[cfg(not(debug_assertions))]
#[doc(hidden)]
#[macro_export]
macro_rules! reloading {
    ($($item:tt)*) => {
        ::core::compile_error!(
            "hot reload needs debug assertions in fsm-reload as well as in the game; \
             set `debug-assertions = true` under [profile.NAME.package.fsm-reload]"
        );
    };
}

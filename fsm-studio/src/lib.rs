//! The server behind `fsm studio`, and the pictures of `fsm graph --format svg`. You do not need
//! this crate: it is internal to the `fsm` command, and its items change without notice.
//!
//! The page, in `page/`, holds only what the user is looking at. It asks the `server`, whose `api`
//! answers from these:
//!
//! - `project`: the files, which are followed as they change, and the two ways of writing to them.
//! - `machine`: what there is to draw, whether it came from a file or from a game.
//! - `run`: a recording with its timeline. The simulator, a game's agent and a file are all runs.
//! - `games`, `breakpoints` and `results`, the last being those of `fsm test`.
//!
//! No module here knows what a key of the format means. They ask the interpreter.

#![doc(hidden)]

mod api;
mod breakpoints;
mod games;
mod machine;
pub mod picture;
mod project;
mod results;
mod run;
mod server;
mod studio;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use fsm_link::wire::{PORT_VARIABLE, USUAL_PORT};
pub use server::Server;

/// What was asked for, or a sentence for the user that says why not.
type Answer<T> = Result<T, String>;

/// A request that panics must not take the studio with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Text that differs if `value` does. The page's numbers could not hold all of its bits.
fn fingerprint(value: impl Hash) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(value);
    format!("{hash:016x}")
}

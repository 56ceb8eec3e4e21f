//! All that only a debug build has.
//!
//! The game's threads queue nothing. They leave each agent's latest state and recording in its
//! `seat`, and the `connection`'s thread fetches what it needs from there, as fast as the studio
//! reads. So a slow studio costs no memory, and no lock is held while the socket is used.

mod connection;
mod hub;
mod reporter;
mod seat;
mod spy;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use hub::{Hub, Lease};

/// A callback that panics must not take the other agents with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Accounts of steps, the log, and the flight recorder.

include!(concat!(env!("OUT_DIR"), "/machines.rs"));

mod accounts;
mod explanations;
mod files;
mod game;
mod logging;
mod memory;
mod questions;
#[cfg(debug_assertions)]
mod reloading;
mod replays;
mod subject;

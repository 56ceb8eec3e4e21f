//! Hot reload, on real files.

#![cfg(debug_assertions)]

mod den;
mod desk;
mod edits;
mod equivalence;
mod mods;
mod saving;
mod surroundings;

include!(concat!(env!("OUT_DIR"), "/reload/reloading.rs"));

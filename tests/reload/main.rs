//! Hot reload, on real files.

#![cfg(debug_assertions)]

mod computing;
mod den;
mod desk;
mod edits;
mod equivalence;
mod growing;
mod mods;
mod ring;
mod saving;
mod surroundings;

include!(concat!(env!("OUT_DIR"), "/reload/reloading.rs"));

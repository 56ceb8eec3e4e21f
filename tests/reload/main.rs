//! Hot reload, on real files.

#![cfg(debug_assertions)]

mod desk;
mod edits;
mod equivalence;
mod mods;
mod saving;

include!(concat!(env!("OUT_DIR"), "/reload/reloading.rs"));

//! The crates as a game meets them: from a package of its own, through cargo.
//!
//! A workspace unifies features and shares lints, which hides breakage. These tests are slow, so
//! run them with `cargo test --test consumers -- --ignored`. They need git, and the components
//! and targets that `.ci/run` installs.

mod binaries;
mod corpus;
mod editor;
mod errors;
mod game;
mod large;
mod link;
mod mlua;
mod packages;
mod rebuilds;
mod reload;

//! Compiles `.fsm` files to Rust from a build script. You need this crate unless you write your
//! machines inline with `fsm-macros`.
//!
//! ```no_run
//! // In build.rs: a file, or a directory that is searched for *.fsm.
//! fsm_build::compile("machines");
//! ```
//!
//! The game then declares each machine's module with `fsm_runtime::include_fsm!(guard)`. Mistakes
//! in a file come out of `cargo check`, with their file, line and column. [`Builder`] has the
//! options.

mod builder;
mod cargo;
mod inclusion;
mod modules;
#[doc(hidden)]
pub mod output;

use std::path::Path;

pub use builder::Builder;
#[doc(inline)]
pub use fsm_compiler::lint::Lint;

/// Compiles a `.fsm` file, or every one in a directory and below it, with the default options.
///
/// `path` is relative to the package. Call this several times for several places.
pub fn compile(path: impl AsRef<Path>) {
    Builder::new().compile(path);
}

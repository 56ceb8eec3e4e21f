//! Reads `.fsm` files for `fsm-build`, `fsm-reload` and the `fsm` command. You do not need this
//! crate: it is internal to those, and its items change without notice.
//!
//! 1. `source` decodes a file, and remembers the place of every span.
//! 2. `scan` rewrites its Lua so that tables remember how they were written.
//! 3. `evaluate` runs that in a sandbox, giving a `document` of plain Rust values.
//! 4. `read` checks each value's shape, giving the compiler's syntax tree to check and lint.
//!    It has `expression` parse the strings that are expressions.
//! 5. `report` renders the diagnostics of all of these.
//!
//! `scenario` reads the scripts of `fsm simulate`, and `suite` those of `fsm test`, in the same
//! sandbox. `editor` is the way in for the language server.

#![doc(hidden)]

mod document;
pub mod editor;
mod evaluate;
mod expression;
mod find;
mod finding;
pub mod keys;
pub mod limits;
mod load;
mod quotation;
mod read;
mod report;
mod scan;
pub mod scenario;
mod source;
pub mod suite;

pub use expression::condition;
pub use find::{find_machines, load_all};
pub use load::{Loaded, load, load_source};
pub use report::{Level, Report};
pub use source::{Place, read_text};

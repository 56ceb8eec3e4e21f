//! The language server behind `fsm lsp`. You do not need this crate: it is internal to that
//! command, and its items change without notice.
//!
//! It knows a file in two ways:
//!
//! - A `sketch` is the file's tables as they are written. Any text has one, at once.
//! - An `analysis` is what the compiler made of a machine or a test. Its `index` says where each
//!   name is written. It takes a run of Lua, which may fail or be slow.
//!
//! `features` answer requests from those, and `server` decides what runs when.

#![doc(hidden)]

mod analysis;
mod edit;
mod features;
mod files;
mod index;
mod protocol;
mod server;
mod sketch;
mod symbol;
mod text;
mod workspace;

use std::io;

use lsp_server::Connection;
pub use server::serve;

/// Serves the editor on standard input and output, until it says to exit.
///
/// # Errors
///
/// If the editor breaks the protocol, or leaves without a `shutdown` request.
pub fn serve_standard_streams() -> io::Result<()> {
    let (connection, threads) = Connection::stdio();
    let outcome = serve(connection);
    // The reader has ended, and may know better what went wrong, unless the editor is still there.
    if !outcome.as_ref().is_err_and(server::is_bad_greeting) {
        threads.join()?;
    }
    outcome
}

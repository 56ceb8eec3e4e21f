//! The two streams, and how a command fails.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use fsm_compiler::diagnostic::printable;

/// Why the exit code is 1.
pub enum Failure {
    /// The diagnostics that are already printed say why.
    Reported,
    /// For a reason that lies on no line of a file.
    Message(String),
}

impl Failure {
    pub fn report(self) {
        if let Self::Message(message) = self {
            diagnose(format_args!("error: {}", printable(&message)));
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Message(format!("cannot write to standard output: {error}"))
    }
}

/// Prints a line to standard error. If that fails, there is nowhere left to say so.
pub fn diagnose(message: impl Display) {
    drop(writeln!(io::stderr(), "{message}"));
}

/// Standard output. If its reader leaves, as `head` does, the command goes on unheard, so that the
/// exit code still gives the verdict.
pub struct Results(io::Stdout);

impl Results {
    pub fn buffered() -> impl Write {
        BufWriter::new(Self(io::stdout()))
    }
}

impl Write for Results {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if_closed(self.0.flush(), ())
    }
}

fn if_closed<T>(result: io::Result<T>, pretend: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(pretend),
        other => other,
    }
}

/// `1 error`, `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

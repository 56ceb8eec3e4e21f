//! From the compiler's spans back to the user's tokens.

use fsm_compiler::syntax;
use proc_macro2::Span;

/// Where a token starts.
#[derive(Default)]
pub struct Position {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

/// Only a running macro can ask for a position, so tests bring their own.
pub type Locator = fn(Span) -> Position;

/// A run of tokens. Stable Rust cannot join two spans, so both ends are kept.
#[derive(Clone, Copy)]
pub struct Extent {
    pub first: Span,
    pub last: Span,
}

impl From<Span> for Extent {
    fn from(span: Span) -> Self {
        Self {
            first: span,
            last: span,
        }
    }
}

/// The table that a [`syntax::Span`] indexes, in the order of parsing.
#[derive(Default)]
pub struct Spans(Vec<Extent>);

impl Spans {
    pub fn add(&mut self, extent: impl Into<Extent>) -> syntax::Span {
        self.0.push(extent.into());
        syntax::Span(self.0.len() as u32 - 1)
    }

    pub fn get(&self, span: syntax::Span) -> Extent {
        self.0[span.0 as usize]
    }
}

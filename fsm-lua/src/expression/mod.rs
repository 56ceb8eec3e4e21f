//! Expressions in strings, from their text to the compiler's syntax tree.

mod cursor;
mod mistakes;
mod parser;
mod tokens;

use std::ops::Range;

use fsm_compiler::check::ConditionChecker;
use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::model::Expr;
use fsm_compiler::syntax::Span;

pub use self::parser::parse;
pub use self::tokens::{Class, Token};

/// Parses and checks `text` as a condition at the top level of the machine of `checker`.
///
/// `span` gives the span for a range of bytes in `text`.
///
/// # Errors
///
/// At least one.
pub fn condition(
    checker: &mut ConditionChecker,
    text: &str,
    span: &mut dyn FnMut(Range<usize>) -> Span,
) -> Result<Expr, Vec<Diagnostic>> {
    checker.check(&parse(text, span).map_err(|error| vec![error])?)
}

//! A position among the tokens of an expression, and the errors that point there.

use std::ops::Range;

use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::syntax::{Name, Span, Spanned};

use super::mistakes::{after_operand, foreign, found};
use super::tokens::{Class, Token};

pub(super) struct Cursor<'a> {
    text: &'a str,
    span: &'a mut dyn FnMut(Range<usize>) -> Span,
    /// The token that was taken last.
    pub last: Token<'a>,
    pub next: Token<'a>,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, span: &'a mut dyn FnMut(Range<usize>) -> Span) -> Self {
        let next = Token::at(text, 0);
        Self {
            text,
            span,
            last: next,
            next,
        }
    }

    pub fn span(&mut self, bytes: Range<usize>) -> Span {
        (self.span)(bytes)
    }

    /// Nothing may follow a whole expression.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        match self.next.class {
            Class::End => Ok(()),
            _ => Err(self.expected("an operator", after_operand(self.last, self.next))),
        }
    }

    /// Takes a `)`. `wanted` is all that could come next.
    pub fn close(&mut self, wanted: &str) -> Result<(), Diagnostic> {
        if self.eat(")") {
            return Ok(());
        }
        let help = match self.next.class {
            Class::End => Some("a `(` is still open".to_owned()),
            _ => after_operand(self.last, self.next),
        };
        Err(self.expected(wanted, help))
    }

    pub fn second(&self) -> Token<'a> {
        Token::at(self.text, self.next.end())
    }

    pub fn take(&mut self) -> Token<'a> {
        (self.last, self.next) = (self.next, self.second());
        self.last
    }

    /// Takes the next token, which stands for `value`.
    pub fn take_as<T>(&mut self, value: T) -> Spanned<T> {
        let range = self.take().range();
        Spanned {
            value,
            span: self.span(range),
        }
    }

    pub fn word(&mut self) -> Name {
        self.take_as(self.next.text.to_owned())
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.next.text == text;
        if is_next {
            self.take();
        }
        is_next
    }

    pub fn error(
        &mut self,
        range: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(self.span(range), message).help(help)
    }

    /// The next token is not what is `wanted`.
    pub fn expected(&mut self, wanted: &str, help: Option<String>) -> Diagnostic {
        if let Some((message, help)) = foreign(self.next) {
            return self.error(self.next.range(), message, help);
        }
        let blamed = if self.next.class == Class::End {
            self.last
        } else {
            self.next
        };
        let message = format!("expected {wanted}, but {}", found(self.next));
        Diagnostic {
            help,
            ..Diagnostic::error(self.span(blamed.range()), message)
        }
    }
}

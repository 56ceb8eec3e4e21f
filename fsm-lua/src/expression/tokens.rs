//! The tokens of an expression. Any text has some: the parser says which are out of place.

use std::ops::Range;

use fsm_compiler::names::{continues_word, starts_word};

/// Those of the grammar, and those of other languages that deserve a message of their own.
const LONG_SYMBOLS: [&str; 15] = [
    "===", "!==", "<=", ">=", "==", "~=", "!=", "&&", "||", "<>", "=<", "=>", "//", "**", "..",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    /// It starts like a number, and takes in any letters that follow.
    Number,
    /// With its quotes, of which the last may be missing.
    Quoted,
    /// Punctuation, or any other character.
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Token<'a> {
    /// The first token of `text` from `offset` on.
    pub fn at(text: &'a str, offset: usize) -> Self {
        let rest = text[offset..].trim_start();
        let (class, length) = classify(rest);
        Self {
            class,
            text: &rest[..length],
            start: text.len() - rest.len(),
        }
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end()
    }
}

fn classify(rest: &str) -> (Class, usize) {
    let Some(first) = rest.chars().next() else {
        return (Class::End, 0);
    };
    let digits = rest.strip_prefix('.').unwrap_or(rest);
    if digits.starts_with(|it: char| it.is_ascii_digit()) {
        (Class::Number, number_length(rest))
    } else if starts_word(first) {
        (
            Class::Word,
            rest.find(|it| !continues_word(it)).unwrap_or(rest.len()),
        )
    } else if matches!(first, '"' | '\'') {
        (
            Class::Quoted,
            rest[1..]
                .find(first)
                .map_or(rest.len(), |inside| inside + 2),
        )
    } else {
        let long = LONG_SYMBOLS
            .iter()
            .find(|symbol| rest.starts_with(**symbol));
        (
            Class::Symbol,
            long.map_or(first.len_utf8(), |symbol| symbol.len()),
        )
    }
}

fn number_length(rest: &str) -> usize {
    let ends = |&(offset, character): &(usize, char)| match character {
        '+' | '-' => !rest[..offset].ends_with(['e', 'E']),
        _ => character != '.' && !continues_word(character),
    };
    rest.char_indices()
        .find(ends)
        .map_or(rest.len(), |(offset, _)| offset)
}

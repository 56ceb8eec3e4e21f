//! Finds where a string that Lua has made was written, so that a report can point inside it.

use std::collections::HashMap;
use std::ops::Range;
use std::str::Chars;

use crate::scan::{Class, Tokens};

/// The string literals of one file.
#[derive(Debug)]
pub(crate) struct Quotations {
    /// For each value, the literals that have it, in order.
    literals: HashMap<String, Vec<Range<usize>>>,
}

impl Quotations {
    pub fn of(source: &str) -> Self {
        let mut literals: HashMap<_, Vec<_>> = HashMap::new();
        for token in Tokens::new(source).filter(|token| token.class == Class::String) {
            if let Some(characters) = characters(token.text) {
                let value = characters
                    .into_iter()
                    .map(|(character, _)| character)
                    .collect();
                literals.entry(value).or_default().push(token.range());
            }
        }
        Self { literals }
    }

    /// The literals whose value is `text`, in order.
    pub fn with_value(&self, text: &str) -> &[Range<usize>] {
        self.literals.get(text).map_or(&[], Vec::as_slice)
    }
}

/// The bytes of `literal` that give the bytes `part` of its value. An empty part has none.
pub fn within(literal: &str, part: Range<usize>) -> Option<Range<usize>> {
    let mut offset = 0;
    let mut written = characters(literal)?.into_iter().filter(|(character, _)| {
        offset += character.len_utf8();
        part.start < offset && offset <= part.end
    });
    let (_, first) = written.next()?;
    Some(first.start..written.last().map_or(first.end, |(_, last)| last.end))
}

/// Each character of a literal's value, with the bytes that it is written as. `None` if the literal
/// is malformed, spells a character byte by byte, or is too long to be an expression.
pub fn characters(literal: &str) -> Option<Vec<(char, Range<usize>)>> {
    /// Room for an expression that is written all in escapes.
    const LONGEST: usize = 16 * crate::limits::TEXT;
    let is_long = literal.starts_with('[');
    let delimiter = if is_long {
        literal[1..].find('[')? + 2
    } else {
        1
    };
    let end = literal
        .len()
        .checked_sub(delimiter)
        .filter(|&end| end <= LONGEST)?;
    let mut inside = literal.get(delimiter..end)?;
    if is_long {
        inside = inside.strip_prefix('\n').unwrap_or(inside);
    }
    let (mut rest, mut characters) = (inside.chars(), Vec::new());
    loop {
        let start = end - rest.as_str().len();
        let character = match rest.next() {
            None => return Some(characters),
            Some('\\') if !is_long && rest.as_str().starts_with('z') => {
                rest = rest.as_str()[1..].trim_ascii_start().chars();
                continue;
            }
            Some('\\') if !is_long => escaped(&mut rest)?,
            Some(character) => character,
        };
        characters.push((character, start..end - rest.as_str().len()));
    }
}

/// Reads what follows a backslash.
fn escaped(rest: &mut Chars<'_>) -> Option<char> {
    let text = rest.as_str();
    let byte = |digits, radix| {
        u8::from_str_radix(digits, radix)
            .ok()
            .filter(u8::is_ascii)
            .map(char::from)
    };
    let (character, length) = match rest.next()? {
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        same @ ('\\' | '"' | '\'' | '\n') => (same, 1),
        'x' => (byte(text.get(1..3)?, 16)?, 3),
        'u' => {
            let close = text.find('}')?;
            (
                char::from_u32(u32::from_str_radix(text.get(2..close)?, 16).ok()?)?,
                close + 1,
            )
        }
        _ => {
            let length = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
            (byte(&text[..length], 10)?, length)
        }
    };
    *rest = text[length..].chars();
    Some(character)
}

//! Lua's tokens. Any text has some: whether they are well formed is for Lua to say.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Name,
    Keyword,
    Number,
    String,
    /// Punctuation, or a character that Lua has no use for.
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The next token, and at the end [`Class::End`] for ever.
    pub fn take_one(&mut self) -> Token<'a> {
        while let Some(length) = blank(&self.text[self.offset..]) {
            self.offset += length;
        }
        let start = self.offset;
        let (class, length) = token(&self.text[start..]);
        self.offset += length;
        Token {
            class,
            text: &self.text[start..self.offset],
            start,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        Some(self.take_one()).filter(|token| token.class != Class::End)
    }
}

/// The length of the space or comment that `rest` starts with.
fn blank(rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'-', b'-', ..] => Some(match long_bracket(&rest[2..]) {
            Some(length) => 2 + length,
            None => rest.find('\n').unwrap_or(rest.len()),
        }),
        bytes => Some(run(bytes, |byte| matches!(byte, b' ' | b'\t'..=b'\r')))
            .filter(|&length| length > 0),
    }
}

fn token(rest: &str) -> (Class, usize) {
    let bytes = rest.as_bytes();
    match bytes {
        [] => (Class::End, 0),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Class::Number, number(bytes)),
        [b'"' | b'\'', ..] => (Class::String, short_string(bytes)),
        [first, ..] if is_word(*first) => {
            let length = run(bytes, is_word);
            (word_class(&rest[..length]), length)
        }
        [b'.', b'.', b'.', ..] => (Class::Symbol, 3),
        [b'=' | b'~' | b'<' | b'>', b'=', ..] => (Class::Symbol, 2),
        [first @ (b'.' | b':' | b'/' | b'<' | b'>'), second, ..] if first == second => {
            (Class::Symbol, 2)
        }
        _ => match long_bracket(rest) {
            Some(length) => (Class::String, length),
            None => (Class::Symbol, rest.ceil_char_boundary(1)),
        },
    }
}

fn word_class(word: &str) -> Class {
    match word {
        "and" | "break" | "do" | "else" | "elseif" | "end" | "false" | "for" | "function"
        | "goto" | "if" | "in" | "local" | "nil" | "not" | "or" | "repeat" | "return" | "then"
        | "true" | "until" | "while" => Class::Keyword,
        _ => Class::Name,
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    let mut length = 0;
    while length < bytes.len() && belongs(bytes[length]) {
        length += 1;
    }
    length
}

fn number(bytes: &[u8]) -> usize {
    let exponent = match bytes {
        [b'0', b'x' | b'X', ..] => b'p',
        _ => b'e',
    };
    let continues = |pair: &&[u8]| match pair[1] {
        b'+' | b'-' => pair[0].to_ascii_lowercase() == exponent,
        byte => is_word(byte) || byte == b'.',
    };
    1 + bytes.windows(2).take_while(continues).count()
}

fn short_string(bytes: &[u8]) -> usize {
    let mut length = 1;
    loop {
        match &bytes[length..] {
            [] | [b'\n', ..] => return length,
            [quote, ..] if *quote == bytes[0] => return length + 1,
            [b'\\', b'z', rest @ ..] => {
                length += 2 + run(rest, |byte| matches!(byte, b' ' | b'\t'..=b'\r'))
            }
            [b'\\', _, ..] => length += 2,
            _ => length += 1,
        }
    }
}

/// The length of the `[==[ ... ]==]` that `rest` starts with.
fn long_bracket(rest: &str) -> Option<usize> {
    let level = run(rest.strip_prefix('[')?.as_bytes(), |byte| byte == b'=');
    let inside = rest[1 + level..].strip_prefix('[')?;
    let closing = format!("]{}]", "=".repeat(level));
    Some(
        inside
            .find(&closing)
            .map_or(rest.len(), |length| length + 2 * closing.len()),
    )
}

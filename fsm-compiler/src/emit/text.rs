//! Source text: its layout, and users' words within it.

use std::fmt::Display;

use crate::diagnostic::printable;

/// A list that is longer than this gets a line for each item.
const WIDTH: usize = 80;

/// Indents each line by the brackets that are open before it.
pub(super) fn indented(source: &str) -> String {
    let (mut text, mut depth) = (String::with_capacity(2 * source.len()), 0_usize);
    for line in source.lines().map(str::trim) {
        depth = depth.saturating_sub(line.starts_with(['}', ']', ')']).into());
        let continues = ["&", "| ", "|| "].iter().any(|it| line.starts_with(it));
        if !line.is_empty() {
            text.extend(std::iter::repeat_n("    ", depth + usize::from(continues)));
        }
        text.extend([line, "\n"]);
        depth += usize::from(line.ends_with(['{', '[', '(']) && !line.starts_with("//"));
    }
    text
}

/// What `each` gives for every item, one after another.
pub(super) fn each<T, S: Display>(
    items: impl IntoIterator<Item = T>,
    each: impl FnMut(T) -> S,
) -> String {
    items
        .into_iter()
        .map(each)
        .map(|it| it.to_string())
        .collect()
}

/// Operands joined by a binary operator, on one line if they fit.
pub(super) fn joined(operands: &[String], operator: &str) -> String {
    let is_long = operands.iter().map(String::len).sum::<usize>() > WIDTH;
    operands.join(&format!("{}{operator} ", if is_long { '\n' } else { ' ' }))
}

/// The inside of a pair of brackets, on as few lines as it fits.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut lines = vec![String::new()];
    for item in items {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = item,
            Some(line) if line.len() + item.len() < WIDTH => line.extend([", ", &item]),
            _ => lines.push(item),
        }
    }
    match &lines[..] {
        [only] => only.clone(),
        _ => format!("\n{},\n", lines.join(",\n")),
    }
}

/// Whether `source` has `word` as a variable, and not as a field or part of another word.
pub(super) fn mentions(source: &str, word: &str) -> bool {
    let in_word = |it: char| it.is_alphanumeric() || it == '_';
    let mut code = source.lines().filter(|line| !line.starts_with("//"));
    code.any(|line| {
        line.match_indices(word).any(|(at, _)| {
            let (before, after) = (&line[..at], &line[at + word.len()..]);
            !before.ends_with(in_word)
                && !before.ends_with(['.', ':'])
                && !after.starts_with(in_word)
        })
    })
}

/// A parameter of a function, with the underscore that rustc asks for if `body` ignores it.
pub(super) fn parameter(name: &str, ty: &str, body: &str) -> String {
    let unused = if mentions(body, name) { "" } else { "_" };
    format!("{unused}{name}: {ty}")
}

/// A user's text as a Markdown code span, in which nothing is a link or a tag.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", printable(text).replace('`', "'"))
}

/// One line of a user's text, as Markdown that shows just that.
pub(super) fn without_markup(line: &str) -> String {
    let line = printable(line.trim());
    let marker = line.trim_start_matches(|it: char| it.is_ascii_digit());
    let escaped = |(at, character): (usize, char)| {
        let opens_block = at + marker.len() == line.len() && "-+=.)".contains(character);
        let is_markup = opens_block || "\\`*_[]<>#&|~".contains(character);
        is_markup.then_some('\\').into_iter().chain([character])
    };
    line.char_indices().flat_map(escaped).collect()
}

/// A byte string literal.
pub(super) fn bytes(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut text = String::with_capacity(3 * bytes.len());
    let mut rest = bytes;
    while let [byte, after @ ..] = rest {
        match byte {
            // Before a digit, `\0` would look like an octal escape.
            0 if !after.first().is_some_and(u8::is_ascii_digit) => text.push_str("\\0"),
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b' ' => text.push(char::from(*byte)),
            _ => {
                text.push_str("\\x");
                text.extend([byte >> 4, byte & 15].map(|it| char::from(DIGITS[usize::from(it)])));
            }
        }
        rest = after;
    }
    format!("b\"{text}\"")
}

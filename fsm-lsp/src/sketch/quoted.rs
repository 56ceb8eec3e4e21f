//! String literals, finished or not.

use std::ops::Range;

use fsm_compiler::names::continues_word;
use fsm_lua::editor::{characters, within};

pub struct Quoted {
    pub value: String,
    /// The bytes of the file between its quotes.
    pub inside: Range<usize>,
    /// With its quotes.
    pub whole: Range<usize>,
}

impl Quoted {
    /// The string that Lua takes to be at `whole`.
    pub(super) fn at(body: &str, mut whole: Range<usize>) -> Self {
        let written = &body[whole.clone()];
        let (opening, closing) = match written.strip_prefix('[') {
            Some(long) => {
                let level = long.find('[').unwrap_or_default();
                let is_broken = long[level..].starts_with("[\n");
                let closing = format!("]{}]", "=".repeat(level));
                (level + 2 + usize::from(is_broken), closing)
            }
            None => (1, written[..1].to_owned()),
        };
        let rest = &written[opening..];
        // In `to = "Fl, conditions = "hit"`, the second quote was meant to open a string.
        let runs_on = |raw: &str| {
            body[whole.end..].starts_with(continues_word) && intended(raw).len() < raw.len()
        };
        let finished = rest.strip_suffix(&closing).filter(|raw| !runs_on(raw));
        let raw = finished.unwrap_or_else(|| intended(rest));
        let inside = whole.start + opening..whole.start + opening + raw.len();
        let unescaped = finished
            .filter(|raw| raw.contains('\\'))
            .and_then(|_| characters(written));
        if finished.is_none() {
            whole.end = inside.end;
        }
        let value = match unescaped {
            Some(characters) => characters.into_iter().map(|(it, _)| it).collect(),
            None => raw.to_owned(),
        };
        Self {
            value,
            inside,
            whole,
        }
    }

    /// The bytes of the file that give `part` of the value.
    pub fn bytes(&self, body: &str, part: Range<usize>) -> Option<Range<usize>> {
        let (start, part) = if body[self.inside.clone()] == self.value {
            (self.inside.start, part)
        } else {
            (self.whole.start, within(&body[self.whole.clone()], part)?)
        };
        Some(start + part.start..start + part.end)
    }
}

/// An unfinished string takes the rest of its line, but was not meant to take what closes its table
/// or its call.
fn intended(rest: &str) -> &str {
    let mut depth = 0;
    let end = rest.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        matches!(character, '}' | '\n') || depth < 0 || (character == ',' && depth == 0)
    });
    &rest[..end.unwrap_or(rest.len())]
}

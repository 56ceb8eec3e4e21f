//! Source text for the page, with the numbers in it that can be edited.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use fsm_compiler::syntax::Span;
use fsm_lua::editor::{self, Class, ExpressionClass, ExpressionToken, Tokens};
use serde::Serialize;

use super::{Project, Reading};
use crate::fingerprint;

/// An entry that is longer is cut short. The page has a link to the rest.
const LONGEST_EXCERPT: usize = 14;

/// Some lines of a file.
#[derive(Serialize)]
pub struct Listing {
    file: String,
    /// An edit names the text that it was meant for by this.
    revision: String,
    /// The number of the first line.
    start: usize,
    lines: Vec<Vec<Piece>>,
}

#[derive(Serialize)]
struct Piece {
    text: String,
    kind: Kind,
    /// Its offset in the text.
    at: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Plain,
    Comment,
    Keyword,
    String,
    Number,
}

impl Listing {
    /// `wanted` has the numbers of lines, from 1.
    pub fn of(file: String, text: &str, wanted: Range<usize>) -> Self {
        let (mut lines, mut line) = (vec![Vec::new()], 1);
        for (kind, bytes) in pieces(text) {
            let mut at = bytes.start;
            for part in text[bytes].split_inclusive('\n') {
                if let Some(pieces) = lines.last_mut().filter(|_| wanted.contains(&line)) {
                    let text = part.trim_end_matches('\n').to_owned();
                    pieces.extend((!text.is_empty()).then_some(Piece { text, kind, at }));
                }
                if part.ends_with('\n') {
                    line += 1;
                    lines.extend((wanted.start < line && line < wanted.end).then(Vec::new));
                }
                at += part.len();
            }
        }
        Self {
            file,
            revision: fingerprint(text),
            start: wanted.start,
            lines,
        }
    }

    /// The lines of the entry at `span`, the call of any helper that made it, and the lines that
    /// give numbers to the names in those.
    pub fn of_entry(project: &Project, reading: &Reading, span: Span) -> Vec<Self> {
        let Some(entry) = reading.extents(span).next() else {
            return Vec::new();
        };
        let lines = reading.lines(&entry);
        let lines = lines.start..lines.end.min(lines.start + LONGEST_EXCERPT);
        let is_shown = |&(path, line): &(&Path, usize)| path == entry.path && lines.contains(&line);
        let call = reading.citation(span).filter(|it| !is_shown(it));

        let written = reading.text(entry.path).get(entry.bytes.clone());
        let calling = call.and_then(|(path, line)| reading.text(path).lines().nth(line - 1));
        let tokens = written.into_iter().chain(calling).flat_map(Tokens::new);
        let (constants, tokens) = (constants(reading), Vec::from_iter(tokens));
        let is_read = |at: usize| tokens.get(at + 1).is_none_or(|next| next.text != "=");
        let names = (0..tokens.len()).filter(|&at| tokens[at].class == Class::Name && is_read(at));
        let definitions = names.filter_map(|at| *constants.get(tokens[at].text)?);
        let others = BTreeSet::from_iter(definitions.filter(|it| !is_shown(it)).chain(call));

        let others = others.into_iter().map(|(path, it)| (path, it..it + 1));
        let all = [(entry.path, lines.clone())].into_iter().chain(others);
        all.map(|(path, lines)| Self::of(project.name_of(path), reading.text(path), lines))
            .collect()
    }
}

/// Each name that stands before `= NUMBER`, with the file and line if there is only one.
fn constants(reading: &Reading) -> HashMap<&str, Option<(&Path, usize)>> {
    let mut constants = HashMap::new();
    for (path, text) in reading.texts() {
        let (mut line, mut counted) = (1, 0);
        for number in numbers(text) {
            line += text[counted..number.start].matches('\n').count();
            counted = number.start;
            if let Some(before) = text[..number.start].trim_end().strip_suffix('=') {
                let mut words = (before.trim_end()).rsplit(|it: char| !is_in_name(it));
                (constants.entry(words.next().unwrap_or_default()))
                    .and_modify(|only| *only = None)
                    .or_insert(Some((path, line)));
            }
        }
    }
    constants
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The literals of `text`, in Lua and in the strings that are expressions.
pub fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let pieces = pieces(text).into_iter();
    pieces.filter_map(|(kind, bytes)| (kind == Kind::Number).then_some(bytes))
}

/// All of `text`, in order.
fn pieces(text: &str) -> Vec<(Kind, Range<usize>)> {
    let mut pieces = Pieces(Vec::new());
    for token in Tokens::new(text) {
        let is_blank = text[pieces.end()..token.start].trim().is_empty();
        let gap = if is_blank { Kind::Plain } else { Kind::Comment };
        pieces.extend_to(token.start, gap);
        let end = token.range().end;
        match token.class {
            Class::Number => pieces.add_number(text, token.range(), Kind::Plain),
            Class::Keyword => pieces.extend_to(end, Kind::Keyword),
            Class::String => {
                for inside in numbers_in_string(token.text).unwrap_or_default() {
                    let bytes = token.start + inside.start..token.start + inside.end;
                    pieces.add_number(text, bytes, Kind::String);
                }
                pieces.extend_to(end, Kind::String);
            }
            _ => pieces.extend_to(end, Kind::Plain),
        }
    }
    pieces.extend_to(text.len(), Kind::Comment);
    pieces.0
}

struct Pieces(Vec<(Kind, Range<usize>)>);

impl Pieces {
    fn end(&self) -> usize {
        self.0.last().map_or(0, |(_, bytes)| bytes.end)
    }

    fn extend_to(&mut self, end: usize, kind: Kind) {
        let start = self.end();
        match self.0.last_mut() {
            Some((last, bytes)) if *last == kind => bytes.end = end,
            _ if start < end => self.0.push((kind, start..end)),
            _ => {}
        }
    }

    /// Adds the number at `bytes`, with its sign. What comes before it is of the kind `around`.
    fn add_number(&mut self, text: &str, bytes: Range<usize>, around: Kind) {
        let opens = ['=', '<', '>', ',', '(', '{', '*', '/', '+', '"'];
        let before = text[..bytes.start].strip_suffix('-');
        let has_sign = before.is_some_and(|it| it.trim_end().ends_with(opens));
        let start = bytes.start - usize::from(has_sign);
        self.extend_to(start, around);
        self.0.push((Kind::Number, start..bytes.end));
    }
}

/// `None` unless `literal`, with its quotes, is an expression.
fn numbers_in_string(literal: &str) -> Option<Vec<Range<usize>>> {
    let value = String::from_iter(editor::characters(literal)?.into_iter().map(|it| it.0));
    editor::parse(&value, &mut |_| Span::default()).ok()?;
    let first = ExpressionToken::at(&value, 0);
    let tokens = std::iter::successors(Some(first), |it| {
        (it.class != ExpressionClass::End).then(|| ExpressionToken::at(&value, it.end()))
    });
    let numbers = tokens.filter(|it| it.class == ExpressionClass::Number);
    let written = numbers.filter_map(|it| {
        editor::within(literal, it.range()).filter(|bytes| literal[bytes.clone()] == *it.text)
    });
    Some(written.collect())
}

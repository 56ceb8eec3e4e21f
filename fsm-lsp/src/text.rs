//! One version of a file, and places in it.

use std::iter;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::sketch::Sketch;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "utf-16")]
    Utf16,
    #[serde(rename = "utf-32")]
    Utf32,
}

impl Encoding {
    fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }

    pub fn length(self, text: &str) -> usize {
        text.chars().map(|it| self.width(it)).sum()
    }
}

/// Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

pub struct Text {
    /// As [`identify`](crate::files::identify) gives it.
    pub path: PathBuf,
    /// As the compiler sees it: no byte-order mark, and every line break is `\n`.
    pub body: String,
    /// The line break to write into this file.
    pub newline: &'static str,
    /// Whether the editor's first line starts with a byte-order mark, which takes a column.
    is_marked: bool,
    line_starts: Vec<usize>,
    sketch: OnceLock<Sketch>,
}

impl Text {
    pub fn new(path: &Path, text: &str) -> Arc<Self> {
        let unmarked = text.strip_prefix(BYTE_ORDER_MARK);
        let body = unmarked.unwrap_or(text).replace("\r\n", "\n");
        let body = body.replace('\r', "\n");
        let breaks = body.match_indices('\n').map(|(offset, _)| offset + 1);
        Arc::new(Self {
            path: path.to_owned(),
            line_starts: iter::once(0).chain(breaks).collect(),
            body,
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
            is_marked: unmarked.is_some(),
            sketch: OnceLock::new(),
        })
    }

    pub fn sketch(&self) -> &Sketch {
        self.sketch.get_or_init(|| Sketch::of(self))
    }

    pub fn spot(self: &Arc<Self>, range: Range<usize>) -> Spot {
        let text = Arc::clone(self);
        Spot { text, range }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The line of `offset`, up to there.
    pub fn line_before(&self, offset: usize) -> &str {
        &self.body[self.line_starts[self.line_of(offset)]..offset]
    }

    pub fn position(&self, offset: usize, encoding: Encoding) -> Position {
        let line = self.line_of(offset);
        let character = self.margin(line, encoding) + encoding.length(self.line_before(offset));
        Position { line, character }
    }

    /// A position past the end of a line or of the file means that end.
    pub fn offset(&self, position: Position, encoding: Encoding) -> usize {
        let margin = self.margin(position.line, encoding);
        self.find(
            position.line,
            position.character.saturating_sub(margin),
            encoding,
        )
    }

    /// The bytes of a place in one of the compiler's reports.
    pub fn range_of(&self, place: &fsm_lua::Place) -> Range<usize> {
        let find = |line: usize, column: usize| self.find(line - 1, column - 1, Encoding::Utf32);
        find(place.line, place.column)..find(place.end_line, place.end_column)
    }

    fn find(&self, line: usize, column: usize, encoding: Encoding) -> usize {
        let Some(&start) = self.line_starts.get(line) else {
            return self.body.len();
        };
        let mut passed = 0;
        let mut rest = self.body[start..].char_indices();
        let found = rest.find(|&(_, character)| {
            passed += encoding.width(character);
            character == '\n' || passed > column
        });
        found.map_or(self.body.len(), |(offset, _)| start + offset)
    }

    fn margin(&self, line: usize, encoding: Encoding) -> usize {
        usize::from(self.is_marked && line == 0) * encoding.width(BYTE_ORDER_MARK)
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        (&self.body, self.newline, self.is_marked) == (&other.body, other.newline, other.is_marked)
    }
}

/// Some bytes of a file.
#[derive(Clone)]
pub struct Spot {
    pub text: Arc<Text>,
    pub range: Range<usize>,
}

impl Spot {
    pub fn written(&self) -> &str {
        &self.text.body[self.range.clone()]
    }

    /// Equal for the same place, and in reading order.
    pub fn key(&self) -> (&Path, usize, usize) {
        (&self.text.path, self.range.start, self.range.end)
    }

    pub fn contains(&self, inner: &Self) -> bool {
        self.text.path == inner.text.path
            && self.range.start <= inner.range.start
            && inner.range.end <= self.range.end
    }

    /// As in `guard.fsm:16`.
    pub fn location(&self) -> String {
        let line = self.text.line_of(self.range.start) + 1;
        format!("{}:{line}", file_name(&self.text.path))
    }
}

pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

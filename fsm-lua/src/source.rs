//! The text of a machine's files, and places in it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::{Index, Range};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, iter};

use fsm_compiler::syntax::Span;

use crate::quotation::{Quotations, within};
use crate::{editor, limits};

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. Other bytes become U+FFFD.
///
/// # Errors
///
/// If the file cannot be read, is not an ordinary file, or is larger than [`limits::SOURCE`].
pub fn read_text(path: &Path) -> io::Result<String> {
    match editor::current() {
        Some(editor) => decode(editor.read(path)?.as_bytes()),
        None => read_saved(path),
    }
}

/// Like [`read_text`], without what an editor has not saved.
pub fn read_saved(path: &Path) -> io::Result<String> {
    // Opening a pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limits::SOURCE as u64 + 1)
        .read_to_end(&mut bytes)?;
    decode(&bytes)
}

/// The text in the bytes of a file.
///
/// # Errors
///
/// If there are too many, or they are not text.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    if bytes.len() > limits::SOURCE {
        let reason = format!("it is larger than {} MiB", limits::SOURCE / limits::MIB);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0.into_owned())
}

/// Why a file could not be read, in the same words on every platform where that is possible.
pub(crate) fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "it does not exist".to_owned(),
        _ => error.to_string(),
    }
}

/// A path on one line, with forward slashes.
pub(crate) fn shown(path: &Path) -> String {
    let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    path.replace(char::is_control, "\u{fffd}")
}

/// A stretch of a file. Lines and columns start at 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file, by the path that it was reached through.
    pub file: PathBuf,
    /// The line of the first character.
    pub line: usize,
    /// The column of the first character.
    pub column: usize,
    /// The line of the last character.
    pub end_line: usize,
    /// The column just after the last character.
    pub end_column: usize,
}

impl Place {
    pub(crate) fn start_of(file: &Path) -> Self {
        Self {
            file: file.to_owned(),
            line: 1,
            column: 1,
            end_line: 1,
            end_column: 1,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}:{}:{}",
            shown(&self.file),
            self.line,
            self.column
        )
    }
}

/// Files are numbered in the order in which they were opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(pub usize);

/// A range of bytes in a file. The default is the start of the `.fsm` file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Extent {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Extent {
    pub fn new(file: FileId, Range { start, end }: Range<usize>) -> Self {
        Self { file, start, end }
    }
}

/// One file.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: PathBuf,
    /// Every line break is `\n`, so that Lua and this crate count lines alike.
    pub text: String,
    line_starts: Vec<usize>,
    /// Only a report about an expression needs these.
    quotations: OnceLock<Quotations>,
}

impl Source {
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The bytes of a line without its break. A line past the end is the last one.
    pub fn line(&self, line: usize) -> Range<usize> {
        let line = line.clamp(1, self.line_starts.len());
        let end = self
            .line_starts
            .get(line)
            .map_or(self.text.len(), |next| next - 1);
        self.line_starts[line - 1]..end
    }

    fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let line = self.line_of(offset);
        (
            line,
            self.text[self.line(line).start..offset].chars().count() + 1,
        )
    }
}

/// What a [`Span`] stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub extent: Extent,
    /// Where the table around it was put into the machine, if that is somewhere else.
    pub used: Option<Span>,
}

/// Some bytes of a string that the file has made.
#[derive(Clone, Debug)]
struct Part {
    text: Arc<str>,
    bytes: Range<usize>,
}

/// Where a report about a span points.
pub(crate) enum Pinpoint<'a> {
    /// At exactly what it is about.
    Exact(Extent),
    /// At the code that made this string, which is not written anywhere in one piece.
    Maker(Extent, &'a str),
}

impl Pinpoint<'_> {
    pub fn extent(&self) -> Extent {
        let (Self::Exact(extent) | Self::Maker(extent, _)) = self;
        *extent
    }
}

/// All files of one machine, and the table that its spans index.
#[derive(Clone, Debug, Default)]
pub(crate) struct SourceMap {
    files: Vec<Arc<Source>>,
    origins: Vec<(Origin, Option<Part>)>,
    /// For the span of an entry that a helper made, the line that called the helper.
    pub calls: HashMap<Span, Extent>,
}

impl SourceMap {
    pub fn add(&mut self, path: &Path, text: &str) -> FileId {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = iter::once(0).chain(breaks).collect();
        self.files.push(Arc::new(Source {
            path: path.to_owned(),
            text,
            line_starts,
            quotations: OnceLock::new(),
        }));
        FileId(self.files.len() - 1)
    }

    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.text.len()).sum()
    }

    pub fn span(&mut self, extent: Extent, used: Option<Span>) -> Span {
        self.origins.push((Origin { extent, used }, None));
        // The limit on values keeps this far below `u32::MAX`.
        Span(self.origins.len() as u32 - 1)
    }

    pub fn origin(&self, span: Span) -> Origin {
        self.origins[span.0 as usize].0
    }

    /// The span of some `bytes` of `text`, which is the string at `whole`.
    pub fn span_inside(&mut self, whole: Span, text: &Arc<str>, bytes: Range<usize>) -> Span {
        let part = Part {
            text: Arc::clone(text),
            bytes,
        };
        self.origins.push((self.origin(whole), Some(part)));
        Span(self.origins.len() as u32 - 1)
    }

    /// The string that `span` is part of, and its bytes there.
    pub fn part(&self, span: Span) -> Option<(&str, Range<usize>)> {
        let Part { text, bytes } = self.origins[span.0 as usize].1.as_ref()?;
        Some((text, bytes.clone()))
    }

    pub fn pinpoint(&self, span: Span) -> Pinpoint<'_> {
        let (Origin { extent, .. }, part) = &self.origins[span.0 as usize];
        let Some(Part { text, bytes }) = part else {
            return Pinpoint::Exact(*extent);
        };
        let Some(literal) = self.literal(text, *extent) else {
            return Pinpoint::Maker(*extent, text);
        };
        Pinpoint::Exact(
            within(self.text(literal), bytes.clone()).map_or(literal, |inside| {
                Extent::new(
                    literal.file,
                    literal.start + inside.start..literal.start + inside.end,
                )
            }),
        )
    }

    /// The literal that `text` came from: one in `maker`, or else the only one in any file.
    fn literal(&self, text: &str, maker: Extent) -> Option<Extent> {
        let literals = |file: FileId| {
            let source = &self[file];
            source
                .quotations
                .get_or_init(|| Quotations::of(&source.text))
                .with_value(text)
        };
        let nearby = literals(maker.file);
        let first = nearby.partition_point(|literal| literal.start < maker.start);
        if let Some(literal) = nearby.get(first).filter(|literal| literal.end <= maker.end) {
            return Some(Extent::new(maker.file, literal.clone()));
        }
        let mut anywhere = (0..self.files.len()).map(FileId).flat_map(|file| {
            literals(file)
                .iter()
                .map(move |literal| Extent::new(file, literal.clone()))
        });
        anywhere.next().filter(|_| anywhere.next().is_none())
    }

    pub fn text(&self, extent: Extent) -> &str {
        &self[extent.file].text[extent.start..extent.end]
    }

    pub fn place(&self, extent: Extent) -> Place {
        let source = &self[extent.file];
        let (line, column) = source.line_and_column(extent.start);
        let (end_line, end_column) = source.line_and_column(extent.end);
        Place {
            file: source.path.clone(),
            line,
            column,
            end_line,
            end_column,
        }
    }

    /// `file:line`.
    pub fn location(&self, extent: Extent) -> String {
        let source = &self[extent.file];
        format!("{}:{}", shown(&source.path), source.line_of(extent.start))
    }
}

impl Index<FileId> for SourceMap {
    type Output = Arc<Source>;

    fn index(&self, file: FileId) -> &Arc<Source> {
        &self.files[file.0]
    }
}

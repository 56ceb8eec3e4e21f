//! Writing to the user's files.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::path::Path;

use fsm_compiler::diagnostic::quoted;
use fsm_lua::editor::read_saved;
use tempfile::NamedTempFile;

use super::listing::numbers;
use super::reading::plain_breaks;
use crate::{Answer, fingerprint};

const CHANGED: &str = "the file has changed since the page showed it, so nothing was written";

/// Puts `number` in place of the literal at the offset `at`, if the text is still at `revision`.
pub fn set_number(path: &Path, revision: &str, at: usize, number: &str) -> Answer<()> {
    if !is_plain_number(number) {
        return Err(format!("{} is not a number", quoted(number)));
    }
    // If the file changes between these two, `replace` finds that `bytes` are out of date.
    let bytes = fs::read(path).map_err(|error| failure(path, &error))?;
    let text = plain_breaks(&read_saved(path).map_err(|error| failure(path, &error))?);
    if fingerprint(text.as_str()) != revision {
        return Err(CHANGED.to_owned());
    }
    let literal = numbers(&text).find(|it| it.start == at);
    let literal = literal.ok_or("there is no number at that place")?;
    if number.starts_with('-') && text[..at].ends_with('-') {
        return Err("a second minus sign here would begin a comment".to_owned());
    }
    let encoding = Encoding::of(&bytes);
    let old = encoding.find(&bytes, &text, literal).ok_or(CHANGED)?;
    let edited = [
        &bytes[..old.start],
        &encoding.ascii(number),
        &bytes[old.end..],
    ];
    replace(path, Some(&bytes), &edited.concat())
}

/// Adds `addition` to the end of a file, which need not exist, if `approve` likes the result.
pub fn append(path: &Path, addition: &str, approve: impl Fn(&[u8]) -> Answer<()>) -> Answer<()> {
    let old = match read_saved(path).and_then(|_| fs::read(path)) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        old => Some(old.map_err(|error| failure(path, &error))?),
    };
    let bytes = old.as_deref().unwrap_or_default();
    if Encoding::of(bytes) != Encoding::Bytes {
        return Err("the file is in UTF-16; paste the text into it instead".to_owned());
    }
    let gap = match bytes.last() {
        None => "",
        Some(b'\n') => "\n",
        Some(_) => "\n\n",
    };
    let line_break = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
    let addition = [gap, addition].concat().replace('\n', line_break);
    let new = [bytes, addition.as_bytes()].concat();
    approve(&new)?;
    replace(path, old.as_deref(), &new)
}

/// Gives a file the contents `new` in one step, unless it no longer has the contents `old`.
pub fn replace(path: &Path, old: Option<&[u8]>, new: &[u8]) -> Answer<()> {
    let attempt = || {
        let Some(old) = old else {
            return fs::File::create_new(path)?.write_all(new).map(|()| true);
        };
        // A symbolic link stays one.
        let path = fs::canonicalize(path)?;
        let permissions = fs::metadata(&path)?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let mut file = NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        file.write_all(new)?;
        file.as_file().set_permissions(permissions)?;
        file.as_file().sync_all()?;
        let is_unchanged = fs::read(&path)? == old;
        if is_unchanged {
            file.persist(&path)?;
        }
        Ok(is_unchanged)
    };
    match attempt() {
        Ok(true) => Ok(()),
        Ok(false) => Err(CHANGED.to_owned()),
        Err(error) => Err(failure(path, &error)),
    }
}

fn failure(path: &Path, error: &io::Error) -> String {
    format!("cannot change {}: {error}", quoted(&path.to_string_lossy()))
}

/// Rust reads more than Lua does: `inf`, and a leading `+`.
fn is_plain_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    digits.starts_with(|it: char| it.is_ascii_digit() || it == '.')
        && text.len() <= 40
        && text.parse().is_ok_and(f64::is_finite)
}

/// How a file stores ASCII. Nothing else in it is decoded, so nothing else can change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] => Self::Utf16Little,
            [0xfe, 0xff, ..] => Self::Utf16Big,
            _ => Self::Bytes,
        }
    }

    fn ascii(self, text: &str) -> Vec<u8> {
        match self {
            Self::Bytes => text.into(),
            Self::Utf16Little => text.bytes().flat_map(|it| [it, 0]).collect(),
            Self::Utf16Big => text.bytes().flat_map(|it| [0, it]).collect(),
        }
    }

    /// The `bytes` that gave `literal` of `text`. Decoding keeps every digit, so they are counted.
    fn find(self, bytes: &[u8], text: &str, literal: Range<usize>) -> Option<Range<usize>> {
        let earlier = text[..literal.start].bytes().filter(u8::is_ascii_digit);
        let (written, width) = (&text[literal], self.ascii("0").len());
        let is_digit = |unit: &[u8]| match (self, unit) {
            (Self::Bytes, [it]) | (Self::Utf16Little, [it, 0]) | (Self::Utf16Big, [0, it]) => {
                it.is_ascii_digit()
            }
            _ => false,
        };
        let units = bytes.chunks(width).enumerate();
        let (first_digit, _) = units.filter(|it| is_digit(it.1)).nth(earlier.count())?;
        let start = first_digit.checked_sub(written.find(|it: char| it.is_ascii_digit())?)?;
        let found = start * width..(start + written.len()) * width;
        (*bytes.get(found.clone())? == self.ascii(written)).then_some(found)
    }
}

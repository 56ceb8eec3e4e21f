//! One load of one machine, with the very texts that it was made from.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use fsm_compiler::model::Machine;
use fsm_compiler::syntax::Span;
use fsm_lua::Loaded;
use fsm_lua::editor::{self, Editor};

use crate::lock;

/// Each file that was asked for, and its text if it could be read.
type Texts = BTreeMap<PathBuf, Option<String>>;

pub struct Reading {
    pub loaded: Loaded,
    texts: Texts,
}

/// Some bytes of a file's text.
#[derive(Clone)]
pub struct Extent<'a> {
    pub path: &'a Path,
    pub bytes: Range<usize>,
}

impl Reading {
    pub fn of(path: &Path) -> Self {
        let witness = Arc::new(Witness::default());
        editor::attach(Some(witness.clone()));
        let loaded = fsm_lua::load(path, &[]);
        editor::attach(None);
        let texts = std::mem::take(&mut *lock(&witness.0));
        Self { loaded, texts }
    }

    /// Compares the texts, since an edit can keep a file's size and date.
    pub fn is_current(&self) -> bool {
        let now = |path| editor::read_saved(path).ok().map(|it| plain_breaks(&it));
        self.texts.iter().all(|(path, then)| now(path) == *then)
    }

    /// The machine, or what was understood of it.
    pub fn model(&self) -> Option<&Machine> {
        (self.loaded.machine.as_ref()).or(self.loaded.partial.as_ref())
    }

    pub fn texts(&self) -> impl Iterator<Item = (&Path, &str)> {
        let texts = self.texts.iter();
        texts.filter_map(|(path, text)| Some((path.as_path(), text.as_deref()?)))
    }

    pub fn text(&self, path: &Path) -> &str {
        let text = self.texts.get(path).and_then(Option::as_deref);
        text.unwrap_or_default()
    }

    /// The code that gave the value at `span`, and then each use of a table around it.
    pub fn extents(&self, span: Span) -> impl Iterator<Item = Extent<'_>> {
        let code = self.loaded.provenance(span).code.into_iter();
        code.map(|(path, bytes)| Extent { path, bytes })
    }

    /// The numbers of the lines that `extent` touches, from 1.
    pub fn lines(&self, extent: &Extent) -> Range<usize> {
        let text = self.text(extent.path).as_bytes();
        let line = |offset| 1 + text.iter().take(offset).filter(|&&it| it == b'\n').count();
        line(extent.bytes.start)..line(extent.bytes.end) + 1
    }

    /// The file and line that logs give for an entry. If a helper made it, they are the call's.
    pub fn citation(&self, span: Span) -> Option<(&Path, usize)> {
        let location = self.loaded.location(span);
        let (file, line) = location.rsplit_once(':')?;
        let (path, _) = self.texts().find(|(path, _)| *path == Path::new(file))?;
        Some((path, line.parse().ok()?))
    }
}

/// Places in a file count each line break as one byte.
pub fn plain_breaks(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Notes what a load reads. Reading the files again afterwards could see a later edit.
#[derive(Default)]
struct Witness(Mutex<Texts>);

impl Editor for Witness {
    fn identify(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    }

    fn read(&self, path: &Path) -> io::Result<String> {
        let text = editor::read_saved(path);
        lock(&self.0).insert(path.to_owned(), text.as_deref().ok().map(plain_breaks));
        text
    }

    fn has_moved_on(&self) -> bool {
        false
    }
}

//! What the language server needs: unsaved files, a way to stop a run, and exact places.

use std::cell::RefCell;
use std::io;
use std::iter;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fsm_compiler::syntax::Span;

pub use crate::expression::{Class as ExpressionClass, Token as ExpressionToken, parse};
use crate::load::Loaded;
pub use crate::quotation::{characters, within};
pub use crate::scan::{Class, Tokens};
pub use crate::source::{decode, read_saved};

/// Stands in for the file system.
pub trait Editor: Send + Sync {
    /// The same path for every way of naming one file, which need not be saved yet.
    fn identify(&self, path: &Path) -> PathBuf;

    /// The text of a file.
    ///
    /// # Errors
    ///
    /// As for [`read_saved`].
    fn read(&self, path: &Path) -> io::Result<String>;

    /// Whether the result is no longer wanted. The run then ends early, with a meaningless result.
    fn has_moved_on(&self) -> bool;
}

thread_local! {
    static CURRENT: RefCell<Option<Arc<dyn Editor>>> = const { RefCell::new(None) };
}

/// Makes everything that this thread loads from now on go through `editor`, or through none.
pub fn attach(editor: Option<Arc<dyn Editor>>) {
    CURRENT.set(editor);
}

pub(crate) fn current() -> Option<Arc<dyn Editor>> {
    CURRENT.with_borrow(Clone::clone)
}

pub(crate) fn has_moved_on() -> bool {
    current().is_some_and(|editor| editor.has_moved_on())
}

/// Where a value came from. Ranges count each line break as one byte.
pub struct Provenance<'a> {
    /// The code that gave it, and then each use of a table around it, from the inside out.
    pub code: Vec<(&'a Path, Range<usize>)>,
    /// For part of an expression, the whole string and the bytes of the part.
    pub part: Option<(&'a str, Range<usize>)>,
}

impl Loaded {
    /// Where the value at a span of this machine came from.
    pub fn provenance(&self, span: Span) -> Provenance<'_> {
        let sources = &self.sources;
        let spans = iter::successors(Some(span), |&span| sources.origin(span).used);
        let extents = spans.map(|span| sources.origin(span).extent);
        Provenance {
            code: Vec::from_iter(extents.map(|it| (&*sources[it.file].path, it.start..it.end))),
            part: sources.part(span),
        }
    }
}

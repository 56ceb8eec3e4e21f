//! What is known about a run so far. The watchdog can read it while Lua is stuck.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::syntax::Span;

use super::watchdog::Usage;
use crate::editor;
use crate::scan::{Site, Tokens};
use crate::source::{Extent, FileId, SourceMap};

/// An error that has no place yet.
pub(super) struct Complaint {
    pub message: String,
    pub help: Option<String>,
}

impl Complaint {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: Some(help.into()),
        }
    }

    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic {
            help: self.help,
            ..Diagnostic::error(span, self.message)
        }
    }
}

/// A line that is running, which is all that Lua knows of a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Line {
    pub file: FileId,
    pub number: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Status {
    #[default]
    Sound,
    /// An undefined variable has been read, so later failures may only be its consequences.
    Tainted,
    /// Nothing more may run or be reported, whatever `pcall` has caught.
    Stopped,
}

#[derive(Default)]
pub(super) struct Session {
    pub sources: SourceMap,
    pub files: Vec<PathBuf>,
    pub sites: Vec<Site>,
    pub errors: Vec<Diagnostic>,
    /// Each call that gave more values than Lua kept.
    pub truncated: BTreeSet<Extent>,
    /// Each way in which a function was called when it made an entry, numbered.
    pub traces: HashMap<Vec<Line>, usize>,
    pub status: Status,
    /// The line that was last seen running.
    pub running: Line,
    pub usage: Usage,
}

#[derive(Clone)]
pub(super) struct Shared(Arc<Mutex<Session>>);

impl Shared {
    pub fn new(path: &Path, text: &str) -> Self {
        let mut session = Session {
            files: vec![path.to_owned()],
            ..Session::default()
        };
        session.sources.add(path, text);
        // The compiler's default span then means the start of the file.
        session.span(Extent::default());
        Self(Arc::new(Mutex::new(session)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn try_lock(&self) -> Option<MutexGuard<'_, Session>> {
        self.0.try_lock().ok()
    }
}

impl Session {
    pub fn span(&mut self, extent: Extent) -> Span {
        self.sources.span(extent, None)
    }

    /// A file can call the recorder by its name, with any number at all.
    pub fn site(&self, number: usize) -> Site {
        self.sites.get(number).copied().unwrap_or_default()
    }

    /// The code on a line.
    pub fn extent(&self, line: Line) -> Extent {
        let source = &self.sources[line.file];
        let range = source.line(line.number);
        let text = &source.text[range.clone()];
        let start = range.end - text.trim_start().len();
        Extent::new(line.file, start..start + text.trim().len())
    }

    /// The first place on a line where the variable `name` is read, or else the whole line.
    pub fn variable(&self, line: Line, name: &str) -> Extent {
        let whole = self.extent(line);
        let mut tokens = Tokens::new(self.sources.text(whole));
        let mut before = "";
        while let Some(token) = tokens.next() {
            if token.text == name && !matches!(before, "." | ":") && { tokens }.take_one().text
                != "="
            {
                let start = whole.start + token.start;
                return Extent::new(line.file, start..start + name.len());
            }
            before = token.text;
        }
        whole
    }

    /// Reports an error that ends the run, and gives the Lua error that unwinds it.
    pub fn stop(&mut self, error: Diagnostic) -> mlua::Error {
        if self.status == Status::Sound {
            self.errors.push(error);
        }
        self.status = Status::Stopped;
        stopped()
    }

    pub fn stop_at(&mut self, extent: Extent, complaint: Complaint) -> mlua::Error {
        let span = self.span(extent);
        self.stop(complaint.at(span))
    }

    pub fn stop_here(&mut self, complaint: Complaint) -> mlua::Error {
        self.stop_at(self.extent(self.running), complaint)
    }

    pub fn proceed(&self) -> mlua::Result<()> {
        match self.status {
            Status::Stopped => Err(stopped()),
            _ if editor::has_moved_on() => Err(stopped()),
            _ => Ok(()),
        }
    }

    /// Reports an error that the file can run on from, unless a loop keeps making them.
    pub fn report(&mut self, error: Diagnostic) -> mlua::Result<()> {
        const MOST: usize = 500;
        self.proceed()?;
        self.errors.push(error);
        if self.errors.len() >= MOST {
            self.status = Status::Stopped;
        }
        self.proceed()
    }
}

fn stopped() -> mlua::Error {
    mlua::Error::runtime("stopped")
}

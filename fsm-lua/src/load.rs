//! One file, from its bytes to a checked machine.

use std::io;
use std::path::{Path, PathBuf};

use fsm_compiler::check::{Checked, check_partly};
use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::lint::{Lint, lint};
use fsm_compiler::syntax::{self, Span};
use fsm_compiler::{model, names};
use unicode_normalization::UnicodeNormalization;

use crate::editor;
use crate::evaluate::{Evaluation, evaluate};
use crate::read::read;
use crate::report::{Level, Report, reports};
use crate::source::{SourceMap, decode, read_text, reason, shown};

/// All that came of one `.fsm` file.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The path as it was given.
    pub path: PathBuf,
    /// The name of its Rust module, if the file's name yields one.
    pub module: Option<String>,
    /// `None` if, and only if, one of the reports is an error.
    pub machine: Option<model::Machine>,
    /// What could be understood of a machine with errors, as [`Checked::Partial`] describes it.
    pub partial: Option<model::Machine>,
    /// In source order, without repeats.
    pub reports: Vec<Report>,
    /// The file, and everything that it required or tried to.
    pub files: Vec<PathBuf>,
    /// What was read, which only an editor is given.
    pub tree: Option<syntax::Machine>,
    pub(crate) sources: SourceMap,
}

impl Loaded {
    /// Where a span of this machine starts, as in `machines/guard.fsm:16`. For a transition or a
    /// reaction that a helper made, that is the call.
    pub fn location(&self, span: Span) -> String {
        let call = self.sources.calls.get(&span).copied();
        self.sources
            .location(call.unwrap_or(self.sources.origin(span).extent))
    }

    /// A path that has not been read.
    pub(crate) fn new(path: &Path) -> Self {
        let name = stem(path);
        Self {
            path: path.to_owned(),
            module: names::yields_identifier(&name).then(|| names::field(&name)),
            machine: None,
            partial: None,
            reports: Vec::new(),
            files: vec![path.to_owned()],
            tree: None,
            sources: SourceMap::default(),
        }
    }

    /// A path that could not be read.
    pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Self {
        let mut loaded = Self::new(path);
        let message = format!("cannot read `{}`: {}", shown(path), reason(error));
        loaded.refuse(Report::about_file(path, message, None));
        loaded
    }

    /// Adds an error about the file as a whole.
    pub(crate) fn refuse(&mut self, report: Report) {
        self.partial = self.machine.take().or(self.partial.take());
        self.reports.insert(0, report);
    }
}

/// Runs, checks and lints one file, which names the machine. `denied` warnings are errors.
pub fn load(path: &Path, denied: &[Lint]) -> Loaded {
    load_text(path, read_text(path), denied)
}

/// Like [`load`] with the contents given. `path` names them and anchors `require`.
pub fn load_source(path: &Path, source: &[u8], denied: &[Lint]) -> Loaded {
    load_text(path, decode(source), denied)
}

fn load_text(path: &Path, text: io::Result<String>, denied: &[Lint]) -> Loaded {
    let text = match text {
        Ok(text) => text,
        Err(error) => return Loaded::unreadable(path, &error),
    };
    let Evaluation {
        outcome: document,
        mut sources,
        files,
        errors: mut diagnostics,
        truncated,
    } = evaluate(path, &text);
    let tree =
        document.and_then(|document| read(&document, stem(path), &mut sources, &mut diagnostics));
    let (machine, is_whole) = match tree.as_ref().map(check_partly) {
        Some(Checked::Whole(machine)) if diagnostics.is_empty() => {
            diagnostics = lint(&machine);
            if !machine[model::ROOT].allow.contains(&Lint::DroppedValues) {
                let calls = truncated.into_iter().map(|call| sources.span(call, None));
                diagnostics.extend(calls.map(dropped_values));
            }
            (Some(machine), true)
        }
        Some(Checked::Whole(machine)) => (Some(machine), false),
        Some(Checked::Partial(machine, errors)) => {
            diagnostics.extend(errors);
            (Some(machine), false)
        }
        Some(Checked::Oversized(error)) => {
            diagnostics.push(error);
            (None, false)
        }
        None => (None, false),
    };
    let reports = reports(diagnostics, &sources, denied);
    let (machine, partial) =
        if is_whole && reports.iter().all(|report| report.level == Level::Warning) {
            (machine, None)
        } else {
            (None, machine)
        };
    Loaded {
        machine,
        partial,
        reports,
        files,
        tree: editor::current().and(tree),
        sources,
        ..Loaded::new(path)
    }
}

fn dropped_values(call: Span) -> Diagnostic {
    let message = "Lua keeps only the first of these values, because this is not last in a list";
    Diagnostic::warning(Lint::DroppedValues, call, message).help(
        "put it last; among transitions, reactions or parameters, write the list itself, which is spliced in",
    )
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .nfc()
        .collect()
}

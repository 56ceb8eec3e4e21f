//! The game's one call per frame.

use std::path::PathBuf;

/// What [`poll`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    reloaded: Vec<PathBuf>,
    error: Option<String>,
    warnings: Option<String>,
}

impl Status {
    /// The `.fsm` files whose machines this call changed, by absolute path.
    #[must_use]
    pub fn reloaded(&self) -> &[PathBuf] {
        &self.reloaded
    }

    /// The diagnostics of every file that is broken or needs a rebuild, as plain text. Each call
    /// has them until the files are mended.
    #[must_use]
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// The warnings about the machines that are running, as plain text, on each call.
    #[must_use]
    pub fn warnings(&self) -> Option<&str> {
        self.warnings.as_deref()
    }
}

/// Puts into effect the edits that have been compiled since the last call. Call it once per frame.
///
/// Files are watched and compiled on another thread, which also prints their diagnostics to
/// standard error. A program that never calls this starts no thread and never changes.
#[cfg(debug_assertions)]
pub fn poll() -> Status {
    let mut status = Status::default();
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    for file in crate::file::File::all() {
        if !std::mem::replace(&mut file.news().is_watched, true) {
            crate::watch::watch(&file);
        }
        // Read first: once an error is gone, the edit that mended it is sure to be published.
        errors.extend(file.news().error.clone());
        warnings.extend(file.news().warnings.clone());
        if file.publish() {
            status.reloaded.push(file.path.clone());
        }
    }
    let join = |texts: Vec<String>| (!texts.is_empty()).then(|| texts.join("\n\n"));
    (status.error, status.warnings) = (join(errors), join(warnings));
    status
}

/// Does nothing, since this build has no debug assertions.
#[cfg(not(debug_assertions))]
#[inline]
pub fn poll() -> Status {
    Status::default()
}

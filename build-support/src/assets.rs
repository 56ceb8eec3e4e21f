//! Definitions and diagrams, which are written where the user likes.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::output::write_if_changed;

/// Writes files without making cargo run the build script again.
///
/// Cargo takes anything in a watched directory that is newer than the script's start for an edit.
/// So what is written there is dated back, along with the directories that the writing touches.
pub(crate) struct Assets {
    watched: PathBuf,
    /// The last change of the script or of a source, both of which precede its start.
    date: SystemTime,
}

impl Assets {
    pub(crate) fn new<'a>(watched: &Path, sources: impl Iterator<Item = &'a PathBuf>) -> Self {
        let inputs = sources.cloned().chain(std::env::current_exe());
        let dates = inputs.filter_map(|path| modified(&path));
        Self {
            watched: fs::canonicalize(watched).unwrap_or_else(|_| watched.to_owned()),
            date: dates.max().unwrap_or_else(SystemTime::now),
        }
    }

    pub(crate) fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        write_if_changed(path, contents)?;
        let path = fs::canonicalize(path)?;
        for touched in path.ancestors() {
            if touched.starts_with(&self.watched) && modified(touched) > Some(self.date) {
                // Where this is refused, all that is lost is one needless rebuild.
                drop(File::open(touched).and_then(|file| file.set_modified(self.date)));
            }
        }
        Ok(())
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

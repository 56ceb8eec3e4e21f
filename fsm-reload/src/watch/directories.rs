//! Which directories are watched.
//!
//! A watch on a file would end when an editor renames another over it, and could not begin before
//! the file exists.

use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

pub(super) struct Directories {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
}

impl Directories {
    pub(super) fn new(watcher: RecommendedWatcher) -> Self {
        Self {
            watcher,
            watched: BTreeSet::new(),
        }
    }

    /// Watches wherever one of `files` is or could appear, and returns whether any place is new.
    pub(super) fn cover(&mut self, files: &BTreeSet<PathBuf>) -> notify::Result<bool> {
        let known = self.watched.len();
        for directory in files.iter().filter_map(|file| nearest_directory(file)) {
            if !self.watched.contains(directory) {
                self.watcher.watch(directory, RecursiveMode::NonRecursive)?;
                self.watched.insert(directory.to_owned());
            }
        }
        Ok(self.watched.len() > known)
    }

    /// Stops watching `gone` and what was inside it, since other directories may take their names.
    pub(super) fn forget(&mut self, gone: &Path) {
        self.unwatch(|directory| directory.starts_with(gone));
    }

    /// Stops watching the directories that hold none of `files`, however deep.
    pub(super) fn keep_only<'a>(&mut self, files: impl Iterator<Item = &'a PathBuf>) {
        let needed: BTreeSet<&Path> = files.flat_map(|file| file.ancestors()).collect();
        self.unwatch(|directory| !needed.contains(directory));
    }

    fn unwatch(&mut self, is_unwanted: impl Fn(&Path) -> bool) {
        for directory in self.watched.extract_if(.., |it| is_unwanted(it)) {
            // This fails if the watch has ended with its directory.
            drop(self.watcher.unwatch(&directory));
        }
    }
}

/// The paths under which events about `file` arrive: its own and, for a link, its target's.
pub(super) fn real_paths(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let own = path::absolute(file).ok().and_then(|file| {
        let directory = nearest_directory(&file)?;
        let rest = file.strip_prefix(directory).ok()?;
        Some(fs::canonicalize(directory).ok()?.join(rest))
    });
    own.into_iter().chain(fs::canonicalize(file))
}

fn nearest_directory(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|ancestor| ancestor.is_dir())
}

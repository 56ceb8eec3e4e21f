//! The files that machines are made from, as they were last seen.
//!
//! They are polled by path. The system's events would come sooner, but they follow directories
//! and not names, so they miss a new link or parent, and some file systems send none.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How closely to look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// At sizes and dates. This is cheap, and holds no file open in an editor's way.
    Glance,
    /// At the text too, since an edit can keep the size and the date, and dates can be coarse.
    Read,
}

#[derive(Default)]
pub(super) struct Inputs(BTreeMap<PathBuf, Sight>);

impl Inputs {
    /// Follows `paths`, which need not exist, and returns whether any is new.
    pub(super) fn follow(&mut self, paths: &BTreeSet<PathBuf>) -> bool {
        let known = self.0.len();
        for path in paths {
            self.0
                .entry(path.clone())
                .or_insert_with(|| Sight::of(path));
        }
        self.0.len() > known
    }

    pub(super) fn keep_only<'a>(&mut self, paths: impl Iterator<Item = &'a PathBuf>) {
        let needed: BTreeSet<_> = paths.collect();
        self.0.retain(|path, _| needed.contains(path));
    }

    /// The files that have changed since the last look.
    pub(super) fn changed(&mut self, look: Look) -> BTreeSet<PathBuf> {
        let mut changed = BTreeSet::new();
        for (path, last) in &mut self.0 {
            if look == Look::Read || Stamp::of(path) != last.stamp {
                let sight = Sight::of(path);
                if sight != *last {
                    *last = sight;
                    changed.insert(path.clone());
                }
            }
        }
        changed
    }
}

#[derive(PartialEq)]
struct Sight {
    /// A new stamp on the same text is a change, since the file may have been compiled half-saved.
    stamp: Option<Stamp>,
    text: Option<String>,
}

impl Sight {
    fn of(path: &Path) -> Self {
        Self {
            stamp: Stamp::of(path),
            text: fsm_lua::read_text(path).ok(),
        }
    }
}

#[derive(PartialEq)]
struct Stamp {
    size: u64,
    date: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self {
            size: metadata.len(),
            date: metadata.modified().ok(),
        })
    }
}

//! The machines and tests that the server knows of, and which of them need checking.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use crate::analysis::{Analysis, Kind, Root};
use crate::files::{Files, has_extension, identify, read};
use crate::text::{Text, file_name};

#[derive(Default)]
pub struct Workspace {
    pub files: Files,
    /// Of the open files, as the editor counts.
    pub versions: HashMap<PathBuf, Option<i64>>,
    pub folders: Vec<PathBuf>,
    roots: BTreeMap<PathBuf, Entry>,
    last_edited: PathBuf,
}

struct Entry {
    root: Root,
    latest: Option<Arc<Analysis>>,
    /// The latest that has a model, from which a broken file still gets names.
    understood: Option<Arc<Analysis>>,
    is_stale: bool,
}

impl Entry {
    fn owns(&self, path: &Path) -> bool {
        self.root.path == path || self.latest.as_ref().is_some_and(|it| it.owns(path))
    }
}

impl Workspace {
    pub fn open(&mut self, path: &Path, text: &str, version: Option<i64>) {
        self.edit(path, text, version);
        // Not every editor tells of new files, or has a folder open.
        let outer = path.ancestors().skip(2).take(2);
        let is_outside = !self.folders.iter().any(|folder| path.starts_with(folder));
        let nearby = [path.with_extension(""), path.with_file_name("")].into_iter();
        for directory in nearby.chain(outer.filter(|_| is_outside).map(Path::to_owned)) {
            self.search(WalkDir::new(directory).max_depth(1));
        }
        self.reread();
    }

    pub fn edit(&mut self, path: &Path, text: &str, version: Option<i64>) {
        let text = Text::new(path, text);
        self.files.buffers.insert(path.to_owned(), text.clone());
        self.versions.insert(path.to_owned(), version);
        path.clone_into(&mut self.last_edited);
        self.compare(path, Some(&text));
        self.consider(path);
    }

    pub fn close(&mut self, path: &Path) {
        self.files.buffers.remove(path);
        self.versions.remove(path);
        self.reread();
    }

    pub fn search_folders(&mut self) {
        for folder in self.folders.clone() {
            self.search(WalkDir::new(folder).follow_links(true));
        }
    }

    fn search(&mut self, walk: WalkDir) {
        let is_searched = |entry: &DirEntry| {
            let name = file_name(entry.path());
            let is_built =
                || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
            entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || is_built())
        };
        for entry in walk.into_iter().filter_entry(is_searched).flatten() {
            if ["fsm", "lua"]
                .iter()
                .any(|it| has_extension(entry.path(), it))
            {
                self.consider(&identify(entry.path()));
            }
        }
    }

    /// Notes whether `path` is a root.
    pub fn consider(&mut self, path: &Path) {
        let exists = |path: &Path| self.files.buffers.contains_key(path) || path.is_file();
        let is_scenario = || read(&self.files.buffers, path).is_ok_and(|it| drives_an_agent(&it));
        let root = Root::named(path).filter(|root| {
            let is_certain = root.machine.parent() == path.parent();
            exists(path) && exists(&root.machine) && (is_certain || is_scenario())
        });
        let Some(root) = root else {
            self.roots.remove(path);
            return;
        };
        self.roots.entry(path.to_owned()).or_insert(Entry {
            root,
            latest: None,
            understood: None,
            is_stale: true,
        });
    }

    /// Catches up with changes on the disk.
    pub fn reread(&mut self) {
        for path in Vec::from_iter(self.roots.keys().cloned()) {
            self.consider(&path);
        }
        let mut texts = HashMap::new();
        for entry in self.roots.values_mut() {
            for (path, old) in entry.latest.iter().flat_map(|it| it.inputs()) {
                let read = || read(&self.files.buffers, path).ok();
                entry.is_stale |= texts.entry(path.clone()).or_insert_with(read) != old;
            }
        }
    }

    fn compare(&mut self, path: &Path, text: Option<&Arc<Text>>) {
        for entry in self.roots.values_mut() {
            let mut inputs = entry.latest.iter().flat_map(|it| it.inputs());
            entry.is_stale |= inputs.any(|(input, old)| input == path && old.as_ref() != text);
        }
    }

    pub fn store(&mut self, analysis: Arc<Analysis>) {
        if let Some(entry) = self.roots.get_mut(&analysis.root.path) {
            if analysis.model().is_some() {
                entry.understood = Some(analysis.clone());
            }
            (entry.latest, entry.is_stale) = (Some(analysis), false);
        }
    }

    /// The root to check next, so that all of `wanted` and the open files become settled. `None`
    /// among them stands for everything.
    pub fn most_urgent(&self, wanted: &[Option<&Path>]) -> Option<&Root> {
        let open = self.versions.keys().map(PathBuf::as_path);
        let paths = Vec::from_iter(wanted.iter().flatten().copied().chain(open));
        let urgency = |entry: &Entry| {
            if entry.owns(&self.last_edited) && self.is_open(&self.last_edited) {
                Some(0)
            } else if paths.iter().any(|path| entry.owns(path)) {
                Some(1)
            } else {
                // Only a run shows who requires a file.
                let is_shared = |path: &&Path| !self.roots.contains_key(*path);
                (wanted.contains(&None) || paths.iter().any(is_shared)).then_some(2)
            }
        };
        let stale = self.roots.values().filter(|entry| entry.is_stale);
        let ranked = stale.filter_map(|entry| Some((urgency(entry)?, &entry.root)));
        Some(ranked.min_by_key(|it| it.0)?.1)
    }

    /// Whether all that could have something to say about `path` is up to date, or for `None`
    /// whether everything is.
    pub fn is_settled(&self, path: Option<&Path>) -> bool {
        match path.and_then(|path| self.roots.get(path)) {
            Some(entry) => !entry.is_stale,
            None => self.roots.values().all(|entry| !entry.is_stale),
        }
    }

    /// Whether a check that is sure to come may change the diagnostics of `path`.
    pub fn awaits_check(&self, path: &Path) -> bool {
        let is_shown = |entry: &Entry| self.versions.keys().any(|open| entry.owns(open));
        let is_shared = self.is_open(path) && !self.roots.contains_key(path);
        let mut stale = self.roots.values().filter(|entry| entry.is_stale);
        stale.any(|it| it.owns(path) && is_shown(it) || is_shared && it.latest.is_none())
    }

    pub fn is_open(&self, path: &Path) -> bool {
        self.versions.contains_key(path)
    }

    /// The analyses that are up to date.
    pub fn analyses(&self) -> impl Iterator<Item = &Arc<Analysis>> {
        let current = self.roots.values().filter(|entry| !entry.is_stale);
        current.filter_map(|entry| entry.latest.as_ref())
    }

    /// What is known of `path` without waiting. `None` if it has nothing to do with a machine.
    pub fn recall(&self, path: &Path) -> Option<Recalled> {
        let owned = |entry: &&Entry| {
            entry.owns(path) || entry.understood.as_ref().is_some_and(|it| it.owns(path))
        };
        let owners = Vec::from_iter(self.roots.values().filter(owned));
        let is_current = |entry: &&Entry| {
            let latest = entry.latest.as_ref();
            !entry.is_stale && latest.is_some_and(|it| it.loaded.machine.is_some())
        };
        let is_annotated = || {
            let buffer = self.files.buffers.get(path);
            buffer.is_some_and(|it| it.body.contains("---@type fsm."))
        };
        let machines = owners.iter().filter(|entry| !is_current(entry));
        (!owners.is_empty() || is_annotated()).then(|| Recalled {
            kind: owners
                .first()
                .map_or(Kind::Machine, |entry| entry.root.kind),
            analyses: owners.iter().flat_map(|it| it.understood.clone()).collect(),
            unchecked: machines.map(|entry| entry.root.machine.clone()).collect(),
        })
    }
}

pub struct Recalled {
    /// That of the roots that the file belongs to.
    pub kind: Kind,
    /// These may be of earlier versions.
    pub analyses: Vec<Arc<Analysis>>,
    /// The machines that may declare more than the analyses say.
    pub unchecked: Vec<PathBuf>,
}

/// Tells a scenario from a file that is only required.
fn drives_an_agent(text: &Text) -> bool {
    let sketch = text.sketch();
    let written = |number| sketch.written(&text.body, number);
    let calls_verb = (0..sketch.tokens.len()).any(|number| {
        matches!(
            written(number),
            "expect" | "expectThat" | "update" | "settle"
        ) && written(number + 1).starts_with(['(', '"', '\''])
            && !matches!(written(number.wrapping_sub(1)), "." | ":" | "function")
    });
    calls_verb && !text.body.lines().any(|line| line.starts_with("return"))
}

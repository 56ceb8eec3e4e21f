//! The machines in the path that the studio was given.

mod edit;
mod listing;
mod problems;
mod reading;

use std::collections::BTreeMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use fsm_compiler::diagnostic::quoted;

use crate::Answer;
use crate::machine::Machine;
pub use edit::{append, replace, set_number};
pub use listing::Listing;
pub use reading::Reading;

/// The files at one moment.
pub struct Project {
    path: PathBuf,
    /// `path` itself, or the directory of a single file.
    pub directory: PathBuf,
    /// Counts the changes.
    pub revision: u64,
    /// By their names from `directory` on, which are the keys of their machines.
    pub files: BTreeMap<String, Arc<File>>,
}

/// One `.fsm` file.
pub struct File {
    pub latest: Arc<Reading>,
    /// Its last version without errors. Failing that, what can be made of the latest.
    pub machine: Option<Arc<Machine>>,
}

impl Project {
    pub fn open(path: &Path) -> Answer<Self> {
        let shown = quoted(&path.to_string_lossy());
        let metadata = fs::metadata(path).map_err(|it| format!("cannot read {shown}: {it}"))?;
        let directory = match path.parent() {
            Some(parent) if !metadata.is_dir() => parent,
            _ => path,
        };
        let empty = Self {
            path: path.to_owned(),
            directory: directory.to_owned(),
            revision: 0,
            files: BTreeMap::new(),
        };
        Ok(empty.refreshed(true).unwrap_or(empty))
    }

    /// The project as it is now, unless nothing has changed.
    pub fn refreshed(&self, finds_new_files: bool) -> Option<Self> {
        let known = self.files.values().map(|it| it.latest.loaded.path.clone());
        let paths = match finds_new_files {
            true => self.search(),
            false => known.collect(),
        };
        let mut has_changed = paths.len() != self.files.len();
        let files = BTreeMap::from_iter(paths.iter().map(|path| {
            let key = self.name_of(path);
            let file = match self.files.get(&key) {
                Some(file) if file.latest.is_current() => Arc::clone(file),
                earlier => {
                    has_changed = true;
                    Arc::new(File::read(&key, path, earlier.map(Arc::as_ref)))
                }
            };
            (key, file)
        }));
        has_changed.then(|| Self {
            path: self.path.clone(),
            directory: self.directory.clone(),
            revision: self.revision + 1,
            files,
        })
    }

    pub fn file(&self, key: &str) -> Answer<&File> {
        let file = self.files.get(key).map(Arc::as_ref);
        file.ok_or_else(|| format!("there is no machine {}", quoted(key)))
    }

    /// What the page calls a file.
    pub fn name_of(&self, path: &Path) -> String {
        let inside = path.strip_prefix(&self.directory).unwrap_or(path);
        inside.to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    /// The path and text of a file that `reading` was made from. The page can reach no other.
    pub fn source<'a>(&self, reading: &'a Reading, name: &str) -> Answer<(&'a Path, &'a str)> {
        let found = reading.texts().find(|it| self.name_of(it.0) == name);
        found.ok_or_else(|| format!("{} is no part of this machine", quoted(name)))
    }

    /// Where the tests of a machine are, or would be.
    pub fn tests_of(&self, file: &File) -> Answer<PathBuf> {
        let path = file.latest.loaded.path.with_extension("test.lua");
        match self.leads_outside(&path) {
            true => Err(format!("{} links out of the project", self.name_of(&path))),
            false => Ok(path),
        }
    }

    fn search(&self) -> Vec<PathBuf> {
        let mut paths = fsm_lua::find_machines(&self.path);
        paths.retain(|it| *it == self.path || !self.leads_outside(it));
        paths
    }

    fn leads_outside(&self, path: &Path) -> bool {
        let directory = fs::canonicalize(self.directory.join("."));
        fs::canonicalize(path).is_ok_and(|real| !directory.is_ok_and(|it| real.starts_with(it)))
    }
}

impl File {
    fn read(key: &str, path: &Path, earlier: Option<&Self>) -> Self {
        let latest = Arc::new(Reading::of(path));
        let last_good = earlier.and_then(|it| it.machine.clone());
        let machine = match last_good.filter(|it| it.definition.is_some()) {
            Some(machine) if latest.loaded.machine.is_none() => Some(machine),
            _ => Machine::written(key, &latest).map(Arc::new),
        };
        Self { latest, machine }
    }
}

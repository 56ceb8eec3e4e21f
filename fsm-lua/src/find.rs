//! Many files: finding them, and keeping their module names apart.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::lint::Lint;

use crate::load::{Loaded, load};
use crate::report::Report;
use crate::source::{Place, shown};

/// Loads each of `paths` that is a file, and every `*.fsm` in or below each that is a directory.
///
/// A search goes in order of name and skips hidden entries and cargo's target directories. A file
/// that is reached twice counts once. Each machine that is returned has a module name of its own.
pub fn load_all(paths: &[PathBuf], denied: &[Lint]) -> Vec<Loaded> {
    let mut modules = Modules::default();
    let load_one = |(path, access): Found| {
        if let Err(error) = access {
            return Loaded::unreadable(&path, &error);
        }
        let mut loaded = load(&path, denied);
        if let Err(report) = modules.claim_module(&loaded) {
            loaded.refuse(*report);
        }
        loaded
    };
    walk(paths, is_machine).into_iter().map(load_one).collect()
}

/// The files that [`load_all`] would load for `path`.
pub fn find_machines(path: &Path) -> Vec<PathBuf> {
    let found = walk(&[path.to_owned()], is_machine).into_iter();
    let reachable = found.filter(|(_, access)| access.is_ok());
    reachable.map(|(path, _)| path).collect()
}

fn is_machine(file: &Path) -> bool {
    (file.extension()).is_some_and(|it| it.eq_ignore_ascii_case("fsm"))
}

/// A file, or a path that could not be searched.
type Found = (PathBuf, io::Result<()>);

/// Each of `paths` that is a file, and every wanted file in or below each that is a directory.
pub(crate) fn walk(paths: &[PathBuf], is_wanted: fn(&Path) -> bool) -> Vec<Found> {
    let mut search = Search {
        is_wanted,
        seen: HashSet::new(),
        found: Vec::new(),
    };
    for path in paths {
        search.visit(path);
    }
    search.found
}

struct Search {
    is_wanted: fn(&Path) -> bool,
    /// Canonical paths, which also end a loop of symbolic links.
    seen: HashSet<PathBuf>,
    found: Vec<Found>,
}

impl Search {
    fn visit(&mut self, path: &Path) {
        if let Err(error) = self.try_visit(path) {
            self.found.push((path.to_owned(), Err(error)));
        }
    }

    fn try_visit(&mut self, path: &Path) -> io::Result<()> {
        if !self.seen.insert(fs::canonicalize(path)?) {
            return Ok(());
        }
        if !path.is_dir() {
            self.found.push((path.to_owned(), Ok(())));
            return Ok(());
        }
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.retain(|entry| is_searched(entry, self.is_wanted));
        entries.sort();
        for entry in &entries {
            self.visit(entry);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Modules {
    /// The first file to claim each module.
    modules: HashMap<String, PathBuf>,
}

impl Modules {
    fn claim_module(&mut self, loaded: &Loaded) -> Result<(), Box<Report>> {
        let path = &loaded.path;
        let Some(module) = &loaded.module else {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let message = format!("the file name {} cannot be used from Rust", quoted(&name));
            let help = "start it with a letter, and use letters, digits, spaces, `-` and `_`";
            return Err(Report::about_file(path, message, Some(help)).into());
        };
        // `BigBoss` and `bigboss` give two modules, but are one file on Windows and macOS.
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let claims = [module.clone(), format!("{}.fsm", name.to_lowercase())];
        let Some(taken) = claims
            .iter()
            .position(|claim| self.modules.contains_key(claim))
        else {
            self.modules
                .extend(claims.map(|claim| (claim, path.clone())));
            return Ok(());
        };
        let first = &self.modules[&claims[taken]];
        let problem = match taken {
            0 => format!("would both be the module `{module}`"),
            _ => "have names that differ only in case".to_owned(),
        };
        let message = format!("`{}` and `{}` {problem}", shown(first), shown(path));
        let mut report = Report::about_file(path, message, Some("rename one of them"));
        report
            .related
            .push((Place::start_of(first), "the other one is here".to_owned()));
        Err(report.into())
    }
}

fn is_searched(path: &Path, is_wanted: fn(&Path) -> bool) -> bool {
    let name = path.file_name().unwrap_or_default();
    if name.as_encoded_bytes().starts_with(b".") {
        false
    } else if path.is_dir() {
        // Cargo marks its target directory in this way, whatever the directory is called.
        !path.join("CACHEDIR.TAG").exists()
    } else {
        is_wanted(path)
    }
}

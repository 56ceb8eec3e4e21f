//! The directory that `include_fsm!` reads, which all calls in one build script share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use fsm_lua::{Level, Loaded};

use crate::output::write_if_changed;
use crate::{cargo, inclusion};

/// No module can have this name.
const ERRORS: &str = "all-errors.rs";

static MODULES: Mutex<Modules> = Mutex::new(Modules {
    by_name: BTreeMap::new(),
    errors: Vec::new(),
    delivered: 0,
});

pub(crate) fn lock() -> MutexGuard<'static, Modules> {
    MODULES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Modules {
    by_name: BTreeMap<String, Module>,
    errors: Vec<String>,
    /// How many of the errors earlier calls have dealt with.
    delivered: usize,
}

struct Module {
    source: PathBuf,
    /// `None` if the source has errors.
    rust: Option<String>,
}

impl Modules {
    pub(crate) fn add(&mut self, file: &Loaded, name: &str, rust: String) {
        self.insert(file, name, Some(rust));
    }

    pub(crate) fn add_broken(&mut self, file: &Loaded) {
        for error in file
            .reports
            .iter()
            .filter(|report| report.level == Level::Error)
        {
            self.errors.push(
                error
                    .rendered
                    .strip_prefix("error: ")
                    .unwrap_or(&error.rendered)
                    .to_owned(),
            );
        }
        if let Some(name) = &file.module {
            self.insert(file, name, None);
        }
    }

    fn insert(&mut self, file: &Loaded, name: &str, mut rust: Option<String>) {
        let source = fs::canonicalize(&file.path).unwrap_or_else(|_| file.path.clone());
        // Within one call, the loader has already reported two files with one name.
        if let Some(other) = self
            .by_name
            .get(name)
            .filter(|other| other.source != source)
            && rust.take().is_some()
        {
            let (first, second) = (other.source.display(), source.display());
            self.errors.push(format!(
                "{first} and {second} would both be the module `{name}`; rename one of them"
            ));
        }
        self.by_name
            .insert(name.to_owned(), Module { source, rust });
    }

    /// Makes sure that new errors fail the build.
    ///
    /// They are left to rustc if it will meet them in a module, since only its messages reach an
    /// editor. If the game includes no module, cargo reports them.
    pub(crate) fn deliver_errors(&mut self) {
        let errors = &self.errors[self.delivered..];
        self.delivered = self.errors.len();
        if errors.is_empty() {
            return;
        }
        match inclusion::find(Path::new("."), &|name| self.by_name.contains_key(name)) {
            Some(includer) => cargo::watch(&includer),
            None => errors.iter().for_each(|error| cargo::fail(error)),
        }
    }

    /// Writes every module so far, and removes those whose source is gone.
    ///
    /// Every module includes every error, so that a broken file fails the build even if the game
    /// never includes it. They share one file, so rustc shows each error once. An error inside a
    /// module also keeps rustc quiet about the names that the module lacks.
    pub(crate) fn write(&self, directory: &Path) -> io::Result<()> {
        let include_errors = if self.errors.is_empty() {
            String::new()
        } else {
            format!("::core::include!({ERRORS:?});\n")
        };
        let mut files = BTreeMap::new();
        for (name, module) in &self.by_name {
            let rust = match &module.rust {
                Some(rust) => format!("{rust}{include_errors}"),
                None => {
                    format!("/// Its source has errors.\npub mod {name} {{\n{include_errors}}}\n")
                }
            };
            files.insert(directory.join(format!("{name}.rs")), rust);
        }
        // rustc quotes the line of a `compile_error!`, so a text written there would show twice.
        let mut errors = String::new();
        for (number, error) in self.errors.iter().enumerate() {
            let name = format!("error-{number}.txt");
            errors += &format!("::core::compile_error!(::core::include_str!({name:?}));\n");
            files.insert(directory.join(name), error.clone());
        }
        files.insert(directory.join(ERRORS), errors);

        for (path, rust) in &files {
            write_if_changed(path, rust.as_bytes())?;
        }
        for entry in fs::read_dir(directory)? {
            let path = entry?.path();
            if path
                .extension()
                .is_some_and(|extension| extension == "rs" || extension == "txt")
                && !files.contains_key(&path)
            {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

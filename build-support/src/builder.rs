//! The options, and the run that they steer.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use fsm_compiler::diagram;
use fsm_compiler::lint::Lint;
use fsm_lua::Loaded;

use crate::output::{Output, write_if_changed};
use crate::{cargo, modules};

/// Compiles `.fsm` files with options.
///
/// ```no_run
/// fsm_build::Builder::new()
///     .deny(fsm_build::Lint::Flicker)
///     .definitions("assets/machines")
///     .compile("machines");
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is compiled until `compile` is called"]
pub struct Builder {
    denied: Vec<Lint>,
    definitions: Option<PathBuf>,
    diagrams: Option<PathBuf>,
    hot_reload: bool,
}

impl Builder {
    /// The default options, as [`compile`](crate::compile) has them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes one kind of warning an error, except where a file allows it.
    pub fn deny(mut self, lint: Lint) -> Self {
        self.denied.push(lint);
        self
    }

    /// Makes the warnings of [`Lint::ALL`] errors, except where a file allows them. A build that
    /// passes with this goes on passing in later releases.
    pub fn deny_warnings(mut self) -> Self {
        self.denied.extend(Lint::ALL);
        self
    }

    /// Makes every warning an error, except where a file allows it. That includes the advisory
    /// ones, and any that a later release adds.
    pub fn strict(mut self) -> Self {
        self.denied.extend(Lint::STRICT);
        self
    }

    /// Also writes each machine to `directory` as `NAME.fsmb`, a binary definition for `fsm-table`.
    pub fn definitions(mut self, directory: impl Into<PathBuf>) -> Self {
        self.definitions = Some(directory.into());
        self
    }

    /// Also draws each machine in `directory`, as `NAME.dot` for Graphviz and `NAME.mmd` for Mermaid.
    pub fn diagrams(mut self, directory: impl Into<PathBuf>) -> Self {
        self.diagrams = Some(directory.into());
        self
    }

    /// Makes agents follow edits of their files while the game runs. The game must depend on
    /// `fsm-reload`, and call `fsm_reload::poll()` once per frame.
    ///
    /// This changes nothing where the game is built without debug assertions, as in release builds.
    pub fn hot_reload(mut self, enabled: bool) -> Self {
        self.hot_reload = enabled;
        self
    }

    /// Compiles a `.fsm` file, or every one in a directory and below it.
    ///
    /// `path` is relative to the package. Errors are reported through cargo, and fail the build.
    ///
    /// Cargo watches the whole of a directory, so one that holds `target` rebuilds every time,
    /// and draws a warning.
    pub fn compile(&self, path: impl AsRef<Path>) {
        let path = within_package(path.as_ref());
        let files = fsm_lua::load_all(&[path.to_owned()], &self.denied);
        cargo::watch(path);
        if files.is_empty() {
            cargo::warn_of_no_machines(path);
        }
        for file in &files {
            file.files.iter().for_each(|read| cargo::watch(read));
            cargo::warn(file);
        }
        if let Err(error) = self.write(path, &files) {
            cargo::fail(&error.to_string());
        }
    }

    fn write(&self, watched: &Path, files: &[Loaded]) -> io::Result<()> {
        let out_dir = env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
            io::Error::other("OUT_DIR is not set; call fsm_build from a build script")
        })?;
        if is_inside(&out_dir, watched) {
            cargo::warn_of_watched_target(watched);
        }
        // `cfg!` would tell of the build script's profile, which is not the game's.
        let reloads = self.hot_reload && env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
        let mut modules = modules::lock();
        for file in files {
            let Some(output) = Output::of(file) else {
                modules.add_broken(file);
                continue;
            };
            let rust = if reloads {
                output.reloading_rust()
            } else {
                output.rust()
            };
            modules.add(file, output.module(), rust);
            for (path, contents) in self.assets(file, &output) {
                write_if_changed(&path, &contents)?;
                // So that it is written again if it is deleted or altered. Cargo takes our own
                // write for such a change, but dating that back could hide a real one.
                if !is_inside(&path, &out_dir) {
                    cargo::watch(&path);
                }
            }
        }
        modules.deliver_errors();
        modules.write(&out_dir.join("fsm"))
    }

    /// The definition and diagrams that were asked for, and where they go.
    fn assets(&self, file: &Loaded, output: &Output) -> Vec<(PathBuf, Vec<u8>)> {
        let path = |directory: &Path, kind| directory.join(output.module()).with_extension(kind);
        let mut assets = Vec::new();
        if let Some(directory) = &self.definitions {
            assets.push((path(directory, "fsmb"), output.definition()));
        }
        if let (Some(directory), Some(machine)) = (&self.diagrams, &file.machine) {
            assets.push((path(directory, "dot"), diagram::dot(machine).into()));
            assets.push((path(directory, "mmd"), diagram::mermaid(machine).into()));
        }
        assets
    }
}

/// Whether `path` lies below `directory`, even if a link such as `target` leads it elsewhere.
fn is_inside(path: &Path, directory: &Path) -> bool {
    fs::canonicalize(directory).is_ok_and(|directory| {
        let mut parents = path.ancestors().skip(1).flat_map(fs::canonicalize);
        parents.any(|parent| parent.starts_with(&directory))
    })
}

/// Paths end up in the output, which must not depend on where the package is checked out.
fn within_package(path: &Path) -> &Path {
    env::var_os("CARGO_MANIFEST_DIR")
        .and_then(|package| path.strip_prefix(package).ok())
        .filter(|relative| !relative.as_os_str().is_empty())
        .unwrap_or(path)
}

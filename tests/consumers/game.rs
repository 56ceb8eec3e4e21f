//! A package outside the workspace, and cargo's runs on it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const GUARD: &str = include_str!("../../examples/machines/guard.fsm");

/// A release build's settings, given to the dev profile. Cargo keeps profiles apart, and would
/// build Lua and the compiler again for `--release`.
const RELEASE: &str = r#"
[profile.dev]
opt-level = 3
debug = false
debug-assertions = false
overflow-checks = false
panic = "abort"

[profile.dev.build-override]
opt-level = 0
debug-assertions = true
overflow-checks = true
"#;

pub struct Game {
    name: String,
    pub directory: PathBuf,
}

impl Game {
    /// A package that depends on `fsm-runtime`. All share a target directory, so `name` must be unique.
    pub fn new(name: &str) -> Self {
        Self::at(&scratch(name), name).depending_on("fsm-runtime")
    }

    /// A package with no dependencies.
    pub fn at(directory: &Path, name: &str) -> Self {
        let game = Self {
            name: name.to_owned(),
            directory: directory.to_owned(),
        };
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n\n[workspace]\n");
        // The workspace's versions are the ones that have been built already.
        game.with("Cargo.toml", &manifest)
            .with("Cargo.lock", include_str!("../../Cargo.lock"))
    }

    pub fn with(self, file: &str, text: &str) -> Self {
        self.write(file, text);
        self
    }

    pub fn with_manifest(self, tables: &str) -> Self {
        let manifest = format!("{}\n{tables}\n", self.read("Cargo.toml"));
        self.with("Cargo.toml", &manifest)
    }

    pub fn depending_on(self, package: &str) -> Self {
        self.with_manifest(&format!(
            "[dependencies.{package}]\npath = '{ROOT}/{package}'"
        ))
    }

    /// Adds a build script that calls `fsm_build::CALL`.
    pub fn building(self, call: &str) -> Self {
        self.with("build.rs", &format!("fn main() {{ fsm_build::{call}; }}"))
            .with_manifest(&format!(
                "[build-dependencies.fsm-build]\npath = '{ROOT}/build-support'"
            ))
    }

    /// Adds the guard's file, and a build script that compiles its directory.
    pub fn with_guard(self) -> Self {
        self.building(r#"compile("machines")"#)
            .with("machines/guard.fsm", GUARD)
    }

    pub fn optimised(self) -> Self {
        self.with(".cargo/config.toml", RELEASE)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.directory.join(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.directory.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Replaces the first `old`, all at once, as a careful editor saves.
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} lacks {old}");
        self.write("draft", &text.replacen(old, new, 1));
        fs::rename(self.directory.join("draft"), self.directory.join(file)).unwrap();
    }

    /// Moves a file with an old date into place, as from a backup.
    pub fn restore(&self, file: &str, text: &str) {
        self.write("backup", text);
        let backup = self.directory.join("backup");
        let opened = fs::File::options().write(true).open(&backup).unwrap();
        opened.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        fs::rename(backup, self.directory.join(file)).unwrap();
    }

    /// Runs cargo as a terminal would. `arguments` are split at spaces.
    pub fn cargo(&self, arguments: &str) -> Run {
        Run::of(cargo(&self.directory).args(arguments.split(' ')))
    }

    /// Runs cargo as an editor would.
    pub fn json(&self, arguments: &str) -> Messages {
        let run = self.cargo(&format!("{arguments} --message-format=json"));
        let messages = (run.stdout.lines()).map(|line| serde_json::from_str(line).unwrap());
        let is_own = |message: &Value| {
            let id = message["package_id"].as_str().unwrap_or_default();
            id.ends_with(&format!("{}#0.0.0", self.name))
                || id.ends_with(&format!("#{}@0.0.0", self.name))
        };
        Messages {
            own: messages.filter(is_own).collect(),
            run,
        }
    }
}

/// An empty directory, which stays behind for a look at what failed.
pub fn scratch(name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if directory.exists() {
        fs::remove_dir_all(&directory).unwrap();
    }
    directory
}

/// The workspace's target directory, where most dependencies have been built already.
fn target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

pub fn cargo(directory: &Path) -> Command {
    in_directory(Command::new(env!("CARGO")), directory)
}

/// Sets up cargo, or a tool that runs it, to work on the package in `directory`.
pub fn in_directory(mut tool: Command, directory: &Path) -> Command {
    tool.current_dir(directory)
        .env_remove("OUT_DIR")
        .env("CARGO_TARGET_DIR", target())
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_TERM_COLOR", "never");
    tool
}

#[must_use]
pub struct Run {
    succeeded: bool,
    stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            succeeded: output.status.success(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Returns the standard output.
    #[track_caller]
    pub fn succeeds(&self) -> &str {
        assert!(self.succeeded, "{}{}", self.stdout, self.stderr);
        &self.stdout
    }

    /// Returns the standard output.
    #[track_caller]
    pub fn succeeds_quietly(&self) -> &str {
        assert!(!self.stderr.contains("warning"), "{}", self.stderr);
        self.succeeds()
    }

    /// Returns the standard error.
    #[track_caller]
    pub fn fails(&self) -> &str {
        assert!(!self.succeeded, "it succeeded: {}", self.stderr);
        &self.stderr
    }
}

/// What cargo told an editor about the game's own package.
pub struct Messages {
    own: Vec<Value>,
    pub run: Run,
}

impl Messages {
    /// The text of each of rustc's errors and warnings.
    pub fn diagnostics(&self) -> Vec<&str> {
        let texts = self.own.iter().map(|it| &it["message"]["message"]);
        texts.filter_map(Value::as_str).collect()
    }

    #[track_caller]
    pub fn rebuilt(&self) -> bool {
        self.run.succeeds();
        self.own.iter().any(|message| message["fresh"] == false)
    }

    #[track_caller]
    pub fn executable(&self) -> &Path {
        self.path("executable")
    }

    /// The build script, as a program.
    #[track_caller]
    pub fn script(&self) -> &Path {
        self.run.succeeds();
        let is_script = |it: &&Value| it["target"]["kind"][0] == "custom-build";
        let script = self.own.iter().find(is_script).unwrap();
        Path::new(script["filenames"][0].as_str().unwrap())
    }

    /// The source that the build script generated for the module `name`.
    #[track_caller]
    pub fn module(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path("out_dir").join(format!("fsm/{name}.rs"))).ok()
    }

    #[track_caller]
    fn path(&self, key: &str) -> &Path {
        self.run.succeeds();
        assert_eq!(self.diagnostics(), [""; 0]);
        Path::new(self.own.iter().find_map(|it| it[key].as_str()).unwrap())
    }
}

/// Those of `words` that are anywhere in a binary file.
pub fn found_in<'a>(file: &Path, words: &[&'a str]) -> Vec<&'a str> {
    let bytes = fs::read(file).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let found = words.iter().filter(|word| text.contains(*word));
    found.copied().collect()
}

//! A scratch directory to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// Compiles, with a warning.
pub const UNREACHABLE: &str = r#"return { initialState = "A", states = { A = {}, B = {} } }"#;
/// Has one error, at 2:18.
pub const BROKEN: &str = "return {\n  initialState = \"Idel\",\n  states = { Idle = {} },\n}";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub fn command(directory: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fsm"));
    command.current_dir(directory).args(line.split_whitespace());
    command
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(mut command: Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The standard output of a success that had nothing to warn of.
    #[track_caller]
    pub fn results(self) -> String {
        assert_eq!((self.code, &*self.stderr), (0, ""));
        self.stdout
    }

    /// The standard error of a failure that had no results.
    #[track_caller]
    pub fn errors(self) -> String {
        assert_eq!((self.code, &*self.stdout), (1, ""), "{}", self.stderr);
        self.stderr
    }
}

pub struct Project(TempDir);

impl Project {
    /// A directory with `guard.fsm` in it.
    pub fn new() -> Self {
        Self(TempDir::new().unwrap()).copying("examples/machines/guard.fsm")
    }

    pub fn copying(self, path: &str) -> Self {
        let name = path.rsplit('/').next().unwrap();
        self.with(name, fs::read(repository(path)).unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(command(self.0.path(), line))
    }
}

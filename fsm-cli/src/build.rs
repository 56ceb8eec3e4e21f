//! `fsm build`.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{fs, process};

use fsm_build::output::Output;

use crate::console::Failure;
use crate::machines::{Machines, reports, show};

#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    machines: Machines,
    /// The directory to write to, which is created if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value_t = Format::Binary)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// NAME.fsmb, which fsm-table loads at run time
    Binary,
    /// NAME.rs, which a game includes without a build script
    Rust,
}

impl Build {
    /// Nothing is replaced until every machine has compiled and every new file is on disk.
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let files = self.machines.load()?;
        show(reports(&files));
        let outputs: Option<Vec<Output>> = files.iter().map(Output::of).collect();
        let outputs = outputs.ok_or(Failure::Reported)?;

        fs::create_dir_all(&self.out).map_err(|error| cannot_write(&self.out, &error))?;
        let mut drafts = Vec::new();
        for output in &outputs {
            let (extension, contents) = match self.format {
                Format::Binary => ("fsmb", output.definition()),
                Format::Rust => ("rs", output.rust().into_bytes()),
            };
            let path = self.out.join(output.module()).with_extension(extension);
            let draft = self.draft(&path, &contents);
            drafts.extend(draft.map_err(|error| cannot_write(&path, &error))?);
        }
        for Draft { hidden, path } in &drafts {
            fs::rename(hidden, path).map_err(|error| cannot_write(path, &error))?;
        }
        for draft in &drafts {
            writeln!(out, "wrote {}", draft.path.display())?;
        }
        Ok(())
    }

    /// `None` if the file is up to date, so that nothing that watches it rebuilds.
    fn draft(&self, path: &Path, contents: &[u8]) -> io::Result<Option<Draft>> {
        match fs::read(path) {
            Ok(old) if old == contents => return Ok(None),
            // The code that goes with `guard.fsm` may well be called `guard.rs`.
            Ok(old) if self.format == Format::Rust && !is_generated(&old) => {
                return Err(io::Error::other(
                    "it is not a generated file; move it, or choose another `--out`",
                ));
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let name = path.file_name().unwrap_or_default().display();
        let draft = Draft {
            hidden: path.with_file_name(format!(".{name}.{}", process::id())),
            path: path.to_owned(),
        };
        fs::write(&draft.hidden, contents)?;
        Ok(Some(draft))
    }
}

/// A finished file beside the path that it is to have. It is removed unless it has moved there.
struct Draft {
    hidden: PathBuf,
    path: PathBuf,
}

impl Drop for Draft {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.hidden));
    }
}

fn is_generated(source: &[u8]) -> bool {
    String::from_utf8_lossy(source).contains("// @generated from ")
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::Message(format!("cannot write `{}`: {error}", path.display()))
}

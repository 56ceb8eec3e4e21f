//! Lays out the manual's files as a game would have them, and compiles its machines.

#[path = "src/page.rs"]
mod page;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use fsm_build::output::{Output, write_if_changed};
use page::{Page, repository};

fn main() -> Result<(), Box<dyn Error>> {
    for path in ["README.md", "docs", "examples/machines"] {
        println!("cargo::rerun-if-changed={}", repository(path).display());
    }
    let (out_dir, pages) = (PathBuf::from(env::var("OUT_DIR")?), page::pages());
    // A sample must not pass on what an earlier version of a page left here.
    for entry in fs::read_dir(&out_dir)? {
        let path = entry?.path();
        if path.is_dir() {
            fs::remove_dir_all(path)?;
        }
    }
    write_game(&pages, &out_dir.join("game"))?;
    // Logs and explanations then cite `machines/guard.fsm`, as they do in a game.
    env::set_current_dir(out_dir.join("game"))?;
    compile_machines(&out_dir)?;

    let mut doctests = String::new();
    // That page needs Bevy, so it is a doctest of fsm-bevy.
    for page in pages.iter().filter(|page| page.path != "docs/bevy.md") {
        let name = page.path.to_lowercase().replace(['/', '.', '-'], "_");
        let path = repository(&page.path);
        writeln!(doctests, "#[doc = include_str!({path:?})] mod {name} {{}}")?;
    }
    Ok(fs::write(out_dir.join("doctests.rs"), doctests)?)
}

fn write_game(pages: &[Page], game: &Path) -> Result<(), Box<dyn Error>> {
    copy(&repository("examples/machines"), &game.join("machines"))?;
    for sample in pages.iter().flat_map(|page| &page.samples) {
        if let Some(path) = sample.file() {
            if game.join(path).exists() {
                return Err(format!("{}: there is already a {path}", sample.place).into());
            }
            write_if_changed(&game.join(path), sample.text.as_bytes())?;
        }
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return write_if_changed(to, &fs::read(from)?);
    }
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

/// A machine with errors is left out, for the tests to report.
fn compile_machines(out_dir: &Path) -> io::Result<()> {
    let files = fsm_lua::load_all(&["machines".into()], &[]);
    files.iter().filter_map(Output::of).try_for_each(|output| {
        let name = output.module();
        let rust = output.rust();
        write_if_changed(&out_dir.join(format!("fsm/{name}.rs")), rust.as_bytes())?;
        let definition = PathBuf::from(format!("assets/machines/{name}.fsmb"));
        write_if_changed(&definition, &output.definition())
    })
}

//! Compiles the examples' machines as a game would, and the corpus that the tests run.

use std::fmt::Write;
use std::path::PathBuf;

use fsm_build::output::{Output, write_if_changed};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out_dir = PathBuf::from(std::env::var("OUT_DIR")?);
    fsm_build::Builder::new()
        .deny_warnings()
        .definitions(&out_dir)
        .compile("examples/machines");

    // The corpus reuses the examples' names and draws warnings on purpose, so it has its own file.
    let directories = ["tests/cases", "tests/machines"];
    let (mut corpus, mut list) = (String::new(), String::new());
    for file in fsm_lua::load_all(&directories.map(PathBuf::from), &[]) {
        let reports = || {
            file.reports
                .iter()
                .map(|report| format!("{}\n", report.rendered))
                .collect::<String>()
        };
        let output = Output::of(&file).ok_or_else(reports)?;
        corpus += &output.rust();
        write!(list, "{}: {:?},", output.module(), file.path)?;
    }
    writeln!(
        corpus,
        "macro_rules! for_each_machine {{ ($then:ident) => {{ $then! {{ {list} }} }} }}"
    )?;
    directories
        .iter()
        .for_each(|directory| println!("cargo::rerun-if-changed={directory}"));
    Ok(write_if_changed(
        &out_dir.join("corpus.rs"),
        corpus.as_bytes(),
    )?)
}

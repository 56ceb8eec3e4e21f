//! Compiles a few machines, and one that follows edits of a copy of its file.

use std::error::Error;
use std::path::{Path, PathBuf};

use fsm_build::output::{Output, Strategy, write_if_changed};
use fsm_oracle::{Keys, context_rule, generate};

fn main() -> Result<(), Box<dyn Error>> {
    let out_dir = PathBuf::from(std::env::var("OUT_DIR")?);
    let mut paths = Vec::from(
        [
            "machines/gate.fsm",
            "machines/scout.fsm",
            "../fixtures/v2/duelist.fsm",
        ]
        .map(PathBuf::from),
    );
    println!("cargo::rerun-if-changed=machines");
    for sample in [generate(1, Keys::Plain), generate(2, Keys::Computing)] {
        paths.push(out_dir.join(&sample.file_name));
        write_if_changed(&out_dir.join(&sample.file_name), sample.text.as_bytes())?;
    }
    let (mut modules, mut contexts) = (String::new(), String::new());
    for file in paths.iter().map(|path| fsm_lua::load(path, &[])) {
        let output = Output::of(&file).ok_or("a machine has errors")?;
        // An unoptimised build has a prefilter only if it is given a strategy.
        modules += &output.rust_with(Some(Strategy::ALL[1]));
        contexts.extend(
            file.machine
                .iter()
                .map(|it| context_rule(output.module(), it)),
        );
    }

    let text = std::fs::read("machines/scout.fsm")?;
    let mut file = fsm_lua::load_source(Path::new("edited.fsm"), &text, &[]);
    file.path = out_dir.join("edited.fsm");
    modules += &Output::of(&file)
        .ok_or("a machine has errors")?
        .reloading_rust();
    contexts.extend(file.machine.iter().map(|it| context_rule("edited", it)));

    modules += &format!("macro_rules! context_of {{\n{contexts}}}");
    Ok(write_if_changed(
        &out_dir.join("machines.rs"),
        modules.as_bytes(),
    )?)
}

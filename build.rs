//! Compiles the examples' machines as a game would, and the corpus that the tests run.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use fsm_build::output::{Output, Strategy, write_if_changed};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out_dir = PathBuf::from(std::env::var("OUT_DIR")?);
    fsm_build::Builder::new()
        .deny_warnings()
        .definitions(&out_dir)
        .diagrams(&out_dir)
        .compile("examples/machines");
    fsm_build::Builder::new().compile("tests/api/machines");

    reloading_machines(&out_dir.join("reload"))?;

    // The corpus reuses the examples' names and draws warnings on purpose, so it has its own file.
    let directories = ["tests/cases", "tests/machines"];
    let mut paths = directories.map(PathBuf::from).to_vec();
    paths.extend(random_machines(&out_dir.join("random"))?);
    let (mut corpus, mut list, mut contexts) = (String::new(), String::new(), String::new());
    for (file, strategy) in fsm_lua::load_all(&paths, &[]).into_iter().zip(strategies()) {
        let reports = || {
            file.reports
                .iter()
                .map(|report| format!("{}\n", report.rendered))
                .collect::<String>()
        };
        let output = Output::of(&file).ok_or_else(reports)?;
        corpus += &output.rust_with(Some(strategy));
        write!(list, "{}: {:?},", output.module(), file.path)?;
        contexts.extend(
            file.machine
                .iter()
                .map(|it| fsm_oracle::context_rule(output.module(), it)),
        );
    }
    let contexts = format!("macro_rules! context_of {{\n{contexts}}}");
    write_if_changed(&out_dir.join("contexts.rs"), contexts.as_bytes())?;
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

/// Writes a few of each kind, so that generated code meets machines that nobody chose.
fn random_machines(directory: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for &keys in fsm_oracle::COMPARED {
        for sample in (0..6).map(|seed| fsm_oracle::generate(seed, keys)) {
            let path = directory.join(&sample.file_name);
            write_if_changed(&path, sample.text.as_bytes())?;
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Gives the machines each strategy in turn. `FSM_STRATEGY` says which comes first, so that three
/// runs try every machine with every strategy.
fn strategies() -> impl Iterator<Item = Strategy> {
    println!("cargo::rerun-if-env-changed=FSM_STRATEGY");
    let first = std::env::var("FSM_STRATEGY").map_or(0, |it| it.parse().expect("a number"));
    Strategy::ALL.into_iter().cycle().skip(first)
}

/// The reload tests edit their machines, so the modules follow copies.
fn reloading_machines(directory: &Path) -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=tests/reload/machine");
    let source = |name: &str| Path::new("tests/reload/machine").join(name);
    let [sentry, brute, statue] = ["sentry.fsm", "brute.fsm", "statue.fsm"].map(|name| {
        let mut file = fsm_lua::load(&source(name), &[]);
        file.path = directory.join("machine").join(name);
        file
    });
    let edited = std::fs::read_to_string(source("brute.fsm"))?;
    let edited = edited.replace("edited = false", "edited = true");
    let edited = fsm_lua::load_source(&source("brute.fsm"), edited.as_bytes(), &[]);

    let outputs = [&sentry, &brute, &statue, &edited].map(Output::of);
    let [Some(sentry), Some(brute), Some(statue), Some(edited)] = outputs else {
        return Err("a machine of the reload tests has errors".into());
    };
    let reloading = [&sentry, &brute, &statue].map(Output::reloading_rust);
    let modules = [
        ("plain.rs", sentry.rust()),
        ("edited.rs", edited.rust()),
        ("reloading.rs", reloading.concat()),
    ];
    for (name, rust) in modules {
        write_if_changed(&directory.join(name), rust.as_bytes())?;
    }
    Ok(())
}

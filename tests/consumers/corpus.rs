//! Every machine that we have, in the strictest of crates and on other targets.

use std::path::Path;

use fsm_build::output::Output;

use crate::game::{Game, ROOT, scratch};

const DIRECTORIES: [&str; 3] = ["tests/cases", "tests/machines", "examples/machines"];
const STRICT: &str = "//! A strict game.
#![no_std]
#![forbid(unsafe_code, dead_code, unused_imports, unused_variables, unreachable_code)]
#![deny(warnings, missing_docs, clippy::pedantic)]
";

/// The directories share names, so each gets a module, which a build script cannot arrange.
pub fn strict_game(name: &str, generate: fn(&Output) -> String) -> Game {
    let game = Game::new(name);
    let mut library = STRICT.to_owned();
    for directory in DIRECTORIES {
        let group = directory.replace('/', "_");
        library += &format!("/// From `{directory}`.\npub mod {group} {{\n");
        let files = fsm_lua::load_all(&[Path::new(ROOT).join(directory)], &[]);
        assert!(!files.is_empty());
        for file in &files {
            let output = Output::of(file).unwrap();
            let path = format!("{group}/{}.rs", output.module());
            game.write(&format!("src/{path}"), &generate(&output));
            library += &format!("    include!({path:?});\n");
        }
        library += "}\n";
    }
    library += include_str!("../conformance/inline/mob.rs");
    game.depending_on("fsm-macros").with("src/lib.rs", &library)
}

fn plain_game(name: &str) -> Game {
    strict_game(name, |output| output.rust())
}

/// Each feature is on and off, and each edition since 2018 has a turn.
#[test]
#[ignore = "runs cargo"]
fn generated_code_draws_no_warning() {
    let game = plain_game("strict");
    let lint = |features: &str| {
        game.cargo(&format!("clippy --features={features}"))
            .succeeds_quietly();
    };
    lint("fsm-runtime/debug");
    lint("fsm-runtime/serde,fsm-runtime/crowd");
    game.edit("Cargo.toml", "'2024'", "'2021'");
    lint("");
    game.edit("Cargo.toml", "'2021'", "'2018'");
    // Some lints spare what a library exports, and a game's binary exports nothing.
    let library = game.read("src/lib.rs");
    game.write("src/lib.rs", &library.replace("pub mod", "mod"));
    lint("fsm-runtime/debug,fsm-runtime/serde,fsm-runtime/rayon");
}

#[test]
#[ignore = "runs cargo"]
fn generated_docs_draw_no_warning() {
    // Pages for the whole corpus would take minutes. These machines have the oddest names.
    let game = plain_game("documented");
    game.edit(
        "src/lib.rs",
        "pub mod tests_cases",
        "#[cfg(false)] mod cases",
    );
    game.cargo("doc --no-deps --features=fsm-runtime/debug,fsm-runtime/serde,fsm-runtime/rayon")
        .succeeds_quietly();
}

/// The workspace builds the corpus for the host, so a few machines are enough here.
fn examples(name: &str) -> Game {
    let library = "#![no_std]
        fsm_runtime::include_fsm!(guard);
        fsm_runtime::include_fsm!(sentry);
        fsm_runtime::include_fsm!(mob);
        fsm_runtime::include_fsm!(boss);
        pub fn update(all: &mut (guard::Machine, sentry::Machine, mob::Machine, boss::Machine), dt: f32) {
            all.0.update(dt, &mut ());
            all.1.update(dt, &mut ());
            all.2.update(dt, &mut ());
            all.3.update(dt, &mut ());
        }";
    Game::new(name)
        .building(&format!(r#"compile(r"{ROOT}/examples/machines")"#))
        .with("src/lib.rs", library)
}

#[test]
#[ignore = "runs cargo"]
fn machines_build_without_std() {
    let game = examples("embedded");
    let targets = "--target=wasm32-unknown-unknown --target=thumbv7em-none-eabihf";
    game.cargo(&format!("build {targets}")).succeeds_quietly();

    let game = game.depending_on("fsm-table");
    game.cargo(&format!("build {targets}")).succeeds_quietly();
    // This target has no `std` that a dependency could use unnoticed.
    game.cargo("check --target=thumbv7em-none-eabihf --features=fsm-table/debug,fsm-table/serde")
        .succeeds_quietly();
}

#[test]
#[ignore = "runs cargo"]
fn crowds_compile_for_other_processors() {
    let targets = "--target=wasm32-unknown-unknown --target=aarch64-unknown-linux-gnu";
    examples("portable")
        .cargo(&format!("check {targets} --features=fsm-runtime/crowd"))
        .succeeds_quietly();
}

#[test]
#[ignore = "runs cargo"]
fn the_runtime_can_be_renamed() {
    let inline = include_str!("../conformance/inline/mob.rs");
    let main = include_str!("games/guard.rs").replace("fsm_runtime", "brains");
    let game = Game::at(&scratch("renamed"), "renamed")
        .with_manifest(&format!(
            "[dependencies.brains]\npackage = 'fsm-runtime'\npath = '{ROOT}/fsm-runtime'"
        ))
        .depending_on("fsm-macros")
        .with_guard()
        .with(
            "src/inline.rs",
            &format!("use brains as fsm_runtime;\n{inline}"),
        )
        .with("src/main.rs", &format!("{main}\nmod inline;"));
    assert_eq!(game.cargo("run").succeeds_quietly(), "chasing: true\n");
}

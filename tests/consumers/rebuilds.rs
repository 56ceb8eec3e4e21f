//! When the build script runs, and that its output depends on nothing but the files.

use std::fs;
use std::process::Command;

use crate::game::{GUARD, Game, Run, scratch};

const LIBRARY: &str = "fsm_runtime::include_fsm!(guard);";

/// Returns the module `name` of a build that had work to do, and left none.
#[track_caller]
fn rebuild(game: &Game, name: &str) -> Option<String> {
    let first = game.json("check");
    assert!(first.rebuilt(), "the change went unnoticed");
    let second = game.json("check --verbose");
    assert!(!second.rebuilt(), "{}", second.run.stderr);
    first.module(name)
}

/// The same where the build writes assets, which cargo may take for one more change.
#[track_caller]
fn rebuild_with_assets(game: &Game, name: &str) -> Option<String> {
    let first = game.json("check");
    assert!(first.rebuilt(), "the change went unnoticed");
    let module = first.module(name);
    game.cargo("check").succeeds();
    let third = game.json("check --verbose");
    assert!(!third.rebuilt(), "{}", third.run.stderr);
    module
}

fn with_library(name: &str, call: &str) -> Game {
    Game::new(name)
        .building(call)
        .with("machines/guard.fsm", GUARD)
        .with("src/lib.rs", LIBRARY)
}

#[test]
#[ignore = "runs cargo"]
fn each_change_rebuilds_once() {
    let call = r#"Builder::new()
        .definitions(std::env::var("OUT_DIR").unwrap())
        .compile("machines")"#;
    let game = with_library("edited", call);
    assert!(rebuild(&game, "guard").unwrap().contains("< 20.0"));

    game.edit("machines/guard.fsm", "20.0", "25.0");
    assert!(rebuild(&game, "guard").unwrap().contains("< 25.0"));

    game.write("machines/night/twin.fsm", GUARD);
    assert!(rebuild(&game, "twin").is_some());

    fs::remove_file(game.directory.join("machines/night/twin.fsm")).unwrap();
    assert_eq!(rebuild(&game, "twin"), None);

    game.write("notes.txt", "no part of the build");
    assert!(!game.json("check").rebuilt());
}

#[test]
#[ignore = "runs cargo"]
fn an_older_file_that_is_moved_into_place_reaches_every_profile() {
    let call = r#"Builder::new().diagrams("machines").compile("machines")"#;
    let game = with_library("restored", call);
    // This is a second profile to the game alone, so nothing else is built again.
    let profiles = [
        "check",
        "check --config=profile.dev.package.restored.opt-level=1",
    ];
    for profile in [profiles, profiles].concat() {
        game.cargo(profile).succeeds();
    }

    game.restore("machines/guard.fsm", &GUARD.replace("20.0", "25.0"));
    for profile in profiles {
        let module = game.json(profile).module("guard").unwrap();
        assert!(module.contains("< 25.0"), "{profile}");
    }
    game.cargo("check").succeeds();
    assert!(profiles.iter().all(|it| !game.json(it).rebuilt()));
}

#[test]
#[ignore = "runs cargo"]
fn assets_that_are_deleted_or_altered_are_written_again() {
    let call =
        r#"Builder::new().definitions("assets").diagrams("assets/drawn").compile("machines")"#;
    let game = with_library("tampered", call);
    let files = ["guard.fsmb", "drawn/guard.dot", "drawn/guard.mmd"];
    let assets = game.directory.join("assets");
    let contents = || files.map(|file| fs::read(assets.join(file)).unwrap());
    rebuild_with_assets(&game, "guard");
    let original = contents();

    fs::remove_dir_all(&assets).unwrap();
    rebuild_with_assets(&game, "guard");
    assert!(contents() == original);
    for file in files {
        fs::write(assets.join(file), "scribbles").unwrap();
        rebuild_with_assets(&game, "guard");
        assert!(contents() == original, "{file}");
    }

    game.write("assets/music.ogg", "no part of the build");
    assert!(!game.json("check").rebuilt());
}

#[test]
#[ignore = "runs cargo"]
fn a_directory_that_holds_the_target_draws_a_warning() {
    let game = with_library("engulfing", r#"compile(".")"#);
    let build = game.json("check");
    assert!(
        !build.run.stderr.contains("warning"),
        "{}",
        build.run.stderr
    );

    // A target directory of its own would build Lua again, so the script is only told of one.
    let out_dir = game.directory.join("target/debug/build/out");
    fs::create_dir_all(&out_dir).unwrap();
    let mut script = Command::new(build.script());
    let run = Run::of(script.current_dir(&game.directory).env("OUT_DIR", out_dir));
    let warning = "cargo::warning=`.` holds cargo's target directory";
    assert!(run.succeeds().contains(warning), "{}", run.succeeds());
}

#[test]
#[ignore = "runs cargo"]
fn a_required_file_is_watched_outside_the_directory() {
    let game = Game::new("requiring")
        .building(r#"compile("guard.fsm")"#)
        .with(
            "guard.fsm",
            &GUARD.replace("20.0\"", "\" .. require('shared/fear')"),
        )
        .with("src/lib.rs", LIBRARY);
    let is_missed = || game.cargo("check").fails().contains("shared/fear.lua");
    assert!(is_missed());
    for fear in ["31.0", "32.0"] {
        game.write("shared/fear.lua", &format!("return {fear}"));
        assert!(rebuild(&game, "guard").unwrap().contains(fear));
    }
    fs::remove_file(game.directory.join("shared/fear.lua")).unwrap();
    assert!(is_missed());
}

#[test]
#[ignore = "runs cargo"]
fn the_output_is_the_same_from_any_directory() {
    let file = "états du jeu/Garde Éveillé.fsm";
    let outputs = [
        ("near", "near", r#""états du jeu""#),
        (
            "far",
            "jeu d'été/très loin",
            r#"concat!(env!("CARGO_MANIFEST_DIR"), "/états du jeu")"#,
        ),
    ]
    .map(|(name, directory, path)| {
        let call = format!(r#"Builder::new().definitions("out").diagrams("out").compile({path})"#);
        let game = Game::at(&scratch(directory), name)
            .depending_on("fsm-runtime")
            .building(&call)
            .with(file, GUARD)
            .with("src/lib.rs", "fsm_runtime::include_fsm!(garde_éveillé);");
        let module = rebuild_with_assets(&game, "garde_éveillé").unwrap();
        let others = ["fsmb", "dot", "mmd"].map(|extension| {
            fs::read(
                game.directory
                    .join("out/garde_éveillé")
                    .with_extension(extension),
            )
            .unwrap()
        });
        (module, others)
    });
    assert!(outputs[0].0.contains("// Garde Éveillé.fsm:"));
    assert!(outputs[0] == outputs[1], "the outputs differ");
}

//! When the build script runs, and that its output depends on nothing but the files.

use std::fs;

use crate::game::{GUARD, Game, scratch};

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

#[test]
#[ignore = "runs cargo"]
fn each_change_rebuilds_once() {
    let call = r#"Builder::new()
        .definitions("machines/built/binary")
        .diagrams("machines")
        .compile("machines")"#;
    let game = Game::new("edited")
        .building(call)
        .with("machines/guard.fsm", GUARD)
        .with("src/lib.rs", LIBRARY);
    assert!(rebuild(&game, "guard").unwrap().contains("< 20.0"));
    assert!(game.read("machines/guard.dot").contains("Patrol"));

    game.edit("machines/guard.fsm", "20.0", "25.0");
    assert!(rebuild(&game, "guard").unwrap().contains("< 25.0"));

    game.write("machines/night/twin.fsm", GUARD);
    assert!(rebuild(&game, "twin").is_some());
    assert!(
        game.directory
            .join("machines/built/binary/twin.fsmb")
            .exists()
    );

    fs::remove_file(game.directory.join("machines/night/twin.fsm")).unwrap();
    assert_eq!(rebuild(&game, "twin"), None);

    game.write("notes.txt", "no part of the build");
    assert!(!game.json("check").rebuilt());
}

#[test]
#[ignore = "runs cargo"]
fn a_required_file_is_watched_outside_the_directory() {
    let game = Game::new("requiring")
        .building(r#"compile("guard.fsm")"#)
        .with(
            "guard.fsm",
            &GUARD.replace("20.0", "require('shared/fear')"),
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
        let module = rebuild(&game, "garde_éveillé").unwrap();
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
    assert!(outputs[0].0.contains(file));
    assert!(outputs[0] == outputs[1], "the outputs differ");
}

//! A real game with hot reload switched on.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use fsm_build::output::Output;

use crate::corpus::strict_game;
use crate::game::{Game, found_in};

const FILE: &str = "machines/rabbit.fsm";
const RABBIT: &str = include_str!("games/rabbit.fsm");
/// One symbol or string each from Lua, the watcher, the compiler and the interpreter.
const TRACES: [&str; 5] = [
    "lua_",
    "mlua",
    "10fsm_reload5watch",
    "fsm_compiler",
    "fsm_table",
];

fn rabbit(name: &str) -> Game {
    Game::new(name)
        .depending_on("fsm-reload")
        .building(r#"Builder::new().hot_reload(true).compile("machines")"#)
        .with(FILE, RABBIT)
        .with("src/main.rs", include_str!("games/rabbit.rs"))
}

#[test]
#[ignore = "runs cargo"]
fn a_release_build_has_no_trace_of_it() {
    // Building Lua and the compiler again would take minutes, and they are not to be linked anyway.
    let game = rabbit("released").optimised().with_manifest(
        "[profile.dev.package]
        '*' = { opt-level = 0, debug-assertions = true, overflow-checks = true }
        fsm-reload = { opt-level = 3, debug-assertions = false }",
    );
    let build = game.json("build --config=profile.dev.panic='unwind'");
    let file = fsm_lua::load_source(Path::new(FILE), RABBIT.as_bytes(), &[]);
    assert_eq!(
        build.module("rabbit"),
        Output::of(&file).map(|it| it.rust())
    );
    assert_eq!(found_in(build.executable(), &TRACES), [""; 0]);
}

#[test]
#[ignore = "runs cargo"]
fn a_debug_build_follows_edits() {
    let game = rabbit("reloading");
    let build = game.json("build");
    assert_eq!(found_in(build.executable(), &TRACES), TRACES);

    let mut running = Command::new(build.executable())
        .current_dir(env::temp_dir())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut screen = BufReader::new(running.stdout.take().unwrap()).lines();
    let mut expect = |start: &str| {
        let line = screen.next().unwrap().unwrap();
        assert!(line.starts_with(start), "{line}");
    };
    let (clean, broken) = (
        r#""Run", conditions = { { "distanceToFox", "<", 5"#,
        r#""Ran", conditions = { { "distanceToFox", "<", 50"#,
    );
    expect("grazing");
    game.edit(FILE, clean, broken);
    expect("error");
    game.edit(FILE, "Ran", "Run");
    expect("running with hunger 3");

    let output = running.wait_with_output().unwrap();
    let console = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{console}");
    assert!(console.contains("rabbit.fsm:9:"), "{console}");
    assert_eq!(console.matches("reloaded ").count(), 1, "{console}");
}

#[test]
#[ignore = "runs cargo"]
fn a_debug_build_runs_without_its_sources() {
    let game = rabbit("playtest");
    let mut command = Command::new(game.json("build").executable());
    fs::remove_dir_all(&game.directory).unwrap();
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut running = command.spawn().unwrap();
    let console = BufReader::new(running.stderr.take().unwrap());
    let note = console.lines().next().unwrap().unwrap();
    assert!(note.contains("rabbit.fsm is not here"), "{note}");

    // Nothing reads the console any more.
    game.write(
        "machines/draft",
        &RABBIT.replacen(r#""<", 5"#, r#""<", 50"#, 1),
    );
    let path = |file| game.directory.join(file);
    fs::rename(path("machines/draft"), path(FILE)).unwrap();
    let screen = String::from_utf8(running.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(screen, "grazing\nrunning with hunger 3\n");
}

#[test]
#[ignore = "runs cargo"]
fn reloading_code_draws_no_warning() {
    let game = strict_game("strict-reloading", |output| output.reloading_rust())
        .depending_on("fsm-reload");
    game.cargo("clippy").succeeds_quietly();
    // The random cases add time, and nothing that depends on a feature.
    game.edit(
        "src/lib.rs",
        "pub mod tests_cases",
        "#[cfg(false)] mod cases",
    );
    game.cargo("clippy --features=fsm-runtime/debug,fsm-runtime/serde,fsm-runtime/crowd")
        .succeeds_quietly();
}

#[test]
#[ignore = "runs cargo"]
fn a_profile_that_leaves_out_the_watcher_says_so() {
    let run = rabbit("unwatched")
        .cargo("build --config=profile.dev.package.fsm-reload.debug-assertions=false");
    for text in [
        "hot reload needs debug assertions",
        "due to 1 previous error",
    ] {
        assert!(run.fails().contains(text), "{}", run.stderr);
    }
}

//! A real game with the switch on, built by cargo in both profiles.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use fsm_build::output::Output;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// One symbol or string each from Lua, the watcher, the compiler and the interpreter.
const TRACES: [&str; 5] = ["lua_", "mlua", "6notify", "fsm_compiler", "fsm_table"];

/// A copy of the game, whose files can be edited.
fn copy_game(name: &str) -> PathBuf {
    let (from, to) = (
        Path::new(ROOT).join("tests/consumers/reload"),
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(name),
    );
    for file in [
        "Cargo.toml",
        "build.rs",
        "src/main.rs",
        "machines/rabbit.fsm",
    ] {
        let text = fs::read_to_string(from.join(file)).unwrap();
        fs::create_dir_all(to.join(file).parent().unwrap()).unwrap();
        fs::write(
            to.join(file),
            text.replace("../../..", &ROOT.replace('\\', "/")),
        )
        .unwrap();
    }
    fs::copy(Path::new(ROOT).join("Cargo.lock"), to.join("Cargo.lock")).unwrap();
    to
}

fn cargo(game: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    let target = game.with_file_name("reloading-target");
    cargo.current_dir(game).env("CARGO_TARGET_DIR", target);
    cargo
}

/// Returns the executable, and the module that was generated for it.
fn build(game: &Path, profile: &str) -> (PathBuf, String) {
    let output = cargo(game)
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(["--profile", profile])
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !errors.contains("warning"),
        "{errors}"
    );
    let messages: Vec<serde_json::Value> = (output.stdout.lines())
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect();
    let last = |key| {
        PathBuf::from(
            messages
                .iter()
                .rev()
                .find_map(|it| it[key].as_str())
                .unwrap(),
        )
    };
    let own = |it: &&serde_json::Value| it["package_id"].to_string().contains("reloading-game");
    let out_dir = messages
        .iter()
        .filter(own)
        .find_map(|it| it["out_dir"].as_str());
    let module = Path::new(out_dir.unwrap()).join("fsm/rabbit.rs");
    (last("executable"), fs::read_to_string(module).unwrap())
}

fn traces_in(executable: &Path) -> Vec<&'static str> {
    let bytes = fs::read(executable).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    TRACES
        .into_iter()
        .filter(|trace| text.contains(trace))
        .collect()
}

#[test]
#[ignore = "runs cargo"]
fn a_debug_build_reloads_and_a_release_build_has_no_trace_of_it() {
    let game = copy_game("reloading-game");
    let rabbit = game.join("machines/rabbit.fsm");

    let (release, module) = build(&game, "release");
    let file = fsm_lua::load(Path::new("tests/consumers/reload/machines/rabbit.fsm"), &[]);
    let without_switch = Output::of(&file).unwrap().rust();
    assert_eq!(
        module,
        without_switch.replace("tests/consumers/reload/", "")
    );
    assert_eq!(traces_in(&release), [""; 0]);

    let (debug, _) = build(&game, "dev");
    assert_eq!(traces_in(&debug), TRACES);

    let mut running = Command::new(debug)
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
    let original = fs::read_to_string(&rabbit).unwrap();
    let save = |old: &str, new: &str| {
        fs::write(rabbit.with_extension("tmp"), original.replace(old, new)).unwrap();
        fs::rename(rabbit.with_extension("tmp"), &rabbit).unwrap();
    };
    expect("grazing");
    save(r#"to = "Run""#, r#"to = "Ran""#);
    expect("error");
    save(r#""<", 5"#, r#""<", 50"#);
    expect("running with hunger 3");

    let output = running.wait_with_output().unwrap();
    let console = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{console}");
    assert!(console.contains("rabbit.fsm:9:"), "{console}");
    assert_eq!(console.matches("reloaded ").count(), 1, "{console}");
}

#[test]
#[ignore = "runs cargo"]
fn every_machine_of_the_corpus_compiles_cleanly_with_the_switch() {
    let game = copy_game("reloading-corpus");
    let cases = Path::new(ROOT).join("tests/cases");
    let script = fs::read_to_string(game.join("build.rs")).unwrap();
    let script = script.replace(r#""machines""#, &format!("{cases:?}"));
    fs::write(game.join("build.rs"), script).unwrap();
    let includes = fsm_lua::load_all(&[cases], &[])
        .into_iter()
        .map(|file| format!("fsm_runtime::include_fsm!({});\n", file.module.unwrap()));
    let main = includes.collect::<String>() + "fn main() {}\n";
    fs::write(game.join("src/main.rs"), main).unwrap();

    for features in ["", "fsm-runtime/debug,fsm-runtime/serde,fsm-runtime/crowd"] {
        let arguments = ["clippy", "--features", features, "--", "-D", "warnings"];
        let output = cargo(&game).args(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{errors}");
    }
}

#[test]
#[ignore = "runs cargo"]
fn a_profile_that_leaves_out_the_watcher_says_so() {
    let setting = "profile.dev.package.fsm-reload.debug-assertions=false";
    let output = cargo(&copy_game("reloading-mismatch"))
        .args(["check", "--config", setting])
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        errors.contains("hot reload needs debug assertions"),
        "{errors}"
    );
    assert!(errors.contains("due to 1 previous error"), "{errors}");
}

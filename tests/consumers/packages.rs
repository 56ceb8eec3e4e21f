//! The ways to get the crates, from a directory that knows nothing of the checkout.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::editor::Editor;
use crate::game::{GUARD, Game, ROOT, Run, cargo, scratch};

const TESTS: &str = r#"
test("chases", function() fire("wasHit") update(1) expect("Chase") end)
prove("can flee", { canReach = "inState(Flee)" })
"#;

/// Runs the guard with crates from `source`, which is the inside of a dependency's braces.
fn assert_the_guard_runs(game: Game, source: &str) -> Game {
    let game = game
        .with_manifest(&format!(
            "[dependencies]\nfsm-runtime = {{ {source} }}\n\
             [build-dependencies]\nfsm-build = {{ {source} }}"
        ))
        .with(
            "build.rs",
            r#"fn main() { fsm_build::compile("machines"); }"#,
        )
        .with("machines/guard.fsm", GUARD)
        .with("src/main.rs", include_str!("games/guard.rs"));
    assert_eq!(game.cargo("run").succeeds(), "chasing: true\n");
    game
}

/// Runs the guard again, as a game would that uses every crate of the root workspace.
fn assert_every_crate_works(game: Game, source: &str) -> Game {
    let crates = ["link", "macros", "recorder", "reload", "table", "test"];
    let tables = crates.map(|it| format!("[dependencies.fsm-{it}]\n{source}\n"));
    let game = game
        .with_manifest(&tables.concat())
        .with("machines/guard.test.lua", TESTS)
        .with("src/main.rs", include_str!("games/everything.rs"));
    let call = r#"Builder::new().hot_reload(true).definitions("assets").compile("#;
    game.edit("build.rs", "compile(", call);
    assert!(game.cargo("run").succeeds().ends_with("Chase Chase Open\n"));
    game
}

fn assert_the_plugin_works(game: &Game, source: &str) {
    let mut manifest = game.read("Cargo.toml");
    for name in ["bevy", "macros", "runtime"] {
        manifest += &format!("[dependencies.fsm-{name}]\n{source}\n");
    }
    for name in ["app", "time"] {
        manifest +=
            &format!("[dependencies.bevy_{name}]\nversion = '0.20'\ndefault-features = false\n");
    }
    game.write("Cargo.toml", &manifest);
    game.write("Cargo.lock", include_str!("../../integrations/Cargo.lock"));
    game.write("src/main.rs", include_str!("games/plugin.rs"));
    assert_eq!(game.cargo("run").succeeds(), "Open\n");
}

/// `source` is what `cargo install` needs to find the command.
fn assert_the_command_works(game: &Game, source: &str) {
    let install = format!("install --debug --root=installed {source}");
    game.cargo(&install).succeeds();
    let fsm = |arguments: [&str; 2]| {
        let mut fsm = Command::new(game.directory.join("installed/bin/fsm"));
        let run = Run::of(fsm.current_dir(&game.directory).args(arguments));
        run.succeeds().to_owned()
    };
    assert!(fsm(["test", "machines"]).contains("1 passed, 1 proved"));
    assert!(fsm(["graph", "machines/guard.fsm"]).contains("Patrol"));
}

/// The name and version of each crate in a workspace that is meant to be published.
fn published(workspace: &Path) -> Vec<(String, String)> {
    let run = Run::of(cargo(workspace).args(["metadata", "--no-deps", "--format-version=1"]));
    let metadata: Value = serde_json::from_str(run.succeeds()).unwrap();
    let packages = metadata["packages"].as_array().unwrap().iter();
    let packages = packages.filter(|package| package["publish"].is_null());
    let described = packages.map(|package| {
        let text = |key: &str| {
            let value = package[key].as_str();
            value.unwrap_or_else(|| panic!("{} has no {key}", package["name"]))
        };
        assert!(!text("description").is_empty() && !text("rust_version").is_empty());
        assert_eq!(text("license"), "MIT OR Apache-2.0");
        assert_eq!(text("readme"), "README.md");
        assert!(package["keywords"][0].is_string(), "{package}");
        let has_features = !package["features"].as_object().unwrap().is_empty();
        let documents_all = package["metadata"]["docs"]["rs"]["all-features"] == true;
        assert!(documents_all || !has_features, "{package}");
        (text("name").to_owned(), text("version").to_owned())
    });
    described.collect()
}

/// Packages and unpacks a workspace's crates into `outside`, and has cargo take them from there.
fn unpack(workspace: &Path, outside: &Path) {
    let crates = published(workspace);
    assert!(!crates.is_empty());
    let (archives, patches) = (scratch("archives"), outside.join(".cargo/config.toml"));
    let mut package = cargo(workspace);
    // Building them is left to the game, which does so once and not once for each.
    package.args(["package", "--no-verify", "--allow-dirty"]);
    package.arg("--target-dir").arg(&archives);
    package.arg("--exclude-lockfile");
    package.args(crates.iter().map(|(name, _)| format!("--package={name}")));
    Run::of(&mut package).succeeds();

    let mut table = fs::read_to_string(&patches).unwrap();
    for (name, version) in crates {
        let archive = archives.join(format!("package/{name}-{version}.crate"));
        Run::of(
            Command::new("tar")
                .current_dir(outside)
                .arg("-xzf")
                .arg(archive),
        )
        .succeeds();
        let directory = outside.join(&name);
        fs::rename(outside.join(format!("{name}-{version}")), &directory).unwrap();

        let read = |file| fs::read_to_string(directory.join(file)).unwrap();
        assert!(
            read("README.md").starts_with(&format!("# {name}\n")),
            "{name}"
        );
        assert_eq!(read("LICENSE-MIT"), include_str!("../../LICENSE-MIT"));
        assert_eq!(read("LICENSE-APACHE"), include_str!("../../LICENSE-APACHE"));
        table += &format!("{name}.path = '{name}'\n");
    }
    fs::write(patches, table).unwrap();
}

#[test]
#[ignore = "runs cargo"]
fn the_packaged_crates_run_the_guard_and_install_the_command() {
    let outside = tempfile::tempdir().unwrap();
    let outside = outside.path();
    fs::create_dir(outside.join(".cargo")).unwrap();
    fs::write(outside.join(".cargo/config.toml"), "[patch.crates-io]\n").unwrap();
    unpack(Path::new(ROOT), outside);
    unpack(&Path::new(ROOT).join("integrations"), outside);

    let version = concat!("version = '", env!("CARGO_PKG_VERSION"), "'");
    let game = assert_the_guard_runs(Game::at(&outside.join("game"), "packaged"), version);
    let game = assert_every_crate_works(game, version);
    let lock = include_str!("../../Cargo.lock");
    fs::write(outside.join("fsm-cli/Cargo.lock"), lock).unwrap();
    assert_the_command_works(&game, "--path=../fsm-cli");
    assert_the_plugin_works(&Game::at(&outside.join("engine"), "plugged"), version);
}

/// Cargo clones the checkout, so this tests its last commit.
#[test]
#[ignore = "runs cargo and rust-analyzer"]
fn a_game_that_depends_on_a_git_url_runs_completes_and_follows_edits() {
    let outside = tempfile::tempdir().unwrap();
    let game = Game::at(outside.path(), "cloned");
    let game = assert_the_guard_runs(game, &format!("git = 'file://{ROOT}'"));
    let offered = Editor::open(&game).completions_after("brain.fire_");
    assert!(offered.iter().any(|it| it.starts_with("fire_was_hit")));

    let call = r#"Builder::new().diagrams("machines").definitions("assets").compile("#;
    game.edit("build.rs", "compile(", call);
    let assert_prints = |expected: &str| {
        for profile in ["run", "run --config=profile.dev.package.cloned.opt-level=3"] {
            assert_eq!(game.cargo(profile).succeeds(), expected, "{profile}");
            assert!(game.directory.join("assets/guard.fsmb").exists());
        }
    };
    assert_prints("chasing: true\n");
    game.restore("machines/guard.fsm", &GUARD.replace("20.0", "200.0"));
    assert_prints("chasing: false\n");
    fs::remove_dir_all(game.directory.join("assets")).unwrap();
    assert_prints("chasing: false\n");
}

#[test]
#[ignore = "runs cargo"]
fn every_crate_and_the_command_install_from_a_git_url() {
    let (outside, url) = (tempfile::tempdir().unwrap(), format!("file://{ROOT}"));
    let (game, source) = (
        Game::at(&outside.path().join("game"), "fetched"),
        format!("git = '{url}'"),
    );
    let game = assert_every_crate_works(assert_the_guard_runs(game, &source), &source);
    assert_the_command_works(&game, &format!("--locked --git={url} fsm-cli"));
    assert_the_plugin_works(
        &Game::at(&outside.path().join("engine"), "fetched-plugin"),
        &source,
    );
}

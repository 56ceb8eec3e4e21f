//! Mistakes in a file, as a terminal and an editor show them.

use crate::game::{GUARD, Game};

const MAIN: &str = include_str!("games/guard.rs");

/// Text of the guard, what replaces it, and the message and place that this draws.
const MISTAKES: [[&str; 4]; 6] = [
    [
        r#"to = "Flee""#,
        r#"to = "Fly""#,
        "unknown state `Fly`",
        "guard.fsm:10:16",
    ],
    [
        "health <",
        "helth <",
        "unknown parameter `helth`",
        "guard.fsm:10:38",
    ],
    [
        r#""canSeePlayer" }"#,
        r#""canSeePlayer < true" }"#,
        "bools cannot be compared with `<`",
        "guard.fsm:15:60",
    ],
    [
        r#"initialState = "Patrol","#,
        "",
        "no initial state",
        "guard.fsm:1:8",
    ],
    [
        "Flee = {},",
        "Flee = {}, Patrol = {},",
        "`Patrol` is written twice",
        "guard.fsm:30:20",
    ],
    [
        "Flee = {},",
        r#"Flee = require("shared/flee"),"#,
        "unknown state `Hide`",
        "shared/flee.lua:2:26",
    ],
];

/// The build fails with one error, and a terminal shows `message` once.
#[track_caller]
fn assert_one_error(game: &Game, message: &str, place: &str) {
    let run = game.cargo("check");
    let terminal = run.fails();
    let title = |line: &&str| line.contains("error") && line.contains(message);
    assert_eq!(terminal.lines().filter(title).count(), 1, "{terminal}");
    assert_eq!(terminal.matches(place).count(), 1, "{terminal}");
    assert!(terminal.contains("due to 1 previous error"), "{terminal}");

    let editor = game.json("check");
    let [diagnostic] = editor.diagnostics()[..] else {
        panic!("{:#?}", editor.diagnostics());
    };
    assert!(
        diagnostic.contains(message) && diagnostic.contains(place),
        "{diagnostic}"
    );
}

#[test]
#[ignore = "runs cargo"]
fn each_mistake_is_one_error_with_its_place() {
    let flee = "return {\n  transitions = { { to = 'Hide' } },\n}";
    let game = Game::new("mistaken")
        .with_guard()
        .with("machines/shared/flee.lua", flee)
        .with("src/main.rs", MAIN);
    for [old, new, message, place] in MISTAKES {
        game.write("machines/guard.fsm", GUARD);
        game.edit("machines/guard.fsm", old, new);
        assert_one_error(&game, message, &format!("machines/{place}"));
    }
    game.write("machines/guard.fsm", GUARD);
    game.cargo("check").succeeds_quietly();
}

#[test]
#[ignore = "runs cargo"]
fn a_broken_file_fails_the_build_though_it_is_not_included() {
    let [old, new, message, _] = MISTAKES[0];
    let place = "machines/spare.fsm:10:16";
    let game = Game::new("unincluded")
        .with_guard()
        .with("machines/twin.fsm", GUARD)
        .with("machines/spare.fsm", &GUARD.replace(old, new))
        .with(
            "src/main.rs",
            &format!("{MAIN}fsm_runtime::include_fsm!(twin);"),
        );
    assert_one_error(&game, message, place);

    game.write(
        "src/main.rs",
        "// fsm_runtime::include_fsm!(guard);\nfn main() {}",
    );
    let run = game.cargo("check");
    for text in [message, place] {
        assert_eq!(run.fails().matches(text).count(), 1, "{}", run.stderr);
    }
}

#[test]
#[ignore = "runs cargo"]
fn a_missing_build_script_is_the_first_error() {
    let game = Game::new("scriptless").with("src/main.rs", MAIN);
    let editor = game.json("check");
    let errors = editor.diagnostics();
    assert!(errors[0].contains("from build.rs"), "{errors:#?}");
}

#[test]
#[ignore = "runs cargo"]
fn a_misspelt_directory_is_named() {
    let game = Game::new("misdirected")
        .with_guard()
        .with("src/main.rs", MAIN);
    game.edit("build.rs", "machines", "machnes");
    let run = game.cargo("check");
    assert!(
        run.fails().contains("cannot read `machnes`"),
        "{}",
        run.stderr
    );
}

#[test]
#[ignore = "runs cargo"]
fn a_directory_without_machines_is_named() {
    let game = Game::new("vacant")
        .with("machines/guard.fsm.txt", GUARD)
        .building(r#"compile("machines")"#)
        .with(
            "src/main.rs",
            r#"fsm_runtime::include_fsm!("guard.fsm"); fn main() {}"#,
        );
    let run = game.cargo("check");
    for text in [
        "no .fsm file in `machines`",
        "name the module, not the file",
    ] {
        assert!(run.fails().contains(text), "{}", run.stderr);
    }
}

#[test]
#[ignore = "runs cargo"]
fn a_warning_is_shown_until_it_is_denied() {
    let (message, place) = ("`Spare`", "machines/guard.fsm:30:20");
    let game = Game::new("warned").with_guard().with("src/main.rs", MAIN);
    game.edit("machines/guard.fsm", "Flee = {},", "Flee = {}, Spare = {},");
    // The second time, cargo has nothing to build.
    for _ in 0..2 {
        let run = game.cargo("check");
        run.succeeds();
        for text in ["[unreachable_state]", place] {
            assert_eq!(run.stderr.matches(text).count(), 1, "{}", run.stderr);
        }
    }
    game.edit(
        "build.rs",
        "compile",
        "Builder::new().deny_warnings().compile",
    );
    assert_one_error(&game, message, place);
}

#[test]
#[ignore = "runs cargo"]
fn only_strict_denies_an_advisory_warning() {
    let game = Game::new("advised").with_guard().with("src/main.rs", MAIN);
    let beat = "Flee = { transitions = { { to = 'Flee', minimumTimeInState = 0.125 } } },";
    game.edit("machines/guard.fsm", "Flee = {},", beat);
    game.edit(
        "build.rs",
        "compile",
        "Builder::new().deny_warnings().compile",
    );
    game.cargo("check").succeeds();
    game.edit("build.rs", "deny_warnings", "strict");
    assert_one_error(&game, "450 times a minute", "machines/guard.fsm:30:34");
}

#[test]
#[ignore = "runs cargo"]
fn a_runtime_of_another_version_is_one_error() {
    let game = Game::new("current").with_guard().with("src/main.rs", MAIN);
    let module = game.json("check").module("guard").unwrap();
    let other = module.replacen("interface! { 2;", "interface! { 1;", 1);
    assert_ne!(module, other);

    let game = Game::new("outdated")
        .with("src/main.rs", MAIN)
        .with("src/guard.rs", &other);
    game.edit(
        "src/main.rs",
        "fsm_runtime::include_fsm!(guard)",
        r#"include!("guard.rs")"#,
    );
    let run = game.cargo("check");
    for text in ["another version of fsm-runtime", "due to 1 previous error"] {
        assert!(run.fails().contains(text), "{}", run.stderr);
    }
}

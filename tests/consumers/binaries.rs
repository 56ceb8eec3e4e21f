//! What an optimised build contains.

use crate::game::{Game, found_in};

#[test]
#[ignore = "runs cargo"]
#[cfg(target_os = "linux")]
fn the_guard_cannot_panic() {
    let game = Game::new("unpanicking")
        .with_guard()
        .optimised()
        .with("src/main.rs", include_str!("games/unpanicking.rs"));
    game.cargo("build").succeeds_quietly();

    // The same check catches a callback that can panic.
    game.edit("src/main.rs", "(state))", "([state][black_box(0)]))");
    let run = game.cargo("build");
    assert!(
        run.fails().contains("something_can_panic"),
        "{}",
        run.stderr
    );
}

#[test]
#[ignore = "runs cargo"]
fn only_the_debug_feature_leaves_names_in_a_binary() {
    let names = ["Patrol", "Flee", "canSeePlayer", "health", "guard.fsm"];
    let game = Game::new("secretive")
        .with_guard()
        .optimised()
        .with_manifest("[dependencies.log]\nversion = '0.4'")
        .with("src/main.rs", include_str!("games/guard.rs"));
    // Otherwise the optimiser can tell that nothing is ever logged.
    let logging = "fn main() { log::set_max_level(black_box(log::LevelFilter::Trace));";
    game.edit("src/main.rs", "fn main() {", logging);

    assert_eq!(found_in(game.json("build").executable(), &names), [""; 0]);
    let with_debug = game.json("build --features=fsm-runtime/debug");
    assert_eq!(found_in(with_debug.executable(), &names), names);
}

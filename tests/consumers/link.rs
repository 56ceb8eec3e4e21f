//! What `fsm-link` leaves in a game.

use crate::game::{Game, found_in};

const MAIN: &str = r#"
fsm_runtime::include_fsm!(guard);

fn main() {
    let link = fsm_link::Link::new();
    let (mut brain, mut tap) = (guard::Machine::new(), link.tap("gatekeeper"));
    while link.may_advance() && !brain.is_in(guard::State::Flee) {
        brain.set_health(std::hint::black_box(1.0));
        tap.follow(&mut brain, 0.1, &mut ());
        tap.update(&mut brain, 0.1, &mut ());
    }
}
"#;

#[test]
#[ignore = "runs cargo"]
fn a_release_build_has_nothing_of_the_studio() {
    let traces = ["FSMLNK", "FSM_STUDIO_PORT", "fsm-link", "canSeePlayer"];
    let game =
        |name| (Game::new(name).with_guard().depending_on("fsm-link")).with("src/main.rs", MAIN);
    let debug = game("linked");
    assert_eq!(found_in(debug.json("build").executable(), &traces), traces);
    let release = game("unlinked").optimised();
    assert_eq!(
        found_in(release.json("build").executable(), &traces),
        [""; 0]
    );
}

//! A machine far larger than any that is written by hand.

use crate::game::Game;

const MAZE: &str = "local states = {}
for from = 1, 512 do
    local transitions = {}
    for door = 1, 16 do
        transitions[door] = { to = 'S' .. (from + door) % 512 + 1, conditions = { { 'door', '==', door } } }
    end
    states['S' .. from] = { transitions = transitions }
end
return { initialState = 'S1', parameters = { { name = 'door', type = 'int' } }, states = states }";

const MAIN: &str = r#"fsm_runtime::include_fsm!(maze);

fn main() {
    let mut walker = maze::Machine::new();
    walker.set_door(16);
    walker.update(1.0, &mut ());
    println!("{:?}", walker.state());
}"#;

#[test]
#[ignore = "runs cargo"]
fn thousands_of_transitions_build_and_run() {
    let game = Game::new("vast")
        .building(r#"compile("maze.fsm")"#)
        .with("maze.fsm", MAZE)
        .with("src/main.rs", MAIN);
    assert_eq!(game.cargo("run").succeeds(), "S18\n");
}

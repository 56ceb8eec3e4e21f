//! A game with Lua scripts of its own, whose features of mlua become ours.

use crate::game::Game;

#[test]
#[ignore = "runs cargo"]
fn the_crates_of_hot_reload_work_beside_the_send_feature() {
    let main = r#"fn main() {
        let lua = mlua::Lua::new();
        std::thread::spawn(move || lua.load("return").exec().unwrap()).join().unwrap();
        let file = fsm_lua::load("outer.fsm".as_ref(), &[]);
        println!("{}", file.machine.unwrap().states[1].path);
    }"#;
    let game = Game::new("scripted")
        .depending_on("fsm-reload")
        .depending_on("fsm-lua")
        .with_manifest("[dependencies.mlua]\nversion = '0.12'\nfeatures = ['send']")
        .with("outer.fsm", "return require('middle')")
        .with("middle.lua", "return require('inner')")
        .with(
            "inner.lua",
            "return { initialState = 'Idle', states = { Idle = {} } }",
        )
        .with("src/main.rs", main);
    assert_eq!(game.cargo("run").succeeds_quietly(), "Idle\n");
}

//! Machines as assets, from real files.

use std::fs;
use std::time::Instant;

use bevy_asset::{AssetPlugin, AssetServer, Handle, LoadState};
use bevy_ecs::prelude::*;
use bevy_reflect::GetPath;
use fsm_bevy::table::{Param, State};
use fsm_bevy::{
    Agent, Channel, FsmAssetPlugin, FsmPlugin, Interpreted, MachineAsset, MachineHandle,
    StateChange,
};
use tempfile::TempDir;

use crate::game::{Game, Sheep};

const DOG: &str = r#"
local tuning = require("../shared/tuning")
return {
    initialState = "Rest",
    parameters = { { name = "bleat", type = "trigger" } },
    states = {
        Rest = { transitions = { { to = tuning.noise, conditions = "bleat" } } },
        [tuning.noise] = { transitions = { { to = "Rest", minimumTimeInState = 1000 } } },
    },
}"#;

#[derive(Component, Default)]
struct Barking;

#[derive(Resource, Default)]
struct Exits(Vec<State>);

fn game_with(files: &[(&str, &[u8])]) -> (Game, TempDir) {
    let (mut game, folder) = (Game::new(), tempfile::tempdir().unwrap());
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let assets = AssetPlugin {
        file_path: folder.path().to_str().unwrap().to_owned(),
        ..AssetPlugin::default()
    };
    let note = |change: On<StateChange<Interpreted>>, mut exits: ResMut<Exits>| {
        exits
            .0
            .extend(change.exited(change.state).then_some(change.state));
    };
    game.0
        .add_plugins((assets, FsmAssetPlugin))
        .add_plugins(FsmPlugin::<Interpreted>::new().mark::<Barking>(State::named("Bark")))
        .init_resource::<Exits>()
        .add_observer(note);
    (game, folder)
}

fn dog_game() -> (Game, TempDir) {
    // As Notepad may save it.
    let tuning = "\u{feff}return {\r\n noise = 'Bark' }";
    game_with(&[
        ("dogs/dog.fsm", DOG.as_bytes()),
        ("shared/tuning.lua", tuning.as_bytes()),
    ])
}

fn load(game: &mut Game, path: &'static str) -> Handle<MachineAsset> {
    game.world().resource::<AssetServer>().load(path)
}

#[track_caller]
fn run_until(game: &mut Game, is_done: impl Fn(&mut Game) -> bool) {
    let start = Instant::now();
    while !is_done(game) {
        assert!(start.elapsed().as_secs() < 60);
        game.run(1);
    }
}

fn spawn(game: &mut Game, path: &'static str) -> Entity {
    let handle = MachineHandle(load(game, path));
    let entity = game.world().spawn((handle, Channel(1))).id();
    run_until(game, |game| {
        game.world().entity(entity).contains::<Agent<Interpreted>>()
    });
    entity
}

fn is_barking(game: &mut Game, dog: Entity) -> bool {
    game.world().entity(dog).contains::<Barking>()
}

#[test]
fn an_asset_agent_has_markers_messages_and_channels_and_follows_a_reload() {
    let (mut game, folder) = dog_game();
    let (dog, sheep) = (
        spawn(&mut game, "dogs/dog.fsm"),
        game.spawn::<Sheep>(Channel(1)),
    );
    game.sheep(sheep).fire_sees_wolf();
    game.run(2);
    assert!(is_barking(&mut game, dog));

    fs::write(
        folder.path().join("shared/tuning.lua"),
        "return { noise = 'Howl' }",
    )
    .unwrap();
    game.world()
        .resource::<AssetServer>()
        .reload("dogs/dog.fsm");
    run_until(&mut game, |game| !is_barking(game, dog));
    assert_eq!(
        game.world().resource::<Exits>().0,
        ["Rest", "Bark"].map(State::named)
    );
    game.agent::<Interpreted>(dog)
        .fire(Param::named("bleat"))
        .unwrap();
    game.run(1);
    assert_eq!(game.agent::<Interpreted>(dog).state(), State::named("Howl"));
}

#[test]
fn a_binary_loads_and_each_agent_gets_its_own_seed() {
    let bytes = include_bytes!("../../../../tests/fixtures/v2/duelist.fsmb");
    let (mut game, _folder) = game_with(&[("duelist.fsmb", bytes)]);
    let handle = MachineHandle(load(&mut game, "duelist.fsmb"));
    let pair = [(); 2].map(|()| game.world().spawn(handle.clone()).id());
    run_until(&mut game, |game| {
        game.world()
            .entity(pair[1])
            .contains::<Agent<Interpreted>>()
    });
    let [one, two] = pair.map(|it| game.agent::<Interpreted>(it).snapshot());
    assert_ne!(one, two);
}

#[test]
fn a_bad_file_fails_to_load_with_its_cause() {
    let misspelt = b"return { initialState = 'Rets', states = { Rest = {} } }";
    let (mut game, _folder) = game_with(&[
        ("a.fsm", misspelt),
        ("b/b.fsm", DOG.as_bytes()),
        ("c.fsmb", b"hello, this is not one"),
    ]);
    for (path, cause) in [
        ("a.fsm", "a.fsm:1:25"),
        ("b/b.fsm", "tuning.lua"),
        ("c.fsmb", "not a binary state machine"),
    ] {
        let handle = load(&mut game, path);
        let state = |game: &mut Game| game.world().resource::<AssetServer>().load_state(&handle);
        run_until(&mut game, |game| state(game).is_failed());
        let LoadState::Failed(error) = state(&mut game) else {
            unreachable!();
        };
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_saved_agent_waits_for_its_asset_and_then_goes_on() {
    let (mut game, _folder) = dog_game();
    let dog = spawn(&mut game, "dogs/dog.fsm");
    *game.agent::<Interpreted>(dog).path_mut("state").unwrap() = "Bark".to_owned();
    game.run(600);
    let text = ron::to_string(&*game.agent::<Interpreted>(dog)).unwrap();

    let (mut game, _folder) = dog_game();
    let dog = game
        .world()
        .spawn(ron::from_str::<Agent<Interpreted>>(&text).unwrap())
        .id();
    game.run(5);
    let handle = MachineHandle(load(&mut game, "dogs/dog.fsm"));
    game.world().entity_mut(dog).insert(handle);
    run_until(&mut game, |game| is_barking(game, dog));
    assert!(game.agent::<Interpreted>(dog).time_in_state() > 10.0);
    assert!(game.world().resource::<Exits>().0.is_empty());
}

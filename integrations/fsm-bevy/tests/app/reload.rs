//! Hot reload.

#![cfg(debug_assertions)]

use std::fs;
use std::path::Path;
use std::time::Instant;

use bevy_ecs::prelude::*;
use fsm_bevy::{FsmPlugin, ReloadStatus};
use machines::editable::dog::{Machine, State};
use machines::editable::{PATH, TEXT};

use crate::game::Game;

#[derive(Component, Default)]
struct Barking;

/// Other tests' apps poll too, and may be the ones to see an edit arrive.
#[track_caller]
fn run_until(game: &mut Game, is_done: impl Fn(&mut Game) -> bool) {
    let start = Instant::now();
    while !is_done(game) {
        assert!(start.elapsed().as_secs() < 30);
        game.run(1);
    }
}

fn has_error(game: &mut Game, part: &str) -> bool {
    let error = game.world().resource::<ReloadStatus>().error();
    error.is_some_and(|error| error.contains(part))
}

#[test]
fn saving_the_file_changes_running_agents() {
    fs::create_dir_all(Path::new(PATH).parent().unwrap()).unwrap();
    fs::write(PATH, TEXT).unwrap();
    let mut game = Game::new();
    game.0
        .add_plugins(FsmPlugin::<Machine>::new().mark::<Barking>(State::Bark));
    let dog = game.spawn::<Machine>(());
    game.run(60);

    fs::write(PATH, TEXT.replace(r#"to = "Bark""#, r#"to = "Bork""#)).unwrap();
    run_until(&mut game, |game| has_error(game, "Bork"));
    assert_eq!(game.agent::<Machine>(dog).state(), State::Rest);
    assert!(game.agent::<Machine>(dog).time_in_state() > 1.0);

    let restless = TEXT.replace(r#"conditions = { { "bleat" } }"#, "minimumTimeInState = 1");
    fs::write(PATH, restless).unwrap();
    run_until(&mut game, |game| {
        game.world().entity(dog).contains::<Barking>()
    });
    run_until(&mut game, |game| !has_error(game, ""));
}

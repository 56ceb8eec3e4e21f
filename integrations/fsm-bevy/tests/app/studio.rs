//! The link to the studio, whose part the test plays.

#![cfg(debug_assertions)]

use std::io::{Read, Write};
use std::net::TcpListener;
use std::time::Instant;

use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use fsm_bevy::{FlightRecorder, StudioPlugin};
use fsm_link::wire::{self, Act, Command, GREETING, Report};

use crate::game::{Game, Sheep, State};

#[track_caller]
fn run_until(game: &mut Game, is_done: impl Fn(&mut Game) -> bool) -> Vec<String> {
    let (start, mut story) = (Instant::now(), Vec::new());
    while !is_done(game) {
        assert!(start.elapsed().as_secs() < 60);
        story.extend(game.story(1));
    }
    story
}

fn is_paused(game: &mut Game) -> bool {
    game.world().resource::<Time<Virtual>>().is_paused()
}

#[test]
fn the_studio_lists_pauses_steers_and_steps_a_game() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut game = Game::new();
    game.0
        .add_plugins(StudioPlugin::on_port(listener.local_addr().unwrap().port()));
    let sheep = game.spawn::<Sheep>((Name::new("Woolly"), FlightRecorder::<Sheep>::default()));
    game.run(1);

    let (mut stream, _) = listener.accept().unwrap();
    stream.read_exact(&mut [0; GREETING.len()]).unwrap();
    stream.write_all(&GREETING).unwrap();
    let listing = loop {
        if let Report::Listed(mut listings) = wire::receive(&stream).unwrap() {
            break listings.remove(0);
        }
    };
    assert_eq!(listing.name, "Woolly");

    wire::send(&stream, &Command::Pause).unwrap();
    run_until(&mut game, is_paused);
    let before: Sheep = **game.sheep(sheep);
    wire::send(
        &stream,
        &Command::Act(listing.agent, Act::Force("Run".into())),
    )
    .unwrap();
    game.run(20);
    assert_eq!(**game.sheep(sheep), before);

    wire::send(&stream, &Command::Step).unwrap();
    let story = run_until(&mut game, |game| game.sheep(sheep).is_in(State::Run));
    assert!(story.last().unwrap().starts_with("Enter Run"), "{story:?}");
    game.run(20);
    assert_eq!(game.sheep(sheep).time_in_state(), 1.0 / 60.0);

    drop(stream);
    run_until(&mut game, |game| !is_paused(game));
}

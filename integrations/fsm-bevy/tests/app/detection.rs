//! `Changed<Agent>`.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use fsm_bevy::{Agent, Channel, FsmPlugin, FsmSystems, Steppable};
use machines::candle;

use crate::game::{Dog, Game, Sheep};

#[derive(Resource, Default)]
struct Matches(usize);

fn watch<M: Steppable>(game: &mut Game) {
    let count = |changed: Query<(), Changed<Agent<M>>>, mut matches: ResMut<Matches>| {
        matches.0 += changed.count()
    };
    game.0
        .init_resource::<Matches>()
        .add_systems(FixedUpdate, count.after(FsmSystems));
}

fn matches(game: &mut Game, steps: u32) -> usize {
    game.run(steps);
    std::mem::take(&mut game.world().resource_mut::<Matches>().0)
}

#[test]
fn only_a_clock_is_no_change() {
    let mut game = Game::new();
    watch::<Dog>(&mut game);
    let dog = game.spawn::<Dog>(Channel(1));
    assert_eq!(matches(&mut game, 50), 1);

    game.agent::<Dog>(dog).fire_bleat();
    assert_eq!(matches(&mut game, 100), 1);
    // It stops barking.
    assert_eq!(matches(&mut game, 100), 1);
    assert_eq!(matches(&mut game, 100), 0);

    // It hears a sheep, and then acts on that.
    let sheep = game.spawn::<Sheep>(Channel(1));
    game.sheep(sheep).fire_sees_wolf();
    assert_eq!(matches(&mut game, 10), 2);
}

#[test]
fn a_parameter_that_the_machine_writes_is_a_change() {
    let mut game = Game::new();
    game.0.add_plugins(FsmPlugin::<candle::Machine>::new());
    watch::<candle::Machine>(&mut game);
    game.spawn::<candle::Machine>(());
    assert_eq!(matches(&mut game, 30), 30);
    game.run(60);
    matches(&mut game, 0);
    assert_eq!(matches(&mut game, 30), 0);
}

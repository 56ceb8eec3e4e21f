//! Acting on the agents that are in a state.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use fsm_bevy::{Agent, FsmPlugin, FsmSystems};

use crate::game::{Game, Sheep, State};

#[derive(Component, Default)]
struct Running {
    strides: u32,
}

#[derive(Component, Default)]
struct Calm;

fn stride(mut runners: Query<&mut Running>) {
    runners.iter_mut().for_each(|mut it| it.strides += 1);
}

fn marked_game() -> Game {
    let plugin = FsmPlugin::new().mark::<Running>(State::Run);
    let mut game = Game::with(plugin.mark::<Calm>(State::Calm));
    game.0.add_systems(FixedUpdate, stride.after(FsmSystems));
    game
}

/// Whether it is marked as calm, and its strides.
fn marks(game: &mut Game, sheep: Entity) -> (bool, Option<u32>) {
    let entity = game.world().entity(sheep);
    let strides = entity.get::<Running>().map(|running| running.strides);
    (entity.contains::<Calm>(), strides)
}

#[test]
fn a_marker_is_there_from_the_update_that_enters_its_state_and_only_while_it_is_active() {
    let mut game = marked_game();
    let (sheep, other) = (game.spawn::<Sheep>(()), game.spawn::<Sheep>(()));
    game.sheep(sheep).fire_sees_wolf();
    game.run(5);
    assert_eq!(marks(&mut game, sheep), (false, Some(5)));
    assert_eq!(marks(&mut game, other), (true, None));

    game.sheep(sheep).fire_stumble();
    game.run(30);
    assert_eq!(marks(&mut game, sheep), (false, None));
    game.run(1);
    assert_eq!(marks(&mut game, sheep), (false, Some(1)));

    game.world().entity_mut(sheep).remove::<Agent<Sheep>>();
    assert_eq!(marks(&mut game, sheep), (false, None));
}

#[test]
fn a_restored_agent_gets_its_markers_and_enters_nothing() {
    let mut saved = Sheep::new();
    saved.force_state(State::Run, &mut ());
    let mut game = marked_game();
    let sheep = game.world().spawn(Agent::seeded(saved)).id();
    assert_eq!(game.story(1), [""; 0]);
    assert_eq!(marks(&mut game, sheep), (false, Some(1)));
}

#[test]
fn an_observer_of_a_marker_sees_the_components_of_a_despawning_agent() {
    #[derive(Resource, Default)]
    struct Stopped(Vec<String>);

    let mut game = marked_game();
    game.0.init_resource::<Stopped>().add_observer(
        |end: On<Remove<Running>>, names: Query<&Name>, mut stopped: ResMut<Stopped>| {
            stopped.0.push(names.get(end.entity).unwrap().to_string());
        },
    );
    let sheep = game.spawn::<Sheep>(Name::new("Woolly"));
    game.sheep(sheep).fire_sees_wolf();
    game.run(1);
    game.world().commands().entity(sheep).despawn();
    game.world().flush();
    assert_eq!(game.world().resource::<Stopped>().0, ["Woolly"]);
}

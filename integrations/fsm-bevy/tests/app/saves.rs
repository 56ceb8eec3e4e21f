//! Serde, and seeds after loading.

use bevy_ecs::prelude::*;
use fsm_bevy::{Agent, Census, Channel, StateChange};

use crate::game::{Game, Sheep, State};

/// A game in which three sheep have been spawned and one despawned, and the two survivors.
fn thinned(lost: usize) -> (Game, Vec<Agent<Sheep>>) {
    let mut game = Game::new();
    let mut flock = Vec::from([(); 3].map(|()| game.spawn::<Sheep>(())));
    game.run(500);
    game.world().despawn(flock.remove(lost));
    let survivors = flock.iter().map(|&it| game.sheep(it).clone()).collect();
    (game, survivors)
}

fn lamb(game: &mut Game) -> Sheep {
    let lamb: Entity = game.spawn::<Sheep>(());
    **game.sheep(lamb)
}

fn through_text<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    ron::from_str(&ron::to_string(value).unwrap()).unwrap()
}

#[test]
fn a_new_agent_never_gets_the_generator_of_a_restored_machine() {
    for lost in 0..2 {
        let ((mut unbroken, survivors), mut loaded) = (thinned(lost), Game::new());
        for agent in survivors {
            loaded
                .world()
                .spawn(Agent::seeded(through_text::<Sheep>(&agent)));
        }
        assert_eq!(lamb(&mut loaded), lamb(&mut unbroken));
    }
}

#[test]
fn with_the_census_a_loaded_game_goes_on_as_the_unbroken_one() {
    for lost in 0..3 {
        let ((mut unbroken, survivors), mut loaded) = (thinned(lost), Game::new());
        let census = through_text(unbroken.world().resource::<Census>());
        loaded.0.insert_resource(census);
        // The order of loading does not matter.
        loaded
            .world()
            .spawn_batch(Vec::from_iter(survivors.iter().rev().map(through_text)));
        // Only the unbroken game has heard of the despawn.
        unbroken
            .world()
            .resource_mut::<Messages<StateChange<Sheep>>>()
            .clear();
        assert_eq!(lamb(&mut loaded), lamb(&mut unbroken));
        assert_eq!(loaded.story(600), unbroken.story(600));
    }
}

#[test]
fn an_agent_that_was_never_inserted_still_gets_a_seed() {
    let (mut game, template) = (Game::new(), Agent::<Sheep>::default());
    let [one, two] = [(); 2].map(|()| {
        **game
            .world()
            .spawn(through_text(&template))
            .get::<Agent<Sheep>>()
            .unwrap()
    });
    assert_ne!(one, two);
}

#[test]
fn states_are_stored_by_name() {
    let text = ron::to_string(&(State::CalmDoze, Channel(3))).unwrap();
    assert_eq!(text, r#"("CalmDoze",(3))"#);
    assert_eq!(ron::from_str(&text), Ok((State::CalmDoze, Channel(3))));
    assert!(
        ron::from_str::<State>("\"Dose\"")
            .unwrap_err()
            .to_string()
            .contains("Dose")
    );
}

#[test]
fn the_first_format_of_a_saved_agent_opens() {
    let text = include_str!("../../../../tests/fixtures/bevy/v1/agent.ron");
    let (census, agent): (Census, Agent<Sheep>) = ron::from_str(text).unwrap();
    let (mut unbroken, survivors) = thinned(0);
    assert_eq!(
        (&census, *agent),
        (unbroken.world().resource(), *survivors[0])
    );
}

//! Time, seeds and determinism.

use std::collections::HashSet;
use std::env;
use std::process::Command;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use fsm_bevy::{Agent, Channel, FsmPlugin, FsmSystems};

use crate::game::{Game, Sheep, State, THREADS};

#[test]
fn a_wait_counts_fixed_steps_whatever_the_frame_rate() {
    for steps_per_frame in [1, 4] {
        let mut game = Game::new();
        let sheep = game.spawn::<Sheep>(());
        game.sheep(sheep).force_state(State::Run);
        let pace = |steps| TimeUpdateStrategy::FixedTimesteps(steps);
        game.0.insert_resource(pace(steps_per_frame));
        game.run(176 / steps_per_frame);
        game.0.insert_resource(pace(0));
        game.run(10);
        game.0.insert_resource(pace(1));
        game.run(3);
        assert_eq!(game.sheep(sheep).state(), State::Run);
        game.run(1);
        assert_eq!(game.sheep(sheep).state(), State::CalmGraze);
    }
}

#[test]
fn the_system_set_orders_inputs_and_can_be_switched_off() {
    #[derive(Resource)]
    struct Playing;

    let scare = |mut sheep: Single<&mut Agent<Sheep>>| sheep.fire_sees_wolf();
    let mut game = Game::new();
    game.0
        .add_systems(FixedUpdate, scare.before(FsmSystems))
        .configure_sets(FixedUpdate, FsmSystems.run_if(resource_exists::<Playing>));
    game.spawn::<Sheep>(());
    assert_eq!(game.story(5), [""; 0]);
    game.0.insert_resource(Playing);
    assert!(game.run(1).last().unwrap().entered(State::Run));
}

fn machines_after_spawning(seed: u64, agents: [Agent<Sheep>; 8]) -> [Sheep; 8] {
    let mut game = Game::with(FsmPlugin::new().with_seed(seed));
    agents.map(|agent| **game.world().spawn(agent).get::<Agent<Sheep>>().unwrap())
}

#[test]
fn each_agent_gets_its_own_seed_unless_it_brings_one() {
    let flock = |seed| machines_after_spawning(seed, Default::default());
    let distinct: HashSet<String> = [flock(1), flock(2)]
        .as_flattened()
        .iter()
        .map(|sheep| format!("{sheep:?}"))
        .collect();
    assert_eq!(distinct.len(), 16);
    assert_eq!(flock(1), flock(1));

    let own = [Sheep::with_seed(9); 8];
    assert_eq!(machines_after_spawning(1, own.map(Agent::seeded)), own);
}

#[test]
fn agents_from_before_the_plugin_get_seeds_too() {
    let mut app = App::new();
    let pair = [(); 2].map(|()| app.world_mut().spawn(Agent::new(Sheep::new())).id());
    app.add_plugins(FsmPlugin::<Sheep>::new());
    let [first, second] = pair.map(|it| **app.world().get::<Agent<Sheep>>(it).unwrap());
    assert_ne!(first, second);
}

/// Every change of a flock, in the order heard. Clutter changes the ids and the order of queries.
fn history(has_clutter: bool) -> String {
    #[derive(Component)]
    struct Shorn;

    let mut game = Game::new();
    let mut flock = Vec::new();
    for number in 0..200 {
        let sheep = game.spawn::<Sheep>(Channel(number % 7));
        if has_clutter && number % 3 == 0 {
            game.world().entity_mut(sheep).insert(Shorn);
            game.world().spawn(Shorn);
        }
        flock.push(sheep);
    }
    let mut history = String::new();
    for round in 0..5 {
        game.sheep(flock[round * 31]).fire_sees_wolf();
        for change in game.run(45) {
            let number = flock.iter().position(|&it| it == change.entity).unwrap();
            history += &format!("{number} {:?} {:?}, ", change.kind, change.state);
        }
    }
    history
}

#[test]
fn results_depend_on_neither_threads_nor_update_order() {
    let expected = history(false);
    if env::var(THREADS).is_ok() {
        return println!("{expected}");
    }
    assert!(
        ["Wander", "Doze", "Run"]
            .iter()
            .all(|it| expected.contains(it))
    );
    assert!(history(true) == expected);
    for threads in ["1", "7"] {
        let output = Command::new(env::current_exe().unwrap())
            .args(["results_depend_on_neither", "--nocapture"])
            .env(THREADS, threads)
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(
            printed.contains(&format!("{expected}\n")),
            "{threads} threads"
        );
    }
}

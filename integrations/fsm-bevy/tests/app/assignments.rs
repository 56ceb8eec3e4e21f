//! Markers and messages follow the machine, whatever the game does to it.

use std::collections::HashMap;

use bevy_ecs::prelude::*;
use fastrand::Rng;
use fsm_bevy::{Agent, ChangeKind, FsmPlugin, Paused};

use crate::game::{Game, Sheep, State};

#[derive(Component, Default)]
struct Running;

#[derive(Component, Default)]
struct Calm;

fn marked() -> (Game, Entity) {
    let plugin = FsmPlugin::new().mark::<Running>(State::Run);
    let mut game = Game::with(plugin.mark_keeping::<Calm>(State::Calm));
    let sheep = game.spawn::<Sheep>(());
    game.run(1);
    (game, sheep)
}

/// Running, calm, and calm but paused.
fn marks(game: &mut Game, sheep: Entity) -> [bool; 3] {
    let it = game.world().entity(sheep);
    [
        it.contains::<Running>(),
        it.contains::<Calm>(),
        it.contains::<Paused<Calm>>(),
    ]
}

fn frighten(game: &mut Game, sheep: Entity) {
    game.sheep(sheep).fire_sees_wolf();
    game.run(1);
    assert_eq!(marks(game, sheep), [true, false, false]);
}

const CALMING: [&str; 3] = [
    "Exit Run: Run -> CalmGraze",
    "Enter Calm: Run -> CalmGraze",
    "Enter CalmGraze: Run -> CalmGraze",
];

#[test]
fn a_rollback_of_the_machine_is_told_as_one_move() {
    let (mut game, sheep) = marked();
    let saved: Sheep = **game.sheep(sheep);
    frighten(&mut game, sheep);
    **game.sheep(sheep) = saved;
    assert_eq!(game.story(1), CALMING);
    assert_eq!(marks(&mut game, sheep), [false, true, false]);
}

#[test]
fn a_rollback_of_the_whole_agent_keeps_its_generator() {
    for is_inserted in [false, true] {
        let (mut game, sheep) = marked();
        game.run(400);
        let saved = game.sheep(sheep).clone();
        game.run(900);
        let first: Sheep = **game.sheep(sheep);
        match is_inserted {
            true => _ = game.world().entity_mut(sheep).insert(saved),
            false => *game.sheep(sheep) = saved,
        }
        game.run(900);
        assert_eq!(**game.sheep(sheep), first);
    }
}

#[test]
fn an_assigned_new_agent_exits_the_old_states_and_gets_a_seed() {
    let (mut game, sheep) = marked();
    let other = game.spawn::<Sheep>(());
    frighten(&mut game, sheep);
    *game.sheep(sheep) = Agent::new(Sheep::new());
    let story = game.story(1);
    assert_eq!(
        story[..2],
        ["Exit Run: Run -> none", "Enter Calm: none -> CalmGraze"]
    );
    assert_eq!(marks(&mut game, sheep), [false, true, false]);

    for entity in [sheep, other] {
        *game.sheep(entity) = Agent::default();
    }
    game.run(1);
    let [one, two]: [Sheep; 2] = [sheep, other].map(|it| **game.sheep(it));
    assert_ne!(one, two);
}

#[test]
fn an_update_by_hand_is_told_afterwards() {
    let (mut game, sheep) = marked();
    frighten(&mut game, sheep);
    game.sheep(sheep).update(5.0, &mut ());
    assert_eq!(game.story(1), CALMING);
}

#[test]
fn after_any_meddling_messages_add_up_to_the_real_states_and_so_do_markers() {
    let ((mut game, sheep), mut rng) = (marked(), Rng::with_seed(7));
    let mut is_paused = HashMap::from([(State::Calm, false), (State::CalmGraze, false)]);
    let mut past = vec![game.sheep(sheep).clone()];
    for _ in 0..2000 {
        for _ in 0..rng.usize(..4) {
            let mut agent = game.sheep(sheep);
            match rng.u8(..10) {
                0 => *agent = rng.choice(&past).unwrap().clone(),
                1 => **agent = **rng.choice(&past).unwrap(),
                2 => *agent = Agent::default(),
                3 => _ = agent.update(rng.f32() * 2.0, &mut ()),
                4 => agent.force_state(rng.choice(State::ALL).unwrap()),
                5 => _ = agent.push_state(State::Fallen),
                6 => agent.fire_stumble(),
                7 => agent.fire_sees_wolf(),
                8 => agent.stop(),
                _ => past.push(agent.clone()),
            }
        }
        for change in game.run(1) {
            let (before, expected) = match change.kind {
                ChangeKind::Enter => (is_paused.insert(change.state, false), &[None][..]),
                ChangeKind::Pause => (is_paused.insert(change.state, true), &[Some(false)][..]),
                ChangeKind::Resume => (is_paused.insert(change.state, false), &[Some(true)][..]),
                _ => (
                    is_paused.remove(&change.state),
                    &[Some(false), Some(true)][..],
                ),
            };
            assert!(expected.contains(&before), "{change:?} after {before:?}");
        }
        let real: Sheep = **game.sheep(sheep);
        for state in State::ALL {
            let expected = real.time_in(state).map(|_| real.is_paused(state));
            assert_eq!(is_paused.get(&state).copied(), expected, "{state:?}");
        }
        let expected = [
            real.is_in(State::Run),
            real.is_in(State::Calm),
            real.is_paused(State::Calm),
        ];
        assert_eq!(marks(&mut game, sheep), expected);
    }
}

//! Enters, exits, pauses and resumes.

use fsm_bevy::Agent;

use crate::game::{Game, Sheep, State};

#[test]
fn systems_hear_each_change_in_order_with_the_previous_state() {
    let mut game = Game::new();
    let sheep = game.spawn::<Sheep>(());
    game.sheep(sheep).fire_sees_wolf();
    assert_eq!(
        game.story(1),
        [
            "Enter Calm: none -> CalmGraze",
            "Enter CalmGraze: none -> CalmGraze",
            "Exit CalmGraze: CalmGraze -> Run",
            "Exit Calm: CalmGraze -> Run",
            "Enter Run: CalmGraze -> Run",
        ]
    );
    game.sheep(sheep).fire_stumble();
    assert_eq!(
        game.story(31),
        [
            "Pause Run: Run -> Fallen",
            "Enter Fallen: Run -> Fallen",
            "Exit Fallen: Fallen -> Run",
            "Resume Run: Fallen -> Run",
        ]
    );
}

#[test]
fn steps_from_code_act_at_once_and_are_heard_with_the_next_update() {
    let mut game = Game::new();
    let sheep = game.spawn::<Sheep>(());
    game.sheep(sheep).force_state(State::Run);
    assert_eq!(game.sheep(sheep).state(), State::Run);
    assert!(game.run(1).last().unwrap().entered(State::Run));

    let mut agent = game.sheep(sheep);
    assert!(agent.push_state(State::Fallen) && agent.pop_state(State::Fallen));
    assert!(!agent.pop_state(State::Fallen));
    let heard = game.run(1);
    assert!(heard[0].paused(State::Run) && heard[1].entered(State::Fallen));
    assert!(heard[2].exited(State::Fallen) && heard[3].resumed(State::Run));
    assert!(heard.iter().all(|change| change.entity == sheep));

    game.sheep(sheep).fire_stumble();
    game.run(1);
    game.sheep(sheep).clear_paused();
    game.sheep(sheep).stop();
    assert_eq!(
        game.story(1),
        [
            "Exit Fallen: Fallen -> Run",
            "Resume Run: Fallen -> Run",
            "Exit Run: Run -> none",
            "Enter Calm: none -> CalmGraze",
            "Enter CalmGraze: none -> CalmGraze",
        ]
    );
}

#[test]
fn despawning_exits_active_and_paused_states() {
    let mut game = Game::new();
    let sheep = game.spawn::<Sheep>(());
    game.run(1);
    game.sheep(sheep).push_state(State::Fallen);
    game.world().despawn(sheep);
    assert_eq!(
        game.story(1),
        [
            "Pause CalmGraze: CalmGraze -> Fallen",
            "Pause Calm: CalmGraze -> Fallen",
            "Enter Fallen: CalmGraze -> Fallen",
            "Exit Fallen: Fallen -> none",
            "Exit CalmGraze: Fallen -> none",
            "Exit Calm: Fallen -> none",
        ]
    );
}

#[test]
fn replacing_or_removing_an_agent_exits_only_what_it_has_entered() {
    let mut game = Game::new();
    let (sheep, unstarted) = (game.spawn::<Sheep>(()), game.spawn::<Sheep>(()));
    game.world().despawn(unstarted);
    game.sheep(sheep).force_state(State::Run);
    assert!(game.run(1).iter().all(|change| change.entity == sheep));

    game.world()
        .entity_mut(sheep)
        .insert(Agent::new(Sheep::new()));
    assert_eq!(
        game.story(1)[..2],
        ["Exit Run: Run -> none", "Enter Calm: none -> CalmGraze"]
    );
    game.world().entity_mut(sheep).remove::<Agent<Sheep>>();
    assert_eq!(
        game.story(1),
        [
            "Exit CalmGraze: CalmGraze -> none",
            "Exit Calm: CalmGraze -> none"
        ]
    );
}

//! Schedules, observers, kept markers, transitions and the recorder.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use fsm_bevy::{Channel, Emitted, FlightRecorder, FsmPlugin, Paused, StateChange};
use machines::{candle, dog};

use crate::game::{Dog, Game, Sheep, State};

#[derive(Resource, Default)]
struct Seen(Vec<String>);

#[derive(Component, Default, Debug, PartialEq)]
struct Running(u32);

#[test]
fn a_machine_in_another_schedule_goes_by_its_time_and_shares_channels() {
    let mut game = Game::with(FsmPlugin::new().in_schedule(PostUpdate));
    game.0
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(3));
    let (sheep, dog) = (
        game.spawn::<Sheep>(Channel(1)),
        game.spawn::<Dog>(Channel(1)),
    );
    game.run(2);
    assert!((game.sheep(sheep).time_in_state() - 0.1).abs() < 1e-4);
    game.sheep(sheep).fire_sees_wolf();
    game.run(2);
    assert_eq!(game.agent::<Dog>(dog).state(), dog::State::Bark);
}

#[test]
fn observers_hear_changes_and_events_once_the_markers_are_in_place() {
    let mut game = Game::with(FsmPlugin::new().mark::<Running>(State::Run));
    let (sheep, other) = (game.spawn::<Sheep>(()), game.spawn::<Sheep>(()));
    game.run(1);
    let on_change =
        |change: On<StateChange<Sheep>>, runners: Query<&Running>, mut seen: ResMut<Seen>| {
            let is_marked = runners.contains(change.entity);
            seen.0
                .push(format!("{:?} {:?} {is_marked}", change.kind, change.state));
        };
    let on_event = |it: On<Emitted<Sheep>>, mut seen: ResMut<Seen>| {
        seen.0.push(format!("{:?}", it.event().event))
    };
    game.0.init_resource::<Seen>();
    game.world()
        .entity_mut(sheep)
        .observe(on_change)
        .observe(on_event);
    game.sheep(sheep).fire_sees_wolf();
    game.sheep(other).fire_sees_wolf();
    game.run(1);
    let expected = [
        "Exit CalmGraze true",
        "Exit Calm true",
        "Enter Run true",
        "Bleat",
    ];
    assert_eq!(game.world().resource::<Seen>().0, expected);
}

#[test]
fn an_observer_may_despawn_the_agent() {
    let mut game = Game::with(FsmPlugin::new().mark_keeping::<Running>(State::Run));
    let despawn = |end: On<Remove<Running>>, mut commands: Commands| {
        commands.entity(end.entity).try_despawn()
    };
    game.0.add_observer(despawn);
    let sheep = game.spawn::<Sheep>(());
    game.sheep(sheep).fire_sees_wolf();
    game.run(1);
    game.sheep(sheep).fire_stumble();
    assert!(game.run(2).iter().any(|it| it.exited(State::Run)));
    assert!(game.world().get_entity(sheep).is_err());
}

#[test]
fn a_kept_marker_waits_aside_with_its_data() {
    let mut game = Game::with(FsmPlugin::new().mark_keeping::<Running>(State::Run));
    let sheep = game.spawn::<Sheep>(());
    game.sheep(sheep).fire_sees_wolf();
    game.run(1);
    game.world().get_mut::<Running>(sheep).unwrap().0 = 7;
    game.sheep(sheep).fire_stumble();
    game.run(1);
    assert_eq!(game.world().get::<Running>(sheep), None);
    assert_eq!(game.world().get(sheep), Some(&Paused(Running(7))));
    game.run(30);
    assert_eq!(game.world().get(sheep), Some(&Running(7)));
    assert_eq!(game.world().get::<Paused<Running>>(sheep), None);
}

#[test]
fn a_change_names_its_transition_if_it_has_one() {
    let mut game = Game::new();
    let sheep = game.spawn::<Sheep>(());
    game.sheep(sheep).fire_sees_wolf();
    let changes = game.run(1);
    let line = |it: &StateChange<Sheep>| Some(game.sheep(sheep).describe(it.transition?)?.line());
    let lines = Vec::from_iter(changes.iter().map(line));
    assert_eq!(lines, [None, None, Some(21), Some(21), Some(21)]);
}

#[test]
fn a_recorder_follows_its_entity() {
    let mut game = Game::new();
    let sheep = game.spawn::<Sheep>(FlightRecorder::<Sheep>::default());
    game.run(10);
    game.sheep(sheep).fire_sees_wolf();
    game.run(10);
    let recording = game
        .world()
        .get::<FlightRecorder<Sheep>>(sheep)
        .unwrap()
        .recording();
    let last = recording.changes().last().unwrap().to_string();
    assert!(
        last.starts_with("update 11 (0.18 s): Calm.Graze -> Run when seesWolf"),
        "{last}"
    );
    assert_eq!(recording.updates().count(), 20);
}

#[test]
fn a_sparse_disabling_component_stops_only_its_own_agent() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Frozen;

    let mut game = Game::new();
    game.world().register_disabling_component::<Frozen>();
    game.0.add_plugins(FsmPlugin::<candle::Machine>::new());
    let pair = [
        game.spawn::<candle::Machine>(Frozen),
        game.spawn::<candle::Machine>(()),
    ];
    game.run(70);
    let states = pair.map(|it| game.agent::<candle::Machine>(it).state());
    assert_eq!(states, [candle::State::Lit, candle::State::Out]);
}

//! A wolf frightens one sheep, whose bleat reaches the flock and the dog. There is no window.
//!
//! Run it from `integrations/` with `cargo run --example flock`.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_app::{ScheduleRunnerPlugin, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin};
use fsm_bevy::{Agent, Channel, FsmPlugin, FsmSystems, StateChange, Steppable};
use machines::{dog, sheep};

const MEADOW: Channel = Channel(1);
const WOLF_SPEED: f32 = 5.0;
const SHEEP_SPEED: f32 = 8.0;
const SIGHT: f32 = 2.0;

/// Metres from the edge of the forest.
#[derive(Component)]
struct Position(f32);

#[derive(Component, Default)]
struct Running;

fn main() -> AppExit {
    App::new()
        .add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            ScheduleRunnerPlugin::run_loop(Duration::from_millis(10)),
            FsmPlugin::<sheep::Machine>::new().mark::<Running>(sheep::State::Run),
            FsmPlugin::<dog::Machine>::new(),
        ))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, look.before(FsmSystems))
        .add_systems(
            FixedUpdate,
            (run, narrate::<sheep::Machine>, narrate::<dog::Machine>, end)
                .chain()
                .after(FsmSystems),
        )
        .run()
}

fn spawn(mut commands: Commands) {
    for (name, metres) in [("near sheep", 8.0), ("far sheep", 20.0)] {
        let brain = Agent::new(sheep::Machine::new());
        commands.spawn((Name::new(name), brain, Position(metres), MEADOW));
    }
    commands.spawn((Name::new("dog"), Agent::new(dog::Machine::new()), MEADOW));
}

fn look(time: Res<Time>, mut flock: Query<(&mut Agent<sheep::Machine>, &Position)>) {
    let wolf = WOLF_SPEED * time.elapsed_secs();
    for (mut brain, position) in &mut flock {
        if position.0 - wolf < SIGHT {
            brain.fire_sees_wolf();
        }
    }
}

fn run(time: Res<Time>, mut runners: Query<&mut Position, With<Running>>) {
    for mut position in &mut runners {
        position.0 += SHEEP_SPEED * time.delta_secs();
    }
}

fn narrate<M: Steppable>(
    time: Res<Time>,
    mut changes: MessageReader<StateChange<M>>,
    names: Query<&Name>,
) {
    // A move has a change for each state on its way, of which the last is enough here.
    for change in changes.read().filter(|it| it.next == Some(it.state)) {
        if let (Ok(name), Some(previous)) = (names.get(change.entity), change.previous) {
            let (now, state) = (time.elapsed_secs(), change.state);
            println!("{now:.2} s  {name}: {previous:?} -> {state:?}");
        }
    }
}

fn end(time: Res<Time>, mut exit: MessageWriter<AppExit>) {
    if time.elapsed_secs() > 4.5 {
        exit.write(AppExit::Success);
    }
}

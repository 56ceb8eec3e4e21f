//! An app that takes one fixed step per frame.

use std::env;

use bevy_app::prelude::*;
use bevy_app::{TaskPoolOptions, TaskPoolPlugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use fsm_bevy::{Agent, FsmPlugin, FsmSystems, StateChange, Steppable};
pub use machines::dog::Machine as Dog;
pub use machines::sheep::{Machine as Sheep, State};

/// Bevy has one pool per process, so a test that wants another size starts another process.
pub const THREADS: &str = "FSM_BEVY_TEST_THREADS";

pub struct Game(pub App);

/// What an ordinary system has heard of the sheep.
#[derive(Resource, Default)]
struct Heard(Vec<StateChange<Sheep>>);

fn listen(mut changes: MessageReader<StateChange<Sheep>>, mut heard: ResMut<Heard>) {
    heard.0.extend(changes.read().cloned());
}

impl Game {
    pub fn new() -> Self {
        Self::with(FsmPlugin::new())
    }

    pub fn with(sheep: FsmPlugin<Sheep>) -> Self {
        let threads = env::var(THREADS).map_or(4, |count| count.parse().unwrap());
        let mut task_pool_options = TaskPoolOptions::with_num_threads(threads);
        task_pool_options.compute.min_threads = threads;
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin { task_pool_options }, TimePlugin))
            .add_plugins((sheep, FsmPlugin::<Dog>::new()))
            .insert_resource(Time::<Fixed>::from_hz(60.0))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Heard>()
            .add_systems(FixedUpdate, listen.after(FsmSystems))
            .edit_schedule(FixedUpdate, |schedule| {
                schedule.set_build_settings(ScheduleBuildSettings {
                    ambiguity_detection: LogLevel::Error,
                    ..ScheduleBuildSettings::default()
                });
            });
        // No time passes in the first frame.
        app.update();
        Self(app)
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn spawn<M: Steppable>(&mut self, extras: impl Bundle) -> Entity {
        self.world().spawn((Agent::<M>::default(), extras)).id()
    }

    pub fn agent<M: Steppable>(&mut self, entity: Entity) -> Mut<'_, Agent<M>> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn sheep(&mut self, entity: Entity) -> Mut<'_, Agent<Sheep>> {
        self.agent(entity)
    }

    /// Returns the changes of the sheep.
    pub fn run(&mut self, steps: u32) -> Vec<StateChange<Sheep>> {
        (0..steps).for_each(|_| self.0.update());
        std::mem::take(&mut self.world().resource_mut::<Heard>().0)
    }

    /// The same as lines such as `Exit Run: Run -> CalmGraze`.
    pub fn story(&mut self, steps: u32) -> Vec<String> {
        let shown = |state: Option<State>| state.map_or("none".to_owned(), |it| format!("{it:?}"));
        let line = |it: StateChange<Sheep>| {
            let (previous, next) = (shown(it.previous), shown(it.next));
            format!("{:?} {:?}: {previous} -> {next}", it.kind, it.state)
        };
        self.run(steps).into_iter().map(line).collect()
    }
}

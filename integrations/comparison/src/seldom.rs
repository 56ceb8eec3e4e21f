//! seldom_state, on Bevy 0.18.

use bevy_app_18::prelude::*;
// The derive macros look for this name.
use bevy_ecs_18 as bevy_ecs;
use bevy_ecs_18::prelude::{Component, Entity, In, Query};
use seldom_state::prelude::*;

use crate::{CHASE_TICKS, Contestant, GUARDS, Mode, Senses};

#[derive(Component)]
struct Sensed(Senses);

#[derive(Component, Clone)]
#[component(storage = "SparseSet")]
struct Patrol;

/// With its ticks so far.
#[derive(Component, Clone)]
#[component(storage = "SparseSet")]
struct Chase(u32);

#[derive(Component, Clone)]
#[component(storage = "SparseSet")]
struct Attack;

#[derive(Component, Clone)]
#[component(storage = "SparseSet")]
struct Flee;

fn senses(test: fn(&Senses) -> bool) -> impl EntityTrigger<Out = bool> {
    let trigger = move |In(guard): In<Entity>, all: Query<&Sensed>| {
        all.get(guard).is_ok_and(|it| test(&it.0))
    };
    trigger.into_trigger()
}

fn gives_up(In(guard): In<Entity>, chasers: Query<(&Sensed, &Chase)>) -> bool {
    (chasers.get(guard)).is_ok_and(|(sensed, chase)| !sensed.0.sees && chase.0 >= CHASE_TICKS)
}

fn machine() -> StateMachine {
    StateMachine::default()
        .trans::<Flee, _>(senses(|it| it.health > 50.0), Patrol)
        .trans::<NotState<Flee>, _>(senses(|it| it.health < 20.0), Flee)
        .trans::<Patrol, _>(senses(|it| it.sees), Chase(0))
        .trans::<Chase, _>(senses(|it| it.distance < 2.0), Attack)
        .trans::<Chase, _>(gives_up, Patrol)
        .trans::<Attack, _>(senses(|it| it.distance > 2.5), Chase(0))
}

pub struct Game(App, Vec<Entity>);

impl Game {
    pub fn new() -> Self {
        let count =
            |mut chasers: Query<&mut Chase>| chasers.iter_mut().for_each(|mut it| it.0 += 1);
        let mut app = App::new();
        app.add_plugins(StateMachinePlugin::default())
            .add_systems(Update, count);
        let guard = |_| (Sensed(Senses::CALM), Patrol, machine());
        let guards = app
            .world_mut()
            .spawn_batch((0..GUARDS).map(guard))
            .collect();
        Self(app, guards)
    }
}

impl Contestant for Game {
    fn sense(&mut self, guard: usize, senses: Senses) {
        self.0
            .world_mut()
            .get_mut::<Sensed>(self.1[guard])
            .unwrap()
            .0 = senses;
    }

    fn tick(&mut self) {
        self.0.update();
    }

    fn mode(&self, guard: usize) -> Mode {
        match self.0.world().entity(self.1[guard]) {
            it if it.contains::<Patrol>() => Mode::Patrol,
            it if it.contains::<Chase>() => Mode::Chase,
            it if it.contains::<Attack>() => Mode::Attack,
            _ => Mode::Flee,
        }
    }
}

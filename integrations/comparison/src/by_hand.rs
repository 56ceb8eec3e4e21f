//! A `match` in a system, which writes a message for each change.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::{CHASE_TICKS, Contestant, GUARDS, Mode, Senses};

#[derive(Component)]
pub struct Sensed(pub Senses);

#[derive(Component)]
struct Brain {
    mode: Mode,
    ticks: u32,
}

#[derive(Message)]
#[expect(dead_code, reason = "a game would read these")]
struct Changed(Entity, Mode);

/// `ticks` is the time in `mode`.
#[inline(always)]
pub fn next(mode: Mode, ticks: u32, senses: &Senses) -> Option<Mode> {
    match mode {
        Mode::Flee => (senses.health > 50.0).then_some(Mode::Patrol),
        _ if senses.health < 20.0 => Some(Mode::Flee),
        Mode::Patrol => senses.sees.then_some(Mode::Chase),
        Mode::Chase if senses.distance < 2.0 => Some(Mode::Attack),
        Mode::Chase => (!senses.sees && ticks >= CHASE_TICKS).then_some(Mode::Patrol),
        Mode::Attack => (senses.distance > 2.5).then_some(Mode::Chase),
    }
}

fn think(mut guards: Query<(Entity, &Sensed, &mut Brain)>, mut changes: MessageWriter<Changed>) {
    for (entity, Sensed(senses), mut brain) in &mut guards {
        brain.ticks += 1;
        if let Some(mode) = next(brain.mode, brain.ticks, senses) {
            *brain = Brain { mode, ticks: 0 };
            changes.write(Changed(entity, mode));
        }
    }
}

pub struct Game(App, Vec<Entity>);

impl Game {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(bevy_app::TaskPoolPlugin::default())
            .add_message::<Changed>()
            .add_systems(Update, think);
        let guard = |_| {
            (
                Sensed(Senses::CALM),
                Brain {
                    mode: Mode::Patrol,
                    ticks: 0,
                },
            )
        };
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
        self.0.world().get::<Brain>(self.1[guard]).unwrap().mode
    }
}

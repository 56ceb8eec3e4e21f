//! `fsm-bevy`, with a system that sets every parameter of every guard in each tick.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use fsm_bevy::{Agent, FsmPlugin, FsmSystems};

use crate::by_hand::Sensed;
use crate::{Contestant, GUARDS, Mode, Senses, TICK};

fsm_macros::fsm! {
    mod guard {
        params { sees: bool, distance: f32, health: f32 = 100.0 }
        initial Patrol;
        any { -> Flee if health < 20.0; }
        state Patrol { -> Chase if sees; }
        state Chase {
            -> Attack if distance < 2.0;
            -> Patrol if !sees after 3s;
        }
        state Attack { -> Chase if distance > 2.5; }
        state Flee { -> Patrol if health > 50.0; }
    }
}

#[derive(Component, Default)]
#[component(storage = "SparseSet")]
struct In<const STATE: usize>;

pub enum Markers {
    None,
    All,
}

fn sense(mut guards: Query<(&Sensed, &mut Agent<guard::Machine>)>) {
    for (Sensed(senses), mut brain) in &mut guards {
        brain.set_sees(senses.sees);
        brain.set_distance(senses.distance);
        brain.set_health(senses.health);
    }
}

pub struct Game(App, Vec<Entity>);

impl Game {
    pub fn new(markers: Markers) -> Self {
        let (plugin, [a, b, c, d]) = (
            FsmPlugin::<guard::Machine>::new().in_schedule(Update),
            guard::State::ALL,
        );
        let plugin = match markers {
            Markers::None => plugin,
            Markers::All => plugin
                .mark::<In<0>>(a)
                .mark::<In<1>>(b)
                .mark::<In<2>>(c)
                .mark::<In<3>>(d),
        };
        let (mut app, mut time) = (App::new(), Time::<()>::default());
        time.advance_by(TICK);
        app.add_plugins((bevy_app::TaskPoolPlugin::default(), plugin))
            .insert_resource(time)
            .add_systems(Update, sense.before(FsmSystems));
        let guard = |_| (Sensed(Senses::CALM), Agent::new(guard::Machine::new()));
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
        let brain: &Agent<guard::Machine> = self.0.world().get(self.1[guard]).unwrap();
        [Mode::Patrol, Mode::Chase, Mode::Attack, Mode::Flee][brain.state() as usize]
    }
}

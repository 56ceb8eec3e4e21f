//! bevy_gearbox, on Bevy 0.19.
//!
//! Its transitions wait for messages. So the hand-written `match` tests the conditions, and sends a
//! message only where that will be taken, which leaves gearbox the least work.

// The derive macros look for this name.
use bevy::ecs as bevy_ecs;
use bevy::prelude::*;
use bevy_gearbox::prelude::*;

use crate::by_hand::next;
use crate::{Contestant, GUARDS, Mode, Senses};

const MODES: [Mode; 4] = [Mode::Patrol, Mode::Chase, Mode::Attack, Mode::Flee];

#[derive(Component)]
struct Guard {
    senses: Senses,
    states: [Entity; 4],
    mode: Mode,
    ticks: u32,
}

/// Asks for the state at this position in `MODES`.
#[derive(Message, Clone, TypePath)]
struct Go<const TO: usize>(Entity);

impl<const TO: usize> GearboxMessage for Go<TO> {
    type Validator = AcceptAll;

    fn target(&self) -> Entity {
        self.0
    }
}

type Writers<'w> = (
    MessageWriter<'w, Go<0>>,
    MessageWriter<'w, Go<1>>,
    MessageWriter<'w, Go<2>>,
    MessageWriter<'w, Go<3>>,
);

fn think(mut guards: Query<(Entity, &mut Guard)>, mut writers: Writers) {
    for (entity, mut guard) in &mut guards {
        guard.ticks += 1;
        if let Some(mode) = next(guard.mode, guard.ticks, &guard.senses) {
            (guard.mode, guard.ticks) = (mode, 0);
            match mode {
                Mode::Patrol => _ = writers.0.write(Go(entity)),
                Mode::Chase => _ = writers.1.write(Go(entity)),
                Mode::Attack => _ = writers.2.write(Go(entity)),
                Mode::Flee => _ = writers.3.write(Go(entity)),
            }
        }
    }
}

fn spawn(world: &mut World) -> Entity {
    fn edges<const TO: usize>(world: &mut World, states: [Entity; 4], sources: &[usize]) {
        for &source in sources {
            world.spawn((
                Source(states[source]),
                Target(states[TO]),
                MessageEdge::<Go<TO>>::default(),
            ));
        }
    }
    let root = world.spawn_empty().id();
    let states = MODES.map(|_| world.spawn(SubstateOf(root)).id());
    edges::<0>(world, states, &[1, 3]);
    edges::<1>(world, states, &[0, 2]);
    edges::<2>(world, states, &[1]);
    edges::<3>(world, states, &[0, 1, 2]);
    let guard = Guard {
        senses: Senses::CALM,
        states,
        mode: Mode::Patrol,
        ticks: 0,
    };
    world
        .entity_mut(root)
        .insert((guard, InitialState(states[0]), StateMachine::new()))
        .id()
}

pub struct Game(App, Vec<Entity>);

impl Game {
    pub fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), GearboxPlugin::default()))
            .init_resource::<Time>()
            .add_systems(PreUpdate, think);
        app.register_transition::<Go<0>>();
        app.register_transition::<Go<1>>();
        app.register_transition::<Go<2>>();
        app.register_transition::<Go<3>>();
        let guards = (0..GUARDS).map(|_| spawn(app.world_mut())).collect();
        app.update();
        Self(app, guards)
    }
}

impl Contestant for Game {
    fn sense(&mut self, guard: usize, senses: Senses) {
        self.0
            .world_mut()
            .get_mut::<Guard>(self.1[guard])
            .unwrap()
            .senses = senses;
    }

    fn tick(&mut self) {
        self.0.update();
    }

    fn mode(&self, guard: usize) -> Mode {
        let guard = self.0.world().entity(self.1[guard]);
        let (states, machine) = (
            guard.get::<Guard>().unwrap().states,
            guard.get::<StateMachine>().unwrap(),
        );
        MODES[states
            .iter()
            .position(|it| machine.active.contains(it))
            .unwrap()]
    }
}

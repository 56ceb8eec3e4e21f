//! The guard and the mob in other state machine libraries.
//!
//! All of them react to events and have no parameters, so each agent keeps its inputs and gets one
//! event per tick.

pub mod rust_fsm;
pub mod smlang;
pub mod statig;

use crate::workload::Senses;

/// What an agent knows on this tick.
#[derive(Clone, Copy)]
pub struct Inputs {
    distance: f32,
    health: f32,
    sees_foe: bool,
    was_hit: bool,
}

impl Inputs {
    const DEFAULT: Self = Self {
        distance: 1000.0,
        health: 100.0,
        sees_foe: false,
        was_hit: false,
    };

    #[inline]
    fn sense(&mut self, senses: Senses) {
        self.distance = senses.distance;
        self.health = senses.health;
        self.sees_foe = senses.sees_foe;
        self.was_hit |= senses.was_hit;
    }

    /// The next event, which uses up the hit.
    #[inline]
    fn tick(&mut self, dt: f32) -> Tick {
        let tick = Tick { inputs: *self, dt };
        self.was_hit = false;
        tick
    }
}

/// The event, for libraries whose machines cannot be written to from outside.
pub struct Tick {
    inputs: Inputs,
    dt: f32,
}

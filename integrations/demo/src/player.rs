//! The one character that no machine runs.

use macroquad::math::Vec2;

use crate::DT;

const SPEED: f32 = 5.0;
const SWING_TIME: f32 = 0.3;

/// What the player asks for in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// The way to walk, of any length.
    pub direction: Vec2,
    /// Whether to hit.
    pub hit: bool,
}

impl Input {
    pub(crate) fn step(self) -> Vec2 {
        self.direction.normalize_or_zero() * SPEED * DT
    }
}

/// The intruder in the castle.
#[derive(Clone, Debug)]
pub struct Player {
    /// Where the player stands.
    pub position: Vec2,
    /// From 100 down to 0.
    pub health: f32,
    /// How much of the last swing is left, from 1 down to 0.
    pub swing: f32,
}

impl Player {
    /// How far a hit carries, all the way round.
    pub const REACH: f32 = 1.6;

    pub(crate) fn new(position: Vec2) -> Self {
        Self {
            position,
            health: 100.0,
            swing: 0.0,
        }
    }

    /// Returns whether a swing began.
    pub(crate) fn act(&mut self, input: Input) -> bool {
        crate::map::slide(&mut self.position, input.step());
        self.swing = (self.swing - DT / SWING_TIME).max(0.0);
        let swings = input.hit && self.swing == 0.0;
        if swings {
            self.swing = 1.0;
        }
        swings
    }
}

//! Runs of the real interpreter. Sets of agents only suggest what to try, so nothing found here can
//! be an artefact of theirs.

mod offers;
mod player;
mod search;
mod seeds;
mod shrink;

use fsm_chart::Slot;

pub use offers::{Offers, pin};
pub use player::{Player, Stage};
pub use search::{Goal, search};
pub use shrink::shrink;

/// What the game does: perhaps a new seed, then its inputs, then some updates.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// The seed to restart the draws from.
    pub seed: Option<u64>,
    /// Given once, before the first of the updates.
    pub inputs: Vec<Input>,
    /// Seconds in each update.
    pub dt: f32,
    /// How many updates.
    pub count: u64,
}

/// A call of the game. A value is as a register would hold it, but for a timer it is a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Sets a parameter.
    Set(Slot, u64),
    /// Fires a trigger.
    Fire(Slot),
    /// Fires a trigger with the value that it carries.
    FireWith(Slot, u64),
}

impl Move {
    fn waiting(dt: f32, count: u64) -> Self {
        Self {
            seed: None,
            inputs: Vec::new(),
            dt,
            count,
        }
    }
}

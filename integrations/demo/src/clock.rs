//! Turns frames of any length into ticks of one length.

/// The length of a tick.
pub const DT: f32 = 1.0 / 60.0;

/// After a stall the game slows down, since catching up would stall it again.
const LONGEST_FRAME: f32 = 0.25;

/// The time that has passed and is not yet simulated.
#[derive(Debug, Default)]
pub struct Clock {
    owed: f32,
}

impl Clock {
    /// How many ticks to run for a frame that took `seconds`.
    pub fn ticks(&mut self, seconds: f32) -> u32 {
        self.owed += seconds.min(LONGEST_FRAME);
        let ticks = (self.owed / DT).floor();
        self.owed -= ticks * DT;
        ticks as u32
    }
}

//! The generator behind every draw. Replays and saves depend on its exact sequence.

const STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// `SplitMix64`: a counter, scrambled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Random(pub u64);

impl Random {
    /// The seed is scrambled too, so that no simple series of seeds gives shifted sequences.
    #[must_use]
    pub const fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// The next number.
    #[inline]
    pub fn draw(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(STRIDE);
        (scramble(self.0) >> 32) as u32
    }

    /// How many draws lead here from a counter of 0.
    #[must_use]
    pub const fn position(self) -> u64 {
        const INVERSE: u64 = 0xF1DE_83E1_9937_733D;
        const { assert!(STRIDE.wrapping_mul(INVERSE) == 1) };
        self.0.wrapping_mul(INVERSE)
    }
}

/// A draw as a float, from 0 up to but not including 1.
#[inline]
#[must_use]
pub const fn fraction(draw: u32) -> f32 {
    (draw >> 8) as f32 / (1 << 24) as f32
}

/// The float that a draw picks from `low` toward `high`.
#[inline]
#[must_use]
pub const fn uniform(draw: u32, low: f32, high: f32) -> f32 {
    low + fraction(draw) * (high - low)
}

/// The int that a draw picks from `low` to `high`, or `low` if there is none.
#[inline]
#[must_use]
pub const fn between(draw: u32, low: i32, high: i32) -> i32 {
    if high < low {
        return low;
    }
    let choices = high.abs_diff(low) as u64 + 1;
    low.wrapping_add_unsigned(((draw as u64 * choices) >> 32) as u32)
}

#[inline]
const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

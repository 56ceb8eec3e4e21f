//! The generator behind weighted transitions. Replays and saves depend on its exact sequence.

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
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        (scramble(self.0) >> 32) as u32
    }
}

#[inline]
const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

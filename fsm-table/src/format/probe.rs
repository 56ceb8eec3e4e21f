//! Checks in a form that needs no branches, for telling quickly that no transition passes.

use fsm_chart::Slot;

/// Flips the magnitude of a negative float, which puts floats in the order of `i32`s.
const MAGNITUDE: u32 = i32::MAX as u32;

/// Whether the low half of a register lies in a range, which may wrap around.
///
/// Its words are the register, the bits to flip in a negative value, the start of the range and
/// its span. The first is doubled, plus 1 if this is the last probe of a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe(pub(crate) [u32; 4]);

impl Probe {
    /// Holds for any agent.
    pub const ANYTHING: Self = Self::whole(Slot(0), (0, u32::MAX));

    /// For a whole number, from the first value to the last.
    pub const fn whole(slot: Slot, (first, last): (u32, u32)) -> Self {
        Self([slot.0 << 1, 0, first, last.wrapping_sub(first)])
    }

    /// For a float, from the first [`rank`](Self::rank) to the last.
    pub fn float(slot: Slot, (first, last): (u32, u32)) -> Self {
        Self([slot.0 << 1, MAGNITUDE, first, last.wrapping_sub(first)])
    }

    /// The same, as the last of a transition's probes.
    #[must_use]
    pub fn ending_its_rule(mut self) -> Self {
        self.0[0] |= 1;
        self
    }

    #[inline(always)]
    pub(crate) fn ends_rule(self) -> bool {
        self.0[0] & 1 != 0
    }

    #[inline(always)]
    pub(super) fn slot(self) -> Slot {
        Slot(self.0[0] >> 1)
    }

    /// The place of a float among all others. NaNs lie beyond the infinities.
    pub fn rank(float: f32) -> u32 {
        flip_if_negative(float.to_bits(), MAGNITUDE)
    }

    /// Whether it holds.
    #[inline(always)]
    pub fn holds(self, registers: &[u64]) -> bool {
        let [_, flip, first, span] = self.0;
        flip_if_negative(registers[self.slot().index()] as u32, flip).wrapping_sub(first) <= span
    }
}

#[inline(always)]
fn flip_if_negative(bits: u32, flip: u32) -> u32 {
    bits ^ (bits.cast_signed() >> 31).cast_unsigned() & flip
}

//! Sets of agents within a block.

use crate::Block;

/// A bit for each agent of a block.
pub type Mask = u64;

/// The places of the agents in `mask`.
#[inline]
pub fn members(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(place)
    })
}

/// Those of `agents` that pass a test which has no vector form.
#[inline]
pub fn filter<T>(agents: Mask, block: &Block<T>, test: impl Fn(&T) -> bool) -> Mask {
    members(agents).fold(0, |mask, at| mask | Mask::from(test(&block[at])) << at)
}

/// The first rule that each agent of a block chose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices<Bits> {
    /// Those that chose any.
    pub agents: Mask,
    /// For each bit of a rule's number, the agents in whose rule it is set.
    bits: Bits,
}

impl<Bits: AsRef<[Mask]> + AsMut<[Mask]>> Choices<Bits> {
    /// Makes `rule` the choice of those `agents` that have none yet.
    #[inline(always)]
    pub fn add(&mut self, agents: Mask, rule: u16) {
        for (bit, mask) in self.bits.as_mut().iter_mut().enumerate() {
            if rule >> bit & 1 != 0 {
                *mask |= agents & !self.agents;
            }
        }
        self.agents |= agents;
    }

    /// Removes the first agent, and returns its place and its rule.
    #[inline(always)]
    pub fn pop(&mut self) -> (usize, u16) {
        let place = self.agents.trailing_zeros();
        self.agents &= self.agents.wrapping_sub(1);
        let bits = self.bits.as_ref().iter().rev();
        let rule = bits.fold(0, |rule, mask| rule << 1 | mask.wrapping_shr(place) & 1);
        (place as usize, rule as u16)
    }
}

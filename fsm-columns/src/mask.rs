//! Sets of agents within a block.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::Block;

/// A bit for each agent of a block.
pub type Mask = u64;

/// What a crowd notes of the agents of one block.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    /// Those that have yet to enter their initial states.
    pub(crate) unstarted: Mask,
    /// Those whose leeway no longer counts, since they were changed one by one.
    pub(crate) stirred: Mask,
}

/// The places of the agents in `mask`.
#[inline]
pub fn members(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(place)
    })
}

/// The agents whose flag is set.
#[inline(always)]
pub fn mask<S: Simd>(simd: S, flags: &Block<bool>) -> Mask {
    let bytes = u8x64::from_slice(simd, bytemuck::cast_slice(flags));
    !bytes.simd_eq(u8x64::splat(simd, 0)).to_bitmask()
}

//! The plan's tests and clock operations, for 64 agents at once.
//!
//! Each goes through `vectorize`, so that it has the chosen instructions even where the optimiser
//! does not inline it.

use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, f32x16, i32x16, u8x64, u16x32, u32x16, u64x8};

use crate::{Block, Mask, WIDTH, members};

/// A number that vectors can hold.
pub trait Element: Copy {
    /// As many as fill a cache line.
    type Vector<S: Simd>: SimdBase<S, Element = Self>;
}

macro_rules! elements {
    ($($element:ty: $vector:ident),*) => {$(
        impl Element for $element {
            type Vector<S: Simd> = $vector<S>;
        }
    )*};
}

elements!(f32: f32x16, i32: i32x16, u8: u8x64, u16: u16x32, u32: u32x16, u64: u64x8);

/// A constant, or a block with a value for each agent.
pub trait Operand<T: Element>: Copy {
    /// The values from this agent on.
    fn load<S: Simd>(self, simd: S, start: usize) -> T::Vector<S>;
}

impl<T: Element> Operand<T> for T {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, _: usize) -> T::Vector<S> {
        SimdBase::splat(simd, self)
    }
}

impl<T: Element> Operand<T> for &Block<T> {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, start: usize) -> T::Vector<S> {
        SimdBase::from_slice(simd, &self[start..][..T::Vector::<S>::LEN])
    }
}

/// Flags as numbers.
#[inline(always)]
#[must_use]
pub fn bytes(flags: &Block<bool>) -> &Block<u8> {
    &bytemuck::cast_slice(flags).as_chunks().0[0]
}

/// The instructions that a sweep runs on.
#[derive(Clone, Copy, Debug)]
pub struct Vectors<S>(pub S);

macro_rules! comparisons {
    ($($(#[$doc:meta])* $name:ident: $compare:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name<T: Element>(self, left: &Block<T>, right: impl Operand<T>) -> Mask {
            self.0.vectorize(#[inline(always)] || {
                let (len, mut mask) = (T::Vector::<S>::LEN, 0);
                for part in 0..WIDTH / len {
                    let left = left.load(self.0, part * len);
                    let right = right.load(self.0, part * len);
                    mask |= left.$compare(right).to_bitmask() << (part * len);
                }
                mask
            })
        }
    )*};
}

macro_rules! clock_operations {
    ($($(#[$doc:meta])* $name:ident: |$old:ident, $ticks:ident| $new:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name<T, V>(self, agents: Mask, clocks: &mut Block<T>, ticks: T)
        where
            T: Element<Vector<S> = V> + SimdIntElement,
            V: SimdInt<S, Element = T>,
        {
            self.0.vectorize(#[inline(always)] || {
                let (len, $ticks) = (V::LEN, ticks.load(self.0, 0));
                for part in 0..WIDTH / len {
                    let $old = (&*clocks).load(self.0, part * len);
                    let agents = V::Mask::from_bitmask(self.0, agents >> (part * len));
                    agents.select($new, $old).store_slice(&mut clocks[part * len..][..len]);
                }
            });
        }
    )*};
}

impl<S: Simd> Vectors<S> {
    comparisons! {
        /// `<`
        less: simd_lt;
        /// `<=`
        at_most: simd_le;
        /// `>`
        greater: simd_gt;
        /// `>=`
        at_least: simd_ge;
        /// `==`
        equal: simd_eq;
    }

    clock_operations! {
        /// Adds to the clocks of `agents`, saturating.
        gain: |old, ticks| old.saturating_add(ticks);
        /// Subtracts from the clocks of `agents`, saturating.
        lose: |old, ticks| old.saturating_sub(ticks);
        /// Sets the clocks of `agents`.
        wind: |old, ticks| ticks;
    }

    /// The agents whose value is one of `values`.
    #[inline(always)]
    pub fn any_of<T: Element>(self, block: &Block<T>, values: &[T]) -> Mask {
        let masks = values.iter().map(|&value| self.equal(block, value));
        masks.fold(0, |all, one| all | one)
    }

    /// The agents whose flag is set.
    #[inline(always)]
    pub fn is_set(self, flags: &Block<bool>) -> Mask {
        !self.equal(bytes(flags), 0)
    }

    /// Clears the flags of all but `agents`.
    #[inline(always)]
    pub fn keep(self, agents: Mask, flags: &mut Block<bool>) {
        let kept = agents & self.is_set(flags);
        *flags = [false; WIDTH];
        members(kept).for_each(|place| flags[place] = true);
    }
}

//! Columns of agents' fields, in blocks of 64. You do not need this crate: the `crowd` feature of
//! `fsm-runtime` uses it, and its items change without notice.

#![doc(hidden)]

mod column;
mod mask;
mod storage;

pub use column::{Column, block, split_off};
pub use fearless_simd::{Level, dispatch};
pub use mask::{Mask, mask, members};

/// The agents in a block.
pub const WIDTH: usize = 64;

/// One field of 64 agents.
pub type Block<T> = [T; WIDTH];

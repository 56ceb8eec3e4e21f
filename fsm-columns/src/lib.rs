//! Columns of agents' fields, and operations on 64 agents at once. You do not need this crate: the
//! `crowd` feature of `fsm-runtime` uses it, and its items change without notice.

#![doc(hidden)]

mod column;
mod mask;
mod vectors;

pub use column::{Column, block, split_off};
pub use fearless_simd::{Level, Simd, dispatch};
pub use mask::{Choices, Mask, filter, members};
pub use vectors::{Vectors, bytes};

/// The agents in a block.
pub const WIDTH: usize = 64;

/// One field of 64 agents.
pub type Block<T> = [T; WIDTH];

//! Crowds: many agents of one machine, in columns that are updated 64 agents at a time. You do not
//! need this crate: the `crowd` feature of `fsm-runtime` exports what is meant for games, and the
//! rest changes without notice.

mod batches;
mod behaviors;
mod chunk;
mod column;
mod crowd;
mod leeway;
mod macros;
mod mask;
mod news;
mod storage;

pub use batches::Batches;
pub use behaviors::Behaviors;
pub use chunk::{Chunk, Chunks};
pub use crowd::Crowd;
#[doc(hidden)]
pub use {
    column::{Column, block, split_off},
    fearless_simd::{Level, dispatch},
    leeway::{Leeway, Room},
    mask::Mask,
    news::{Listed, News},
    storage::*,
};

/// The agents in a block.
#[doc(hidden)]
pub const WIDTH: usize = 64;

/// One field of 64 agents.
#[doc(hidden)]
pub type Block<T> = [T; WIDTH];

//! The game's rules, with no window: a [`Castle`] of guards and a [`Meadow`] of birds.
//!
//! Each tick sets the machines' parameters, updates them, and acts on their states. What state comes
//! next is decided only in `machines/`. Distances are in tiles, and times in seconds.

fsm_runtime::include_fsm!(bird);
fsm_runtime::include_fsm!(guard);

mod castle;
mod clock;
pub mod map;
mod meadow;
mod player;
mod soldier;

pub use castle::{Alarm, Castle};
pub use clock::{Clock, DT};
pub use meadow::{Bird, Clap, Meadow, Timing};
pub use player::{Input, Player};
pub use soldier::{Body, Soldier};

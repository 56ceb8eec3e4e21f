//! Runs state machines that are loaded at run time. You need this crate for mods, and for machines
//! that are unknown when the game is compiled. Otherwise generated code is faster and typed.
//!
//! `fsm build` or `fsm_build::Builder` turns a `.fsm` file into a binary definition. Load it once
//! as a [`Definition`], look up handles by name once, and give each agent an [`Instance`]:
//!
//! ```no_run
//! use fsm_table::{Callbacks, Definition, Instance};
//!
//! struct Body {
//!     speed: f32,
//! }
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let guard = Definition::load(&std::fs::read("guard.fsmb")?)?;
//! let (chase, health) = (guard.state("Chase")?, guard.param("health")?);
//!
//! let mut callbacks = Callbacks::<Body>::new();
//! callbacks.on_enter(chase, |body, _cx| body.speed = 4.0);
//!
//! let (mut brain, mut body) = (Instance::new(&guard), Body { speed: 1.0 });
//! brain.set(health, 80.0)?;
//! brain.update(1.0 / 60.0, &mut callbacks.with(&mut body));
//! # Ok(())
//! # }
//! ```
//!
//! The crate is `no_std`, needs an allocator, and contains no Lua.

#![no_std]

extern crate alloc;

mod behavior;
mod callbacks;
mod definition;
mod error;
mod handle;
mod instance;
mod interpreter;
mod load;
mod quiet;
mod steps;
mod table;
mod taken;
mod taped;

#[doc(hidden)]
pub use behavior::Audience;
pub use behavior::{Behavior, Context, UpdateContext};
pub use callbacks::Callbacks;
pub use definition::Definition;
pub use error::{Error, LoadError};
pub use fsm_chart::{Dropped, RestoreError, Snapshot, account};
pub use fsm_runtime::{Signal, Value, ValueType, Variant, WrongType};
pub use handle::{Event, Formula, Param, State, Transition};
pub use instance::Instance;
pub use taken::Taken;

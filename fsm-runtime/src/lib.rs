//! What generated state machines call. Every game that uses `fsm-build` or `fsm-macros` depends on
//! this crate, but mostly uses the module that they generate.
//!
//! From here you may want [`include_fsm!`], and [`StateMachine`] and [`Step`] for code that is
//! generic over machines.
//!
//! The crate is `no_std` and has no dependencies until a feature asks for them:
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `debug` | `name()`, `explain()` and its `account`, and a line through the `log` crate for each change of state |
//! | `serde` | `snapshot()`, `restore()`, `Serialize` and `Deserialize`. Needs an allocator |
//! | `crowd` | `Crowd`, which updates many agents at once. Needs `std` |
//! | `rayon` | `Crowd::par_update` |

#![no_std]

#[cfg(feature = "crowd")]
pub mod crowd;
mod driver;
mod machine;
mod macros;
mod math;
mod observer;
mod probes;
mod random;
#[cfg(feature = "_chart")]
mod register;
mod signal;
mod stack;
mod step;
mod taken;
mod time;
mod value;

#[cfg(feature = "debug")]
pub use fsm_chart::account;
#[cfg(feature = "serde")]
pub use fsm_chart::{Dropped, RestoreError, Snapshot};
pub use machine::{StateMachine, Step};
pub use observer::{Notice, Observer};
pub use signal::Signal;
pub use taken::Taken;
pub use time::Timer;
pub use value::{Value, ValueType, Variant, WrongType};

/// For generated code and the other `fsm` crates. Not for programs: it changes without notice.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "_chart")]
    pub use fsm_chart as chart;
    #[cfg(feature = "crowd")]
    pub use fsm_columns as crowd;
    #[cfg(feature = "_ecs")]
    pub use fsm_ecs as ecs;
    #[cfg(feature = "serde")]
    pub use serde;

    /// The name by which a generated file knows this crate, whatever the game calls it.
    pub mod alias {
        pub use crate as fsm_runtime;
    }

    pub use crate::driver::*;
    pub use crate::math::*;
    pub use crate::probes::*;
    pub use crate::random::{Random, between, fraction, uniform};
    #[cfg(feature = "_chart")]
    pub use crate::register::{LIBRARY, Numbered, Register};
    pub use crate::signal::name_key;
    pub use crate::stack::Stack;
    pub use crate::step::{Claim, Requests};
    pub use crate::time::{
        TICKS_PER_SECOND, latest, nears, seconds, ticks, wait, wait_ticks, wide_ticks,
    };
}

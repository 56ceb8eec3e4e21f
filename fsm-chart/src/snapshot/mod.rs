//! Saved agents. What is declared here is a stored format: change it only with a new version.

mod capture;
mod problems;
mod restore;
#[cfg(feature = "serde")]
mod stored;

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

pub use capture::capture;
pub use problems::{Dropped, RestoreError};
pub use restore::{restore, restore_nearest};
#[cfg(feature = "serde")]
use serde::{Deserialize, Serialize};

use crate::{Agent, Lifetime, Memory, StateId};

/// Everything about one agent: states, clocks, history, cooldowns, parameters and the generator.
///
/// It knows things by name, so it still opens after the machine gains or reorders states,
/// parameters or transitions. Generated and interpreted machines read each other's.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    parameters: BTreeMap<String, SavedParam>,
    /// Parents first, and paused states before the one that covers them. Empty before the start.
    entered: Vec<SavedState>,
    /// The states that their parents remember.
    remembered: Vec<String>,
    rules: Vec<SavedRule>,
    /// The machine's own, with the generator under [`GENERATOR`].
    memories: Memories,
}

const GENERATOR: &str = "generator";

/// By [`Memory::key`]. One that is left out is as in a new agent.
type Memories = BTreeMap<String, SavedMemory>;

#[derive(Clone, Debug, PartialEq)]
enum SavedMemory {
    Number(u64),
    State(String),
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
struct SavedParam {
    value: SavedValue,
    memories: Memories,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(Serialize, Deserialize),
    serde(rename_all = "snake_case")
)]
enum SavedValue {
    Float(#[cfg_attr(feature = "serde", serde(with = "stored::text"))] Float),
    Int(#[cfg_attr(feature = "serde", serde(with = "stored::text"))] i32),
    Bool(bool),
    Trigger(bool),
    Enum(String),
    Timer(#[cfg_attr(feature = "serde", serde(with = "stored::text"))] u64),
}

#[derive(Clone, Copy, Debug)]
struct Float(f32);

impl PartialEq for Float {
    /// Which NaN an operation gives depends on the platform, and no machine can tell them apart.
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits() || (self.0.is_nan() && other.0.is_nan())
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
struct SavedState {
    path: String,
    #[cfg_attr(feature = "serde", serde(with = "stored::text"))]
    ticks: u64,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
struct SavedRule {
    route: String,
    detail: String,
    memories: Memories,
}

/// Whether the register of `memory` means something now. If not, it may be another rule's.
fn is_live(agent: Agent, owner: StateId, memory: Memory) -> bool {
    match memory.lifetime {
        Lifetime::Always => true,
        Lifetime::WhileStarted => agent.has_started(),
        Lifetime::WhileEntered => agent.has_started() && agent.clock_of(owner).is_some(),
    }
}

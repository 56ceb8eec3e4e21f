//! Saved agents. What is declared here is a stored format: change it only with a new version.

mod capture;
mod restore;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

pub use capture::capture;
pub use restore::{restore, restore_nearest};
#[cfg(feature = "serde")]
use serde::{Deserialize, Serialize};

use crate::Text;

/// Everything about one agent: states, clocks, history, cooldowns, parameters and the generator.
///
/// It knows things by name, so it still opens after the machine gains or reorders states,
/// parameters or transitions. Generated and interpreted machines read each other's.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Snapshot {
    version: Version,
    params: Vec<(String, SavedValue)>,
    /// Parents first, and paused states before the one that covers them. Empty before the start.
    states: Vec<SavedState>,
    /// The states that their parents remember.
    history: Vec<String>,
    transitions: Vec<SavedRule>,
    random: Option<u64>,
}

/// Comes first, so that a newer format is refused before anything else is read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(Serialize, Deserialize),
    serde(try_from = "u32", into = "u32")
)]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(found: u32) -> Result<Self, String> {
        let known = u32::from(Self);
        if found == known {
            Ok(Self)
        } else {
            Err(alloc::format!(
                "the snapshot has format version {found}, but this build reads version {known}"
            ))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(Serialize, Deserialize),
    serde(rename_all = "snake_case")
)]
enum SavedValue {
    Float(f32),
    /// An infinity or a NaN, which JSON has no number for.
    FloatBits(u32),
    Int(i32),
    Bool(bool),
    Trigger(bool),
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
struct SavedState {
    path: String,
    ticks: u64,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
struct SavedRule {
    route: String,
    detail: String,
    held: u64,
    cooldown: u64,
    spent: bool,
}

/// Why a snapshot does not fit a machine. `restore_nearest` opens it all the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestoreError {
    /// The agent was in the state with this path, which the machine no longer has.
    MissingState(String),
    /// The state with this path can no longer be entered together with the other saved states.
    MisplacedState(String),
    /// The parameter with this name now has another type.
    WrongType(String),
}

impl Display for RestoreError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::MissingState(path) => {
                write!(f, "the saved state `{}` no longer exists", Text(path))
            }
            Self::MisplacedState(path) => {
                write!(
                    f,
                    "the saved state `{}` cannot be entered together with the others",
                    Text(path)
                )
            }
            Self::WrongType(name) => write!(
                f,
                "the saved parameter `{}` now has another type",
                Text(name)
            ),
        }
    }
}

impl core::error::Error for RestoreError {}

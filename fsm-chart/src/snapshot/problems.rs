//! The ways in which a snapshot may not fit a machine that has changed.

use alloc::string::String;
use core::fmt::{self, Display, Formatter};

use crate::Text;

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
    /// An enum parameter had a value that it no longer has.
    MissingValue {
        /// The parameter's name.
        parameter: String,
        /// The saved value.
        value: String,
    },
}

impl Display for RestoreError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::MissingState(path) => {
                write!(f, "the saved state `{}` no longer exists", Text(path))
            }
            Self::MisplacedState(path) => write!(
                f,
                "the saved state `{}` cannot be entered together with the others",
                Text(path)
            ),
            Self::WrongType(name) => {
                let name = Text(name);
                write!(f, "the saved parameter `{name}` now has another type")
            }
            Self::MissingValue { parameter, value } => {
                let (parameter, value) = (Text(parameter), Text(value));
                write!(
                    f,
                    "the saved value `{value}` of `{parameter}` no longer exists"
                )
            }
        }
    }
}

impl core::error::Error for RestoreError {}

/// One way in which a restored agent differs from the saved one. Names are in Rust's spelling.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dropped {
    /// The agent is no longer in an innermost state that it was in.
    State {
        /// The path of that state.
        saved: String,
        /// The path of the state that it is in instead.
        instead: String,
    },
    /// The state with this path is no longer remembered by its parent.
    History(String),
    /// The machine no longer has the parameter with this name.
    Parameter(String),
    /// The parameter with this name has its default, since its type changed or its enum value is gone.
    Value(String),
    /// The parameter with this name was brought within its bounds.
    Clamped(String),
    /// Nothing has this route any more, so the cooldown, marks and draws saved for it are forgotten.
    Rule(String),
    /// The machine draws, but the snapshot has no generator. The agent has a new one, which depends
    /// on how many were made before it. `reseed` makes its further draws reproducible.
    Generator,
}

impl Display for Dropped {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::State { saved, instead } => {
                let (saved, instead) = (Text(saved), Text(instead));
                write!(
                    f,
                    "the agent was in `{saved}`, and is in `{instead}` instead"
                )
            }
            Self::History(path) => write!(f, "`{}` is no longer remembered", Text(path)),
            Self::Parameter(name) => write!(f, "the parameter `{}` no longer exists", Text(name)),
            Self::Value(name) => {
                let name = Text(name);
                write!(
                    f,
                    "`{name}` cannot hold its saved value, and has its default"
                )
            }
            Self::Clamped(name) => write!(f, "`{}` was brought within its bounds", Text(name)),
            Self::Rule(route) => write!(f, "what was saved for `{}` is forgotten", Text(route)),
            Self::Generator => f.write_str("no generator was saved, so the agent has a new one"),
        }
    }
}

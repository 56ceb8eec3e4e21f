//! What can go wrong.

use alloc::string::String;
use core::fmt::{self, Display, Formatter};

use fsm_chart::Text;
use fsm_runtime::WrongType;

/// Why bytes are not a [`Definition`](crate::Definition).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// They are some other kind of file.
    NotADefinition,
    /// They are in this version of the format, which this build does not know.
    UnknownVersion(u32),
    /// They end too soon.
    Truncated,
    /// This part of them is damaged.
    Corrupt(&'static str),
}

impl Display for LoadError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NotADefinition => {
                f.write_str("not a binary state machine definition; `fsm build` makes one")
            }
            Self::UnknownVersion(found) => {
                let known = fsm_chart::format::VERSION;
                write!(
                    f,
                    "the definition has format version {found}, but this build reads up to version {known}"
                )
            }
            Self::Truncated => f.write_str("the definition is cut short"),
            Self::Corrupt(part) => write!(f, "the definition is damaged, in its {part}"),
        }
    }
}

impl core::error::Error for LoadError {}

/// A name, a handle or a value that does not suit a machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// It has no state with this path.
    UnknownState(String),
    /// It has no parameter with this name.
    UnknownParam(String),
    /// It has no event with this name.
    UnknownEvent(String),
    /// It has no formula with this name.
    UnknownFormula(String),
    /// The handle is from another definition, and this one has nothing of that name.
    ForeignHandle,
    /// The value has another type than the parameter.
    WrongType(WrongType),
    /// The parameter was fired, but is no trigger.
    NotATrigger,
    /// The parameter was fired with a value, but is no trigger that carries one.
    CarriesNothing,
}

impl From<WrongType> for Error {
    fn from(error: WrongType) -> Self {
        Self::WrongType(error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::UnknownState(path) => write!(f, "unknown state `{}`", Text(path)),
            Self::UnknownParam(name) => write!(f, "unknown parameter `{}`", Text(name)),
            Self::UnknownEvent(name) => write!(f, "unknown event `{}`", Text(name)),
            Self::UnknownFormula(name) => write!(f, "unknown formula `{}`", Text(name)),
            Self::ForeignHandle => {
                f.write_str("the handle names something that this machine does not have")
            }
            Self::WrongType(error) => error.fmt(f),
            Self::NotATrigger => f.write_str("only a trigger can be fired"),
            Self::CarriesNothing => f.write_str("the parameter is no trigger that carries a value"),
        }
    }
}

impl core::error::Error for Error {}

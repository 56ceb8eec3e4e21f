//! Parameter values whose type is known only at run time.

use core::fmt::{self, Display, Formatter};

/// The value of a parameter. A trigger is a `Bool` that is true while it is pending.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Of a `float`.
    Float(f32),
    /// Of an `int`.
    Int(i32),
    /// Of a `bool` or a `trigger`.
    Bool(bool),
}

/// The type of a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueType {
    /// `f32`
    Float,
    /// `i32`
    Int,
    /// `bool`
    Bool,
}

/// A parameter was given a value of another type than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WrongType {
    /// The parameter's type.
    pub expected: ValueType,
    /// The value's type.
    pub found: ValueType,
}

impl Value {
    /// Which variant this is.
    #[must_use]
    pub const fn value_type(self) -> ValueType {
        match self {
            Self::Float(_) => ValueType::Float,
            Self::Int(_) => ValueType::Int,
            Self::Bool(_) => ValueType::Bool,
        }
    }
}

macro_rules! conversions {
    ($($variant:ident: $type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        impl TryFrom<Value> for $type {
            type Error = WrongType;

            fn try_from(value: Value) -> Result<Self, WrongType> {
                match value {
                    Value::$variant(value) => Ok(value),
                    _ => Err(WrongType {
                        expected: ValueType::$variant,
                        found: value.value_type(),
                    }),
                }
            }
        }
    )*};
}

conversions!(Float: f32, Int: i32, Bool: bool);

impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Float(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
        }
    }
}

impl Display for ValueType {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Float => "float",
            Self::Int => "int",
            Self::Bool => "bool",
        })
    }
}

impl Display for WrongType {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(
            f,
            "the parameter has type {}, but the value has type {}",
            self.expected, self.found
        )
    }
}

impl core::error::Error for WrongType {}

//! Parameter values whose type is known only at run time.

use core::fmt::{self, Display, Formatter};

/// The value of a parameter. A trigger is a `Bool` that is true while it is pending.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Of a `float` or a `timer`.
    Float(f32),
    /// Of an `int`.
    Int(i32),
    /// Of a `bool` or a `trigger`.
    Bool(bool),
    /// Of an `enum`. Make one from a generated enum, or from a name: `Value::from("Night")`.
    Enum(Variant),
}

/// One value of an enum. It stands for its name, without keeping the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant(#[doc(hidden)] pub u64);

impl From<&str> for Value {
    fn from(name: &str) -> Self {
        Self::Enum(Variant(crate::signal::name_key(name)))
    }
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
    /// A generated enum
    Enum,
}

/// A parameter was given a value of another type than its own, or an enum a value that it lacks.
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
            Self::Enum(_) => ValueType::Enum,
        }
    }

    /// The error for giving this value to a parameter that cannot take it.
    #[doc(hidden)]
    #[must_use]
    pub const fn unfit_for(self, expected: ValueType) -> WrongType {
        let found = self.value_type();
        WrongType { expected, found }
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
                    _ => Err(value.unfit_for(ValueType::$variant)),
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
            Self::Enum(Variant(key)) => write!(f, "enum value #{:04x}", key >> 48),
        }
    }
}

impl Display for ValueType {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Float => "float",
            Self::Int => "int",
            Self::Bool => "bool",
            Self::Enum => "enum",
        })
    }
}

impl Display for WrongType {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { expected, found } = self;
        if expected == found {
            return f.write_str("the parameter cannot take this value");
        }
        write!(
            f,
            "the parameter has type {expected}, but the value has type {found}"
        )
    }
}

impl core::error::Error for WrongType {}

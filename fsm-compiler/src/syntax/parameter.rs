//! The declaration of a parameter.

use super::{Name, Operand, Reading, Spanned};

/// A declared parameter.
#[derive(Clone, Debug, Default)]
pub struct Parameter {
    /// Its name.
    pub name: Name,
    /// Lines of documentation.
    pub docs: Vec<String>,
    /// `None` if the front end has reported a missing or unknown type.
    pub kind: Option<Kind>,
    /// The value that it starts with.
    pub default: Option<Operand>,
    /// An enum's `values`.
    pub values: Option<Spanned<Vec<Name>>>,
    /// `min`.
    pub min: Option<Spanned<Literal>>,
    /// `max`.
    pub max: Option<Spanned<Literal>>,
    /// `buffer`, in seconds.
    pub buffer: Option<Spanned<f64>>,
    /// `carries`.
    pub carries: Option<Name>,
    /// `combine`.
    pub combine: Option<Spanned<Combine>>,
    /// `formerly`: its earlier names.
    pub formerly: Vec<Name>,
    /// Names of warnings to silence.
    pub allow: Vec<Name>,
    /// Damaged if one of its keys was unreadable.
    pub reading: Reading,
}

/// The type of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// An `f32`.
    Float,
    /// An `i32`.
    Int,
    /// A `bool`.
    Bool,
    /// A flag that clears itself on each update.
    Trigger,
    /// One of a list of named values.
    Enum,
    /// Seconds that run down to 0 by themselves.
    Timer,
}

/// A constant, before it is fitted to a parameter's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    /// Any number. An `f64` holds every `i32` exactly.
    Number(f64),
    /// True or false.
    Bool(bool),
}

/// What a firing does to the carried parameter, if another has carried a value just before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Combine {
    /// It replaces that value.
    #[default]
    Last,
    /// The greater one stays.
    Max,
    /// The lesser one stays.
    Min,
    /// They add up.
    Sum,
}

//! Values of parameters and expressions.

use fsm_compiler::model::Constant;

/// A value. A trigger is a bool, and a timer is a float.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    /// May be NaN.
    Float(f32),
    /// Of an int.
    Int(i32),
    /// Of a bool or a trigger.
    Bool(bool),
    /// The position among its enum's values.
    Enum(u8),
}

impl Value {
    /// The float that this must be.
    pub fn float(self) -> f32 {
        match self {
            Self::Float(value) => value,
            _ => panic!("{self:?} is no float"),
        }
    }

    /// The int that this must be.
    pub fn int(self) -> i32 {
        match self {
            Self::Int(value) => value,
            _ => panic!("{self:?} is no int"),
        }
    }

    /// The bool that this must be.
    pub fn bool(self) -> bool {
        match self {
            Self::Bool(value) => value,
            _ => panic!("{self:?} is no bool"),
        }
    }

    /// The position that this must be.
    pub fn position(self) -> usize {
        match self {
            Self::Enum(position) => position.into(),
            _ => panic!("{self:?} is no enum's value"),
        }
    }

    /// An `f64` holds every value exactly, so it orders those of any one type.
    pub(crate) fn rank(self) -> f64 {
        match self {
            Self::Float(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Bool(value) => value.into(),
            Self::Enum(position) => position.into(),
        }
    }

    /// Ignores a NaN, and gives `self` for a tie.
    pub(crate) fn min(self, other: Self) -> Self {
        let is_beaten = other.rank() < self.rank() || self.rank().is_nan();
        if is_beaten { other } else { self }
    }

    /// Ignores a NaN, and gives `self` for a tie.
    pub(crate) fn max(self, other: Self) -> Self {
        let is_beaten = other.rank() > self.rank() || self.rank().is_nan();
        if is_beaten { other } else { self }
    }
}

/// Sameness, not `==`: the two zeros differ, and one NaN is as good as another.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.rank(), other.rank());
        std::mem::discriminant(self) == std::mem::discriminant(other)
            && (a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()))
    }
}

impl From<Constant> for Value {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Float(value) => Self::Float(value),
            Constant::Int(value) => Self::Int(value),
            Constant::Bool(value) => Self::Bool(value),
            Constant::Enum(position) => Self::Enum(position),
        }
    }
}

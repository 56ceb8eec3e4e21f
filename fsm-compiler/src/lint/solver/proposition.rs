//! Statements about whole numbers, so that one solver serves every type.

use std::ops::Not;
use std::rc::Rc;

use crate::model::{Constant, Operator};

/// The lowest and the highest of a run of values. It is empty if they are the wrong way round.
pub(super) type Interval = (i64, i64);

/// The [`rank`] of infinity.
pub(super) const INFINITY: i64 = f32::INFINITY.to_bits() as i64;
/// Stands for NaN, and for the order of a pair with a NaN in it. No comparison reaches this high.
pub(super) const NAN: i64 = 1 << 32;
/// The highest value that is not [`NAN`].
pub(super) const HIGHEST: i64 = NAN - 1;

/// Numbers the values of each type in order and without gaps. Both zeros of a float are 0.
pub(super) fn rank(value: Constant) -> i64 {
    match value {
        Constant::Float(number) if number < 0.0 => -rank(Constant::Float(-number)),
        Constant::Float(number) => number.abs().to_bits().into(),
        Constant::Int(number) => number.into(),
        Constant::Bool(flag) => flag.into(),
        Constant::Enum(position) => position.into(),
    }
}

/// The float with this [`rank`].
pub(super) fn unrank(rank: i64) -> f32 {
    f32::from_bits(rank.unsigned_abs() as u32).copysign(rank as f32)
}

#[derive(Clone)]
pub enum Proposition {
    /// The variable with this number lies in the interval.
    Within(usize, Interval),
    Outside(usize, Interval),
    All(Rc<[Proposition]>),
    NotAll(Rc<[Proposition]>),
}

impl Proposition {
    pub fn constant(truth: bool) -> Self {
        Self::all([]).is(truth)
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::All(parts.into_iter().collect())
    }

    /// Itself, or its opposite.
    pub(super) fn is(self, truth: bool) -> Self {
        if truth { self } else { !self }
    }

    pub(super) fn compare(variable: usize, operator: Operator, value: i64) -> Self {
        Self::Within(variable, reach(operator, value)).is(operator != Operator::NotEqual)
    }

    pub(super) fn compare_constants(left: i64, operator: Operator, right: i64) -> Self {
        let (low, high) = reach(operator, right);
        Self::constant((low..=high).contains(&left)).is(operator != Operator::NotEqual)
    }
}

/// The values that stand in this relation to `value`, or for `~=` the one that does not.
fn reach(operator: Operator, value: i64) -> Interval {
    match operator {
        Operator::Less => (-HIGHEST, value - 1),
        Operator::LessOrEqual => (-HIGHEST, value),
        Operator::Greater => (value + 1, HIGHEST),
        Operator::GreaterOrEqual => (value, HIGHEST),
        Operator::Equal | Operator::NotEqual => (value, value),
    }
}

impl Not for Proposition {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Within(variable, interval) => Self::Outside(variable, interval),
            Self::Outside(variable, interval) => Self::Within(variable, interval),
            Self::All(parts) => Self::NotAll(parts),
            Self::NotAll(parts) => Self::All(parts),
        }
    }
}

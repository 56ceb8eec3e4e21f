//! Tests in the one form that a table can hold: "this number is within this range".

use super::Test;
use crate::{Comparison, Expr, Plan, Slot, Type};

const SIGN: u64 = 1 << 31;
const LARGEST: u64 = u32::MAX as u64;

/// What a probe looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    /// The bits of a register.
    Register(Slot),
    /// A test that is no range, as 0 or 1.
    Condition(Test),
}

/// Whether an input lies from `first` to `last`. If `last` is the smaller, the range wraps around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    /// What it looks at.
    pub input: Input,
    /// The start of the range.
    pub first: u64,
    /// Its end, which is part of it.
    pub last: u64,
}

impl Probe {
    /// A probe that holds wherever `test` does. For floats, it may hold for a NaN too.
    pub fn of(plan: &Plan, test: Test) -> Self {
        let (condition, answer) = match test {
            Test::Differs(slot, value) => return Self::on(slot, except(value)),
            Test::Nears(..) => return Self::condition(test, true),
            Test::Is(condition, answer) => (condition, answer),
        };
        let flag = (answer.into(), answer.into());
        let range = match plan.get(condition) {
            Expr::Register(slot) => Some((slot, flag)),
            Expr::Compare(comparison, ty, left, right) => match (plan.get(left), plan.get(right)) {
                (Expr::Register(slot), Expr::Const(_, value)) => {
                    range(comparison, ty, value, answer).map(|range| (slot, range))
                }
                (Expr::Const(_, value), Expr::Register(slot)) => {
                    range(mirrored(comparison), ty, value, answer).map(|range| (slot, range))
                }
                _ => None,
            },
            _ => None,
        };
        match range {
            Some((slot, range)) => Self::on(slot, range),
            None => Self::condition(Test::Is(condition, true), answer),
        }
    }

    fn condition(test: Test, answer: bool) -> Self {
        Self {
            input: Input::Condition(test),
            first: answer.into(),
            last: answer.into(),
        }
    }

    pub(super) fn on(slot: Slot, (first, last): (u64, u64)) -> Self {
        let input = Input::Register(slot);
        Self { input, first, last }
    }

    /// Whether it holds for this input.
    pub fn holds(self, input: u64) -> bool {
        input.wrapping_sub(self.first) <= self.last.wrapping_sub(self.first)
    }
}

fn except(value: u64) -> (u64, u64) {
    (value.wrapping_add(1), value.wrapping_sub(1))
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        Comparison::Equal | Comparison::NotEqual => comparison,
    }
}

/// The registers for which a comparison with `value` has this answer.
fn range(comparison: Comparison, ty: Type, value: u64, answer: bool) -> Option<(u64, u64)> {
    let comparison = match (comparison, answer) {
        (_, true) => comparison,
        (Comparison::Equal, false) => Comparison::NotEqual,
        (Comparison::NotEqual, false) => Comparison::Equal,
        // The opposite of `<` would have to hold for every NaN.
        _ if ty == Type::Float => return None,
        (Comparison::Less, false) => Comparison::GreaterOrEqual,
        (Comparison::LessOrEqual, false) => Comparison::Greater,
        (Comparison::Greater, false) => Comparison::LessOrEqual,
        (Comparison::GreaterOrEqual, false) => Comparison::Less,
    };
    let (least, most) = match ty {
        Type::Float => return float_range(comparison, f32::from_bits(value as u32)),
        Type::Int => (SIGN, SIGN - 1),
        _ => (0, u64::MAX),
    };
    let range = match comparison {
        Comparison::Less => (value != least).then(|| (least, value.wrapping_sub(1))),
        Comparison::LessOrEqual => Some((least, value)),
        Comparison::Greater => (value != most).then(|| (value.wrapping_add(1), most)),
        Comparison::GreaterOrEqual => Some((value, most)),
        Comparison::Equal => Some((value, value)),
        Comparison::NotEqual => Some(except(value)),
    };
    let bits = if ty == Type::Int { LARGEST } else { u64::MAX };
    range.map(|(first, last)| (first & bits, last & bits))
}

/// By their bits, floats go from 0 up to infinity and the NaNs, then from -0 down likewise.
fn float_range(comparison: Comparison, value: f32) -> Option<(u64, u64)> {
    let bits = |float: f32| u64::from(float.to_bits());
    let at_most = |limit: f32| match limit {
        0.0 => (SIGN, 0),
        0.0.. => (SIGN, bits(limit)),
        _ => (bits(limit), LARGEST),
    };
    let at_least = |limit: f32| match limit {
        0.0 => (0, SIGN),
        0.0.. => (bits(limit), SIGN - 1),
        _ => (0, bits(limit)),
    };
    match comparison {
        _ if value.is_nan() => None,
        Comparison::Less => Some(at_most(value.next_down())),
        Comparison::LessOrEqual => Some(at_most(value)),
        Comparison::Greater => Some(at_least(value.next_up())),
        Comparison::GreaterOrEqual => Some(at_least(value)),
        // The two zeroes lie far apart, so this takes in the negative floats between them.
        Comparison::Equal if value == 0.0 => Some(at_most(0.0)),
        Comparison::Equal => Some((bits(value), bits(value))),
        Comparison::NotEqual if value == 0.0 => Some(except(0)),
        Comparison::NotEqual => Some(except(bits(value))),
    }
}

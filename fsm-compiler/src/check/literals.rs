//! Plain numbers and bools, and whether they fit where they stand.

use super::Checker;
use crate::diagnostic::quoted;
use crate::limits;
use crate::model::{Constant, Kind};
use crate::syntax::{Literal, Name, Spanned};

pub(super) const FLOAT_RANGE: &str =
    "it holds 0, and numbers from 1.4e-45 to 3.4e38 with either sign";

/// `number` as an `f32`, unless it is NaN, or would round to infinity or to 0.
pub(super) fn float(number: f64) -> Option<f32> {
    let rounded = number as f32;
    let fits = rounded.is_finite() == number.is_finite() && (rounded == 0.0) == (number == 0.0);
    (fits && !number.is_nan()).then_some(rounded)
}

/// A number in a message, where it should not run to 300 digits.
pub(super) fn shown(number: f64) -> String {
    if number.abs() < 1e15 {
        format!("{number}")
    } else {
        format!("{number:e}")
    }
}

impl Checker {
    pub(super) fn seconds(&mut self, seconds: Spanned<f64>) -> Option<f64> {
        let problem = match seconds.value {
            0.0..=limits::SECONDS => return Some(seconds.value),
            ..0.0 => "negative",
            value if value.is_nan() => "NaN (not a number)",
            _ => "longer than a year",
        };
        self.refuse(
            seconds.span,
            format!("a time cannot be {problem}"),
            "times are in seconds, from 0 up to one year",
        )
    }

    /// Fits a literal to the type of the parameter `name`.
    pub(super) fn constant(
        &mut self,
        name: &Name,
        kind: Kind,
        literal: Spanned<Literal>,
    ) -> Option<Constant> {
        let subject = format!("{} is {}", quoted(&name.value), self.kind_text(kind));
        let (problem, help) = match (kind, literal.value) {
            (Kind::Bool, Literal::Bool(value)) => return Some(Constant::Bool(value)),
            (Kind::Trigger, _) => (
                "which has no default".to_owned(),
                "a trigger starts unfired; remove the default, or make it a bool",
            ),
            (Kind::Enum, _) => (
                "but this is none of its values".to_owned(),
                self.dialect
                    .pick("write the name of one, in quotes", "write the name of one"),
            ),
            (Kind::Bool, Literal::Number(_)) => {
                ("but this is a number".to_owned(), "write `true` or `false`")
            }
            (_, Literal::Bool(value)) => (
                format!("but this is `{value}`"),
                "write a number, or make it a bool",
            ),
            (_, Literal::Number(number)) if number.is_nan() => (
                "but this is not a number (NaN)".to_owned(),
                "look for a division of 0 by 0",
            ),
            (Kind::Float | Kind::Timer, Literal::Number(number)) => {
                if let Some(rounded) = float(number) {
                    return Some(Constant::Float(rounded));
                }
                (format!("which cannot hold {number:e}"), FLOAT_RANGE)
            }
            (Kind::Int, Literal::Number(number)) => {
                if f64::from(number as i32) == number {
                    return Some(Constant::Int(number as i32));
                }
                let help = if number.fract().abs() > 0.0 {
                    self.dialect.pick(
                        "write a whole number, or make it a float",
                        "write a whole number, or make it an f32",
                    )
                } else {
                    "it holds whole numbers from -2147483648 to 2147483647"
                };
                (format!("which cannot hold {}", shown(number)), help)
            }
        };
        self.refuse(literal.span, format!("{subject}, {problem}"), help)
    }

    pub(super) fn kind_text(&self, kind: Kind) -> &'static str {
        match kind {
            Kind::Float => self.dialect.pick("a float", "an f32"),
            Kind::Int => self.dialect.pick("an int", "an i32"),
            Kind::Bool => "a bool",
            Kind::Trigger => "a trigger",
            Kind::Enum => "an enum",
            Kind::Timer => "a timer",
        }
    }
}

//! Numbers, bools and durations.

use fsm_compiler::syntax::{Literal, Node, Spanned};
use syn::Lit;

use super::cursor::Cursor;
use super::parser::{Parser, Result};

/// A macro runs before constants have values, so it can know only these.
const CONSTANTS: [(&str, &str, f64); 6] = [
    ("f32", "INFINITY", f64::INFINITY),
    ("f32", "NEG_INFINITY", f64::NEG_INFINITY),
    ("f32", "MAX", f32::MAX as f64),
    ("f32", "MIN", f32::MIN as f64),
    ("i32", "MAX", i32::MAX as f64),
    ("i32", "MIN", i32::MIN as f64),
];

/// Suffixes, each with what it divides a number by.
type Units = &'static [(&'static str, f64)];

const PLAIN: Units = &[("", 1.0), ("f32", 1.0), ("i32", 1.0)];
const SECONDS: Units = &[("s", 1.0), ("ms", 1000.0)];

pub const DURATION: &str = "a duration such as `3s` or `250ms`";
pub const UNITS_HELP: &str = "the units are `s` and `ms`, with no space before them";

impl Parser {
    pub(super) fn literal(&mut self, input: &mut Cursor) -> Result<Spanned<Literal>> {
        let first = input.span();
        let value = if input.eat("true").is_some() {
            Literal::Bool(true)
        } else if input.eat("false").is_some() {
            Literal::Bool(false)
        } else {
            Literal::Number(self.signed(input, PLAIN, "a number, `true` or `false`")?)
        };
        Ok(self.spanned(value, input.since(first)))
    }

    pub(super) fn number(&mut self, input: &mut Cursor) -> Result<Spanned<f64>> {
        let first = input.span();
        let value = self.signed(input, PLAIN, "a number")?;
        Ok(self.spanned(value, input.since(first)))
    }

    /// `3s`, `250ms` or `10s / 35`, in seconds.
    pub(super) fn duration(&mut self, input: &mut Cursor) -> Result<Spanned<f64>> {
        let first = input.span();
        let mut seconds = self.signed(input, SECONDS, DURATION)?;
        if input.eat("/").is_some() {
            seconds /= self.number(input)?.value;
        }
        Ok(self.spanned(seconds, input.since(first)))
    }

    /// A number in an expression. It has no sign, and may be a duration.
    pub(super) fn numeral(&mut self, input: &mut Cursor, what: &str) -> Result<Node> {
        let (is_int, units) = match input.literal() {
            Some(Lit::Int(int)) if matches!(int.suffix(), "" | "i32") => (true, PLAIN),
            Some(lit) if matches!(lit.suffix(), "" | "f32") => (false, PLAIN),
            // A slip for `f32` or `i32`, and no unit.
            Some(lit) if lit.suffix().starts_with(['f', 'i', 'u']) => (false, PLAIN),
            Some(_) => (false, SECONDS),
            None => (input.at("i32"), PLAIN),
        };
        self.durations += usize::from(units == SECONDS);
        let value = self.signed(input, units, if units == SECONDS { DURATION } else { what })?;
        Ok(if is_int {
            Node::Int(value)
        } else {
            Node::Float(value)
        })
    }

    fn signed(&mut self, input: &mut Cursor, units: Units, what: &str) -> Result<f64> {
        let mut sign = 1.0;
        // `-$x` can give two.
        while !input.at("->") && input.eat("-").is_some() {
            sign = -sign;
        }
        if units == PLAIN
            && let Some(value) = constant(input)
        {
            return Ok(sign * value);
        }
        let (digits, suffix) = match input.literal() {
            Some(Lit::Int(int)) => (int.base10_digits().to_owned(), int.suffix().to_owned()),
            Some(Lit::Float(float)) => (float.base10_digits().into(), float.suffix().into()),
            _ if input.word(0).is_some() => {
                let help = "a macro cannot read constants or variables; write the value itself";
                return Err(self.expected(input, what, help));
            }
            _ => return Err(self.expected(input, what, "")),
        };
        let Some((_, divisor)) = units.iter().find(|(unit, _)| *unit == suffix) else {
            let help = match units == PLAIN {
                true => "remove the suffix",
                false => UNITS_HELP,
            };
            return Err(self.expected(input, what, help));
        };
        input.take();
        match digits.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(sign * value / divisor),
            _ => Err(self.error(input.previous(), "this number is too large", "")),
        }
    }
}

fn constant(input: &mut Cursor) -> Option<f64> {
    let &(kind, name, value) = CONSTANTS
        .iter()
        .find(|(kind, name, _)| input.at(kind) && input.has(1, "::") && input.has(3, name))?;
    for part in [kind, "::", name] {
        input.eat(part);
    }
    Some(value)
}

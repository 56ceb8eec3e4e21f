//! Live values.

use core::fmt::{self, Display, Formatter};

use crate::{Plan, Scope, Slot, State, StateId, Style, TICKS_PER_SECOND, Text, Type};

/// A value that a [`Need`](super::Need) depends on. It prints as `health is 5` or `1.25 s so far`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading<'a> {
    /// A parameter, a formula, or the target that has this weight or score. For what has no name,
    /// the words that follow the value, such as `so far`.
    pub name: &'a str,
    /// Its value when the entry was checked.
    pub value: Quantity<'a>,
    style: Style,
}

/// A value in an account.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Quantity<'a> {
    /// A `bool`.
    Bool(bool),
    /// Whether a trigger is fired.
    Trigger(bool),
    /// An `int`.
    Int(i32),
    /// A `float`, or the seconds of a `timer`.
    Float(f32),
    /// A clock or a wait.
    Seconds(f64),
    /// The value of an `enum`.
    Name(&'a str),
}

impl<'a> Reading<'a> {
    pub(super) fn new(reading: crate::Reading, scope: &Scope<'a>) -> Self {
        let (plan, bits) = (scope.agent.plan, scope.value(reading.value));
        Self {
            name: plan.text(reading.words),
            value: match reading.style {
                Style::Trigger => Quantity::Trigger(bits != 0),
                _ => Quantity::new(plan, plan.type_of(reading.value), bits),
            },
            style: reading.style,
        }
    }
}

impl<'a> Quantity<'a> {
    pub(crate) fn new(plan: &'a Plan, ty: Type, bits: u64) -> Self {
        let name = match ty {
            Type::Bool => return Self::Bool(bits != 0),
            Type::Float => return Self::Float(f32::from_bits(bits as u32)),
            Type::Int | Type::Draw | Type::Random | Type::Stack(_) => {
                return Self::Int(bits as i32);
            }
            Type::Timer | Type::Ticks => {
                return Self::Seconds(bits as f64 / f64::from(TICKS_PER_SECOND));
            }
            Type::Enum(param) => value_name(plan, param, bits),
            Type::State | Type::MaybeState => {
                let exists = (1..plan.count::<State>().into()).contains(&bits);
                exists.then(|| plan.state_name(StateId(bits as u32)))
            }
        };
        Self::Name(name.unwrap_or("none"))
    }
}

fn value_name(plan: &Plan, slot: Slot, position: u64) -> Option<&str> {
    let (_, param) = plan.params().nth(slot.index())?;
    let label = plan.list(param.values).nth(position as usize)?;
    Some(plan.text(label.name))
}

impl Display for Reading<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (name, value) = (Text(self.name), self.value);
        match self.style {
            Style::Named | Style::Trigger => write!(f, "{name} is {value}"),
            Style::Measured => write!(f, "{value} {name}"),
        }
    }
}

impl Display for Quantity<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Bool(flag) => flag.fmt(f),
            Self::Trigger(true) => f.write_str("fired"),
            Self::Trigger(false) => f.write_str("not fired"),
            Self::Int(number) => number.fmt(f),
            Self::Float(number) => number.fmt(f),
            Self::Seconds(seconds) => write!(f, "{seconds:.2} s"),
            Self::Name(name) => Text(name).fmt(f),
        }
    }
}

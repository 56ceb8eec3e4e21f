//! Decides how wide clocks are: narrow, unless some wait might outlast one.

use fsm_chart::Width;
use fsm_runtime::internal::{latest, wait, wait_ticks};

use super::entry::{Entry, Wait};
use crate::model::{Amount, Arithmetic, Constant, Expr, Function, Kind, Machine, Node, Type};

pub(super) fn of_clocks(machine: &Machine, entries: &[Entry]) -> Width {
    let longest = |amount: &Amount| match amount {
        Amount::Fixed(seconds) => wait_ticks(*seconds),
        Amount::Computed(expr) => wait(Range::of(machine, expr).high),
    };
    // A clock must be able to pass an upper bound, and a buffer to stay below its full value.
    let beyond = |ticks: u64| latest(ticks).saturating_add(2);
    let waits = entries
        .iter()
        .flat_map(Entry::waits)
        .map(|(wait, amount)| match wait {
            Wait::Maximum => beyond(longest(amount)),
            _ => longest(amount),
        });
    let cooldowns = entries.iter().filter_map(Entry::cooldown).map(longest);
    let buffers = machine.parameters.iter().filter_map(|it| it.buffer);
    let mut all = waits
        .chain(cooldowns)
        .chain(buffers.map(wait_ticks).map(beyond));
    if machine.wide_clocks || all.any(|ticks| ticks > Width::Narrow.limit()) {
        Width::Wide
    } else {
        Width::Narrow
    }
}

/// What a number might be. Only [`Range::ANYTHING`] takes in NaN.
#[derive(Clone, Copy)]
struct Range {
    low: f32,
    high: f32,
}

impl Range {
    const ANYTHING: Self = Self {
        low: f32::NEG_INFINITY,
        high: f32::INFINITY,
    };
    /// Past this, an `f32` cannot stand for every int.
    const EXACT_INTS: f32 = (1 << 24) as f32;

    fn of(machine: &Machine, expr: &Expr) -> Self {
        let of = |operand: &Expr| Self::of(machine, operand);
        let range = match &expr.node {
            &Node::Constant(constant) => Self::around([number(constant)]),
            &Node::Parameter(id) if machine[id].kind == Kind::Timer => Self::around([0.0, 5e3]),
            &Node::Parameter(id) => Self {
                low: machine[id].min.map_or(f32::NEG_INFINITY, number),
                high: machine[id].max.map_or(f32::INFINITY, number),
            },
            &Node::Formula(id) => of(&machine[id].value),
            Node::ToFloat(int) => of(int),
            Node::Arithmetic(left, operator, right) => of(left).combined(*operator, of(right)),
            Node::Call(function, arguments) => {
                Self::of_call(*function, &arguments.iter().map(of).collect::<Vec<_>>())
            }
            _ => Self::ANYTHING,
        };
        let is_rounded = |end: f32| end.is_finite() && end.abs() >= Self::EXACT_INTS;
        if expr.ty == Type::Int && (is_rounded(range.low) || is_rounded(range.high)) {
            return Self::ANYTHING;
        }
        range
    }

    fn of_call(function: Function, arguments: &[Self]) -> Self {
        let hull = |ranges: &[Self]| Self::around(ranges.iter().flat_map(|it| [it.low, it.high]));
        match (function, arguments) {
            (Function::Min, &[a, b]) => a.both_ends(f32::min, b),
            (Function::Max, &[a, b]) => a.both_ends(f32::max, b),
            (Function::Clamp, &[x, low, high]) => {
                x.both_ends(f32::max, low).both_ends(f32::min, high)
            }
            (Function::If | Function::Lookup, [_, branches @ ..]) => hull(branches),
            (Function::RandomInt, ends) => hull(ends),
            (Function::Random, &[low, high]) => {
                let span = high.combined(Arithmetic::Subtract, low);
                low.combined(
                    Arithmetic::Add,
                    span.combined(Arithmetic::Multiply, Self::around([0.0, 1.0])),
                )
            }
            _ => Self::ANYTHING,
        }
    }

    fn around(numbers: impl IntoIterator<Item = f32>) -> Self {
        let points = numbers.into_iter().map(|it| Self { low: it, high: it });
        let hull = points.reduce(|a, b| Self {
            low: a.low.min(b.low),
            high: a.high.max(b.high),
        });
        hull.unwrap_or(Self::ANYTHING)
    }

    fn both_ends(self, pick: fn(f32, f32) -> f32, other: Self) -> Self {
        Self {
            low: pick(self.low, other.low),
            high: pick(self.high, other.high),
        }
    }

    fn combined(self, operator: Arithmetic, other: Self) -> Self {
        let ends = [self.low, self.high, other.low, other.high];
        let apply: fn(f32, f32) -> f32 = match operator {
            _ if ends.iter().any(|end| end.is_infinite()) => return Self::ANYTHING,
            Arithmetic::Add => |a, b| a + b,
            Arithmetic::Subtract => |a, b| a - b,
            Arithmetic::Multiply => |a, b| a * b,
            Arithmetic::Divide if other.low > 0.0 || other.high < 0.0 => |a, b| a / b,
            Arithmetic::Divide => return Self::ANYTHING,
            Arithmetic::Modulo => return Self::around([0.0, other.low, other.high]),
        };
        Self::around(
            [self.low, self.high]
                .into_iter()
                .flat_map(|a| [other.low, other.high].map(|b| apply(a, b))),
        )
    }
}

fn number(constant: Constant) -> f32 {
    match constant {
        Constant::Float(number) => number,
        Constant::Int(number) => number as f32,
        Constant::Bool(_) | Constant::Enum(_) => 0.0,
    }
}

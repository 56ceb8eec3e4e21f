//! Conditions as statements about whole numbers, so that one solver serves every type.
//!
//! The variables are each parameter, then each state's active child, then the order of each pair
//! of parameters that some condition compares.

use std::collections::HashMap;
use std::ops::Not;
use std::rc::Rc;

use super::tree::is_terminal;
use crate::model::{Condition, Kind, Machine, Operator, ParameterId, StateId};

/// The lowest and the highest of a run of values. It is empty if they are the wrong way round.
pub(super) type Interval = (i64, i64);

/// The [`rank`] of infinity.
pub(super) const INFINITY: i64 = f32::INFINITY.to_bits() as i64;
/// Stands for NaN, and for the order of a pair with a NaN in it. No comparison reaches this high.
pub(super) const NAN: i64 = 1 << 32;
/// The highest value that is not [`NAN`].
pub(super) const HIGHEST: i64 = NAN - 1;

/// Numbers the floats in order and without gaps, with both zeros as 0.
pub(super) fn rank(value: f32) -> i64 {
    let size = i64::from(value.abs().to_bits());
    if value < 0.0 { -size } else { size }
}

/// The float with this [`rank`].
pub(super) fn unrank(rank: i64) -> f32 {
    f32::from_bits(rank.unsigned_abs() as u32).copysign(rank as f32)
}

#[derive(Clone)]
pub(super) enum Formula {
    /// The variable with this number lies in the interval.
    Within(usize, Interval),
    Outside(usize, Interval),
    All(Rc<[Formula]>),
    NotAll(Rc<[Formula]>),
}

impl Formula {
    pub(super) fn constant(truth: bool) -> Self {
        Self::All([].into()).is(truth)
    }

    /// Itself, or its opposite.
    fn is(self, truth: bool) -> Self {
        if truth { self } else { !self }
    }

    fn compare(variable: usize, operator: Operator, value: i64) -> Self {
        let interval = match operator {
            Operator::Less => (-HIGHEST, value - 1),
            Operator::LessOrEqual => (-HIGHEST, value),
            Operator::Greater => (value + 1, HIGHEST),
            Operator::GreaterOrEqual => (value, HIGHEST),
            Operator::Equal | Operator::NotEqual => (value, value),
        };
        Self::Within(variable, interval).is(operator != Operator::NotEqual)
    }
}

impl Not for Formula {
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

pub(super) struct Variable {
    /// What it may be, in ascending order.
    pub(super) values: Vec<Interval>,
    /// The parameters whose order it is: -1 if the first is less, 0 if equal, 1 if greater.
    pub(super) pair: Option<[ParameterId; 2]>,
}

pub(super) struct Translator {
    pub(super) variables: Vec<Variable>,
    /// By state: that it is active.
    pub(super) active: Vec<Formula>,
    orders: HashMap<[ParameterId; 2], usize>,
}

impl Translator {
    pub(super) fn new(machine: &Machine) -> Self {
        let parameters = machine.parameters.iter().map(|it| match it.kind {
            Kind::Float | Kind::Timer => vec![(-INFINITY, INFINITY), (NAN, NAN)],
            Kind::Int | Kind::Enum => vec![(i32::MIN.into(), i32::MAX.into())],
            Kind::Bool | Kind::Trigger => vec![(0, 1)],
        });
        let children = machine.state_ids().map(|it| positions(machine, it));
        let variables = parameters.chain(children);
        Self {
            variables: variables
                .map(|values| Variable { values, pair: None })
                .collect(),
            active: machine.state_ids().map(|it| active(machine, it)).collect(),
            orders: HashMap::new(),
        }
    }

    pub(super) fn condition(&mut self, condition: Condition) -> Formula {
        match condition {
            Condition::Flag(flag, value) => Formula::compare(flag.0, Operator::Equal, value.into()),
            Condition::Float(left, operator, right) => {
                Formula::compare(left.0, operator, rank(right))
            }
            Condition::Int(left, operator, right) => {
                Formula::compare(left.0, operator, right.into())
            }
            Condition::Pair(left, operator, right) if left <= right => {
                Formula::compare(self.order([left, right]), operator, 0)
            }
            Condition::Pair(left, operator, right) => {
                Formula::compare(self.order([right, left]), mirror(operator), 0)
            }
            Condition::Active(state, truth) => self.active[state.0].clone().is(truth),
        }
    }

    fn order(&mut self, pair: [ParameterId; 2]) -> usize {
        *self.orders.entry(pair).or_insert_with(|| {
            let ordered = if pair[0] == pair[1] { (0, 0) } else { (-1, 1) };
            self.variables.push(Variable {
                values: vec![ordered, (NAN, NAN)],
                pair: Some(pair),
            });
            self.variables.len() - 1
        })
    }
}

/// The positions of the children of `state` that can be active while transitions are chosen.
fn positions(machine: &Machine, state: StateId) -> Vec<Interval> {
    let mut runs: Vec<Interval> = Vec::new();
    for (position, &child) in (0..).zip(&machine[state].children) {
        match runs.last_mut() {
            _ if is_terminal(machine, child) => {}
            Some((_, high)) if *high + 1 == position => *high = position,
            _ => runs.push((position, position)),
        }
    }
    runs
}

fn active(machine: &Machine, state: StateId) -> Formula {
    let choices = machine.levels_around(state).map(|(level, child)| {
        let position = machine[level].children.partition_point(|&it| it < child);
        let variable = machine.parameters.len() + level.0;
        Formula::compare(variable, Operator::Equal, position as i64)
    });
    Formula::All(choices.collect())
}

/// The operator that says the same with its sides exchanged.
fn mirror(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::Greater,
        Operator::LessOrEqual => Operator::GreaterOrEqual,
        Operator::Greater => Operator::Less,
        Operator::GreaterOrEqual => Operator::LessOrEqual,
        Operator::Equal | Operator::NotEqual => operator,
    }
}

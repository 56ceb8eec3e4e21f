//! What the solver reasons about.
//!
//! The first variables are the parameters, and the next are each state's active child. The rest
//! are added as conditions are translated.

use super::Solver;
use super::proposition::{INFINITY, Interval, NAN, Proposition, rank};
use crate::limits::TIMER_SECONDS;
use crate::lint::tree::is_terminal;
use crate::model::{Constant, Kind, Machine, Operator, ParameterId, StateId, Type};

pub(super) struct Variable {
    /// What it may be, in ascending order.
    pub(super) values: Vec<Interval>,
    /// The variables whose order it is: -1 if the first is less, 0 if equal, 1 if greater.
    pub(super) pair: Option<[usize; 2]>,
}

/// The variables that every machine has.
pub(super) fn variables(machine: &Machine) -> Vec<Variable> {
    let parameters = machine.parameter_ids().map(|it| allowed(machine, it));
    let children = machine.state_ids().map(|it| positions(machine, it));
    let all = parameters.chain(children);
    all.map(|values| Variable { values, pair: None }).collect()
}

/// That `state` is active.
pub(super) fn activity(machine: &Machine, state: StateId) -> Proposition {
    Proposition::all(machine.levels_around(state).map(|(level, child)| {
        let position = machine[level].children.partition_point(|&it| it < child);
        let variable = machine.parameters.len() + level.0;
        Proposition::compare(variable, Operator::Equal, position as i64)
    }))
}

/// What `parameter` holds once `value` has been written to it.
pub fn clamped(machine: &Machine, parameter: ParameterId, value: Constant) -> Constant {
    match bounds(machine, parameter) {
        [Some(low), _] if rank(value) < rank(low) => low,
        [_, Some(high)] if rank(value) > rank(high) => high,
        _ => value,
    }
}

impl Solver<'_> {
    /// A new variable that may be any value of `ty`.
    pub(super) fn add_variable(&mut self, ty: Type) -> usize {
        let values = every_value(self.machine, ty);
        self.variables.push(Variable { values, pair: None });
        self.variables.len() - 1
    }

    /// The variable that is the order of `pair`.
    pub(super) fn order(&mut self, pair: [usize; 2]) -> usize {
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

fn every_value(machine: &Machine, ty: Type) -> Vec<Interval> {
    match ty {
        Type::Float => vec![(-INFINITY, INFINITY), (NAN, NAN)],
        Type::Int => vec![(i32::MIN.into(), i32::MAX.into())],
        Type::Bool => vec![(0, 1)],
        Type::Enum(parameter) => vec![(0, machine[parameter].values.len() as i64 - 1)],
    }
}

fn bounds(machine: &Machine, parameter: ParameterId) -> [Option<Constant>; 2] {
    match machine[parameter].kind {
        Kind::Timer => [0.0, TIMER_SECONDS].map(|it| Some(Constant::Float(it))),
        _ => [machine[parameter].min, machine[parameter].max],
    }
}

/// What `parameter` can hold. Either bound turns a NaN into a number.
fn allowed(machine: &Machine, parameter: ParameterId) -> Vec<Interval> {
    let values = every_value(machine, machine.type_of(parameter));
    match bounds(machine, parameter) {
        [None, None] => values,
        [low, high] => vec![(
            low.map_or(values[0].0, rank),
            high.map_or(values[0].1, rank),
        )],
    }
}

/// The positions of the children of `state` that can be active while entries are tested.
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

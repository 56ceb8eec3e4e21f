//! Values that satisfy propositions, chosen to look like ones that a designer would think of.

use super::Solver;
use super::proposition::{HIGHEST, Proposition, rank, unrank};
use crate::model::{Constant, ParameterId, Type};

impl Solver<'_> {
    /// Finite values with which `goals` hold, whatever the parameters that are left out may be.
    /// Nothing in `goals` may be opaque.
    pub(in crate::lint) fn example(
        &mut self,
        goals: Vec<Proposition>,
    ) -> Option<Vec<(ParameterId, Constant)>> {
        let found = self.solve(goals, |solver| {
            let parameters = solver.narrowed_parameters();
            solver.reconcile_pairs() && parameters.into_iter().all(|it| solver.pin(it))
        });
        let example = found.then(|| {
            let parameters = self.narrowed_parameters().into_iter();
            parameters.map(|it| (it, self.pinned(it))).collect()
        });
        self.undo(0);
        example
    }

    fn narrowed_parameters(&self) -> Vec<ParameterId> {
        let mut parameters = Vec::new();
        for &(variable, _) in &self.trail {
            match self.variables[variable].pair {
                Some(pair) => parameters.extend(pair.map(ParameterId)),
                None => parameters.push(ParameterId(variable)),
            }
        }
        parameters.retain(|it| it.0 < self.machine.parameters.len());
        parameters.sort();
        parameters.dedup();
        parameters
    }

    /// Narrows `parameter` to a single value.
    fn pin(&mut self, parameter: ParameterId) -> bool {
        let mark = self.trail.len();
        self.candidates(parameter).into_iter().any(|value| {
            self.undo(mark);
            !self.budget.question_is_spent()
                && self.keep(parameter.0, (value, value)).is_some()
                && self.reconcile_pairs()
        })
    }

    /// Values to try, best first: the default, round ones in the middle, then ones at the edges.
    fn candidates(&self, parameter: ParameterId) -> Vec<i64> {
        /// Anything larger comes from the limits of the type, not from the machine.
        const HUGE: f64 = 1e8;
        let is_float = self.machine.type_of(parameter) == Type::Float;
        let mut numbers = vec![match self.machine[parameter].default {
            Constant::Float(value) => value.into(),
            whole => rank(whole) as f64,
        }];
        let values = &self.variables[parameter.0].values;
        for &(low, high) in values.iter().filter(|it| it.1 <= HIGHEST) {
            let [low, high] = [low, high].map(|it| {
                if is_float {
                    unrank(it).into()
                } else {
                    it as f64
                }
            });
            let middle = f64::midpoint(low, high);
            numbers.extend([1.0, 10.0, 100.0].map(|scale| (middle * scale).round() / scale));
            if is_float {
                numbers.extend([low.floor() + 1.0, high.ceil() - 1.0]);
            }
            numbers.extend([low, high]);
        }
        numbers.retain(|number| number.is_finite());
        numbers.sort_by_key(|number| number.abs() > HUGE);
        let ranked = |it: f64| {
            if is_float {
                rank(Constant::Float(it as f32))
            } else {
                it as i64
            }
        };
        numbers.into_iter().map(ranked).collect()
    }

    fn pinned(&self, parameter: ParameterId) -> Constant {
        let value = self.variables[parameter.0].values[0].0;
        match self.machine.type_of(parameter) {
            Type::Float => Constant::Float(unrank(value)),
            Type::Int => Constant::Int(value as i32),
            Type::Bool => Constant::Bool(value == 1),
            Type::Enum(_) => Constant::Enum(value as u8),
        }
    }
}

//! Comparisons of one variable with another.

use super::Solver;
use super::proposition::{HIGHEST, Interval, NAN};

impl Solver<'_> {
    /// Passes bounds between compared variables, and tells whether all still have values.
    pub(super) fn reconcile_pairs(&mut self) -> bool {
        self.budget.spend(self.trail.len());
        let mut pairs = Vec::new();
        for &(order, _) in &self.trail {
            pairs.extend(self.variables[order].pair.map(|pair| (order, pair)));
        }
        pairs.sort();
        pairs.dedup();
        // A bound may have to travel along every pair in turn.
        (0..pairs.len()).all(|_| {
            pairs.iter().all(|&(order, pair)| {
                !self.budget.question_is_spent() && self.reconcile(order, pair).is_some()
            })
        })
    }

    fn reconcile(&mut self, order: usize, [left, right]: [usize; 2]) -> Option<()> {
        if !self.may_be_nan(left) && !self.may_be_nan(right) {
            self.remove(order, (NAN, NAN))?;
        }
        let (Some(a), Some(b)) = (self.bounds(left), self.bounds(right)) else {
            return self.keep(order, (NAN, NAN));
        };
        let possible = ((a.0 - b.1).signum(), (a.1 - b.0).signum());
        self.narrow(order, &[possible, (NAN, NAN)])?;
        if !self.may_be_nan(order) {
            let (least, most) = self.bounds(order)?;
            let a_low = if least < 0 { a.0 } else { b.0 + least };
            let a_high = if most > 0 { a.1 } else { b.1 + most };
            let b_low = if most > 0 { b.0 } else { a.0 - most };
            let b_high = if least < 0 { b.1 } else { a.1 - least };
            self.keep(left, (a_low, a_high))?;
            self.keep(right, (b_low, b_high))?;
        }
        Some(())
    }

    fn may_be_nan(&self, variable: usize) -> bool {
        self.variables[variable].values.last() == Some(&(NAN, NAN))
    }

    /// The least and the most that a variable may be, unless it can only be NaN.
    fn bounds(&self, variable: usize) -> Option<Interval> {
        let values = &self.variables[variable].values;
        let last = values.iter().rfind(|interval| interval.1 <= HIGHEST)?;
        Some((values[0].0, last.1))
    }
}

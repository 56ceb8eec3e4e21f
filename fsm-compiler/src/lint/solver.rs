//! Decides whether formulas can hold together, by narrowing what each variable may be.
//!
//! It errs one way only: what it refutes is impossible, but it may fail to refute.

use std::mem;
use std::rc::Rc;

use super::budget::Budget;
use super::formula::{Formula, HIGHEST, Interval, NAN, Variable};
use crate::model::{Machine, ParameterId};

/// Bounds the recursion of a search.
const GUESSES: usize = 200;

/// Formulas of which at least one must be false.
type Choice = Rc<[Formula]>;

pub(super) struct Solver<'a> {
    pub(super) machine: &'a Machine,
    pub(super) budget: Budget,
    pub(super) variables: Vec<Variable>,
    /// Each variable that has been narrowed, with what it was before.
    pub(super) trail: Vec<(usize, Vec<Interval>)>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(machine: &'a Machine, variables: Vec<Variable>) -> Self {
        Self {
            machine,
            budget: Budget::default(),
            variables,
            trail: Vec::new(),
        }
    }

    /// Whether `goals` are proved never to hold together.
    pub(super) fn refutes(&mut self, goals: Vec<Formula>) -> bool {
        let possible = self.solve(goals, Self::reconcile_pairs);
        self.undo(0);
        !possible && !self.budget.question_is_spent()
    }

    /// If `suspects` cannot all hold together with `given`, the positions of those to blame.
    pub(super) fn blame(&mut self, given: &Formula, suspects: &[Formula]) -> Option<Vec<usize>> {
        let goals = |chosen: &[usize]| {
            let chosen = chosen.iter().map(|&index| suspects[index].clone());
            chosen.chain([given.clone()]).collect()
        };
        let mut blamed: Vec<usize> = (0..suspects.len()).collect();
        if !self.refutes(goals(&blamed)) {
            return None;
        }
        // Acquits ever smaller groups, last first, so that the earliest suspects remain.
        let mut group = blamed.len().next_power_of_two();
        while group > 0 {
            let mut end = blamed.len();
            while end > 0 {
                if !self.budget.spend(blamed.len()) {
                    return None;
                }
                let start = end.saturating_sub(group);
                let rest = [&blamed[..start], &blamed[end..]].concat();
                if self.refutes(goals(&rest)) {
                    blamed = rest;
                }
                end = start;
            }
            group /= 2;
        }
        Some(blamed)
    }

    /// Narrows the variables until `goals` hold and `accept` agrees. The caller must undo that.
    pub(super) fn solve(&mut self, goals: Vec<Formula>, accept: fn(&mut Self) -> bool) -> bool {
        self.budget.begin_question();
        self.search(goals, Vec::new(), GUESSES, accept)
    }

    /// `choices` wait their turn: looking at all of them after each guess would be quadratic.
    fn search(
        &mut self,
        mut goals: Vec<Formula>,
        mut choices: Vec<Choice>,
        guesses: usize,
        accept: fn(&mut Self) -> bool,
    ) -> bool {
        if guesses == 0 {
            self.budget.give_up_question();
        }
        let choice = loop {
            let Some(mut open) = self.deduce(goals) else {
                return false;
            };
            if let Some(choice) = open.pop() {
                choices.append(&mut open);
                break choice;
            }
            match choices.pop() {
                Some(next) => goals = vec![Formula::NotAll(next)],
                None => return accept(self),
            }
        };
        let mark = self.trail.len();
        for part in choice.iter() {
            self.budget.spend(1 + choices.len() / 8);
            if self.search(vec![!part.clone()], choices.clone(), guesses - 1, accept) {
                return true;
            }
            self.undo(mark);
            if self.budget.question_is_spent() {
                break;
            }
        }
        false
    }

    /// Assumes `goals` and all that follows without guessing. Gives the choices that stay open.
    fn deduce(&mut self, mut goals: Vec<Formula>) -> Option<Vec<Choice>> {
        let mut choices = Vec::new();
        while !goals.is_empty() {
            while let Some(goal) = goals.pop() {
                if self.budget.question_is_spent() {
                    return None;
                }
                match goal {
                    Formula::Within(variable, interval) => self.keep(variable, interval)?,
                    Formula::Outside(variable, interval) => self.remove(variable, interval)?,
                    Formula::All(parts) => {
                        self.budget.spend(1 + parts.len());
                        goals.extend_from_slice(&parts);
                    }
                    Formula::NotAll(parts) => choices.push(parts),
                }
            }
            'choices: for choice in mem::take(&mut choices) {
                let (mut open, mut last_open) = (0, None);
                for part in choice.iter() {
                    match self.truth(part) {
                        Some(false) => continue 'choices,
                        Some(true) => {}
                        None => (open, last_open) = (open + 1, Some(part)),
                    }
                }
                if open > 1 {
                    choices.push(choice);
                } else {
                    goals.push(!last_open?.clone());
                }
                if self.budget.question_is_spent() {
                    return None;
                }
            }
        }
        Some(choices)
    }

    /// What `formula` comes to, if that is the same for all the values that are left.
    fn truth(&mut self, formula: &Formula) -> Option<bool> {
        match *formula {
            Formula::Within(variable, (low, high)) => {
                let values = &self.variables[variable].values;
                self.budget.spend(values.len());
                let (mut inside, mut outside) = (false, false);
                for &(first, last) in values {
                    inside |= first <= high && low <= last;
                    outside |= first < low || high < last;
                }
                (inside != outside).then_some(inside)
            }
            Formula::All(ref parts) => {
                let mut all = Some(true);
                for part in parts.iter() {
                    match self.truth(part) {
                        Some(false) => return Some(false),
                        Some(true) => {}
                        None => all = None,
                    }
                }
                all
            }
            _ => self.truth(&!formula.clone()).map(|truth| !truth),
        }
    }

    /// `None`, here and below, means that a variable has no values left.
    pub(super) fn keep(&mut self, variable: usize, interval: Interval) -> Option<()> {
        self.narrow(variable, &[interval])
    }

    fn remove(&mut self, variable: usize, (low, high): Interval) -> Option<()> {
        self.narrow(variable, &[(-NAN, low - 1), (high + 1, NAN)])
    }

    fn narrow(&mut self, variable: usize, kept: &[Interval]) -> Option<()> {
        let values = &mut self.variables[variable].values;
        self.budget.spend(2 + values.len());
        let before = mem::take(values);
        for &(first, last) in &before {
            for &(low, high) in kept {
                let overlap = (first.max(low), last.min(high));
                if overlap.0 <= overlap.1 {
                    values.push(overlap);
                }
            }
        }
        self.trail.push((variable, before));
        (!values.is_empty()).then_some(())
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for (variable, before) in self.trail.drain(mark..).rev() {
            self.variables[variable].values = before;
        }
    }

    /// Passes bounds between compared parameters, and tells whether all still have values.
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

    fn reconcile(&mut self, order: usize, [left, right]: [ParameterId; 2]) -> Option<()> {
        let (left, right) = (left.0, right.0);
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

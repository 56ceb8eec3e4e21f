//! Decides whether propositions can hold together, by narrowing what each variable may be.
//!
//! It errs one way only: what it refutes is impossible, but it may fail to refute.

mod budget;
mod example;
mod pairs;
mod proposition;
mod translate;
mod variables;

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

pub(super) use self::budget::{Budget, RIVALS};
pub(super) use self::proposition::Proposition;
use self::proposition::{Interval, NAN};
pub(super) use self::translate::{Given, Translator};
pub(super) use self::variables::clamped;
use self::variables::{Variable, activity, variables};
use crate::model::{Machine, StateId};

/// Bounds the recursion of a search.
const GUESSES: usize = 200;

/// Propositions of which at least one must be false.
type Choice = Rc<[Proposition]>;

pub(super) struct Solver<'a> {
    machine: &'a Machine,
    pub(super) budget: Budget,
    variables: Vec<Variable>,
    /// By pair of variables: the variable that is their order.
    orders: HashMap<[usize; 2], usize>,
    /// By state: that it is active.
    active: Vec<Proposition>,
    /// Each variable that has been narrowed, with what it was before.
    trail: Vec<(usize, Vec<Interval>)>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(machine: &'a Machine) -> Self {
        let active = machine.state_ids().map(|it| activity(machine, it));
        Self {
            machine,
            budget: Budget::default(),
            variables: variables(machine),
            orders: HashMap::new(),
            active: active.collect(),
            trail: Vec::new(),
        }
    }

    /// That `state` is active.
    pub(super) fn active(&self, state: StateId) -> Proposition {
        self.active[state.0].clone()
    }

    /// Whether `goals` are proved never to hold together.
    pub(super) fn refutes(&mut self, goals: Vec<Proposition>) -> bool {
        !self.admits(goals) && !self.budget.question_is_spent()
    }

    /// Whether the search finds a way for `goals` to hold together, with what is opaque left free.
    pub(super) fn admits(&mut self, goals: Vec<Proposition>) -> bool {
        let possible = self.solve(goals, Self::reconcile_pairs);
        self.undo(0);
        possible
    }

    /// If `suspects` cannot all hold together with `given`, the positions of those to blame.
    pub(super) fn blame(
        &mut self,
        given: &Proposition,
        suspects: &[Proposition],
    ) -> Option<Vec<usize>> {
        let goals = |chosen: &[usize]| {
            let chosen = chosen.iter().map(|&index| suspects[index].clone());
            chosen.chain([given.clone()]).collect()
        };
        let mut blamed: Vec<usize> = (0..suspects.len()).collect();
        if !self.refutes(goals(&blamed)) {
            return None;
        }
        // Drops ever smaller groups that are not needed, last first, so that the earliest remain.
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
    fn solve(&mut self, goals: Vec<Proposition>, accept: fn(&mut Self) -> bool) -> bool {
        self.budget.begin_question();
        let solved = self.search(goals, Vec::new(), GUESSES, accept);
        if !solved && self.budget.question_is_spent() {
            self.budget.cut_short();
        }
        solved
    }

    /// `choices` are put off until nothing else is open. Looking at all of them after each guess
    /// would be quadratic.
    fn search(
        &mut self,
        mut goals: Vec<Proposition>,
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
                Some(next) => goals = vec![Proposition::NotAll(next)],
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
    fn deduce(&mut self, mut goals: Vec<Proposition>) -> Option<Vec<Choice>> {
        let mut choices = Vec::new();
        while !goals.is_empty() {
            while let Some(goal) = goals.pop() {
                if self.budget.question_is_spent() {
                    return None;
                }
                match goal {
                    Proposition::Within(variable, interval) => self.keep(variable, interval)?,
                    Proposition::Outside(variable, interval) => self.remove(variable, interval)?,
                    Proposition::All(parts) => {
                        self.budget.spend(1 + parts.len());
                        goals.extend_from_slice(&parts);
                    }
                    Proposition::NotAll(parts) => choices.push(parts),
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

    /// What `proposition` comes to, if that is the same for all the values that are left.
    fn truth(&mut self, proposition: &Proposition) -> Option<bool> {
        match *proposition {
            Proposition::Within(variable, (low, high)) => {
                let values = &self.variables[variable].values;
                self.budget.spend(values.len());
                let (mut inside, mut outside) = (false, false);
                for &(first, last) in values {
                    inside |= first <= high && low <= last;
                    outside |= first < low || high < last;
                }
                (inside != outside).then_some(inside)
            }
            Proposition::All(ref parts) => {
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
            _ => self.truth(&!proposition.clone()).map(|truth| !truth),
        }
    }

    /// `None`, here and below, means that a variable has no values left.
    fn keep(&mut self, variable: usize, interval: Interval) -> Option<()> {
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

    fn undo(&mut self, mark: usize) {
        for (variable, before) in self.trail.drain(mark..).rev() {
            self.variables[variable].values = before;
        }
    }
}

//! Whether an edited machine or test is the same as before, but for a name.

use std::collections::{BTreeSet, HashSet};

use fsm_compiler::check::Mention;
use fsm_compiler::model::Machine;

use crate::analysis::Analysis;
use crate::features::name_of;
use crate::symbol::{self, Symbol};

pub struct Trial<'a> {
    pub before: &'a Analysis,
    pub renamed: &'a BTreeSet<Symbol>,
    new: &'a str,
    mentions: Vec<Mention>,
    outline: Option<String>,
}

impl<'a> Trial<'a> {
    pub fn new(before: &'a Analysis, renamed: &'a BTreeSet<Symbol>, new: &'a str) -> Self {
        Self {
            before,
            renamed,
            new,
            mentions: before.mentions(),
            outline: before.model().map(without_names),
        }
    }

    /// 0 if `after` is right. Otherwise, it falls as more of the names are put right.
    pub fn distance(&self, after: &Analysis) -> usize {
        const HOPELESS: usize = u32::MAX as usize;
        let new_errors = after
            .errors()
            .count()
            .saturating_sub(self.before.errors().count());
        if let (Some(before), Some(after)) = (&self.before.script, &after.script) {
            let [before, after] = [before, after].map(|it| it.commands.as_ref().ok());
            return new_errors + usize::from(before.is_some() && before != after);
        }
        match (self.before.model(), after.model()) {
            (Some(before), Some(model)) => {
                let expected = |it| match self.renamed.contains(&it) {
                    true => Some(self.new),
                    false => name_of(self.before, it),
                };
                let misnamed = symbol::all(before).filter(|&it| name_of(after, it) != expected(it));
                let differs = new_errors > 0 || self.outline != Some(without_names(model));
                // A declaration counts for more than all its uses, which can only follow it.
                misnamed.count() * (self.mentions.len() + 1)
                    + self.lost(after).count()
                    + usize::from(differs)
            }
            // What a file that does not run would have done with the name cannot be known.
            _ => HOPELESS,
        }
    }

    /// The uses of names that no longer mean what they did. Spans are numbered in the order of
    /// reading, so they stay the same when only names change.
    pub fn lost(&self, after: &Analysis) -> impl Iterator<Item = &Mention> {
        let kept: HashSet<_> = (after.mentions().into_iter())
            .map(|(name, symbol)| (name.span, symbol))
            .collect();
        (self.mentions.iter()).filter(move |(name, symbol)| !kept.contains(&(name.span, *symbol)))
    }
}

/// All of a machine but its names, and its descriptions, which Lua may make from them.
fn without_names(machine: &Machine) -> String {
    let mut machine = machine.clone();
    for state in &mut machine.states {
        (state.name.value, state.path, state.docs) = Default::default();
    }
    for parameter in &mut machine.parameters {
        (parameter.name.value, parameter.docs) = Default::default();
        parameter.values.iter_mut().for_each(|it| it.value.clear());
    }
    machine
        .formulas
        .iter_mut()
        .for_each(|it| it.name.value.clear());
    machine
        .events
        .iter_mut()
        .for_each(|it| it.name.value.clear());
    machine
        .transitions
        .iter_mut()
        .for_each(|it| it.docs.clear());
    machine.reactions.iter_mut().for_each(|it| it.docs.clear());
    format!("{machine:?}")
}

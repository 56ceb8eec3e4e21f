//! Which parts of a machine its tests have used.

use std::fmt::{self, Display, Formatter};

use fsm_chart::account::Entry;
use fsm_chart::{RuleId, Text};
use fsm_compiler::model::Machine;

use crate::TestFile;

/// How often each part of a machine was used, by its number in the model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// Times entered. The root is first, and stays at 0.
    pub states: Vec<u64>,
    /// Times taken.
    pub transitions: Vec<u64>,
    /// Times run.
    pub reactions: Vec<u64>,
}

impl Coverage {
    /// With nothing used yet.
    pub fn new(machine: &Machine) -> Self {
        Self {
            states: vec![0; machine.states.len()],
            transitions: vec![0; machine.transitions.len()],
            reactions: vec![0; machine.reactions.len()],
        }
    }

    pub(crate) fn count(&mut self, entry: Entry) {
        match entry.index().checked_sub(self.transitions.len()) {
            Some(reaction) => self.reactions[reaction] += 1,
            None => self.transitions[entry.index()] += 1,
        }
    }

    pub(crate) fn tally(&self, file: &TestFile) -> Tally {
        let (machine, plan) = (file.machine(), file.definition.plan());
        let state = |number: usize| format!("never entered: {}", machine.states[number + 1].path);
        let rule = |words: &str, number: usize| {
            let rule = plan.get(RuleId(number as u32));
            format!(
                "{words}: {} ({})",
                plan.text(rule.name),
                plan.text(rule.place)
            )
        };
        let kind = |noun, counts: &[u64], name: &dyn Fn(usize) -> String| {
            let unused = (0..counts.len()).filter(|&it| counts[it] == 0);
            (noun, counts.len(), unused.map(name).collect())
        };
        let first_reaction = self.transitions.len();
        Tally {
            machine: machine.name().to_owned(),
            kinds: [
                kind("states", &self.states[1..], &state),
                kind("transitions", &self.transitions, &|it| {
                    rule("never taken", it)
                }),
                kind("reactions", &self.reactions, &|it| {
                    rule("never ran", first_reaction + it)
                }),
            ],
        }
    }
}

/// A machine's coverage in words.
#[derive(Debug)]
pub(crate) struct Tally {
    machine: String,
    /// Each kind of part, with how many there are and a line for each that was not used.
    kinds: [(&'static str, usize, Vec<String>); 3],
}

impl Tally {
    pub fn all(&self) -> usize {
        self.kinds.iter().map(|(_, all, _)| all).sum()
    }

    pub fn missed(&self) -> usize {
        self.kinds.iter().map(|(.., missed)| missed.len()).sum()
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let kinds = self.kinds.iter().filter(|(_, all, _)| *all > 0);
        let counts =
            kinds.map(|(noun, all, missed)| format!("{} of {all} {noun}", all - missed.len()));
        let counts = counts.collect::<Vec<_>>().join(", ");
        writeln!(f, "{}: the tests cover {counts}", Text(&self.machine))?;
        let mut missed = self.kinds.iter().flat_map(|(.., missed)| missed);
        missed.try_for_each(|line| writeln!(f, "  {}", Text(line)))
    }
}

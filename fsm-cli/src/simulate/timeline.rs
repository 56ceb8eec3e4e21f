//! A line for each change and each reaction, with its reason, for people to read.

use std::io::{self, Write};
use std::ops::Range;

use fsm_chart::Text;
use fsm_chart::account::{Entry, Fact};
use fsm_compiler::model::{Action, Machine, StateId, TransitionId};
use fsm_lua::scenario::{Command, Scenario, Step};
use fsm_recorder::{Change, ChangeKind, Chronicle};

use super::Narrator;
use super::agent::Agent;
use crate::console::counted;
use crate::rows::Rows;

pub struct Timeline<'a> {
    machine: &'a Machine,
    scenario: &'a Scenario,
    chronicle: Chronicle,
    rows: Rows,
    /// By rule: the transitions, and then the reactions.
    was_taken: Vec<bool>,
}

impl Narrator for Timeline<'_> {
    fn hear(&mut self, fact: Fact) {
        self.chronicle.hear(fact);
    }

    fn tell(&mut self, out: &mut impl Write, agent: &Agent, step: &Step) -> io::Result<()> {
        let (update, seconds) = (agent.player.updates, agent.seconds());
        if let Command::Restore(_) = step.command {
            let (leaves, place) = (self.active_leaves(agent), self.scenario.location(step));
            (self.rows).write(
                out,
                update,
                seconds,
                &format!("restore {leaves} ({place})"),
                &[],
            )?;
        }
        for mut change in std::mem::take(&mut self.chronicle.changes) {
            let headline = self.headline(agent, step, &mut change);
            (self.rows).write(out, update, seconds, &headline, &change.details())?;
            if let Some(rule) = change.entry {
                self.was_taken[rule] = true;
            }
        }
        Ok(())
    }

    fn conclude(&self, out: &mut impl Write, agent: &Agent) -> io::Result<()> {
        let machine = self.machine;
        let (name, active) = (Text(machine.name()), self.active_leaves(agent));
        writeln!(out, "\n{name} is in {} {}", Text(&active), agent.moment())?;

        let steps = self.scenario.steps.iter();
        let held = steps
            .filter(|step| matches!(step.command, Command::Expect(_) | Command::ExpectThat(_)));
        writeln!(out, "{} held", counted(held.count(), "expectation"))?;

        let first_reaction = machine.transitions.len();
        let (transitions, reactions) = (0..first_reaction, first_reaction..self.was_taken.len());
        self.list_missed(
            out,
            agent,
            transitions,
            ["transition", "was taken", "never taken"],
        )?;
        if !reactions.is_empty() {
            self.list_missed(out, agent, reactions, ["reaction", "ran", "never ran"])?;
        }
        Ok(())
    }
}

impl<'a> Timeline<'a> {
    pub fn new(machine: &'a Machine, scenario: &'a Scenario) -> Self {
        Self {
            machine,
            scenario,
            chronicle: Chronicle::default(),
            rows: Rows::default(),
            was_taken: vec![false; machine.transitions.len() + machine.reactions.len()],
        }
    }

    fn list_missed(
        &self,
        out: &mut impl Write,
        agent: &Agent,
        rules: Range<usize>,
        [noun, did, never_did]: [&str; 3],
    ) -> io::Result<()> {
        let all = counted(rules.len(), noun);
        let missed: Vec<_> = rules.filter(|&rule| !self.was_taken[rule]).collect();
        if missed.is_empty() {
            return writeln!(out, "every {noun} {did}");
        }
        writeln!(out, "{} of {all} {never_did}:", missed.len())?;
        for entry in missed.into_iter().filter_map(|rule| entry(agent, rule)) {
            writeln!(out, "  {} {}", Text(entry.name()), entry.reason())?;
        }
        Ok(())
    }

    /// What caused `change`, in a scenario's words. What these say is taken out of its details.
    fn headline(&self, agent: &Agent, step: &Step, change: &mut Change) -> String {
        let (from, to) = (&change.from, &change.to);
        let entry = change.entry.and_then(|rule| entry(agent, rule));
        let call = match (change.kind, entry) {
            (ChangeKind::Reaction, Some(entry)) => {
                return format!("{from} reacts {}", entry.reason());
            }
            (_, Some(entry)) => {
                let action = match self.machine[TransitionId(entry.index())].action {
                    Action::To(_) | Action::Best(..) => "",
                    Action::Push(_) => "push ",
                    Action::Pop(_) => "pop to ",
                };
                return format!("{from} -> {action}{to} {}", entry.reason());
            }
            (ChangeKind::Start, _) => {
                let leaves = Vec::from_iter(change.moves.drain(..).map(|(_, leaf)| leaf));
                return format!("start in {}", leaves.join(", "));
            }
            (ChangeKind::Force, _) if matches!(step.command, Command::Force(_)) => {
                format!("force {to}")
            }
            (ChangeKind::Force, _) => format!("goTo {to}"),
            (ChangeKind::Push, _) => format!("push {to}"),
            (ChangeKind::Pop, _) => format!("pop {from}"),
            (ChangeKind::Clear, _) => "clear".to_owned(),
            (ChangeKind::Stop, _) => "stop".to_owned(),
            _ => return change.summary.clone(),
        };
        // A call does not name both ends, so all of its moves are worth telling.
        (change.from, change.to) = Default::default();
        format!("{call} ({})", self.scenario.location(step))
    }

    fn active_leaves(&self, agent: &Agent) -> String {
        let machine = self.machine;
        let is_wanted = |&state: &StateId| machine[state].children.is_empty() && agent.is_in(state);
        let leaves = machine.state_ids().filter(is_wanted);
        Vec::from_iter(leaves.map(|state| machine[state].path.as_str())).join(", ")
    }
}

fn entry<'a>(agent: &'a Agent, rule: usize) -> Option<Entry<'a>> {
    Entry::new(agent.definition().plan(), rule)
}

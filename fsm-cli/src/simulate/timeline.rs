//! A line for each change and each reaction, with its reason, for people to read.

use std::io::{self, Write};
use std::ops::Range;

use fsm_chart::{Reason, RuleId, Text};
use fsm_compiler::model::{Action, Kind, Machine, StateId};
use fsm_lua::scenario::{Command, Scenario, Step};

use super::Narrator;
use super::agent::Agent;
use super::recorder::{Call, Occasion, Reading, Taken, Verb};
use crate::console::counted;

pub struct Timeline<'a> {
    machine: &'a Machine,
    scenario: &'a Scenario,
    has_started: bool,
    /// By rule: the transitions, and then the reactions.
    was_taken: Vec<bool>,
}

impl Narrator for Timeline<'_> {
    fn tell(&mut self, out: &mut impl Write, agent: &Agent, step: &Step) -> io::Result<()> {
        for change in agent
            .occasions()
            .chunk_by(|it, next| is_same_change(it.call, next.call))
        {
            if !self.has_started {
                row(out, "update", "time", "change")?;
            }
            let (headline, details) = self.describe(agent, step, change);
            row(out, &agent.updates.to_string(), &agent.clock(), &headline)?;
            if !details.is_empty() {
                row(out, "", "", &format!("  {}", details.join("; ")))?;
            }
            self.has_started = true;
        }
        Ok(())
    }

    fn conclude(&self, out: &mut impl Write, agent: &Agent) -> io::Result<()> {
        let machine = self.machine;
        let active = machine
            .state_ids()
            .filter(|&state| self.is_leaf(state) && agent.is_in(state));
        let (name, active) = (Text(machine.name()), self.paths(active));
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
            has_started: false,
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
        let plan = agent.instance.definition().plan();
        for rule in missed.into_iter().map(|rule| RuleId(rule as u32)) {
            let name = Text(plan.text(plan.get(rule).name));
            writeln!(out, "  {name} {}", Reason(plan, rule))?;
        }
        Ok(())
    }

    /// What caused a change, and whatever else there is to know of it.
    fn describe(
        &mut self,
        agent: &Agent,
        step: &Step,
        change: &[Occasion],
    ) -> (String, Vec<String>) {
        let machine = self.machine;
        let compared = change.iter().flat_map(|it| &it.compared);
        let mut details: Vec<_> = compared.map(|&it| self.reading(agent, it, "is")).collect();
        let cause = change.iter().find(|it| !matches!(it.call, Call::State(..)));
        let headline = match (cause.map(|it| it.call), &step.command) {
            (Some(Call::Transition(taken)), _) => {
                details.extend(self.moves(change, &[taken.source, taken.target]));
                format!(
                    "{} {}",
                    self.route(taken),
                    self.note_taken(agent, taken.id.0)
                )
            }
            (Some(Call::Reaction(id)), _) => {
                let owner = match machine[machine[id].owner].path.as_str() {
                    "" => machine.name(),
                    path => path,
                };
                let reason = self.note_taken(agent, machine.transitions.len() + id.0);
                format!("{owner} reacts {reason}")
            }
            _ if !self.has_started => {
                format!("start in {}", self.paths(self.leaves(change, Verb::Enter)))
            }
            (_, command) => {
                details.extend(self.moves(change, &[]));
                let place = self.scenario.location(step);
                match *command {
                    Command::Force(state) => format!("force {} ({place})", machine[state].path),
                    _ => format!("clear ({place})"),
                }
            }
        };
        details.extend(change.iter().flat_map(|it| self.effects(agent, it)));
        (headline, details)
    }

    /// Counts `rule` as taken, and says why it was.
    fn note_taken(&mut self, agent: &Agent, rule: usize) -> String {
        self.was_taken[rule] = true;
        Reason(agent.instance.definition().plan(), RuleId(rule as u32)).to_string()
    }

    fn route(&self, taken: Taken) -> String {
        let [source, target] = [taken.source, taken.target].map(|state| &self.machine[state].path);
        let action = match self.machine[taken.id].action {
            Action::To(_) | Action::Best(..) => "",
            Action::Push(_) => "push ",
            Action::Pop(_) => "pop to ",
        };
        format!("{source} -> {action}{target}")
    }

    /// `hits is 3`, or with another word for `is`.
    fn reading(&self, agent: &Agent, (id, value): Reading, is: &str) -> String {
        let value = agent.spell(value, self.machine.type_of(id));
        format!("{} {is} {value}", self.machine[id].name.value)
    }

    /// The innermost states that a change touched, unless all are `named` already.
    fn moves(&self, change: &[Occasion], named: &[StateId]) -> Vec<String> {
        let mut moves = Vec::new();
        for verb in [Verb::Exit, Verb::Pause, Verb::Enter, Verb::Resume] {
            if self.leaves(change, verb).any(|leaf| !named.contains(&leaf)) {
                let leaves = self.paths(self.leaves(change, verb));
                moves.push(format!("{} {leaves}", verb.word()));
            }
        }
        moves
    }

    /// What was written and emitted.
    fn effects(&self, agent: &Agent, occasion: &Occasion) -> Vec<String> {
        let machine = self.machine;
        let written = occasion
            .written
            .iter()
            .map(|&(id, value)| match machine[id].kind {
                Kind::Trigger => format!("fire {}", machine[id].name.value),
                _ => format!("set {}", self.reading(agent, (id, value), "to")),
            });
        let event = occasion
            .event
            .map(|id| format!("emit {}", machine[id].name.value));
        written.chain(event).collect()
    }

    fn leaves(&self, change: &[Occasion], wanted: Verb) -> impl Iterator<Item = StateId> {
        change.iter().filter_map(move |it| match it.call {
            Call::State(verb, state) if verb == wanted && self.is_leaf(state) => Some(state),
            _ => None,
        })
    }

    fn is_leaf(&self, state: StateId) -> bool {
        self.machine[state].children.is_empty()
    }

    fn paths(&self, states: impl Iterator<Item = StateId>) -> String {
        let paths = states.map(|state| self.machine[state].path.as_str());
        paths.collect::<Vec<_>>().join(", ")
    }
}

/// Each change leaves states and then arrives in others, so leaving after arriving begins the next.
/// A reaction stands alone.
fn is_same_change(call: Call, next: Call) -> bool {
    let arrives = |call| matches!(call, Call::State(Verb::Enter | Verb::Resume, _));
    let reacts = |call| matches!(call, Call::Reaction(_));
    !reacts(call) && !reacts(next) && (!arrives(call) || arrives(next))
}

fn row(out: &mut impl Write, update: &str, time: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{update:>6} {time:>9}  {}", Text(text))
}

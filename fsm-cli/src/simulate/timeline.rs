//! A line for each change, with its reason, for people to read.

use std::io::{self, Write};

use fsm_chart::{Reason, RuleId, Text};
use fsm_compiler::model::{Action, Machine, ParameterId, StateId, Type};
use fsm_lua::scenario::{Command, Scenario, Step};

use super::Narrator;
use super::agent::{Agent, Call, Taken, Verb};
use crate::console::counted;

pub struct Timeline<'a> {
    machine: &'a Machine,
    scenario: &'a Scenario,
    has_started: bool,
    /// By transition.
    was_taken: Vec<bool>,
}

impl Narrator for Timeline<'_> {
    fn tell(&mut self, out: &mut impl Write, agent: &Agent, step: &Step) -> io::Result<()> {
        for change in agent
            .calls()
            .chunk_by(|&call, &next| is_same_change(call, next))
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
        let held = steps.filter(|step| matches!(step.command, Command::Expect(_)));
        writeln!(out, "{} held", counted(held.count(), "expectation"))?;

        let missed: Vec<_> = machine
            .transition_ids()
            .filter(|id| !self.was_taken[id.0])
            .collect();
        let all = counted(machine.transitions.len(), "transition");
        if missed.is_empty() {
            return writeln!(out, "every transition was taken");
        }
        writeln!(out, "{} of {all} never taken:", missed.len())?;
        let plan = agent.instance.definition().plan();
        for rule in missed.into_iter().map(|id| RuleId(id.0 as u32)) {
            writeln!(
                out,
                "  {} {}",
                Text(plan.text(plan.get(rule).name)),
                Reason(plan, rule)
            )?;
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
            was_taken: vec![false; machine.transitions.len()],
        }
    }

    /// What caused a change, and whatever else there is to know of it.
    fn describe(&mut self, agent: &Agent, step: &Step, change: &[Call]) -> (String, Vec<String>) {
        let taken = change.iter().find_map(|&call| match call {
            Call::Transition(taken) => Some(taken),
            _ => None,
        });
        if let Some(taken) = taken {
            self.was_taken[taken.id.0] = true;
            let mut details = self.values(agent, taken);
            details.extend(self.effects(change, &[taken.source, taken.target]));
            return (self.route(agent, taken), details);
        }
        let place = self.scenario.location(step);
        match step.command {
            _ if !self.has_started => {
                let entered = self.paths(self.leaves(change, Verb::Enter));
                (format!("start in {entered}"), Vec::new())
            }
            Command::Force(state) => (
                format!("force {} ({place})", self.machine[state].path),
                self.effects(change, &[]),
            ),
            _ => (format!("clear ({place})"), self.effects(change, &[])),
        }
    }

    fn route(&self, agent: &Agent, taken: Taken) -> String {
        let [source, target] = [taken.source, taken.target].map(|state| &self.machine[state].path);
        let action = match self.machine[taken.id].action {
            Action::To(_) | Action::Best(..) => "",
            Action::Push(_) => "push ",
            Action::Pop(_) => "pop to ",
        };
        let reason = Reason(
            agent.instance.definition().plan(),
            RuleId(taken.id.0 as u32),
        );
        format!("{source} -> {action}{target} {reason}")
    }

    /// The values that a transition compared. A flag's value is plain from its condition.
    fn values(&self, agent: &Agent, taken: Taken) -> Vec<String> {
        let conditions = self.machine[taken.id].requirements.conditions.iter();
        let mut compared: Vec<_> = conditions
            .flat_map(|it| self.machine.parameters_in(it))
            .collect();
        compared.retain(|&id| self.machine.type_of(id) != Type::Bool);
        compared.sort_unstable();
        compared.dedup();
        let value = |id: ParameterId| {
            Some(format!(
                "{} is {}",
                self.machine[id].name.value,
                agent.get(id)?
            ))
        };
        compared.into_iter().filter_map(value).collect()
    }

    /// The innermost states that a change touched, unless all are `named` already, and its event.
    fn effects(&self, change: &[Call], named: &[StateId]) -> Vec<String> {
        let mut effects = Vec::new();
        for verb in [Verb::Exit, Verb::Pause, Verb::Enter, Verb::Resume] {
            if self.leaves(change, verb).any(|leaf| !named.contains(&leaf)) {
                let leaves = self.paths(self.leaves(change, verb));
                effects.push(format!("{} {leaves}", verb.word()));
            }
        }
        for &call in change {
            if let Call::Emit(event) = call {
                effects.push(format!("emit {}", self.machine[event].name.value));
            }
        }
        effects
    }

    fn leaves(&self, change: &[Call], wanted: Verb) -> impl Iterator<Item = StateId> {
        change.iter().filter_map(move |&call| match call {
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
fn is_same_change(call: Call, next: Call) -> bool {
    let arrives = |call| matches!(call, Call::State(Verb::Enter | Verb::Resume, _));
    !arrives(call) || arrives(next)
}

fn row(out: &mut impl Write, update: &str, time: &str, text: &str) -> io::Result<()> {
    writeln!(out, "{update:>6} {time:>9}  {}", Text(text))
}

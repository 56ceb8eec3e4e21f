//! The interpreter, driven and observed in terms of the checked machine.

use std::collections::HashMap;

use fsm_chart::Scope;
use fsm_chart::account::{Fact, Verb};
use fsm_compiler::model::{EventId, Node, StateId, Type};
use fsm_lua::scenario::Command;
use fsm_lua::suite::ConditionId;
use fsm_runtime::internal::LIBRARY;
use fsm_scenario::{Error, Player};
use fsm_table::Value;

use crate::outcome::moment;
use crate::{Coverage, TestFile};

/// The agent of one test, which notes what it uses of its machine.
pub struct Agent<'a> {
    file: &'a TestFile,
    player: Player<'a>,
    coverage: &'a mut Coverage,
    states: HashMap<&'a str, StateId>,
    /// How often each event has been emitted since it was last checked.
    events: HashMap<&'a str, u64>,
}

impl<'a> Agent<'a> {
    pub fn new(file: &'a TestFile, coverage: &'a mut Coverage) -> Self {
        let machine = file.machine();
        let states = machine.state_ids().map(|id| (&*machine[id].path, id));
        let events = machine.events.iter().map(|it| (&*it.name.value, 0));
        Self {
            file,
            player: Player::new(machine, &file.definition),
            coverage,
            states: states.collect(),
            events: events.collect(),
        }
    }

    /// Makes it a fresh agent.
    pub fn restart(&mut self, seed: u64) {
        self.player.restart(seed);
        self.events.values_mut().for_each(|count| *count = 0);
    }

    /// Carries out `command`, but only one of its updates.
    pub fn obey(&mut self, command: &Command) -> Result<(), Error> {
        self.player.obey(command, &mut |fact| match fact {
            Fact::Moved(moved) if moved.verb == Verb::Enter => {
                self.coverage.states[self.states[moved.state].0] += 1;
            }
            Fact::Changed(change) if let Some(trial) = change.trial() => {
                self.coverage.count(trial.entry());
            }
            Fact::Emitted(event) if let Some(count) = self.events.get_mut(event) => *count += 1,
            _ => {}
        })
    }

    /// How often `event` has been emitted since this was last asked.
    pub fn take_count(&mut self, event: EventId) -> u64 {
        let count = self.events.get_mut(&*self.file.machine()[event].name.value);
        count.map_or(0, std::mem::take)
    }

    pub fn is_in(&self, state: StateId) -> bool {
        self.player.instance.agent().is_in(state.into())
    }

    pub fn holds(&self, condition: ConditionId) -> bool {
        Scope::new(self.player.instance.agent(), &LIBRARY).holds(self.file.expr(condition))
    }

    pub fn moment(&self) -> String {
        moment(self.player.updates, self.player.ticks)
    }

    pub fn explain(&self) -> String {
        self.player.instance.explain().to_string()
    }

    /// Each parameter and formula that `condition` reads, as in `hits is 3`.
    pub fn readings(&self, condition: ConditionId) -> Vec<String> {
        let (machine, definition) = (self.file.machine(), &self.file.definition);
        let (handles, mut readings) = (&self.player.handles, Vec::new());
        machine.walk_through(&self.file.suite.conditions[condition.0].expr, &mut |part| {
            let (name, value) = match part.node {
                Node::Parameter(id) => (
                    &machine[id].name.value,
                    self.player.instance.get(handles.param(id)),
                ),
                Node::Formula(id) => {
                    let name = &machine[id].name.value;
                    (
                        name,
                        definition
                            .formula(name)
                            .and_then(|it| self.player.instance.formula(it)),
                    )
                }
                _ => return,
            };
            let spell = |value: Value| match part.ty {
                Type::Enum(id)
                    if let Some(it) = definition.value_name(handles.param(id), value) =>
                {
                    it.to_owned()
                }
                _ => value.to_string(),
            };
            let reading = value.map(|value| format!("{name} is {}", spell(value)));
            readings.extend(reading.ok().filter(|it| !readings.contains(it)));
        });
        readings
    }
}

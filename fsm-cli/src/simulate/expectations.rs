//! `expectThat`. Each condition becomes a formula, so the interpreter works it out like any other.

use std::collections::HashSet;

use fsm_compiler::model::{Expr, Formula, Machine, Node, ROOT};
use fsm_lua::scenario::{Command, Scenario};
use fsm_table::Error;

use super::agent::Agent;

/// A copy of `machine` with one more formula for each `expectThat`, in their order.
pub fn with_formulas(machine: &Machine, scenario: &Scenario) -> Machine {
    let mut extended = machine.clone();
    for (number, step) in scenario.steps.iter().enumerate() {
        if let Command::ExpectThat(condition) = &step.command {
            let mut name = machine[ROOT].name.clone();
            // No name in a file starts with a digit.
            name.value = number.to_string();
            extended.formulas.push(Formula {
                name,
                docs: Vec::new(),
                value: condition.clone(),
            });
        }
    }
    extended
}

/// Each parameter and formula that `condition` reads, as in `hits is 3`.
pub fn readings(agent: &Agent, condition: &Expr) -> Result<Vec<String>, Error> {
    let (machine, mut parts) = (agent.machine, Vec::new());
    machine.walk_through(condition, &mut |part| parts.push(part));
    let (mut seen, mut readings) = (HashSet::new(), Vec::new());
    for part in parts {
        let (name, value) = match part.node {
            Node::Parameter(id) => (&machine[id].name.value, agent.get(id)?),
            Node::Formula(id) => (&machine[id].name.value, agent.formula(id)?),
            _ => continue,
        };
        if seen.insert(name) {
            readings.push(format!("{name} is {}", agent.spell(value, part.ty)));
        }
    }
    Ok(readings)
}

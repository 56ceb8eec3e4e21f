//! A line for each callback, for programs to compare.

use std::io::{self, Write};

use fsm_chart::Text;
use fsm_lua::scenario::Step;

use super::Narrator;
use super::agent::{Agent, Call};

pub struct Trace;

impl Narrator for Trace {
    fn tell(&mut self, out: &mut impl Write, agent: &Agent, _: &Step) -> io::Result<()> {
        for &call in agent.calls() {
            let (verb, name) = match call {
                Call::State(verb, state) => (verb.word(), &agent.machine[state].path),
                Call::Emit(event) => ("emit", &agent.machine[event].name.value),
                Call::Transition(_) => continue,
            };
            writeln!(out, "{} {verb} {}", agent.updates, Text(name))?;
        }
        Ok(())
    }
}

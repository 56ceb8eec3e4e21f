//! A line for each callback, for programs to compare.

use std::io::{self, Write};

use fsm_chart::Text;
use fsm_lua::scenario::Step;

use super::Narrator;
use super::agent::Agent;
use super::recorder::Call;

pub struct Trace;

impl Narrator for Trace {
    fn tell(&mut self, out: &mut impl Write, agent: &Agent, _: &Step) -> io::Result<()> {
        let (machine, update) = (agent.machine, agent.updates);
        for occasion in agent.occasions() {
            if let Call::State(verb, state) = occasion.call {
                let path = Text(&machine[state].path);
                writeln!(out, "{update} {} {path}", verb.word())?;
            }
            if let Some(event) = occasion.event {
                writeln!(out, "{update} emit {}", Text(&machine[event].name.value))?;
            }
        }
        Ok(())
    }
}

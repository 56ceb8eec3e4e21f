//! A line for each callback, for programs to compare.

use std::io::{self, Write};

use fsm_chart::account::Fact;
use fsm_lua::scenario::Step;

use super::Narrator;
use super::agent::Agent;

#[derive(Default)]
pub struct Trace {
    lines: Vec<String>,
}

impl Narrator for Trace {
    fn hear(&mut self, fact: Fact) {
        if let Fact::Moved(_) | Fact::Emitted(_) = fact {
            self.lines.push(fact.to_string());
        }
    }

    fn tell(&mut self, out: &mut impl Write, agent: &Agent, _: &Step) -> io::Result<()> {
        let mut lines = self.lines.drain(..);
        lines.try_for_each(|line| writeln!(out, "{} {line}", agent.player.updates))
    }
}

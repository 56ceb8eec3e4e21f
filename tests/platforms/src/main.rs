//! Checks the corpus's traces, and prints seeded runs for `.ci/platforms` to compare.
//!
//! `tests/conformance` shows that the ways of running a machine agree on one platform. This shows
//! that the platforms agree, and needs neither Lua nor threads nor files, so wasm can run it.

#[macro_use]
mod agent;
mod command;

use std::io::{self, BufWriter, Write};

use fsm_table::{Definition, Instance};

use agent::{Agent, Crowd};
use command::{Command, Dice};

mod corpus {
    use fsm_runtime::{Notice, Observer, Snapshot, Value};

    use crate::agent::{Agent, Calls, Crowd};
    use crate::command::Command;
    use crate::{Case, Script};

    include!(concat!(env!("OUT_DIR"), "/corpus.rs"));
}

struct Case {
    definition: Definition,
    script: Option<Script>,
    machine: fn() -> Box<dyn Agent>,
    crowd: fn(usize) -> Box<dyn Crowd>,
}

struct Script {
    /// Each with how often it is given.
    commands: Vec<(Command<'static>, usize)>,
    trace: &'static str,
}

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let cases = corpus::cases();
    assert!(cases.iter().any(|case| case.script.is_some()));
    for case in &cases {
        writeln!(out, "machine {}", case.definition.name())?;
        if let Some(script) = &case.script {
            for agent in case.agents() {
                assert_eq!(
                    script.run(agent),
                    script.trace,
                    "{}",
                    case.definition.name()
                );
            }
            writeln!(out, "gives its trace")?;
        }
        for seed in [1, u64::MAX] {
            for agent in case.agents() {
                case.print_run(agent, seed, &mut out)?;
            }
        }
        case.print_crowd(&mut out)?;
    }
    out.flush()
}

impl Script {
    fn run(&self, mut agent: Box<dyn Agent>) -> String {
        let (mut trace, mut updates) = (String::new(), 0);
        let commands = self.commands.iter();
        for command in commands.flat_map(|&(command, count)| vec![command; count]) {
            if let Command::Update(_) | Command::Settle(_) = command {
                updates += 1;
            }
            for (verb, name) in agent.obey(command) {
                trace += &format!("{updates} {verb} {name}\n");
            }
        }
        trace
    }
}

impl Case {
    fn agents(&self) -> [Box<dyn Agent>; 2] {
        [(self.machine)(), Box::new(Instance::new(&self.definition))]
    }

    fn print_run(
        &self,
        mut agent: Box<dyn Agent>,
        seed: u64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut dice = Dice::new(&self.definition, seed);
        agent.obey(Command::Seed(seed));
        for _ in 0..8 {
            for _ in 0..25 {
                let command = dice.command();
                writeln!(out, "{command:?} {:?}", agent.obey(command))?;
            }
            let (snapshot, time, explanation) = agent.portrait();
            let save = serde_json::to_string(&snapshot)?;
            writeln!(out, "{save}\n{time:?}\n{explanation}")?;
        }
        Ok(())
    }

    fn print_crowd(&self, out: &mut dyn Write) -> io::Result<()> {
        // A full block and a part of one.
        const SIZE: usize = 100;
        let (mut crowd, mut dice) = ((self.crowd)(SIZE), Dice::new(&self.definition, 2));
        for _ in 0..30 {
            (0..SIZE).for_each(|agent| crowd.tell(agent, dice.command()));
            writeln!(out, "crowd{}", crowd.advance(dice.seconds()))?;
        }
        Ok(())
    }
}

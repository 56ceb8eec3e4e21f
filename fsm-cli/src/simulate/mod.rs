//! `fsm simulate`. The interpreter runs the machine; all that happens here is telling of it.

mod agent;
mod timeline;
mod trace;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fsm_compiler::diagnostic::quoted;
use fsm_lua::scenario::{Command, Scenario, Step};
use fsm_lua::{Level, Loaded};
use fsm_table::Definition;

use crate::console::{Failure, diagnose};
use crate::machines::show;
use agent::Agent;
use timeline::Timeline;
use trace::Trace;

#[derive(clap::Args)]
pub struct Simulate {
    /// A .fsm file
    file: PathBuf,
    /// A Lua script that calls set, fire, update, settle, force, clear, seed and expect
    scenario: PathBuf,
    /// Print only the trace: a line `N VERB NAME` for each enter, exit, pause, resume and emit
    #[arg(long)]
    trace: bool,
}

/// A way to tell of a run.
trait Narrator {
    /// Tells what the agent has just done on account of `step`, which may be nothing.
    fn tell(&mut self, out: &mut impl Write, agent: &Agent, step: &Step) -> io::Result<()>;

    /// Sums up a scenario that has run to its end.
    fn conclude(&self, _out: &mut impl Write, _agent: &Agent) -> io::Result<()> {
        Ok(())
    }
}

impl Simulate {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let ends_in = |path: &Path, end| path.extension().is_some_and(|it| it == end);
        if ends_in(&self.file, "lua") && ends_in(&self.scenario, "fsm") {
            let scenario = quoted(&self.scenario.to_string_lossy());
            return Err(Failure::Message(format!(
                "{scenario} is a machine, not a scenario; give the machine first"
            )));
        }
        let file = fsm_lua::load(&self.file, &[]);
        show(
            file.reports
                .iter()
                .filter(|it| it.level == Level::Error || !self.trace),
        );
        let agent = agent_of(&file)?;
        let scenario = Scenario::load(&self.scenario, agent.machine).map_err(|errors| {
            show(&errors);
            Failure::Reported
        })?;
        if self.trace {
            play(&scenario, agent, Trace, out)
        } else {
            let timeline = Timeline::new(agent.machine, &scenario);
            play(&scenario, agent, timeline, out)
        }
    }
}

fn agent_of(file: &Loaded) -> Result<Agent<'_>, Failure> {
    let machine = file.machine.as_ref().ok_or(Failure::Reported)?;
    let plan = fsm_compiler::lower::lower(machine, &|span| file.location(span));
    let definition = Definition::load(&plan.to_bytes());
    let definition = definition.map_err(|error| Failure::Message(error.to_string()))?;
    Ok(Agent::new(machine, &definition))
}

fn play(
    scenario: &Scenario,
    mut agent: Agent,
    mut narrator: impl Narrator,
    out: &mut impl Write,
) -> Result<(), Failure> {
    for step in &scenario.steps {
        if let Command::FireWith(..) | Command::ExpectThat(_) = step.command {
            show([&scenario.blame(step, "`fsm simulate` cannot run this call".to_owned())]);
            return Err(Failure::Reported);
        }
        let times = match step.command {
            Command::Update { count, .. } => count,
            _ => 1,
        };
        for _ in 0..times {
            agent
                .obey(&step.command)
                .map_err(|error| Failure::Message(error.to_string()))?;
            narrator.tell(out, &agent, step)?;
        }
        if let Command::Expect(state) = step.command
            && !agent.is_in(state)
        {
            let state = quoted(&agent.machine[state].path);
            let message = format!("expected {state} to be active {}", agent.moment());
            // On a terminal, the error belongs below what led to it.
            out.flush()?;
            show([&scenario.blame(step, message)]);
            diagnose(agent.instance.explain());
            return Err(Failure::Reported);
        }
    }
    Ok(narrator.conclude(out, &agent)?)
}

//! `fsm simulate`. The interpreter runs the machine; all that happens here is telling of it.

mod agent;
mod expectations;
mod timeline;
mod trace;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fsm_chart::Text;
use fsm_chart::account::Fact;
use fsm_compiler::diagnostic::quoted;
use fsm_compiler::model::{FormulaId, Machine};
use fsm_lua::scenario::{Command, Scenario, Step};
use fsm_lua::{Level, Loaded};
use fsm_table::{Definition, Value};

use crate::console::{Failure, diagnose};
use crate::machines::show;
use agent::Agent;
use timeline::Timeline;
use trace::Trace;

#[derive(clap::Args)]
pub struct Simulate {
    /// A .fsm file
    file: PathBuf,
    /// A Lua script with calls such as set, fire, update and expect
    scenario: PathBuf,
    /// Print only the trace: a line `N VERB NAME` for each enter, exit, pause, resume and emit
    #[arg(long)]
    trace: bool,
}

/// A way to tell of a run.
trait Narrator {
    /// Takes in one fact of the step that is under way.
    fn hear(&mut self, fact: Fact);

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
        let machine = file.machine.as_ref().ok_or(Failure::Reported)?;
        let scenario = Scenario::load(&self.scenario, machine).map_err(|errors| {
            show(&errors);
            Failure::Reported
        })?;
        let agent = Agent::new(machine, &definition(&file, machine, &scenario)?);
        if self.trace {
            play(&scenario, agent, Trace::default(), out)
        } else {
            let timeline = Timeline::new(machine, &scenario);
            play(&scenario, agent, timeline, out)
        }
    }
}

fn definition(
    file: &Loaded,
    machine: &Machine,
    scenario: &Scenario,
) -> Result<Definition, Failure> {
    let machine = expectations::with_formulas(machine, scenario);
    let plan = fsm_compiler::lower::lower(&machine, &|span| file.location(span));
    Definition::load(&plan.to_bytes()).map_err(|error| Failure::Message(error.to_string()))
}

fn play(
    scenario: &Scenario,
    mut agent: Agent,
    mut narrator: impl Narrator,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let machine = agent.machine;
    let mut next_formula = FormulaId(machine.formulas.len());
    for step in &scenario.steps {
        let times = match step.command {
            Command::Update { count, .. } => count,
            _ => 1,
        };
        for _ in 0..times {
            if let Err(error) = agent
                .player
                .obey(&step.command, &mut |it| narrator.hear(it))
            {
                out.flush()?;
                show([&scenario.blame(step, error.to_string())]);
                return Err(Failure::Reported);
            }
            narrator.tell(out, &agent, step)?;
        }
        let (wish, readings) = match &step.command {
            &Command::Expect(state) if !agent.is_in(state) => {
                let state = quoted(&machine[state].path);
                (format!("{state} to be active"), Vec::new())
            }
            Command::ExpectThat(condition) => {
                let value = agent.formula(next_formula)?;
                next_formula.0 += 1;
                if value == Value::Bool(true) {
                    continue;
                }
                let text = quoted(&machine.expr_text(condition));
                let readings = expectations::readings(&agent, condition)?;
                (format!("{text} to hold"), readings)
            }
            _ => continue,
        };
        // On a terminal, the error belongs below what led to it.
        out.flush()?;
        show([&scenario.blame(step, format!("expected {wish} {}", agent.moment()))]);
        if !readings.is_empty() {
            diagnose(format_args!("{}\n", Text(&readings.join("; "))));
        }
        diagnose(agent.player.instance.explain());
        return Err(Failure::Reported);
    }
    Ok(narrator.conclude(out, &agent)?)
}

impl From<fsm_table::Error> for Failure {
    fn from(error: fsm_table::Error) -> Self {
        Self::Message(error.to_string())
    }
}

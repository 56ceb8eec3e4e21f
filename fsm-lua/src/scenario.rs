//! Scripts that drive one agent.
//!
//! A script cannot ask the agent anything, so it runs to its end first. What comes of it is a list
//! of commands whose names and values are known to suit the machine.

use std::path::Path;

use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::model::{Constant, Expr, Machine, ParameterId, StateId};
use fsm_compiler::syntax::Span;

use crate::evaluate::evaluate_scenario;
use crate::load::Loaded;
use crate::report::{Report, reports};
use crate::source::{SourceMap, decode, read_text};

/// What one call asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// `set`, with a value of the parameter's type.
    Set(ParameterId, Constant),
    /// `fire`, of a trigger.
    Fire(ParameterId),
    /// `fire`, of a trigger and a value for the parameter that it carries.
    FireWith(ParameterId, Constant),
    /// `update`.
    Update {
        /// Seconds in each.
        dt: f32,
        /// How many.
        count: u64,
    },
    /// `settle`, with its seconds.
    Settle(f32),
    /// `force`.
    Force(StateId),
    /// `push`.
    Push(StateId),
    /// `pop`.
    Pop(StateId),
    /// `clear`.
    Clear,
    /// `stop`.
    Stop,
    /// `restore`, with text that ought to be a snapshot in JSON.
    Restore(String),
    /// `during`.
    During(Box<During>),
    /// `seed`.
    Seed(u64),
    /// `expect`.
    Expect(StateId),
    /// `expectThat`, with a bool. Its spans are the scenario's, not the machine's.
    ExpectThat(Expr),
}

/// What a callback is to do in the next step.
#[derive(Clone, Debug, PartialEq)]
pub struct During {
    /// A method of `Behavior`, then any state's full path or event's name: `enter Combat.Strafe`.
    pub callback: String,
    /// Which time that it runs in the step, counting from 1.
    pub run: u32,
    /// A `Set`, `Fire` or `FireWith`, or a `Force` that stands for a `go_to`.
    pub command: Command,
}

/// A command, and where it was given.
#[derive(Clone, Debug)]
pub struct Step {
    /// What to do.
    pub command: Command,
    pub(crate) line: Span,
    /// The outermost call that led there, if the line is in a function.
    pub(crate) caller: Option<Span>,
}

/// A script without errors.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// In the order in which they were given.
    pub steps: Vec<Step>,
    sources: SourceMap,
}

impl Scenario {
    /// Runs the script at `path`, which is about `machine`.
    ///
    /// # Errors
    ///
    /// At least one, in source order.
    pub fn load(path: &Path, machine: &Machine) -> Result<Self, Vec<Report>> {
        let text = read_text(path).map_err(|error| Loaded::unreadable(path, &error).reports)?;
        Self::load_text(path, &text, machine)
    }

    /// Like [`load`](Self::load) with the contents given.
    ///
    /// # Errors
    ///
    /// At least one, in source order.
    pub fn load_source(path: &Path, source: &[u8], machine: &Machine) -> Result<Self, Vec<Report>> {
        let text = decode(source).map_err(|error| Loaded::unreadable(path, &error).reports)?;
        Self::load_text(path, &text, machine)
    }

    fn load_text(path: &Path, text: &str, machine: &Machine) -> Result<Self, Vec<Report>> {
        let run = evaluate_scenario(path, text, machine);
        match run.outcome {
            Some(steps) if run.errors.is_empty() => Ok(Self {
                steps,
                sources: run.sources,
            }),
            _ => Err(reports(run.errors, &run.sources, &[])),
        }
    }

    /// The file and line of `step`, as in `chase.lua:4`.
    pub fn location(&self, step: &Step) -> String {
        self.sources.location(self.sources.origin(step.line).extent)
    }

    /// An error at the line of `step`.
    pub fn blame(&self, step: &Step, message: String) -> Report {
        let mut error = Diagnostic::error(step.line, message);
        if let Some(caller) = step.caller {
            error = error.related(caller, "reached from here");
        }
        reports(vec![error], &self.sources, &[]).remove(0)
    }
}

//! Plays the commands of a scenario on the interpreter. It is a part of the `fsm` command, and
//! changes without notice.

use std::fmt::{self, Display, Formatter};

use fsm_chart::account::{Detail, Fact};
use fsm_compiler::model::{Constant, Machine, ParameterId, StateId};
use fsm_lua::scenario::{Command, During};
use fsm_recorder::{Callback, Recorder, StandIn, Step};
use fsm_runtime::internal::wide_ticks;
use fsm_table::{Context, Definition, Instance, Param, State, Value};

/// Why a command could not be carried out.
#[derive(Debug)]
pub enum Error {
    /// The text that `restore` was given is no snapshot of this machine, for this reason.
    Snapshot(String),
    /// The definition is not that of the machine.
    Mismatch(fsm_table::Error),
}

impl From<fsm_table::Error> for Error {
    fn from(error: fsm_table::Error) -> Self {
        Self::Mismatch(error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Snapshot(reason) => write!(f, "cannot restore this snapshot: {reason}"),
            Self::Mismatch(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// One agent, driven in terms of the checked machine.
#[derive(Clone)]
pub struct Player<'a> {
    /// The agent.
    pub instance: Instance,
    /// Takes its steps. It is off at first.
    pub recorder: Recorder,
    /// Updates begun so far, a `settle` being one.
    pub updates: u64,
    /// The game time so far.
    pub ticks: u64,
    /// Gives the handle for an id of the machine.
    pub handles: Handles<'a>,
    /// What the callbacks of the next step are to do.
    waiting: Vec<During>,
}

/// The parts of a definition, by the ids of its machine.
#[derive(Clone)]
pub struct Handles<'a> {
    machine: &'a Machine,
    definition: Definition,
    states: Vec<State>,
    params: Vec<Param>,
}

/// A write to a parameter.
enum Input {
    Set(Param, Value),
    FireWith(Param, Value),
}

impl<'a> Player<'a> {
    /// A new agent. `definition` was lowered from `machine`.
    pub fn new(machine: &'a Machine, definition: &Definition) -> Self {
        Self {
            instance: Instance::new(definition),
            recorder: Recorder::off(),
            updates: 0,
            ticks: 0,
            handles: Handles {
                machine,
                definition: definition.clone(),
                states: definition.states().collect(),
                params: definition.params().collect(),
            },
            waiting: Vec::new(),
        }
    }

    /// Starts again with a new agent.
    pub fn restart(&mut self, seed: u64) {
        self.instance = Instance::with_seed(&self.handles.definition, seed);
        (self.updates, self.ticks) = (0, 0);
        self.waiting.clear();
    }

    /// Carries out `command`, but only one of its updates, and gives `tell` the account of that
    /// without its `Fact::Tried`. An expectation does nothing.
    ///
    /// # Errors
    ///
    /// If a `restore` is not given a snapshot that fits.
    pub fn obey(&mut self, command: &Command, tell: &mut dyn FnMut(Fact<'_>)) -> Result<(), Error> {
        match (
            command,
            self.handles.input(command),
            self.handles.step(command),
        ) {
            (_, Some(Input::Set(param, value)), _) => self.instance.set(param, value)?,
            (_, Some(Input::FireWith(param, value)), _) => self.instance.fire_with(param, value)?,
            (_, _, Some(step)) => self.take(step, tell),
            (&Command::Seed(seed), ..) => self.instance.reseed(seed),
            (Command::Restore(json), ..) => self.restore(json).map_err(Error::Snapshot)?,
            (Command::During(during), ..) => self.waiting.push(During::clone(during)),
            _ => {}
        }
        Ok(())
    }

    fn restore(&mut self, json: &str) -> Result<(), String> {
        let snapshot = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let restored = Instance::restore(&self.handles.definition, &snapshot);
        self.instance = restored.map_err(|error| error.to_string())?;
        Ok(())
    }

    fn take(&mut self, step: Step, tell: &mut dyn FnMut(Fact<'_>)) {
        if let Step::Update(dt) | Step::Settle(dt) = step {
            self.updates += 1;
            self.ticks = self.ticks.saturating_add(wide_ticks(dt));
        }
        let (handles, mut waiting) = (&self.handles, std::mem::take(&mut self.waiting));
        let is_scripted = !waiting.is_empty();
        let reply = &mut |callback, cx: &mut Context| handles.reply(&mut waiting, callback, cx);
        let mut stand_in = StandIn::new(&handles.definition).telling(Detail::Outcomes, tell);
        if is_scripted {
            stand_in = stand_in.replying(reply);
        }
        stand_in.take(&mut self.recorder, &mut self.instance, step);
    }
}

impl Handles<'_> {
    /// The handle of any state but the root.
    pub fn state(&self, state: StateId) -> State {
        self.states[state.0 - 1]
    }

    /// The handle of a parameter.
    pub fn param(&self, id: ParameterId) -> Param {
        self.params[id.0]
    }

    fn input(&self, command: &Command) -> Option<Input> {
        Some(match *command {
            Command::Set(id, constant) => Input::Set(self.param(id), self.value(id, constant)),
            Command::Fire(trigger) => Input::Set(self.param(trigger), true.into()),
            Command::FireWith(trigger, constant) => {
                let (carried, _) = self.machine[trigger].carries?;
                Input::FireWith(self.param(trigger), self.value(carried, constant))
            }
            _ => return None,
        })
    }

    fn step(&self, command: &Command) -> Option<Step> {
        Some(match *command {
            Command::Update { dt, .. } => Step::Update(dt),
            Command::Settle(dt) => Step::Settle(dt),
            Command::Force(state) => Step::Force(self.state(state)),
            Command::Push(state) => Step::Push(self.state(state)),
            Command::Pop(state) => Step::Pop(self.state(state)),
            Command::Clear => Step::Clear,
            Command::Stop => Step::Stop,
            _ => return None,
        })
    }

    fn value(&self, param: ParameterId, constant: Constant) -> Value {
        match constant {
            Constant::Float(number) => number.into(),
            Constant::Int(number) => number.into(),
            Constant::Bool(flag) => flag.into(),
            Constant::Enum(at) => (*self.machine[param].values[usize::from(at)].value).into(),
        }
    }

    /// Does what is `waiting` for this run of `callback`, and returns the target of its `go_to`.
    fn reply(
        &self,
        waiting: &mut Vec<During>,
        callback: Callback,
        cx: &mut Context,
    ) -> Option<State> {
        let (name, mut request) = (callback.name(&self.definition), None);
        let is_due = |it: &mut During| {
            it.run -= u32::from(it.callback == name);
            it.run == 0
        };
        for During { command, .. } in waiting.extract_if(.., is_due) {
            let written = match (self.input(&command), command) {
                (Some(Input::Set(param, value)), _) => cx.set(param, value),
                (Some(Input::FireWith(param, value)), _) => cx.fire_with(param, value),
                (_, Command::Force(target)) => {
                    request = Some(self.state(target));
                    Ok(())
                }
                _ => Ok(()),
            };
            written.expect("the scenario was checked against this machine");
        }
        request
    }
}

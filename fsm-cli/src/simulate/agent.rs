//! The interpreter, driven and observed in terms of the checked machine.

use std::collections::HashMap;

use fsm_compiler::model::{Constant, EventId, Machine, ParameterId, StateId, TransitionId};
use fsm_lua::scenario::Command;
use fsm_runtime::internal::wide_ticks;
use fsm_table::{
    Behavior, Context, Definition, Error, Event, Instance, Param, State, Transition, Value,
};

/// One callback.
#[derive(Clone, Copy)]
pub enum Call {
    State(Verb, StateId),
    Transition(Taken),
    Emit(EventId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Exit,
    Pause,
    Enter,
    Resume,
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Pause => "pause",
            Self::Enter => "enter",
            Self::Resume => "resume",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Taken {
    pub id: TransitionId,
    pub source: StateId,
    pub target: StateId,
}

pub struct Agent<'a> {
    pub machine: &'a Machine,
    pub instance: Instance,
    /// Updates begun so far, a `settle` being one.
    pub updates: u64,
    ticks: u64,
    /// Both in written order, like the machine's.
    states: Vec<State>,
    params: Vec<Param>,
    recorder: Recorder,
}

impl<'a> Agent<'a> {
    pub fn new(machine: &'a Machine, definition: &Definition) -> Self {
        Self {
            machine,
            instance: Instance::new(definition),
            updates: 0,
            ticks: 0,
            states: definition.states().collect(),
            params: definition.params().collect(),
            recorder: Recorder {
                states: definition
                    .states()
                    .zip(machine.state_ids().skip(1))
                    .collect(),
                events: definition.events().zip(machine.event_ids()).collect(),
                calls: Vec::new(),
            },
        }
    }

    /// Carries out `command`, but only one of its updates.
    pub fn obey(&mut self, command: &Command) -> Result<(), Error> {
        self.recorder.calls.clear();
        if let Command::Update { dt, .. } | Command::Settle(dt) = *command {
            self.updates += 1;
            self.ticks = self.ticks.saturating_add(wide_ticks(dt));
        }
        match *command {
            Command::Set(param, constant) => self
                .instance
                .set(self.params[param.0], self.value(param, constant))?,
            Command::Fire(trigger) => self.instance.fire(self.params[trigger.0])?,
            Command::Update { dt, .. } => drop(self.instance.update(dt, &mut self.recorder)),
            Command::Settle(dt) => drop(self.instance.settle(dt, &mut self.recorder)),
            Command::Force(state) => self
                .instance
                .force_state(self.handle(state), &mut self.recorder)?,
            Command::Clear => self.instance.clear_paused(&mut self.recorder),
            Command::Seed(seed) => self.instance.reseed(seed),
            Command::Expect(_) | Command::ExpectThat(_) | Command::FireWith(..) => {}
        }
        Ok(())
    }

    fn value(&self, param: ParameterId, constant: Constant) -> Value {
        match constant {
            Constant::Float(number) => number.into(),
            Constant::Int(number) => number.into(),
            Constant::Bool(flag) => flag.into(),
            Constant::Enum(at) => self.machine[param].values[usize::from(at)]
                .value
                .as_str()
                .into(),
        }
    }

    /// The callbacks of the last `obey`.
    pub fn calls(&self) -> &[Call] {
        &self.recorder.calls
    }

    pub fn is_in(&self, state: StateId) -> bool {
        self.instance.is_in(self.handle(state))
    }

    pub fn get(&self, param: ParameterId) -> Option<Value> {
        self.instance.get(self.params[param.0]).ok()
    }

    /// The time so far: `3.02 s`.
    pub fn clock(&self) -> String {
        let seconds = self.ticks as f64 / f64::from(fsm_chart::TICKS_PER_SECOND);
        format!("{seconds:.2} s")
    }

    /// `after update 181 (3.02 s)`.
    pub fn moment(&self) -> String {
        match self.updates {
            0 => "before the first update".to_owned(),
            updates => format!("after update {updates} ({})", self.clock()),
        }
    }

    /// The root, which is the machine's first state, has no handle.
    fn handle(&self, state: StateId) -> State {
        self.states[state.0 - 1]
    }
}

struct Recorder {
    states: HashMap<State, StateId>,
    events: HashMap<Event, EventId>,
    calls: Vec<Call>,
}

impl Recorder {
    fn record(&mut self, verb: Verb, state: State) {
        self.calls.push(Call::State(verb, self.states[&state]));
    }
}

impl Behavior for Recorder {
    fn transition(&mut self, transition: Transition, _: &mut Context) {
        self.calls.push(Call::Transition(Taken {
            id: TransitionId(transition.rule() as usize),
            source: self.states[&transition.source()],
            target: self.states[&transition.target()],
        }));
    }

    fn emit(&mut self, event: Event, _: &mut Context) {
        self.calls.push(Call::Emit(self.events[&event]));
    }

    fn enter(&mut self, state: State, _: &mut Context) {
        self.record(Verb::Enter, state);
    }

    fn exit(&mut self, state: State, _: &mut Context) {
        self.record(Verb::Exit, state);
    }

    fn pause(&mut self, state: State, _: &mut Context) {
        self.record(Verb::Pause, state);
    }

    fn resume(&mut self, state: State, _: &mut Context) {
        self.record(Verb::Resume, state);
    }
}

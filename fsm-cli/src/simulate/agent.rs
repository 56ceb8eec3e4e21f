//! The interpreter, driven and observed in terms of the checked machine.

use fsm_compiler::model::{Constant, FormulaId, Machine, ParameterId, StateId, Type};
use fsm_lua::scenario::Command;
use fsm_runtime::internal::wide_ticks;
use fsm_table::{Definition, Error, Formula, Instance, Param, State, Value};

use super::recorder::{Occasion, Recorder};

pub struct Agent<'a> {
    pub machine: &'a Machine,
    pub instance: Instance,
    /// Updates begun so far, a `settle` being one.
    pub updates: u64,
    ticks: u64,
    /// Both in written order, like the machine's.
    states: Vec<State>,
    formulas: Vec<Formula>,
    recorder: Recorder<'a>,
}

impl<'a> Agent<'a> {
    pub fn new(machine: &'a Machine, definition: &Definition) -> Self {
        Self {
            machine,
            instance: Instance::new(definition),
            updates: 0,
            ticks: 0,
            states: definition.states().collect(),
            formulas: definition.formulas().collect(),
            recorder: Recorder::new(machine, definition),
        }
    }

    /// Carries out `command`, but only one of its updates.
    pub fn obey(&mut self, command: &Command) -> Result<(), Error> {
        self.recorder.clear();
        if let Command::Update { dt, .. } | Command::Settle(dt) = *command {
            self.updates += 1;
            self.ticks = self.ticks.saturating_add(wide_ticks(dt));
        }
        match *command {
            Command::Set(id, constant) => self
                .instance
                .set(self.param(id), self.value(id, constant))?,
            Command::Fire(trigger) => self.instance.fire(self.param(trigger))?,
            Command::FireWith(trigger, constant) => {
                let carried = self.machine[trigger].carries.map_or(trigger, |it| it.0);
                let value = self.value(carried, constant);
                self.instance.fire_with(self.param(trigger), value)?;
            }
            Command::Update { dt, .. } => drop(self.instance.update(dt, &mut self.recorder)),
            Command::Settle(dt) => drop(self.instance.settle(dt, &mut self.recorder)),
            Command::Force(state) => self
                .instance
                .force_state(self.handle(state), &mut self.recorder)?,
            Command::Clear => self.instance.clear_paused(&mut self.recorder),
            Command::Seed(seed) => self.instance.reseed(seed),
            Command::Expect(_) | Command::ExpectThat(_) => {}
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

    /// What happened in the last `obey`.
    pub fn occasions(&self) -> &[Occasion] {
        &self.recorder.occasions
    }

    pub fn is_in(&self, state: StateId) -> bool {
        self.instance.is_in(self.handle(state))
    }

    pub fn get(&self, id: ParameterId) -> Result<Value, Error> {
        self.instance.get(self.param(id))
    }

    pub fn formula(&self, id: FormulaId) -> Result<Value, Error> {
        self.instance.formula(self.formulas[id.0])
    }

    /// A value of the type `ty`, as a scenario would write it.
    pub fn spell(&self, value: Value, ty: Type) -> String {
        let name = match ty {
            Type::Enum(id) => self.instance.definition().value_name(self.param(id), value),
            _ => None,
        };
        name.map_or_else(|| value.to_string(), str::to_owned)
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

    fn param(&self, id: ParameterId) -> Param {
        self.recorder.params[id.0]
    }
}

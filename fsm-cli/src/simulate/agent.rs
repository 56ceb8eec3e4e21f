//! The interpreter, questioned in terms of the checked machine.

use fsm_compiler::model::{FormulaId, Machine, ParameterId, StateId, Type};
use fsm_scenario::Player;
use fsm_table::{Definition, Error, Formula, Value};

pub struct Agent<'a> {
    pub machine: &'a Machine,
    pub player: Player<'a>,
    /// In written order, like the machine's.
    formulas: Vec<Formula>,
}

impl<'a> Agent<'a> {
    pub fn new(machine: &'a Machine, definition: &Definition) -> Self {
        Self {
            machine,
            player: Player::new(machine, definition),
            formulas: definition.formulas().collect(),
        }
    }

    pub fn definition(&self) -> &Definition {
        self.player.instance.definition()
    }

    pub fn is_in(&self, state: StateId) -> bool {
        self.player.instance.is_in(self.player.handles.state(state))
    }

    pub fn get(&self, id: ParameterId) -> Result<Value, Error> {
        self.player.instance.get(self.player.handles.param(id))
    }

    pub fn formula(&self, id: FormulaId) -> Result<Value, Error> {
        self.player.instance.formula(self.formulas[id.0])
    }

    /// A value of the type `ty`, as a scenario would write it.
    pub fn spell(&self, value: Value, ty: Type) -> String {
        let name = match ty {
            Type::Enum(id) => self
                .definition()
                .value_name(self.player.handles.param(id), value),
            _ => None,
        };
        name.map_or_else(|| value.to_string(), str::to_owned)
    }

    /// The time so far.
    pub fn seconds(&self) -> f64 {
        self.player.ticks as f64 / f64::from(fsm_chart::TICKS_PER_SECOND)
    }

    /// `after update 181 (3.02 s)`.
    pub fn moment(&self) -> String {
        match self.player.updates {
            0 => "before the first update".to_owned(),
            updates => format!("after update {updates} ({:.2} s)", self.seconds()),
        }
    }
}

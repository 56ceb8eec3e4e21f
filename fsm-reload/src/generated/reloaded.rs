//! An agent in the interpreter, and the traffic between it and the compiled machine.

use std::sync::Arc;

use fsm_chart::Kind;
use fsm_runtime::internal::Numbered;
use fsm_runtime::{Value, WrongType};
use fsm_table::{Error, Instance, State};

use super::Compiled;
use crate::file::Version;

#[derive(Clone)]
pub(super) struct Reloaded {
    pub(super) instance: Instance,
    pub(super) version: Arc<Version>,
}

/// For each built formula, its value in the edited machine.
#[derive(Default)]
pub struct EditedFormulas(Vec<Option<Value>>);

impl EditedFormulas {
    /// The value of the formula with this number, or `built` if the game's type has no room for it.
    pub fn or<T: TryFrom<Value>>(&self, formula: usize, built: T) -> T {
        let fit = |value: Value| match (value.try_into(), value) {
            (Err(_), Value::Int(int)) => Value::Float(int as f32).try_into().ok(),
            (fitted, _) => fitted.ok(),
        };
        let edited = self.0.get(formula).copied().flatten();
        edited.and_then(fit).unwrap_or(built)
    }
}

impl Reloaded {
    /// The agent with these registers, but with the constants of `version`.
    pub(super) fn new(version: Arc<Version>, mut registers: Vec<u64>) -> Self {
        for &slot in &version.names.constants {
            registers[slot.index()] = version.definition.plan().get(slot).initial;
        }
        Self {
            instance: Instance::from_registers(&version.definition, &registers),
            version,
        }
    }

    pub(super) fn state<M: Compiled>(&self) -> M::State {
        self.version.names.nearest::<M>(self.instance.state())
    }

    pub(super) fn ask<T>(
        &self,
        state: impl Numbered,
        question: fn(&Instance, State) -> T,
    ) -> Option<T> {
        Some(question(&self.instance, self.version.names.handle(state)?))
    }

    pub(super) fn formulas(&self) -> EditedFormulas {
        let handles = self.version.names.formulas.iter();
        EditedFormulas(handles.map(|&it| self.instance.formula(it?).ok()).collect())
    }

    /// Empties the inbox into the interpreter.
    pub(super) fn take_writes<M: Compiled>(&mut self, compiled: &mut M) {
        for (param, pair) in self.version.names.params() {
            let shown = compiled.get(M::PARAMS[param]);
            if let Some(value) = compiled.inbox().written(param, shown) {
                // This fails only for an enum's value that the edit has removed.
                _ = self.instance.set(pair.handle, value);
            }
        }
        compiled.inbox().clear();
    }

    /// Copies every parameter that the game knows to where it reads them.
    pub(super) fn show<M: Compiled>(&self, compiled: &mut M) {
        let (names, edited) = (&self.version.names, self.instance.agent());
        compiled.edit_registers(|registers| {
            for (slot, built) in M::source().built.plan.params() {
                let shown = match names.param(slot.index()) {
                    Some(pair) => pair.as_built(edited.registers[pair.slot.index()]),
                    // No step is going to clear a trigger that has been removed.
                    None => (built.kind == Kind::Trigger).then_some(0),
                };
                registers[slot.index()] = shown.unwrap_or(registers[slot.index()]);
            }
        });
        for (param, pair) in names.params() {
            compiled.inbox().bound(param, edited.plan.param(pair.slot));
        }
    }

    pub(super) fn fire_with<M: Compiled>(
        &mut self,
        compiled: &mut M,
        trigger: M::Param,
        value: Value,
    ) -> Result<(), WrongType> {
        self.take_writes(compiled);
        let pair = self.version.names.param(number_of::<M>(trigger));
        let fired = pair.map(|pair| self.instance.fire_with(pair.handle, value));
        self.show(compiled);
        match fired {
            Some(Ok(())) => Ok(()),
            Some(Err(Error::WrongType(wrong))) => Err(wrong),
            _ => Err(value.unfit_for(value.value_type())),
        }
    }

    /// Fires `trigger`, without the value if an edit has left no place for that.
    pub(super) fn carry<M: Compiled>(&mut self, compiled: &mut M, trigger: M::Param, value: Value) {
        if self.fire_with(compiled, trigger, value).is_err() {
            write(compiled, trigger, true.into()).expect("it is a trigger");
        }
    }
}

/// Sets `param` as its setter would.
pub(super) fn write<M: Compiled>(
    compiled: &mut M,
    param: M::Param,
    value: Value,
) -> Result<(), WrongType> {
    compiled.set(param, value)?;
    let number = number_of::<M>(param);
    if let Some(bounded) = compiled.inbox().note(number, value) {
        compiled.edit_registers(|registers| registers[number] = bounded);
    }
    Ok(())
}

pub(super) fn number_of<M: Compiled>(param: M::Param) -> usize {
    M::PARAMS.iter().take_while(|&&it| it != param).count()
}

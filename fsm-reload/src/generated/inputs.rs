//! What the game writes to an agent between its steps.

use fsm_chart::Kind;
use fsm_runtime::internal::name_key;
use fsm_runtime::{Signal, Value, WrongType};

use super::Compiled;
use super::agent::Agent;
use super::reloaded::{number_of, write};

#[expect(missing_docs, reason = "the generated methods have the docs")]
impl<M: Compiled, const PARAMS: usize> Agent<M, PARAMS> {
    /// The machine on which to set the parameter with this number.
    pub const fn assign(&mut self, param: usize) -> &mut M {
        self.assigned[param] = true;
        &mut self.compiled
    }

    pub fn set(&mut self, param: M::Param, value: Value) -> Result<(), WrongType> {
        write(&mut self.compiled, param, value)?;
        self.assign(number_of::<M>(param));
        Ok(())
    }

    pub fn send(&mut self, event: impl Signal) -> bool {
        let (built, key) = (M::source().built.plan, event.key());
        let mut triggers = built.params().filter(|(_, it)| it.kind == Kind::Trigger);
        if let Some((slot, _)) = triggers.find(|(_, it)| name_key(built.text(it.label.name)) == key)
        {
            return self.set(M::PARAMS[slot.index()], true.into()).is_ok();
        }
        self.take_up_edit();
        self.take_writes();
        let reloaded = self.reloaded.as_mut();
        let is_fired = reloaded.is_some_and(|it| it.instance.send(event));
        // It may be the new name of a trigger that the game knows.
        self.take_writes();
        is_fired
    }

    pub fn fire_with(&mut self, trigger: M::Param, value: Value) -> Result<(), WrongType> {
        self.take_up_edit();
        self.take_writes();
        match &mut self.reloaded {
            None => self.compiled.fire_with(trigger, value)?,
            Some(it) => it.fire_with(&mut self.compiled, trigger, value)?,
        }
        self.assign_carried(trigger);
        Ok(())
    }

    /// Fires a trigger that carried a value of this type when it was built.
    pub fn carry(&mut self, trigger: M::Param, value: Value) {
        if self.fire_with(trigger, value).is_err() {
            self.set(trigger, true.into()).expect("it is a trigger");
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.compiled.reseed(seed);
        if let Some(reloaded) = &mut self.reloaded {
            reloaded.instance.reseed(seed);
        }
    }

    /// Empties the inbox, and shows the game what has come of it.
    pub(super) fn take_writes(&mut self) {
        match &mut self.reloaded {
            None => self.compiled.inbox().clear(),
            Some(reloaded) => {
                reloaded.take_writes(&mut self.compiled);
                reloaded.show(&mut self.compiled);
            }
        }
    }

    fn assign_carried(&mut self, trigger: M::Param) {
        let trigger = number_of::<M>(trigger);
        let built = M::source().built.plan.params().nth(trigger);
        if let Some((carried, _)) = built.and_then(|(_, it)| it.carries) {
            self.assign(carried.index());
        }
        self.assign(trigger);
    }
}

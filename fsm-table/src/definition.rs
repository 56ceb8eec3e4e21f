//! A loaded machine.

use alloc::sync::Arc;
use core::fmt::{self, Debug, Formatter};

use fsm_chart::{EventId, Plan};
use fsm_runtime::Value;
use fsm_runtime::internal::name_key;

use crate::load::load;
use crate::table::Table;
use crate::{Error, Event, Formula, LoadError, Param, State};

/// A machine's states and transitions. Clones share it, so one serves any number of agents.
#[derive(Clone)]
pub struct Definition(pub(crate) Arc<Table>);

impl Definition {
    /// Loads a binary definition, from bytes at any alignment.
    ///
    /// # Errors
    ///
    /// If the bytes are truncated, damaged, newer than this crate, or no definition at all.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Self(Arc::new(Table::new(load(bytes)?))))
    }

    /// The machine's name.
    #[must_use]
    pub fn name(&self) -> &str {
        self.0.plan.name()
    }

    /// The state with this full path, such as `"Combat.Strafe"`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn state(&self, path: &str) -> Result<State, Error> {
        let found = self
            .states()
            .find(|&state| self.state_name(state) == Some(path));
        found.ok_or_else(|| Error::UnknownState(path.into()))
    }

    /// The parameter with this name. Spelling does not matter: `wasHit` is `was_hit`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn param(&self, name: &str) -> Result<Param, Error> {
        self.0
            .params
            .find(name_key(name))
            .map(Param)
            .ok_or_else(|| Error::UnknownParam(name.into()))
    }

    /// The event with this name. Spelling does not matter.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn event(&self, name: &str) -> Result<Event, Error> {
        self.0
            .events
            .find(name_key(name))
            .map(Event)
            .ok_or_else(|| Error::UnknownEvent(name.into()))
    }

    /// The formula with this name. Spelling does not matter.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn formula(&self, name: &str) -> Result<Formula, Error> {
        let found = self.0.formulas.find(name_key(name)).map(Formula);
        found.ok_or_else(|| Error::UnknownFormula(name.into()))
    }

    /// Every state, in written order.
    pub fn states(&self) -> impl Iterator<Item = State> {
        self.0.states.handles().skip(1).map(State)
    }

    /// Every parameter, in written order.
    pub fn params(&self) -> impl Iterator<Item = Param> {
        self.0.params.handles().map(Param)
    }

    /// Every event, in written order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.0.events.handles().map(Event)
    }

    /// Every formula, in written order.
    #[doc(hidden)]
    pub fn formulas(&self) -> impl Iterator<Item = Formula> {
        self.0.formulas.handles().map(Formula)
    }

    /// The full path of `state` as it was written, if this machine has it.
    #[must_use]
    pub fn state_name(&self, state: State) -> Option<&str> {
        Some(self.0.plan.state_name(self.0.state_id(state)?))
    }

    /// The name of `param` as it was written, if this machine has it.
    #[must_use]
    pub fn param_name(&self, param: Param) -> Option<&str> {
        let plan = &self.0.plan;
        Some(plan.text(plan.param(self.0.slot(param).ok()?).label.name))
    }

    /// The name of `event` as it was written, if this machine has it.
    #[must_use]
    pub fn event_name(&self, event: Event) -> Option<&str> {
        let (plan, id) = (&self.0.plan, EventId(self.0.events.resolve(event.0)?));
        Some(plan.text(plan.get(id).label.name))
    }

    /// The name of `value` as it was written, if `param` is an enum that has it.
    #[must_use]
    pub fn value_name(&self, param: Param, value: Value) -> Option<&str> {
        let plan = &self.0.plan;
        let values = plan.list(plan.param(self.0.slot(param).ok()?).values);
        let mut names = values.map(|label| plan.text(label.name));
        names.find(|&name| Value::from(name) == value)
    }

    /// The machine as data.
    #[doc(hidden)]
    #[must_use]
    pub fn plan(&self) -> &Plan {
        &self.0.plan
    }
}

impl Debug for Definition {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Definition")
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}

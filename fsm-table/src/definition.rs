//! A loaded machine.

use alloc::sync::Arc;
use core::fmt::{self, Debug, Formatter};

use fsm_chart::{Chart, Check, Kind, Rule, RuleId, Slot, StateId, Summary};
use fsm_runtime::Value;
use fsm_runtime::internal::name_key;

use crate::format::{Block, Entries, Record, Section, validate};
use crate::handle::Handle;
use crate::{Error, Event, LoadError, Param, State};

/// A machine's states and transitions. Clones share it, so one serves any number of agents.
#[derive(Clone)]
pub struct Definition(pub(crate) Arc<Table>);

/// The file, and the few facts from it that every update needs.
pub(crate) struct Table {
    pub(crate) block: Block,
    pub(crate) entries: Entries,
    pub(crate) started: Slot,
    pub(crate) clock_limit: u64,
}

impl Definition {
    /// Loads a binary definition, from bytes at any alignment.
    ///
    /// # Errors
    ///
    /// If the bytes are truncated, damaged, newer than this crate, or no definition at all.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let block = validate(bytes)?;
        let (
            Summary {
                started,
                clock_limit,
                ..
            },
            entries,
        ) = block
            .read(Section::Summary, 0)
            .ok_or(LoadError::Corrupt("header"))?;
        Ok(Self(Arc::new(Table {
            block,
            entries,
            started,
            clock_limit,
        })))
    }

    /// The machine's name.
    #[must_use]
    pub fn name(&self) -> &str {
        self.0.summary().name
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
            .find(Section::ParamKeys, name_key(name))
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
            .find(Section::EventKeys, name_key(name))
            .map(Event)
            .ok_or_else(|| Error::UnknownEvent(name.into()))
    }

    /// Every state, in written order.
    pub fn states(&self) -> impl Iterator<Item = State> {
        self.0.handles(Section::StateKeys).skip(1).map(State)
    }

    /// Every parameter, in written order.
    pub fn params(&self) -> impl Iterator<Item = Param> {
        self.0.handles(Section::ParamKeys).map(Param)
    }

    /// Every event, in written order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.0.handles(Section::EventKeys).map(Event)
    }

    /// The full path of `state` as it was written, if this machine has it.
    #[must_use]
    pub fn state_name(&self, state: State) -> Option<&str> {
        Some(self.0.state(self.0.state_id(state)?).name)
    }

    /// The name of `param` as it was written, if this machine has it.
    #[must_use]
    pub fn param_name(&self, param: Param) -> Option<&str> {
        Some(self.0.param(self.0.slot(param).ok()?.0).name)
    }

    /// The name of `event` as it was written, if this machine has it.
    #[must_use]
    pub fn event_name(&self, event: Event) -> Option<&str> {
        self.0.block.read(
            Section::Events,
            self.0.resolve(Section::EventKeys, event.0)?,
        )
    }

    /// The machine as data.
    #[doc(hidden)]
    #[must_use]
    pub fn chart(&self) -> &dyn Chart {
        &*self.0
    }
}

impl Debug for Definition {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Definition")
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}

impl Table {
    fn record<'a, R: Record<'a>>(&'a self, section: Section, index: u32) -> R {
        self.block
            .read(section, index)
            .expect("every record was validated when it was loaded")
    }

    #[inline]
    pub(crate) fn handle(&self, keys: Section, index: u32) -> Option<Handle> {
        Some(Handle {
            index,
            key: self.block.read(keys, index)?,
        })
    }

    fn handles(&self, keys: Section) -> impl Iterator<Item = Handle> {
        (0..).map_while(move |index| self.handle(keys, index))
    }

    pub(crate) fn find(&self, keys: Section, key: u64) -> Option<Handle> {
        self.handles(keys).find(|handle| handle.key == key)
    }

    /// The number that `handle` has here, which differs if it is from another definition.
    #[inline]
    fn resolve(&self, keys: Section, handle: Handle) -> Option<u32> {
        let same = self
            .handle(keys, handle.index)
            .filter(|&here| here == handle);
        Some(same.or_else(|| self.find(keys, handle.key))?.index)
    }

    /// The handle for `id`, unless a forged definition has made up the number.
    #[inline]
    pub(crate) fn state_handle(&self, id: StateId) -> Option<State> {
        self.handle(Section::StateKeys, id.0).map(State)
    }

    pub(crate) fn state_id(&self, state: State) -> Option<StateId> {
        self.resolve(Section::StateKeys, state.0).map(StateId)
    }

    #[inline]
    fn slot(&self, param: Param) -> Result<(Slot, Kind), Error> {
        let index = self.resolve(Section::ParamKeys, param.0);
        let found = index.and_then(|index| {
            let (_key, kind): (u64, Kind) = self.block.read(Section::ParamKeys, index)?;
            Some((Slot(index), kind))
        });
        found.ok_or(Error::ForeignHandle)
    }

    pub(crate) fn get(&self, registers: &[u64], param: Param) -> Result<Value, Error> {
        let (slot, kind) = self.slot(param)?;
        Ok(match kind {
            Kind::Float => Value::Float(slot.float(registers)),
            Kind::Int => Value::Int(slot.int(registers)),
            Kind::Bool | Kind::Trigger => Value::Bool(registers[slot.index()] != 0),
        })
    }

    #[inline]
    pub(crate) fn set(
        &self,
        registers: &mut [u64],
        param: Param,
        value: Value,
    ) -> Result<(), Error> {
        let (slot, kind) = self.slot(param)?;
        registers[slot.index()] = match kind {
            Kind::Float => f32::try_from(value)?.to_bits().into(),
            Kind::Int => i32::try_from(value)?.cast_unsigned().into(),
            Kind::Bool | Kind::Trigger => bool::try_from(value)?.into(),
        };
        Ok(())
    }

    pub(crate) fn fire(&self, registers: &mut [u64], trigger: Param) -> Result<(), Error> {
        match self.slot(trigger)?.1 {
            Kind::Trigger => self.set(registers, trigger, true.into()),
            _ => Err(Error::NotATrigger),
        }
    }
}

impl Chart for Table {
    fn summary(&self) -> Summary<'_> {
        self.record(Section::Summary, 0)
    }

    fn state(&self, id: StateId) -> fsm_chart::State<'_> {
        self.record(Section::States, id.0)
    }

    fn param(&self, slot: Slot) -> fsm_chart::Param<'_> {
        self.record(Section::Params, slot.0)
    }

    fn rule(&self, id: RuleId) -> Rule<'_> {
        self.record(Section::Rules, id.0)
    }

    fn check(&self, index: u32) -> Check<'_> {
        self.record(Section::Checks, index)
    }
}

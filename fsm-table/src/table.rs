//! What a definition shares among its agents: the file, read by handle and as a chart.

use fsm_chart::{Chart, Check, Kind, Rule, RuleId, Slot, StateId, Summary};
use fsm_runtime::Value;

use crate::flat::Flat;
use crate::format::{Block, Entries, Record, Section, validate};
use crate::handle::Handle;
use crate::{Error, LoadError, Param, State};

/// The file, and the few facts from it that every update needs.
pub(crate) struct Table {
    pub(crate) block: Block,
    pub(crate) entries: Entries,
    pub(crate) started: Slot,
    pub(crate) clock_limit: u64,
    pub(crate) flat: Option<Flat>,
}

impl Table {
    pub(crate) fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let block = validate(bytes)?;
        let header = block.read::<(Summary, Entries)>(Section::Summary, 0);
        let (summary, entries) = header.ok_or(LoadError::Corrupt("header"))?;
        Ok(Self {
            started: summary.started,
            clock_limit: summary.clock_limit,
            entries,
            flat: Flat::of(&block),
            block,
        })
    }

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

    pub(crate) fn handles(&self, keys: Section) -> impl Iterator<Item = Handle> {
        (0..).map_while(move |index| self.handle(keys, index))
    }

    pub(crate) fn find(&self, keys: Section, key: u64) -> Option<Handle> {
        self.handles(keys).find(|handle| handle.key == key)
    }

    /// The number that `handle` has here, which differs if it is from another definition.
    #[inline]
    pub(crate) fn resolve(&self, keys: Section, handle: Handle) -> Option<u32> {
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
    pub(crate) fn slot(&self, param: Param) -> Result<(Slot, Kind), Error> {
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

//! Version 1 of the binary format, which becomes a plan as it is loaded.
//!
//! Indices are copied as they are. The plan is then validated like any other.

mod code;
mod file;
mod parts;
mod records;
mod routines;
mod values;

use alloc::vec::Vec;

use fsm_chart::{List, Plan, Slot, Summary, Width};

use super::require;
use crate::LoadError;
use file::{File, Section};
use values::Values;

/// The records of a file.
struct Old {
    summary: records::Summary,
    states: Vec<records::State>,
    params: Vec<records::Param>,
    rules: Vec<records::Rule>,
    checks: Vec<records::Check>,
    lanes: Vec<(Slot, Slot)>,
    registers: Vec<u64>,
    code: Vec<records::Op>,
}

impl Old {
    fn read(file: &File) -> Result<Self, LoadError> {
        let [summary] = *file.all(Section::Summary, "header")? else {
            return Err(LoadError::Corrupt("header"));
        };
        let old = Self {
            summary,
            states: file.all(Section::States, "states")?,
            params: file.all(Section::Params, "parameters")?,
            rules: file.all(Section::Rules, "transitions")?,
            checks: file.all(Section::Checks, "conditions")?,
            lanes: file.all(Section::Lanes, "states")?,
            registers: file.all(Section::Registers, "registers")?,
            code: file.all(Section::Code, "code")?,
        };
        let said = [
            summary.states,
            summary.params,
            summary.rules,
            summary.registers,
        ];
        let found = [
            old.states.len(),
            old.params.len(),
            old.rules.len(),
            old.registers.len(),
        ];
        require(said.map(|count| count as usize) == found, "header")?;
        Ok(old)
    }

    /// The one local, which holds a draw.
    fn drawn(&self) -> Slot {
        Slot(self.summary.registers)
    }
}

pub(super) fn upgrade(bytes: &[u8]) -> Result<Plan, LoadError> {
    let file = File::open(bytes)?;
    let old = Old::read(&file)?;
    let corrupt = LoadError::Corrupt;

    let mut plan = Plan::default();
    // Coming first, the names keep their offsets.
    plan.add_text(file.names()?);
    plan.add_all(parts::registers(&old).ok_or(corrupt("registers"))?);
    plan.add_all(parts::states(&old));
    plan.add_all(old.params.iter().map(parts::param));
    plan.add_all(
        file.all(Section::Events, "events")?
            .into_iter()
            .map(parts::event),
    );

    let mut values = Values::new(plan);
    let (entries, events) = routines::add(&mut values, &old).ok_or(corrupt("code"))?;
    parts::add_rules(&mut values, &old, &events);

    let (most_chosen, most_active) = parts::most_at_once(&old).ok_or(corrupt("states"))?;
    let is_narrow = old.summary.clock_limit == Width::Narrow.limit();
    values.plan.add_all([Summary {
        started: old.summary.started,
        random: old.summary.random,
        lasting: old.summary.registers,
        clock: if is_narrow {
            Width::Narrow
        } else {
            Width::Wide
        },
        most_chosen,
        most_active,
        memories: List::EMPTY,
        entries,
    }]);
    Ok(values.plan)
}

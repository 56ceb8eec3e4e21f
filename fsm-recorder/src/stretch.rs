//! A snapshot, and the steps that followed it.

use std::sync::{Arc, OnceLock};

use fsm_chart::{Cue, Plan, SharedPlan, TICKS_PER_SECOND};
use fsm_runtime::internal::wide_ticks;
use fsm_table::Definition;

use crate::record::{Item, Record};

/// A part of a recording that can be replayed without any other.
#[derive(Clone)]
pub(crate) struct Stretch {
    pub(crate) version: Arc<Version>,
    pub(crate) start: Time,
    /// The agent at the start, without its locals.
    pub(crate) registers: Box<[u64]>,
    pub(crate) records: Box<[Record]>,
}

impl Stretch {
    /// The memory that it takes, behind its `Arc` and in a queue with room to spare.
    pub(crate) fn bytes(&self) -> usize {
        let handles = 4 * size_of::<usize>();
        handles + size_of::<Self>() + size_of_val(&*self.registers) + size_of_val(&*self.records)
    }

    pub(crate) fn end(&self) -> Time {
        let mut time = self.start;
        for record in &self.records {
            if let Some(Item::Cue(cue)) = record.item() {
                time.count(cue);
            }
        }
        time
    }
}

/// How far a recording has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Time {
    pub(crate) updates: u64,
    pub(crate) ticks: u64,
}

impl Time {
    #[inline(always)]
    pub(crate) fn count(&mut self, cue: Cue) {
        if let Cue::Update(dt) | Cue::Settle(dt) = cue {
            self.updates += 1;
            self.ticks = self.ticks.saturating_add(wide_ticks(dt));
        }
    }

    pub(crate) fn seconds(self) -> f64 {
        self.ticks as f64 / f64::from(TICKS_PER_SECOND)
    }
}

/// One version of the agent's machine.
pub(crate) struct Version {
    plan: Box<dyn SharedPlan>,
    /// Loaded only for a replay, which most recorders never see.
    definition: OnceLock<Definition>,
}

impl Version {
    pub(crate) fn running(plan: Box<dyn SharedPlan>) -> Self {
        let definition = OnceLock::new();
        Self { plan, definition }
    }

    pub(crate) fn loaded(definition: Definition) -> Self {
        Self {
            plan: Box::new(definition.clone()),
            definition: definition.into(),
        }
    }

    pub(crate) fn plan(&self) -> &Plan {
        self.plan.shared()
    }

    pub(crate) fn definition(&self) -> &Definition {
        let load =
            || Definition::load(&self.plan().to_bytes()).expect("an agent has run this plan");
        self.definition.get_or_init(load)
    }
}

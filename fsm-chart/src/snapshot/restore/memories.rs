//! Restoring the generator, and whatever a [`Memory`] describes.

use alloc::format;
use core::sync::atomic::{AtomicU32, Ordering};

use super::Restorer;
use super::pairing::pair;
use crate::format::checksum;
use crate::snapshot::{Dropped, GENERATOR, Memories, SavedMemory, SavedRule, Snapshot, is_live};
use crate::{List, Memory, StateId, Type};

/// Memories whose keys start with this mean something only together.
const RUN: &str = "run";

impl Restorer<'_> {
    pub(super) fn generator(&mut self, snapshot: &Snapshot) {
        let Some(slot) = self.plan.summary().random else {
            return;
        };
        if let Some(&SavedMemory::Number(generator)) = snapshot.memories.get(GENERATOR) {
            self.write(slot, generator);
        } else {
            self.write(slot, (self.library.seed)(new_seed(snapshot)));
            self.dropped.push(Dropped::Generator);
        }
    }

    pub(super) fn rules(&mut self, saved: &[SavedRule]) {
        let pairing = pair(self.plan, &self.names, saved);
        let none = Memories::new();
        for (rule, saved) in pairing.rules {
            let memories = saved.map_or(&none, |saved| &saved.memories);
            self.memories(rule.owner, rule.memories, memories);
        }
        let lost = pairing.left_over.into_iter().flatten();
        let lost = lost.filter(|rule| !rule.memories.is_empty());
        (self.dropped).extend(lost.map(|rule| Dropped::Rule(rule.route.clone())));
    }

    pub(super) fn memories(&mut self, owner: StateId, list: List<Memory>, saved: &Memories) {
        let plan = self.plan;
        let is_run_broken = saved.iter().any(|(key, saved)| match saved {
            SavedMemory::State(path) => key.starts_with(RUN) && self.names.state(path).is_none(),
            SavedMemory::Number(_) => false,
        });
        for memory in plan.list(list) {
            let key = plan.text(memory.key);
            if !is_live(self.agent(), owner, memory) || (is_run_broken && key.starts_with(RUN)) {
                continue;
            }
            let value = match (plan.get(memory.slot).ty, saved.get(key)) {
                (Type::State | Type::MaybeState, Some(SavedMemory::State(path))) => {
                    self.names.state(path).map(|state| state.0.into())
                }
                (Type::State | Type::MaybeState, _) => None,
                (ty, Some(&SavedMemory::Number(number))) => {
                    Some(number.min(memory.most).min(largest(ty)))
                }
                (Type::Draw, _) => self.draw_for(owner),
                _ => None,
            };
            if let Some(value) = value {
                self.write(memory.slot, value);
            }
        }
    }

    /// The draw that entering `owner` would have made, if it is entered.
    fn draw_for(&mut self, owner: StateId) -> Option<u64> {
        let (agent, generator) = (self.agent(), self.plan.summary().random?);
        let is_entered = agent.has_started() && agent.clock_of(owner).is_some();
        is_entered.then(|| (self.library.draw)(&mut self.registers[generator.index()]).into())
    }
}

fn largest(ty: Type) -> u64 {
    match ty {
        Type::Bool => 1,
        Type::Int | Type::Float | Type::Draw => u32::MAX.into(),
        _ => u64::MAX,
    }
}

/// A seed that differs between agents, even those with equal snapshots.
fn new_seed(snapshot: &Snapshot) -> u64 {
    static SEEDS_MADE: AtomicU32 = AtomicU32::new(0);
    // Small targets have no `fetch_add`. At worst, two threads give two agents one seed.
    let count = SEEDS_MADE.load(Ordering::Relaxed);
    SEEDS_MADE.store(count.wrapping_add(1), Ordering::Relaxed);
    u64::from(checksum(format!("{snapshot:?}").as_bytes())) << 32 | u64::from(count)
}

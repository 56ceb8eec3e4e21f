//! From registers to a snapshot.

use alloc::vec::Vec;

use super::{SavedRule, SavedState, SavedValue, Snapshot, Version};
use crate::{Agent, Kind, RuleId, Slot, StateId};

/// Saves `agent`.
pub fn capture(agent: Agent) -> Snapshot {
    let Agent { chart, registers } = agent;
    let summary = chart.summary();
    let read = |slot: Option<Slot>| slot.map_or(0, |slot| registers[slot.index()]);

    let mut states = Vec::new();
    if read(Some(summary.started)) != 0 {
        let mut save = |state| {
            let ticks = agent.clock_of(state).unwrap_or(0);
            states.push(SavedState {
                path: chart.state(state).key.into(),
                ticks,
            });
        };
        agent.visit(StateId::ROOT, &mut save, &mut |_| {});
    }
    let remembered = (0..summary.states)
        .filter_map(|id| Some(chart.state(StateId(id)).history?.state(registers)))
        .filter(|child| (1..summary.states).contains(&child.0));
    // Idle transitions are saved too, so that a patch cannot mistake one for its twin.
    let memories = (0..summary.rules).filter_map(|id| chart.rule(RuleId(id)).memory);

    Snapshot {
        version: Version,
        params: (0..summary.params)
            .map(Slot)
            .map(|slot| (chart.param(slot).key.into(), value(agent, slot)))
            .collect(),
        states,
        history: remembered
            .map(|child| chart.state(child).key.into())
            .collect(),
        transitions: memories
            .map(|memory| SavedRule {
                route: memory.route.into(),
                detail: memory.detail.into(),
                held: read(memory.held),
                cooldown: read(memory.cooldown),
                spent: read(memory.spent) != 0,
            })
            .collect(),
        random: summary.random.map(|slot| registers[slot.index()]),
    }
}

fn value(Agent { chart, registers }: Agent, slot: Slot) -> SavedValue {
    match chart.param(slot).kind {
        Kind::Float if slot.float(registers).is_finite() => {
            SavedValue::Float(slot.float(registers))
        }
        Kind::Float => SavedValue::FloatBits(slot.float(registers).to_bits()),
        Kind::Int => SavedValue::Int(slot.int(registers)),
        Kind::Bool => SavedValue::Bool(registers[slot.index()] != 0),
        Kind::Trigger => SavedValue::Trigger(registers[slot.index()] != 0),
    }
}

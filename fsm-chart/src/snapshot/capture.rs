//! From registers to a snapshot.

use alloc::string::String;
use alloc::vec::Vec;

use super::{
    Float, GENERATOR, Memories, SavedMemory, SavedParam, SavedRule, SavedState, SavedValue,
    Snapshot, is_live,
};
use crate::{Agent, Kind, List, Memory, Param, Plan, RuleId, State, StateId, Type};

/// Saves `agent`.
pub fn capture(agent: Agent) -> Snapshot {
    let Agent { plan, registers } = agent;
    let summary = plan.summary();

    let parameters = plan.params().map(|(slot, param)| {
        let saved = SavedParam {
            value: value(plan, param, registers[slot.index()]),
            memories: memories(agent, StateId::ROOT, param.memories),
        };
        (plan.text(param.label.key).into(), saved)
    });
    let histories = plan.ids::<StateId>().filter_map(|id| plan.get(id).history);
    // Idle rules are saved too, so that a patch cannot mistake one for its twin.
    let rules = plan.ids::<RuleId>().map(|id| plan.get(id));
    let rules = rules.filter(|rule| !rule.memories.is_empty());
    let mut own = memories(agent, StateId::ROOT, summary.memories);
    if let Some(slot) = summary.random {
        let generator = SavedMemory::Number(registers[slot.index()]);
        own.insert(GENERATOR.into(), generator);
    }

    Snapshot {
        parameters: parameters.collect(),
        entered: entered(agent),
        remembered: histories
            .filter_map(|slot| path(plan, agent.state_in(slot)))
            .collect(),
        rules: rules
            .map(|rule| SavedRule {
                route: plan.text(rule.route).into(),
                detail: plan.text(rule.detail).into(),
                memories: memories(agent, rule.owner, rule.memories),
            })
            .collect(),
        memories: own,
    }
}

fn entered(agent: Agent) -> Vec<SavedState> {
    let mut entered = Vec::new();
    if agent.has_started() {
        let mut save = |state| {
            let ticks = agent.clock_of(state).unwrap_or(0);
            entered.extend(path(agent.plan, state).map(|path| SavedState { path, ticks }));
        };
        agent.visit(StateId::ROOT, &mut save, &mut |_| {});
    }
    entered
}

fn path(plan: &Plan, state: StateId) -> Option<String> {
    let exists = (1..plan.count::<State>()).contains(&state.0);
    exists.then(|| plan.text(plan.get(state).label.key).into())
}

fn value(plan: &Plan, param: Param, register: u64) -> SavedValue {
    match param.kind {
        Kind::Float => SavedValue::Float(Float(f32::from_bits(register as u32))),
        Kind::Int => SavedValue::Int(register as i32),
        Kind::Bool => SavedValue::Bool(register != 0),
        Kind::Trigger => SavedValue::Trigger(register != 0),
        Kind::Timer => SavedValue::Timer(register),
        Kind::Enum => {
            let label = plan.list(param.values).nth(register as usize);
            SavedValue::Enum(label.map_or("", |label| plan.text(label.key)).into())
        }
    }
}

fn memories(agent: Agent, owner: StateId, list: List<Memory>) -> Memories {
    let Agent { plan, registers } = agent;
    let save = |memory: Memory| {
        let (register, value) = (plan.get(memory.slot), registers[memory.slot.index()]);
        let saved = match register.ty {
            Type::State | Type::MaybeState => {
                SavedMemory::State(path(plan, StateId(value as u32))?)
            }
            // A draw that was left out would be made again.
            ty if ty != Type::Draw && value == 0 && register.initial == 0 => return None,
            _ => SavedMemory::Number(value),
        };
        Some((plan.text(memory.key).into(), saved))
    };
    let live = plan.list(list).filter(|&it| is_live(agent, owner, it));
    live.filter_map(save).collect()
}

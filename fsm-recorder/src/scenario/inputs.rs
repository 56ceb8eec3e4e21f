//! From what changed in the registers back to the calls of a game.

use fsm_chart::{Kind, Param, Plan, Slot};
use fsm_runtime::Timer;
use fsm_table::{Instance, Value};

use super::lua;

/// A call of a scenario, such as `set("health", 5.0)`.
pub(super) struct Call {
    pub(super) verb: &'static str,
    pub(super) arguments: String,
}

/// Gives `agent` the inputs that bring its parameters to those of `goal`, and returns the calls.
pub(super) fn catch_up(agent: &mut Instance, goal: &Instance) -> Vec<Call> {
    let (definition, mut calls) = (goal.definition(), Vec::new());
    let (plan, handles) = (definition.plan(), Vec::from_iter(definition.params()));
    let name = |slot: Slot| lua::string(plan.text(plan.param(slot).label.name));
    let wanted = |slot: Slot| {
        let value = goal.get(handles[slot.index()]).ok()?;
        let value = match (plan.param(slot).kind, value) {
            (Kind::Timer, Value::Float(seconds)) => winding(seconds, register(goal, slot)).into(),
            _ => value,
        };
        let spelled = match value {
            Value::Float(number) => lua::float(number),
            Value::Enum(_) => lua::string(definition.value_name(handles[slot.index()], value)?),
            _ => value.to_string(),
        };
        Some((value, format!("{}, {spelled}", name(slot)), spelled))
    };

    // A parameter remembers that a value was carried into it, to combine the next one with that.
    for (slot, param) in plan.params() {
        if memory(plan, param, "carried").is_some_and(|it| register(agent, it) < register(goal, it))
            && let Some(trigger) = carrier(agent, goal, slot)
            && let Some((value, _, spelled)) = wanted(slot)
            && agent.fire_with(handles[trigger.index()], value).is_ok()
        {
            let (verb, arguments) = ("fire", format!("{}, {spelled}", name(trigger)));
            calls.push(Call { verb, arguments });
        }
    }
    for (slot, param) in plan.params() {
        if is_written(agent, goal, slot)
            && let Some((value, arguments, _)) = wanted(slot)
            && agent.set(handles[slot.index()], value).is_ok()
        {
            let (verb, arguments) = match (param.kind, value) {
                (Kind::Trigger, Value::Bool(true)) => ("fire", name(slot)),
                _ => ("set", arguments),
            };
            calls.push(Call { verb, arguments });
        }
    }
    calls
}

fn register(agent: &Instance, slot: Slot) -> u64 {
    agent.agent().registers[slot.index()]
}

fn memory(plan: &Plan, param: Param, key: &str) -> Option<Slot> {
    let mut memories = plan.list(param.memories);
    Some(memories.find(|it| plan.text(it.key) == key)?.slot)
}

/// A trigger that is fired again may show it only in its `fresh` flag.
fn is_written(agent: &Instance, goal: &Instance, slot: Slot) -> bool {
    let plan = goal.definition().plan();
    let mut slots = memory(plan, plan.param(slot), "fresh")
        .into_iter()
        .chain([slot]);
    slots.any(|it| register(agent, it) != register(goal, it))
}

/// The trigger that has most likely carried a value into `param`.
fn carrier(agent: &Instance, goal: &Instance, param: Slot) -> Option<Slot> {
    let params = goal.definition().plan().params();
    let carriers = params.filter(|(_, it)| it.carries.is_some_and(|(into, _)| into == param));
    let likelihood = |&slot: &Slot| (register(goal, slot), is_written(agent, goal, slot));
    carriers.map(|(slot, _)| slot).max_by_key(likelihood)
}

/// The seconds, near those that it shows, that give a timer exactly these ticks.
fn winding(shown: f32, ticks: u64) -> f32 {
    let offsets = (0..=16).flat_map(|distance: i32| [distance, -distance]);
    let mut near = offsets.map(|it| f32::from_bits(shown.to_bits().saturating_add_signed(it)));
    near.find(|&it| Timer::new(it).ticks() == ticks)
        .unwrap_or(shown)
}

//! Version 1 of snapshots, which is only read. Some formats store the names of these types.

use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;

use crate::snapshot::{self, Float, GENERATOR, Memories, SavedMemory, SavedParam, Snapshot};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedValue {
    Float(f32),
    /// An infinity or a NaN.
    FloatBits(u32),
    Int(i32),
    Bool(bool),
    Trigger(bool),
}

#[derive(Deserialize)]
pub(super) struct SavedState {
    path: String,
    ticks: u64,
}

#[derive(Deserialize)]
pub(super) struct SavedRule {
    route: String,
    detail: String,
    held: u64,
    cooldown: u64,
    spent: bool,
}

pub(super) fn upgrade(
    params: Vec<(String, SavedValue)>,
    states: Vec<SavedState>,
    history: Vec<String>,
    transitions: Vec<SavedRule>,
    random: Option<u64>,
) -> Snapshot {
    let state = |SavedState { path, ticks }| snapshot::SavedState { path, ticks };
    let params = params.into_iter().map(|(key, value)| (key, param(value)));
    Snapshot {
        parameters: params.collect(),
        entered: states.into_iter().map(state).collect(),
        remembered: history,
        rules: transitions.into_iter().map(rule).collect(),
        memories: memories(random.map(|generator| (GENERATOR, generator))),
    }
}

fn param(value: SavedValue) -> SavedParam {
    use snapshot::SavedValue as New;
    let value = match value {
        SavedValue::Float(value) => New::Float(Float(value)),
        SavedValue::FloatBits(bits) => New::Float(Float(f32::from_bits(bits))),
        SavedValue::Int(value) => New::Int(value),
        SavedValue::Bool(flag) => New::Bool(flag),
        SavedValue::Trigger(flag) => New::Trigger(flag),
    };
    let memories = Memories::new();
    SavedParam { value, memories }
}

fn rule(rule: SavedRule) -> snapshot::SavedRule {
    let kept = [
        ("held", rule.held),
        ("cooldown", rule.cooldown),
        ("spent", rule.spent.into()),
    ];
    snapshot::SavedRule {
        route: rule.route,
        detail: rule.detail,
        memories: memories(kept.into_iter().filter(|&(_, value)| value != 0)),
    }
}

fn memories(numbers: impl IntoIterator<Item = (&'static str, u64)>) -> Memories {
    let entry = |(key, number): (&str, u64)| (key.into(), SavedMemory::Number(number));
    numbers.into_iter().map(entry).collect()
}

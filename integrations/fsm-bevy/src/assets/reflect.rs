//! An [`Interpreted`] as an inspector sees it: by names.

use std::collections::BTreeMap;

use bevy_reflect::Reflect;
use fsm_ecs::reflect::Reflected;
use fsm_runtime::Value;
use fsm_table::{Instance, Param};

use super::Interpreted;

/// The value of a parameter.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum Setting {
    Float(f32),
    Int(i32),
    Bool(bool),
    Enum(String),
}

fn setting(instance: &Instance, param: Param) -> Option<Setting> {
    Some(match instance.get(param).ok()? {
        Value::Float(number) => Setting::Float(number),
        Value::Int(number) => Setting::Int(number),
        Value::Bool(flag) => Setting::Bool(flag),
        other => Setting::Enum(instance.definition().value_name(param, other)?.to_owned()),
    })
}

impl Reflected for Interpreted {
    type Leaf = String;
    type Inputs = BTreeMap<String, Setting>;

    fn path_of_type() -> String {
        "fsm_bevy::Interpreted".to_owned()
    }

    fn shown(machine: &Self) -> (String, Self::Inputs) {
        let definition = machine.definition();
        let entry = |param| {
            Some((
                definition.param_name(param)?.to_owned(),
                setting(machine, param)?,
            ))
        };
        let leaf = definition.state_name(machine.state()).unwrap_or_default();
        (
            leaf.to_owned(),
            definition.params().filter_map(entry).collect(),
        )
    }

    /// A name that the machine lacks, or a value of another type, changes nothing.
    fn conform(machine: &mut Self, leaf: &String, inputs: &Self::Inputs) {
        for (name, wanted) in inputs {
            let (param, value) = (
                Param::named(name),
                match wanted {
                    &Setting::Float(number) => Value::from(number),
                    &Setting::Int(number) => number.into(),
                    &Setting::Bool(flag) => flag.into(),
                    Setting::Enum(name) => name.as_str().into(),
                },
            );
            if machine.get(param) != Ok(value) {
                _ = machine.set(param, value);
            }
        }
        if let Ok(state) = machine.definition().state(leaf)
            && state != machine.state()
        {
            _ = machine.force_state(state, &mut ());
        }
    }
}

//! Parts of a machine in words, for messages, logs and diagrams.

use super::{Condition, Kind, Machine, ParameterId};

impl Machine {
    /// A condition as one would read it aloud: `health < 20`, `not canSeePlayer`, `in Combat`.
    pub fn condition_text(&self, condition: Condition) -> String {
        let name = |parameter: ParameterId| &self[parameter].name.value;
        match condition {
            Condition::Flag(flag, true) => name(flag).clone(),
            Condition::Flag(flag, false) => format!("not {}", name(flag)),
            Condition::Float(left, operator, right) => {
                format!("{} {} {right}", name(left), operator.symbol(self.dialect))
            }
            Condition::Int(left, operator, right) => {
                format!("{} {} {right}", name(left), operator.symbol(self.dialect))
            }
            Condition::Pair(left, operator, right) => {
                format!(
                    "{} {} {}",
                    name(left),
                    operator.symbol(self.dialect),
                    name(right)
                )
            }
            Condition::Active(state, true) => format!("in {}", self[state].path),
            Condition::Active(state, false) => format!("not in {}", self[state].path),
        }
    }

    /// The trigger that `condition` waits for, if it waits for one.
    pub fn trigger_of(&self, condition: Condition) -> Option<ParameterId> {
        match condition {
            Condition::Flag(flag, _) if self[flag].kind == Kind::Trigger => Some(flag),
            _ => None,
        }
    }
}

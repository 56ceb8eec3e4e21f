//! The text on states and arrows, before any escaping.

use std::collections::HashMap;

use crate::model::{Action, Condition, History, Machine, Shape, StateId, TransitionId};

/// A state's name, with what its outline does not tell.
pub(super) fn title(machine: &Machine, id: StateId) -> String {
    let state = &machine[id];
    let shape = match state.shape {
        Shape::Parallel => Some("parallel"),
        Shape::Final => Some("final"),
        Shape::Leaf | Shape::Exclusive { .. } => None,
    };
    let history = state.history.map(|history| match history {
        History::Shallow => "history",
        History::Deep => "deep history",
    });
    let notes: Vec<&str> = shape.into_iter().chain(history).collect();
    if notes.is_empty() {
        state.name.value.clone()
    } else {
        format!("{} ({})", state.name.value, notes.join(", "))
    }
}

/// Writes the labels of transitions.
pub(super) struct Labeller<'a> {
    machine: &'a Machine,
    /// How many states have each name.
    namesakes: HashMap<&'a str, usize>,
}

impl<'a> Labeller<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        let mut namesakes = HashMap::new();
        for state in &machine.states[1..] {
            *namesakes.entry(state.name.value.as_str()).or_default() += 1;
        }
        Self { machine, namesakes }
    }

    /// The lines on a transition's arrow: what it waits for, then what it does.
    pub fn label(&self, id: TransitionId, priority: Option<usize>) -> Vec<String> {
        let (machine, transition) = (self.machine, &self.machine[id]);
        let mut lines = Vec::new();
        for condition in transition.conditions() {
            let joint = if lines.is_empty() { "" } else { "and " };
            lines.push(joint.to_owned() + &self.condition(condition.value));
        }
        let wait =
            |words: &str, seconds: Option<f64>| Some(format!("{words} {} s", seconds? as f32));
        let word = |word: &str, is_set: bool| is_set.then(|| word.to_owned());
        let requirements = [
            wait("held for", transition.held_for()),
            word("when done", transition.when_done.is_some()),
            wait("after", transition.minimum_time()),
            wait("cooldown", transition.cooldown()),
            word("once", transition.once()),
        ];
        lines.extend(requirements.into_iter().flatten());
        if lines.is_empty() {
            lines.push("always".to_owned());
        }
        if let Some(priority) = priority {
            lines[0].insert_str(0, &format!("[{priority}] "));
        }
        if let Action::Push(target) = transition.action {
            lines.push(format!("push {}", machine[target].name.value));
        }
        lines.extend(word("reenter", transition.reenter));
        if let Some(event) = transition.emit() {
            lines.push(format!("emit {}", machine[event].name.value));
        }
        lines
    }

    /// Full paths make a picture wide, so a state goes by its own name where that is enough.
    fn condition(&self, condition: Condition) -> String {
        if let Condition::Active(state, expected) = condition
            && let name = self.machine[state].name.value.as_str()
            && self.namesakes[name] == 1
        {
            return format!("{} {name}", if expected { "in" } else { "not in" });
        }
        self.machine.condition_text(condition)
    }
}

/// A probability as a percentage, to one decimal, that never reads as impossible or certain.
pub(super) fn chance(probability: f64) -> String {
    match (probability * 1000.0).round() {
        ..1.0 => "< 0.1%".to_owned(),
        1000.0.. => "> 99.9%".to_owned(),
        thousandths => format!("{}%", thousandths / 10.0),
    }
}

//! The text on states and arrows, before any escaping.

use crate::model::{Action, EventId, History, Machine, Shape, StateId, TransitionId};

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

/// The lines on a transition's arrow: what it waits for, then what it does.
pub(super) fn label(machine: &Machine, id: TransitionId, priority: Option<usize>) -> Vec<String> {
    let transition = &machine[id];
    let mut lines = Vec::new();
    for condition in &transition.conditions {
        let joint = if lines.is_empty() { "" } else { "and " };
        lines.push(joint.to_owned() + &machine.condition_text(condition.value));
    }
    let wait = |words: &str, seconds: Option<f64>| Some(format!("{words} {} s", seconds? as f32));
    let word = |word: &str, is_set: bool| is_set.then(|| word.to_owned());
    let emit = |event: EventId| format!("emit {}", machine[event].name.value);
    let rest = [
        wait("held for", transition.held_for),
        word("when done", transition.when_done.is_some()),
        wait("after", transition.minimum_time),
        wait("cooldown", transition.cooldown),
        word("once", transition.once),
        word("reenter", transition.reenter),
        word("push", matches!(transition.action, Action::Push(_))),
        transition.emit.map(emit),
    ];
    lines.extend(rest.into_iter().flatten());
    if lines.is_empty() {
        lines.push("always".to_owned());
    }
    if let Some(priority) = priority {
        lines[0].insert_str(0, &format!("[{priority}] "));
    }
    lines
}

/// A probability as a percentage, to one decimal, that never reads as impossible or certain.
pub(super) fn chance(probability: f64) -> String {
    match (probability * 1000.0).round() {
        ..1.0 => "< 0.1%".to_owned(),
        1000.0.. => "> 99.9%".to_owned(),
        thousandths => format!("{}%", thousandths / 10.0),
    }
}

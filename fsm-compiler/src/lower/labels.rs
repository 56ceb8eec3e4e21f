//! The words that a plan keeps for generated names, logs and snapshots.
//!
//! Keys, routes and details are stored in snapshots, so their spelling must not change.

use fsm_runtime::internal::wait_ticks;

use crate::model::{Action, Condition, List, Machine, ParameterId, ROOT, StateId, Transition};
use crate::names;
use crate::plan::{Label, Labels, RuleLabel};
use crate::syntax::{Dialect, Name, Span};

pub(super) fn labels(
    machine: &Machine,
    checks: Vec<String>,
    place: &dyn Fn(Span) -> String,
) -> Labels {
    let label = |name: &Name, docs: &[String]| Label {
        name: name.value.clone(),
        key: names::snake(&name.value),
        docs: docs.to_vec(),
        span: name.span,
    };
    let state_label = |id: StateId| {
        let (state, path) = (&machine[id], &machine[id].path);
        let own = label(&state.name, &state.docs);
        let key = path
            .split('.')
            .map(names::variant)
            .collect::<Vec<_>>()
            .join(".");
        if id == ROOT {
            Label { key, ..own }
        } else {
            Label {
                name: path.clone(),
                key,
                ..own
            }
        }
    };
    let states: Vec<Label> = machine.state_ids().map(state_label).collect();
    let params: Vec<Label> = machine
        .parameters
        .iter()
        .map(|param| label(&param.name, &param.docs))
        .collect();
    let rule_label = |transition: &Transition| RuleLabel {
        name: route(
            transition,
            machine.dialect.pick("anyState", "any"),
            |state| &machine[state].path,
        ),
        place: place(transition.span),
        route: route(transition, "any", |state| &states[state.0].key),
        detail: detail(transition, &states, &params),
    };
    Labels {
        rules: machine.transitions.iter().map(rule_label).collect(),
        events: machine
            .events
            .iter()
            .map(|event| label(&event.name, &event.docs))
            .collect(),
        states,
        params,
        checks,
    }
}

fn route<'a>(
    transition: &Transition,
    any_state: &str,
    path: impl Fn(StateId) -> &'a String,
) -> String {
    let from = match transition.list {
        List::Transitions => path(transition.owner).clone(),
        List::AnyState if transition.owner == ROOT => any_state.to_owned(),
        List::AnyState => format!("{any_state} of {}", path(transition.owner)),
    };
    let mut targets: Vec<&str> = transition
        .action
        .targets()
        .into_iter()
        .map(|state| path(state).as_str())
        .collect();
    targets.sort_unstable();
    match transition.action {
        Action::To(_) | Action::Best(..) => format!("{from} -> {}", targets.join(" | ")),
        Action::Push(target) => format!("{from} -> push {}", path(target)),
        Action::Pop(_) => format!("{from} -> pop"),
    }
}

fn detail(transition: &Transition, states: &[Label], params: &[Label]) -> String {
    let key = |parameter: ParameterId| &params[parameter.0].key;
    let conditions = transition
        .conditions()
        .into_iter()
        .map(|condition| match condition.value {
            Condition::Flag(flag, value) => format!("{} == {value}", key(flag)),
            Condition::Float(left, operator, right) => {
                format!("{} {} {right}", key(left), operator.symbol(Dialect::Rust))
            }
            Condition::Int(left, operator, right) => {
                format!("{} {} {right}", key(left), operator.symbol(Dialect::Rust))
            }
            Condition::Pair(left, operator, right) => {
                format!(
                    "{} {} {}",
                    key(left),
                    operator.symbol(Dialect::Rust),
                    key(right)
                )
            }
            Condition::Active(state, value) => format!("in {} == {value}", states[state.0].key),
        });
    let waits = [
        ("after", transition.minimum_time()),
        ("held", transition.held_for()),
        ("cooldown", transition.cooldown()),
    ];
    let waits = waits
        .into_iter()
        .filter_map(|(word, seconds)| Some(format!("{word} {}", wait_ticks(seconds?))));
    let mut parts: Vec<String> = conditions
        .chain(waits)
        .chain(transition.once().then(|| "once".to_owned()))
        .collect();
    parts.sort_unstable();
    parts.join(", ")
}

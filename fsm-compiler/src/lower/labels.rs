//! What a rule is called in logs, and how a snapshot knows it.
//!
//! Keys, routes and details are stored in snapshots, so their spelling must not change.

use fsm_chart::RuleKind;

use super::entry::Entry;
use crate::model::{Action, Amount, Expr, Machine, Moment, Node, Once, ROOT, StateId};
use crate::names;
use crate::syntax::Dialect;

/// A dotted path in Rust's spelling.
pub(super) fn state_key(path: &str) -> String {
    let parts: Vec<String> = path.split('.').map(names::variant).collect();
    parts.join(".")
}

/// `Patrol -> Chase`, or `Slash: emit strike`.
pub(super) fn name(machine: &Machine, entry: &Entry) -> String {
    let spelling = Spelling {
        any_state: machine.dialect.pick("anyState", "any"),
        machine: "reaction",
        state: str::to_owned,
        other: str::to_owned,
    };
    spelling.of(machine, entry)
}

/// The same, in Rust's spelling.
pub(super) fn route(machine: &Machine, entry: &Entry) -> String {
    let spelling = Spelling {
        any_state: "any",
        machine: "",
        state: state_key,
        other: names::snake,
    };
    spelling.of(machine, entry)
}

struct Spelling {
    any_state: &'static str,
    machine: &'static str,
    state: fn(&str) -> String,
    other: fn(&str) -> String,
}

impl Spelling {
    fn of(&self, machine: &Machine, entry: &Entry) -> String {
        let path = |state: StateId| (self.state)(&machine[state].path);
        let from = match (entry.kind, entry.owner) {
            (RuleKind::AnyState, ROOT) => self.any_state.to_owned(),
            (RuleKind::AnyState, owner) => format!("{} of {}", self.any_state, path(owner)),
            (_, ROOT) => self.machine.to_owned(),
            (_, owner) => path(owner),
        };
        let Some(transition) = entry.transition else {
            let set = entry.effects.set.iter();
            let set = sorted(
                set.map(|it| (self.other)(&machine[it.parameter].name.value)),
                ", ",
            );
            let set = (!set.is_empty()).then(|| format!("set {set}"));
            let emit = entry
                .effects
                .emit
                .map(|it| format!("emit {}", (self.other)(&machine[it].name.value)));
            return format!(
                "{from}: {}",
                set.into_iter().chain(emit).collect::<Vec<_>>().join("; ")
            );
        };
        let targets = sorted(transition.action.targets().into_iter().map(path), " | ");
        match transition.action {
            Action::To(_) => format!("{from} -> {targets}"),
            Action::Best(..) => format!("{from} -> best {targets}"),
            Action::Push(_) => format!("{from} -> push {targets}"),
            Action::Pop(_) => format!("{from} -> pop"),
        }
    }
}

/// The requirements of `entry`.
pub(super) fn detail(machine: &Machine, entry: &Entry) -> String {
    let it = entry.requirements;
    let moment = it.moment.as_ref().map(|moment| match moment {
        Moment::At(time) => ("at", Some(time)),
        Moment::Every(period) => ("every", Some(period)),
    });
    let waits = [
        ("after", it.minimum_time.as_ref()),
        ("within", it.maximum_time.as_ref()),
        ("held", it.held_for.as_ref()),
        ("cooldown", it.cooldown.as_ref()),
    ];
    let waits = waits.into_iter().chain(moment).filter_map(|(word, wait)| {
        Some(match wait? {
            Amount::Computed(expr) => format!("{word} {}", operand(machine, expr)),
            fixed => format!("{word} {}", fixed.ticks()?),
        })
    });
    let once = it.once.map(|once| match once {
        Once::Ever => "once".to_owned(),
        Once::PerEntry => "once per entry".to_owned(),
    });
    let chance = it
        .chance
        .as_ref()
        .map(|it| format!("chance {}", operand(machine, it)));
    let conditions = it.conditions.iter().map(|it| condition(machine, it));
    sorted(conditions.chain(waits).chain(once).chain(chance), ", ")
}

fn condition(machine: &Machine, expr: &Expr) -> String {
    match &expr.node {
        Node::Not(flag) => format!("{} == false", operand(machine, flag)),
        Node::Compare(left, operator, right) => {
            let [left, right] = [left, right].map(|it| operand(machine, it));
            format!("{left} {} {right}", operator.symbol(Dialect::Rust))
        }
        _ => format!("{} == true", operand(machine, expr)),
    }
}

fn operand(machine: &Machine, expr: &Expr) -> String {
    let operation = match &expr.node {
        &Node::Constant(constant) => return machine.constant_text(constant, expr.ty),
        &Node::Parameter(id) => return names::snake(&machine[id].name.value),
        &Node::Formula(id) => return names::snake(&machine[id].name.value),
        &Node::InState(state) => return format!("in {}", state_key(&machine[state].path)),
        Node::ToFloat(int) => return operand(machine, int),
        Node::Not(_) => "!",
        Node::Negate(_) => "-",
        Node::All(_) => "&&",
        Node::Any(_) => "||",
        Node::Compare(_, operator, _) => operator.symbol(Dialect::Rust),
        Node::Arithmetic(_, operator, _) => operator.symbol(),
        Node::Call(function, _) => function.name(Dialect::Rust),
    };
    let operands: Vec<String> = expr
        .operands()
        .into_iter()
        .map(|it| operand(machine, it))
        .collect();
    format!("( {operation} {} )", operands.join(" "))
}

fn sorted(parts: impl Iterator<Item = String>, separator: &str) -> String {
    let mut parts: Vec<String> = parts.collect();
    parts.sort_unstable();
    parts.join(separator)
}

//! The text on states and arrows, before any escaping.

use std::collections::HashMap;

use crate::model::{
    Action, Amount, Effects, Expr, History, Machine, Moment, Node, Once, Requirements, Shape,
    StateId, Target, TransitionId,
};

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

/// Puts transitions, and what states do, into words.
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
    pub fn label(&self, id: TransitionId) -> Vec<String> {
        let (machine, transition) = (self.machine, &self.machine[id]);
        let mut lines = self.requirements(&transition.requirements, transition.when_done.is_some());
        match &transition.action {
            Action::Push(target) => lines.push(format!("push {}", machine[*target].name.value)),
            Action::Best(_, inertia) => {
                lines.push("best".to_owned());
                lines.extend(
                    inertia
                        .iter()
                        .map(|it| format!("inertia {}", machine.expr_text(it))),
                );
            }
            Action::To(targets) => {
                if let [
                    Target {
                        weight: Amount::Computed(weight),
                        ..
                    },
                ] = &targets[..]
                {
                    lines.push(format!("weight {}", machine.expr_text(weight)));
                }
            }
            Action::Pop(_) => {}
        }
        lines.extend(
            transition
                .max_in_a_row
                .map(|it| format!("at most {it} in a row")),
        );
        lines.extend(transition.reenter.then(|| "reenter".to_owned()));
        lines.extend(self.effects(&transition.effects));
        lines
    }

    /// The words on each branch of a weighted `to` or a `best`.
    pub fn branches(&self, action: &Action, targets: &[Target]) -> Vec<String> {
        let fixed = targets.iter().map(|target| match target.weight {
            Amount::Fixed(weight) => Some(weight),
            Amount::Computed(_) => None,
        });
        let word = match (action, fixed.collect::<Option<Vec<f64>>>()) {
            (Action::Best(..), _) => "score",
            (_, None) => "weight",
            (_, Some(weights)) => return percentages(&weights),
        };
        let amounts = targets
            .iter()
            .map(|it| self.machine.amount_text(&it.weight));
        amounts.map(|amount| format!("{word} {amount}")).collect()
    }

    /// A line for each thing that a state does without a transition, in the order of its life.
    pub fn doings(&self, id: StateId) -> Vec<String> {
        let (machine, state) = (self.machine, &self.machine[id]);
        let upon = |occasion: &str, effects: &Effects| {
            let effects = self.effects(effects);
            (!effects.is_empty()).then(|| format!("{occasion}: {}", effects.join(", ")))
        };
        let rates = state.rates.iter().map(|rate| {
            let name = &machine[rate.parameter].name.value;
            format!("rate of {name}: {} per s", machine.expr_text(&rate.value))
        });
        let reactions = state.reactions.iter().filter_map(|&id| {
            let requirements = self.requirements(&machine[id].requirements, false);
            let (conditions, others) =
                requirements.split_at(machine[id].requirements.conditions.len().max(1));
            upon(
                &[&[conditions.join(" ")], others].concat().join(", "),
                &machine[id].effects,
            )
        });
        let lines = upon("on enter", &state.on_enter).into_iter().chain(rates);
        lines
            .chain(reactions)
            .chain(upon("on exit", &state.on_exit))
            .collect()
    }

    /// At least one line.
    fn requirements(&self, needs: &Requirements, when_done: bool) -> Vec<String> {
        let machine = self.machine;
        let mut lines = Vec::new();
        for condition in &needs.conditions {
            let joint = if lines.is_empty() { "" } else { "and " };
            let text = self.condition(condition);
            lines.push(match condition.node {
                Node::Any(_) if needs.conditions.len() > 1 => format!("{joint}({text})"),
                _ => format!("{joint}{text}"),
            });
        }
        let wait = |words: &str, wait: &Amount| format!("{words} {} s", machine.amount_text(wait));
        let others = [
            needs.held_for.as_ref().map(|it| wait("held for", it)),
            when_done.then(|| "when done".to_owned()),
            needs.minimum_time.as_ref().map(|it| wait("after", it)),
            needs.maximum_time.as_ref().map(|it| wait("within", it)),
            needs.moment.as_ref().map(|moment| match moment {
                Moment::At(time) => wait("at", time),
                Moment::Every(period) => wait("every", period),
            }),
            needs.cooldown.as_ref().map(|it| wait("cooldown", it)),
            needs.once.map(|once| match once {
                Once::Ever => "once".to_owned(),
                Once::PerEntry => "once per entry".to_owned(),
            }),
            needs
                .chance
                .as_ref()
                .map(|it| format!("chance {}", machine.expr_text(it))),
        ];
        lines.extend(others.into_iter().flatten());
        if lines.is_empty() {
            lines.push("always".to_owned());
        }
        lines
    }

    fn effects(&self, effects: &Effects) -> Vec<String> {
        let machine = self.machine;
        let set = effects
            .set
            .iter()
            .map(|it| format!("set {}", machine.assignment_text(it)));
        let emit = effects
            .emit
            .map(|it| format!("emit {}", machine[it].name.value));
        set.chain(emit).collect()
    }

    /// Full paths make a picture wide, so a state goes by its own name where that is enough.
    fn condition(&self, condition: &Expr) -> String {
        let (words, tested) = match &condition.node {
            Node::Not(inner) => ("not in", &**inner),
            _ => ("in", condition),
        };
        if let Node::InState(state) = tested.node
            && let name = self.machine[state].name.value.as_str()
            && self.namesakes[name] == 1
        {
            return format!("{words} {name}");
        }
        self.machine.expr_text(condition)
    }
}

/// The share of each weight, to one decimal. None reads as impossible or certain.
fn percentages(weights: &[f64]) -> Vec<String> {
    // The plain sum of the weights may overflow.
    let heaviest = weights.iter().copied().fold(0.0, f64::max);
    let total: f64 = weights.iter().map(|it| it / heaviest).sum();
    let percentage = |weight: &f64| match (weight / heaviest / total * 1000.0).round() {
        ..1.0 => "< 0.1%".to_owned(),
        1000.0.. => "> 99.9%".to_owned(),
        thousandths => format!("{}%", thousandths / 10.0),
    };
    weights.iter().map(percentage).collect()
}

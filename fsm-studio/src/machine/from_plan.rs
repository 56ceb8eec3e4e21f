//! What a plan still tells of how its machine was written.

use fsm_chart::{self as plan, Plan, Purpose, Rule, RuleId, RuleKind};
use fsm_compiler::diagram::{Outline, OutlinedState, OutlinedTransition, Way};
use fsm_compiler::model::{
    Constant, Effects, Kind, List, Machine, Parameter, ROOT, Shape, State, StateId,
};
use fsm_compiler::syntax::{Dialect, Name};

/// A model with the states and parameters of `plan`, which does nothing.
pub fn skeleton(plan: &Plan) -> Machine {
    Machine {
        dialect: Dialect::Lua,
        states: plan.ids().map(|id| state(plan, id)).collect(),
        parameters: plan.params().map(|it| parameter(plan, it.1)).collect(),
        transitions: Vec::new(),
        reactions: Vec::new(),
        formulas: Vec::new(),
        events: Vec::new(),
        wide_clocks: false,
    }
}

/// The labels are in the words of `explain()`. A plan has none for what is set.
pub fn outline(plan: &Plan) -> Outline {
    let mut outline = Outline::of(&skeleton(plan));
    for rule in plan.ids().map(|id: RuleId| plan.get(id)) {
        let checks = plan.list(rule.checks);
        let written = checks.filter(|it| it.purpose == Purpose::Written);
        let mut label = Vec::from_iter(written.map(|it| plan.text(it.text).to_owned()));
        label.extend(label.is_empty().then(|| "always".to_owned()));
        let list = match rule.kind {
            RuleKind::AnyState => List::AnyState,
            RuleKind::Transition => List::Transitions,
            RuleKind::Reaction => {
                let (_, effects) = plan.text(rule.name).split_once(": ").unwrap_or_default();
                let doing = format!("{}: {effects}", label.join(", "));
                outline.states[rule.owner.index()].doings.push(doing);
                continue;
            }
        };
        let event = rule.event.map(|it| plan.text(plan.get(it).label.name));
        label.extend(event.map(|it| format!("emit {it}")));
        let (owner, way) = (model_id(rule.owner), way(plan, &outline, rule));
        outline.transitions.push(OutlinedTransition {
            owner,
            list,
            label,
            way,
        });
    }
    outline
}

/// Reads the name of `rule`, such as `Idle -> best Eat | Sleep`.
fn way(plan: &Plan, outline: &Outline, rule: Rule) -> Way {
    let (_, ending) = plan.text(rule.name).split_once(" -> ").unwrap_or_default();
    let named = |path: &str| {
        let is_it = |it: &OutlinedState| it.path == path && it.parent.is_some();
        outline.states.iter().position(is_it).map(StateId)
    };
    let all_named = |paths: &str| paths.split(" | ").map(named).collect::<Option<Vec<_>>>();
    let targets = all_named(ending).or_else(|| all_named(ending.strip_prefix("best ")?));
    match (targets, ending.strip_prefix("push ").and_then(named)) {
        (Some(targets), _) if targets.len() == 1 => Way::To(targets[0]),
        (Some(targets), _) => Way::Branch(targets.into_iter().map(|it| (it, None)).collect()),
        (None, Some(target)) => Way::Push(target),
        (None, None) => {
            let mut around = outline.lineage(model_id(rule.owner));
            let covering = around.find(|it| plan.get(plan::StateId(it.0 as u32)).pushed);
            Way::Pop(covering.unwrap_or(ROOT))
        }
    }
}

fn model_id(id: plan::StateId) -> StateId {
    StateId(id.index())
}

fn name(text: &str) -> Name {
    Name {
        value: text.to_owned(),
        ..Name::default()
    }
}

fn state(plan: &Plan, id: plan::StateId) -> State {
    let (it, path) = (plan.get(id), plan.state_name(id));
    let parent = (id != plan::StateId::ROOT).then(|| model_id(it.parent));
    State {
        name: name(path.rsplit('.').next().unwrap_or(path)),
        path: parent.map_or("", |_| path).to_owned(),
        parent,
        children: plan.children(id).map(model_id).collect(),
        subtree: id.index()..it.end as usize,
        shape: match it.shape {
            plan::Shape::Leaf => Shape::Leaf,
            plan::Shape::Final => Shape::Final,
            plan::Shape::Parallel => Shape::Parallel,
            plan::Shape::Exclusive(initial) => Shape::Exclusive {
                initial: model_id(initial),
            },
        },
        docs: Vec::new(),
        history: None,
        any_state: Vec::new(),
        transitions: Vec::new(),
        reactions: Vec::new(),
        on_enter: Effects::default(),
        on_exit: Effects::default(),
        rates: Vec::new(),
        formerly: Vec::new(),
        pushed: false,
        allow: Vec::new(),
    }
}

fn parameter(plan: &Plan, it: plan::Param) -> Parameter {
    let (kind, default) = match it.kind {
        plan::Kind::Float => (Kind::Float, Constant::Float(0.0)),
        plan::Kind::Timer => (Kind::Timer, Constant::Float(0.0)),
        plan::Kind::Int => (Kind::Int, Constant::Int(0)),
        plan::Kind::Bool => (Kind::Bool, Constant::Bool(false)),
        plan::Kind::Trigger => (Kind::Trigger, Constant::Bool(false)),
        plan::Kind::Enum => (Kind::Enum, Constant::Enum(0)),
    };
    let values = plan.list(it.values).map(|it| name(plan.text(it.name)));
    bare_parameter(plan.text(it.label.name), kind, default, values.collect())
}

/// One with no bounds, buffer or the like.
pub fn bare_parameter(called: &str, kind: Kind, default: Constant, values: Vec<Name>) -> Parameter {
    Parameter {
        name: name(called),
        kind,
        default,
        values,
        docs: Vec::new(),
        min: None,
        max: None,
        buffer: None,
        carries: None,
        formerly: Vec::new(),
        allow: Vec::new(),
    }
}

//! What a name is, in Markdown.

use fsm_compiler::diagnostic::printable;
use fsm_compiler::model::{
    Action, EventId, FormulaId, Kind, List, Machine, Moment, ParameterId, ROOT, Shape, StateId,
    Transition, Type,
};
use fsm_compiler::names;
use fsm_lua::keys;
use serde_json::{Value, json};

use super::{View, functions};
use crate::index::expression_tokens;
use crate::sketch::Slot;
use crate::symbol::Symbol;
use crate::text::{Spot, file_name};

/// The most lines in one list.
const LISTED: usize = 12;

pub fn hover(view: &View) -> Option<Value> {
    /// The most meanings that are shown for a name in a table that is used many times.
    const MEANINGS: usize = 3;
    let meanings = Vec::from_iter(view.meanings().take(MEANINGS));
    let is_shared = view.owners().nth(1).is_some();
    let pages = meanings.iter().filter_map(|(analysis, it)| {
        let mut page = describe(analysis.model()?, it.symbol);
        page.extend(is_shared.then(|| format!("In {}", code(&file_name(&analysis.root.machine)))));
        page.retain(|paragraph| !paragraph.is_empty());
        Some(page.join("\n\n"))
    });
    let (spot, page) = match meanings.first() {
        Some((_, first)) => (
            first.spot.clone(),
            Vec::from_iter(pages).join("\n\n---\n\n"),
        ),
        None => function(view)?,
    };
    Some(json!({
        "range": view.client.range(&spot),
        "contents": { "kind": "markdown", "value": page },
    }))
}

fn function(view: &View) -> Option<(Spot, String)> {
    let Spot { text, range } = &view.cursor;
    let sketch = text.sketch();
    let number = sketch.token_from(range.start).checked_sub(1)?;
    let quoted = sketch.tokens[number].quoted.as_ref()?;
    let Slot::Expression(_) = sketch.slot(&text.body, number, view.kind())? else {
        return None;
    };
    expression_tokens(&quoted.value).find_map(|token| {
        let spot = text.spot(quoted.bytes(&text.body, token.range())?);
        let (signature, meaning) =
            functions::all().find(|it| functions::name(*it) == token.text)?;
        (spot.contains(&view.cursor))
            .then(|| (spot, format!("function `{signature}`\n\n{meaning}")))
    })
}

/// Paragraphs, some of which may be empty.
fn describe(machine: &Machine, symbol: Symbol) -> Vec<String> {
    match symbol {
        Symbol::State(id) => state(machine, id),
        Symbol::Parameter(id) => parameter(machine, id),
        Symbol::Formula(id) => formula(machine, id),
        Symbol::Event(id) => event(machine, id),
        Symbol::Value(id, position) => {
            let (owner, value) = (
                &machine[id].name.value,
                &machine[id].values[usize::from(position)].value,
            );
            let rust = format!(
                "values::{}::{}",
                names::variant(owner),
                names::variant(value)
            );
            vec![
                format!("value {} of {}", code(value), code(owner)),
                in_rust(&[rust]),
            ]
        }
    }
}

fn state(machine: &Machine, id: StateId) -> Vec<String> {
    let state = &machine[id];
    let kind = match state.shape {
        Shape::Final => "final state",
        Shape::Parallel => "parallel state",
        _ => "state",
    };
    let callbacks =
        ["enter", "update", "exit"].map(|it| format!("{it}_{}", names::snake(&state.path)));
    let variant = format!("State::{}", names::variant(&state.path));
    let parent = state.parent.unwrap_or(ROOT);
    let start = match machine[parent].shape {
        Shape::Exclusive { initial } if initial != id => None,
        _ if parent == ROOT => Some("at the start".to_owned()),
        _ => Some(format!("on entering {}", code(&machine[parent].path))),
    };
    let arriving = machine
        .transitions
        .iter()
        .filter(|it| it.action.targets().contains(&id));
    let arriving = arriving.map(|it| format!("from {}{}", source(machine, it), when(machine, it)));
    let leaving = machine.transitions.iter().filter(|it| match it.list {
        List::Transitions => machine.contains(it.owner, id),
        List::AnyState => {
            it.owner != id
                && machine.contains(it.owner, id)
                && (it.reenter || it.action.targets() != [id])
        }
    });
    let leaving = leaving.map(|it| {
        let via = if it.owner == id {
            String::new()
        } else {
            format!(" from {}", source(machine, it))
        };
        format!("{}{via}{}", destination(machine, it), when(machine, it))
    });
    vec![
        format!("{kind} {}", code(&state.path)),
        prose(&state.docs),
        in_rust(&[&[variant][..], &callbacks].concat()),
        list("In", start.into_iter().chain(arriving)),
        list("Out", leaving),
    ]
}

fn source(machine: &Machine, transition: &Transition) -> String {
    match (transition.list, transition.owner) {
        (List::AnyState, ROOT) => "any state".to_owned(),
        (List::AnyState, owner) => format!("any state in {}", code(&machine[owner].path)),
        (List::Transitions, owner) => code(&machine[owner].path),
    }
}

fn destination(machine: &Machine, transition: &Transition) -> String {
    let targets = transition.action.targets().into_iter();
    let targets = Vec::from_iter(targets.map(|it| code(&machine[it].path))).join(" or ");
    match transition.action {
        Action::Pop(_) => "pop".to_owned(),
        Action::Push(_) => format!("push {targets}"),
        Action::To(_) | Action::Best(..) => format!("to {targets}"),
    }
}

/// What a transition waits for, after a comma.
fn when(machine: &Machine, transition: &Transition) -> String {
    let needs = &transition.requirements;
    let conditions = needs
        .conditions
        .iter()
        .map(|it| code(&machine.expr_text(it)));
    let conditions = Vec::from_iter(conditions).join(" and ");
    let every = needs
        .moment
        .as_ref()
        .map(|(Moment::At(it) | Moment::Every(it))| it);
    let waits = [
        ("for", needs.held_for.as_ref()),
        ("after", needs.minimum_time.as_ref()),
        ("within", needs.maximum_time.as_ref()),
        ("every", every),
        ("cooldown", needs.cooldown.as_ref()),
    ];
    let waits =
        waits.map(|(word, wait)| Some(format!("{word} {} s", code(&machine.amount_text(wait?)))));
    let first = [
        (!conditions.is_empty()).then(|| format!("when {conditions}")),
        transition.when_done.map(|_| "when done".to_owned()),
    ];
    let last = [
        needs
            .chance
            .as_ref()
            .map(|it| format!("chance {}", code(&machine.expr_text(it)))),
        needs.once.map(|_| "once".to_owned()),
    ];
    let parts = first.into_iter().chain(waits).chain(last).flatten();
    parts.flat_map(|part| [", ".to_owned(), part]).collect()
}

fn parameter(machine: &Machine, id: ParameterId) -> Vec<String> {
    let parameter = &machine[id];
    let (name, is_trigger) = (&parameter.name.value, parameter.kind == Kind::Trigger);
    let constant = |it| code(&machine.constant_text(it, machine.type_of(id)));
    let values = Vec::from_iter(parameter.values.iter().map(|it| code(&it.value))).join(", ");
    let facts = [
        (!is_trigger).then(|| format!("default {}", constant(parameter.default))),
        parameter.min.map(|it| format!("min {}", constant(it))),
        parameter.max.map(|it| format!("max {}", constant(it))),
        (!values.is_empty()).then(|| format!("values {values}")),
        parameter.buffer.map(|it| format!("buffered for {it} s")),
        (parameter.carries).map(|(it, _)| format!("carries {}", code(&machine[it].name.value))),
    ];
    let setter = format!(
        "{}_{}",
        if is_trigger { "fire" } else { "set" },
        names::snake(name)
    );
    vec![
        format!("parameter {}: {}", code(name), kind_name(parameter.kind)),
        Vec::from_iter(facts.into_iter().flatten()).join(", "),
        prose(&parameter.docs),
        in_rust(&[format!("Param::{}", names::variant(name)), setter]),
    ]
}

pub fn kind_name(kind: Kind) -> &'static str {
    let named = keys::TYPES.iter().find(|it| it.1 == kind);
    named.map_or("", |it| it.0)
}

fn formula(machine: &Machine, id: FormulaId) -> Vec<String> {
    let (name, value) = (&machine[id].name.value, &machine[id].value);
    let ty = match value.ty {
        Type::Bool => "bool".to_owned(),
        Type::Int => "int".to_owned(),
        Type::Float => "float".to_owned(),
        Type::Enum(owner) => format!("a value of {}", code(&machine[owner].name.value)),
    };
    vec![
        format!("formula {}: {ty}", code(name)),
        code(&machine.expr_text(value)),
        in_rust(&[format!("formulas().{}", names::field(name))]),
    ]
}

fn event(machine: &Machine, id: EventId) -> Vec<String> {
    let name = &machine[id].name.value;
    vec![
        format!("event {}", code(name)),
        in_rust(&[format!("Event::{}", names::variant(name))]),
    ]
}

fn in_rust(names: &[String]) -> String {
    format!(
        "Rust: {}",
        Vec::from_iter(names.iter().map(|it| code(it))).join(", ")
    )
}

fn list(title: &str, mut lines: impl Iterator<Item = String>) -> String {
    let mut lines_shown = Vec::from_iter(lines.by_ref().take(LISTED));
    match lines.count() {
        0 if lines_shown.is_empty() => return format!("**{title}:** none"),
        0 => {}
        more => lines_shown.push(format!("and {more} more")),
    }
    format!("**{title}**\n- {}", lines_shown.join("\n- "))
}

fn code(text: &str) -> String {
    format!("`{}`", printable(text).replace('`', "'"))
}

/// A description, which must not turn into links, pictures or markup.
fn prose(lines: &[String]) -> String {
    let mut escaped = String::new();
    for character in lines.join("\n").chars() {
        escaped.extend("\\`*_[]<>#|~&".contains(character).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

//! What each table is meant to be, going by where it stands and by its keys.

use fsm_lua::keys;

use super::{Class, Sketch, Table};
use crate::analysis::Kind;
use crate::files::has_extension;
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Machine,
    States,
    State,
    Parameters,
    Parameter,
    Values,
    Events,
    Formulas,
    Transitions,
    Transition,
    /// The states of a weighted `to` or of a `best`.
    Targets,
    Reactions,
    Reaction,
    Conditions,
    Condition,
    /// `onEnter` or `onExit`.
    Effects,
    Set,
    Rates,
    Allow,
    /// The second argument of `prove`.
    Proof,
    /// The parameters that a proof varies.
    Inputs,
    Unknown,
}

const PROOF: &[&str] = &[
    "never",
    "canReach",
    "canAlwaysReach",
    "whenever",
    "leadsTo",
    "unless",
    "assume",
    "within",
    "maxDt",
    "inputs",
];

impl Shape {
    /// Its keys, if those are fixed.
    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Machine => keys::MACHINE,
            Self::State => keys::STATE,
            Self::Parameter => keys::PARAMETER,
            Self::Transition => keys::TRANSITION,
            Self::Reaction => keys::REACTION,
            Self::Effects => keys::EFFECTS,
            Self::Condition => keys::CONDITION,
            Self::Proof => PROOF,
            _ => &[],
        }
    }

    /// Whether it means anything in a file of this `kind` of root.
    pub fn suits(self, kind: Kind) -> bool {
        matches!(self, Self::Proof | Self::Inputs) == (kind != Kind::Machine)
    }

    /// That of the table under `key`.
    fn under(key: &str) -> Option<Self> {
        Some(match key {
            "states" => Self::States,
            "parameters" => Self::Parameters,
            "values" => Self::Values,
            "events" => Self::Events,
            "formulas" => Self::Formulas,
            "transitions" | "anyState" => Self::Transitions,
            "to" | "best" => Self::Targets,
            "reactions" => Self::Reactions,
            "conditions" => Self::Conditions,
            "onEnter" | "onExit" => Self::Effects,
            "set" => Self::Set,
            "rates" => Self::Rates,
            "allow" => Self::Allow,
            "inputs" => Self::Inputs,
            _ => return None,
        })
    }

    /// That of a table in this list. What looks like an entry may be a list that is spliced in.
    fn element(self) -> Option<Self> {
        match self {
            Self::Parameters | Self::Parameter => Some(Self::Parameter),
            Self::Transitions | Self::Transition => Some(Self::Transition),
            Self::Reactions | Self::Reaction => Some(Self::Reaction),
            Self::Conditions => Some(Self::Condition),
            _ => None,
        }
    }

    fn annotated(line: &str) -> Option<Self> {
        Some(match line.trim().strip_prefix("---@type fsm.")? {
            "Machine" => Self::Machine,
            "State" => Self::State,
            "Parameter" => Self::Parameter,
            "Parameters" => Self::Parameters,
            "Transition" => Self::Transition,
            "Transitions" | "Transition[]" => Self::Transitions,
            "Reaction" => Self::Reaction,
            "Reactions" | "Reaction[]" => Self::Reactions,
            _ => return None,
        })
    }

    fn guessed(table: &Table) -> Option<Self> {
        let has = |keys: &[&str]| keys.iter().any(|key| table.field(key).is_some());
        Some(if has(&["parameters", "events", "formulas"]) {
            Self::Machine
        } else if has(&["to", "push", "pop", "best"]) {
            Self::Transition
        } else if has(&["name"]) && has(&["type"]) {
            Self::Parameter
        } else if has(&["transitions", "states", "initialState", "anyState", "final"])
            || has(&["reactions", "onEnter", "onExit", "rates", "parallel"])
        {
            Self::State
        } else if has(&["set", "emit"]) {
            Self::Reaction
        } else if has(&["conditions"]) {
            Self::Transition
        } else {
            return None;
        })
    }
}

/// Names the tables and gives them their shapes, outer ones first.
pub(super) fn infer(sketch: &mut Sketch, text: &Text) {
    for number in 0..sketch.tables.len() {
        let table = &sketch.tables[number];
        let name = name(sketch, &text.body, table);
        let shape = by_place(sketch, text, table, name.as_deref())
            .or_else(|| Shape::guessed(table))
            .or_else(|| by_first_entry(sketch, table));
        let table = &mut sketch.tables[number];
        (table.name, table.shape) = (name, shape.unwrap_or(Shape::Unknown));
    }
}

/// From `name = {` or `["name"] = {`.
fn name(sketch: &Sketch, body: &str, table: &Table) -> Option<String> {
    let back = |steps| sketch.written(body, table.opening.wrapping_sub(steps));
    let token = |steps| sketch.tokens.get(table.opening.wrapping_sub(steps));
    match (back(2), back(1)) {
        ("]", "=") => Some(token(3)?.quoted.as_ref()?.value.clone()),
        (name, "=") => Some(name.to_owned()),
        _ => None,
    }
}

fn by_place(sketch: &Sketch, text: &Text, table: &Table, name: Option<&str>) -> Option<Shape> {
    let back = |steps| sketch.written(&text.body, table.opening.wrapping_sub(steps));
    let brace = &sketch.tokens[table.opening];
    let previous = sketch.tokens.get(table.opening.wrapping_sub(1))?;
    let is_argument = previous.class == Class::Name || back(1) == ")";
    if let Some((outer, field)) = sketch.field_of(brace).filter(|_| brace.is_direct) {
        return match (outer.shape, field.name()) {
            _ if is_argument => None,
            (Shape::States, _) => Some(Shape::State),
            (list, None) => list.element(),
            (_, Some(key)) => Shape::under(key),
        };
    }
    let line_start = table.range.start - text.line_before(table.range.start).len();
    let above = text.line_before(line_start.saturating_sub(1));
    let callee = sketch.argument(&text.body, table.opening);
    match (back(5), back(4), back(3), back(2), back(1)) {
        _ if Shape::annotated(above).is_some() => Shape::annotated(above),
        _ if callee.is_some_and(|it| it.function == "prove") => Some(Shape::Proof),
        (_, "states", ".", _, "=") | ("states", "[", _, "]", "=") => Some(Shape::State),
        // As in `table.insert(state.transitions, { ... })`.
        (.., list, ",") => Shape::under(list)?.element(),
        (.., "return") if line_start == previous.range.start => {
            has_extension(&text.path, "fsm").then_some(Shape::Machine)
        }
        _ => Shape::under(name?),
    }
}

fn by_first_entry(sketch: &Sketch, table: &Table) -> Option<Shape> {
    let first = table.fields.first()?;
    match (Shape::guessed(&sketch[first.table?])?, first.name()) {
        (Shape::State, Some(_)) => Some(Shape::States),
        (Shape::Transition, None) => Some(Shape::Transitions),
        (Shape::Reaction, None) => Some(Shape::Reactions),
        (Shape::Parameter, None) => Some(Shape::Parameters),
        _ => None,
    }
}

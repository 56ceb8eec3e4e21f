//! Parameters, events, and the rules that every declared name follows.

use std::collections::HashMap;

use super::Checker;
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Constant, EventId, Kind, Parameter, ParameterId};
use crate::names;
use crate::syntax::{Literal, Name, Operand, Reading, Span, Spanned};

/// Names of one kind, which must stay distinct when they become Rust identifiers.
pub(super) struct Namespace {
    thing: &'static str,
    taken: HashMap<String, (String, Span)>,
}

impl Namespace {
    pub(super) fn of(thing: &'static str) -> Self {
        Self {
            thing,
            taken: HashMap::new(),
        }
    }

    /// Claims `path`, whose last part is `name`.
    pub(super) fn declare(&mut self, name: &Name, path: &str) -> Result<(), Diagnostic> {
        let (thing, shown) = (self.thing, quoted(&name.value));
        if name.value.contains('.') {
            return Err(Diagnostic::error(
                name.span,
                format!("the {thing} name {shown} has a dot"),
            )
            .help("a dot separates the parts of a path; use a space, `-` or `_`"));
        }
        if !names::yields_identifier(&name.value) {
            let message = format!("the {thing} name {shown} cannot be used from Rust");
            return Err(Diagnostic::error(name.span, message)
                .help("start it with a letter, and use letters, digits, spaces, `-` and `_`"));
        }
        let forms = [names::variant(path), names::field(path)];
        if let Some((form, (first, span))) =
            forms.iter().find_map(|form| self.taken.get_key_value(form))
        {
            let message = if first == path {
                format!("the {thing} {} is declared twice", quoted(path))
            } else {
                let (first, second, form) = (quoted(first), quoted(path), quoted(form));
                format!("the {thing}s {first} and {second} would both be called {form} in Rust")
            };
            return Err(Diagnostic::error(name.span, message)
                .related(*span, "the other one is here")
                .help("rename or remove one of them"));
        }
        self.taken
            .extend(forms.map(|form| (form, (path.to_owned(), name.span))));
        Ok(())
    }
}

impl Checker<'_> {
    pub(super) fn declare_parameters(&mut self) {
        let mut namespace = Namespace::of("parameter");
        for written in &self.source.parameters {
            let name = &written.name;
            self.errors
                .extend(namespace.declare(name, &name.value).err());
            let allow = self.allowed(&written.allow);
            let Some(kind) = written.kind else {
                self.reading = Reading::Damaged;
                self.parameters.insert(&name.value, None);
                continue;
            };
            let default = match written.default {
                Some(Operand::Literal(default)) => self.constant(name, kind, default),
                _ => None,
            };
            let id = ParameterId(self.machine.parameters.len());
            // Uses of a name declared twice could mean either type, so they go unchecked.
            self.parameters
                .entry(&name.value)
                .and_modify(|id| *id = None)
                .or_insert(Some(id));
            self.machine.parameters.push(Parameter {
                name: name.clone(),
                docs: written.docs.clone(),
                kind,
                default: default.unwrap_or(match kind {
                    Kind::Float | Kind::Timer => Constant::Float(0.0),
                    Kind::Enum => Constant::Enum(0),
                    Kind::Int => Constant::Int(0),
                    Kind::Bool | Kind::Trigger => Constant::Bool(false),
                }),
                values: Vec::new(),
                min: None,
                max: None,
                buffer: None,
                carries: None,
                formerly: Vec::new(),
                allow,
            });
        }
    }

    pub(super) fn declare_events(&mut self) {
        let mut namespace = Namespace::of("event");
        for event in &self.source.events {
            self.errors
                .extend(namespace.declare(&event.name, &event.name.value).err());
            self.events
                .insert(&event.name.value, EventId(self.machine.events.len()));
            self.machine.events.push(event.clone());
        }
    }

    /// Fits a literal to the type of the parameter `name`.
    pub(super) fn constant(
        &mut self,
        name: &Name,
        kind: Kind,
        literal: Spanned<Literal>,
    ) -> Option<Constant> {
        let subject = format!("{} is {}", quoted(&name.value), self.kind_text(kind));
        let (problem, help) = match (kind, literal.value) {
            (Kind::Bool, Literal::Bool(value)) => return Some(Constant::Bool(value)),
            (Kind::Trigger, _) => (
                "which has no default".to_owned(),
                "a trigger starts unfired; remove the default, or make it a bool",
            ),
            (Kind::Enum, _) => (
                "but this is none of its values".to_owned(),
                "write the name of one",
            ),
            (Kind::Bool, Literal::Number(_)) => {
                ("but this is a number".to_owned(), "write `true` or `false`")
            }
            (_, Literal::Bool(value)) => (
                format!("but this is `{value}`"),
                "write a number, or make it a bool",
            ),
            (_, Literal::Number(number)) if number.is_nan() => (
                "but this is not a number (NaN)".to_owned(),
                "look for a division of 0 by 0",
            ),
            (Kind::Float | Kind::Timer, Literal::Number(number)) => {
                let rounded = number as f32;
                if rounded.is_finite() == number.is_finite() && (rounded == 0.0) == (number == 0.0)
                {
                    return Some(Constant::Float(rounded));
                }
                (
                    format!("which cannot hold {number:e}"),
                    "it holds 0, and numbers from 1.4e-45 to 3.4e38 with either sign",
                )
            }
            (Kind::Int, Literal::Number(number)) => {
                if f64::from(number as i32) == number {
                    return Some(Constant::Int(number as i32));
                }
                let shown = if number.abs() < 1e15 {
                    format!("{number}")
                } else {
                    format!("{number:e}")
                };
                let help = if number.fract().abs() > 0.0 {
                    self.dialect.pick(
                        "write a whole number, or make it a float",
                        "write a whole number, or make it an f32",
                    )
                } else {
                    "it holds whole numbers from -2147483648 to 2147483647"
                };
                (format!("which cannot hold {shown}"), help)
            }
        };
        self.error(literal.span, format!("{subject}, {problem}"), help);
        None
    }

    pub(super) fn kind_text(&self, kind: Kind) -> &'static str {
        match kind {
            Kind::Float => self.dialect.pick("a float", "an f32"),
            Kind::Int => self.dialect.pick("an int", "an i32"),
            Kind::Bool => "a bool",
            Kind::Trigger => "a trigger",
            Kind::Enum => "an enum",
            Kind::Timer => "a timer",
        }
    }
}

//! Events, and the rules that every declared name follows.

use std::collections::HashMap;

use super::Checker;
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::EventId;
use crate::names;
use crate::syntax::{Event, Name, Span};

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

impl Checker {
    pub(super) fn declare_events(&mut self, events: &[Event]) {
        let mut namespace = Namespace::of("event");
        for event in events {
            self.errors
                .extend(namespace.declare(&event.name, &event.name.value).err());
            self.events
                .insert(event.name.value.clone(), EventId(self.machine.events.len()));
            self.machine.events.push(event.clone());
        }
    }
}

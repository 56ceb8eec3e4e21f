//! Identifiers and doc comments for the designer's names.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use crate::diagnostic::printable;
use crate::plan::{Job, Label, Plan, Role, Routine, Slot, StateId};
use crate::{names, syntax};

/// The Rust forms of one name.
pub(super) struct Name {
    pub(super) variant: Ident,
    snake: String,
    declared: Span,
}

impl Name {
    /// The variant where it is declared, which carries the user's span.
    pub(super) fn declaration(&self) -> Ident {
        self.declare(&self.variant)
    }

    /// `ident` with the user's span.
    pub(super) fn declare(&self, ident: &Ident) -> Ident {
        let mut ident = ident.clone();
        ident.set_span(self.declared);
        ident
    }

    /// A method such as `enter_chase`.
    pub(super) fn method(&self, prefix: &str) -> Ident {
        format_ident!("{prefix}_{}", self.snake)
    }
}

pub(super) struct Idents {
    /// Without the root.
    pub(super) states: Vec<Name>,
    pub(super) params: Vec<Name>,
    pub(super) events: Vec<Name>,
    fields: BTreeMap<Slot, Ident>,
}

impl Idents {
    pub(super) fn new(plan: &Plan, span: &dyn Fn(syntax::Span) -> Span) -> Self {
        let names = |labels: &[Label]| -> Vec<Name> {
            let name = |label: &Label| Name {
                variant: format_ident!("{}", names::variant(&label.name)),
                snake: names::snake(&label.name),
                declared: span(label.span),
            };
            labels.iter().map(name).collect()
        };
        let labels = &plan.labels;
        let mut taken = HashSet::new();
        let fields = plan.program.layout.fields.iter().map(|(&slot, field)| {
            let numbered = |name: &str, number: usize| {
                if number == 0 {
                    name.to_owned()
                } else {
                    format!("{name}_{number}")
                }
            };
            let mut name = match field.role {
                Role::Param(_) => names::field(&labels.params[slot.index()].name),
                Role::Started => "started".to_owned(),
                Role::Random => "random".to_owned(),
                Role::Lane(number) => numbered("state", number),
                Role::Clock(number) => numbered("clock", number),
                Role::Stack(number, _) => numbered("paused", number),
                Role::History(state) => format!(
                    "history_{}",
                    names::snake(&labels.states[state.0 as usize].name)
                ),
                Role::Held(rule) => format!("held_{}", rule.0),
                Role::Cooldown(rule) => format!("cooldown_{}", rule.0),
                Role::Spent(rule) => format!("spent_{}", rule.0),
            };
            // Parameters come first, so it is our fields that give way.
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            (slot, format_ident!("{name}"))
        });
        Self {
            fields: fields.collect(),
            states: names(&labels.states[1..]),
            params: names(&labels.params),
            events: names(&labels.events),
        }
    }

    pub(super) fn state(&self, state: StateId) -> &Ident {
        &self.states[state.0 as usize - 1].variant
    }

    pub(super) fn field(&self, slot: Slot) -> &Ident {
        &self.fields[&slot]
    }

    pub(super) fn routine(&self, routine: Routine) -> Ident {
        let verb = match routine.job {
            Job::Start => "start",
            Job::Advance => "advance",
            Job::Choose => "choose",
            Job::Claim => "level_of",
            Job::Take => "take",
            Job::Run => "run",
            Job::Force => "force",
            Job::Push => "try_push",
            Job::Pop => "try_pop",
            Job::Clear => "clear",
            Job::Stop => "shut_down",
            Job::Enter => "enter",
            Job::Recall => "recall",
            Job::Exit => "exit",
            Job::Pause => "pause",
            Job::Resume => "resume",
            Job::Rest => "rest",
        };
        match routine.within {
            StateId::ROOT => format_ident!("{verb}"),
            state => self.states[state.0 as usize - 1].method(&format!("{verb}_in")),
        }
    }
}

/// The user's docs for `label` or, without any, `introduction` followed by its name.
pub(super) fn docs(label: &Label, introduction: &str) -> TokenStream {
    let lines = &label.docs;
    if lines.is_empty() {
        doc(&format!("{introduction} {}.", code(&label.name)))
    } else {
        quote!(#(#[doc = #lines])*)
    }
}

/// One line of docs.
pub(super) fn doc(line: &str) -> TokenStream {
    let line = format!(" {line}");
    quote!(#[doc = #line])
}

/// A user's text as a Markdown code span, in which nothing is a link or a tag.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", printable(text).replace('`', "'"))
}

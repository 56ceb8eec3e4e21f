//! Resolves names and enforces the format, collecting every error.
//!
//! After an error the pass carries on with what it could understand, and says nothing more about
//! what depends on the broken part.

mod conditions;
mod declarations;
mod scope;
mod size;
mod stack;
mod states;
mod transitions;

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::model::{EventId, Machine, ParameterId};
use crate::syntax::{self, Dialect, Name, Reading, Span};
use crate::warning::Lint;
pub use size::too_many;

/// The checked machine, or every error in it, in no particular order.
///
/// A damaged tree may pass, or fail with no error of its own: its front end has reported why.
pub fn check(source: &syntax::Machine) -> Result<Machine, Vec<Diagnostic>> {
    size::check_limits(source).map_err(|error| vec![error])?;
    let mut checker = Checker::new(source);
    checker.declare_parameters();
    checker.declare_events();
    checker.declare_states();
    checker.check_transitions();
    checker.resolve_pops();
    if checker.errors.is_empty() && checker.reading == Reading::Whole {
        Ok(checker.machine)
    } else {
        Err(checker.errors)
    }
}

struct Checker<'a> {
    source: &'a syntax::Machine,
    dialect: Dialect,
    machine: Machine,
    /// The source of each state, by its number.
    written: Vec<&'a syntax::State>,
    scopes: scope::Scopes<'a>,
    /// `None` for a parameter whose type is unknown.
    parameters: HashMap<&'a str, Option<ParameterId>>,
    events: HashMap<&'a str, EventId>,
    /// Damaged once something has been left out of `machine`.
    reading: Reading,
    errors: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn new(source: &'a syntax::Machine) -> Self {
        Self {
            source,
            dialect: source.dialect,
            machine: Machine {
                dialect: source.dialect,
                states: Vec::new(),
                transitions: Vec::new(),
                parameters: Vec::new(),
                events: Vec::new(),
                reactions: Vec::new(),
                formulas: Vec::new(),
                wide_clocks: source.wide_clocks,
            },
            written: Vec::new(),
            scopes: scope::Scopes::default(),
            parameters: HashMap::new(),
            events: HashMap::new(),
            reading: source.declarations,
            errors: Vec::new(),
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.errors
            .push(Diagnostic::error(span, message).help(help));
    }

    /// Reports a name that is not declared, unless its declaration may have been unreadable.
    fn unknown(&mut self, thing: &str, name: &Name, help: impl FnOnce(&Self) -> String) {
        // Each suggestion looks at every name, so a flood of errors would take quadratic time.
        const WITH_HELP: usize = 100;
        if self.source.declarations == Reading::Whole {
            let message = format!("unknown {thing} {}", quoted(&name.value));
            let mut error = Diagnostic::error(name.span, message);
            error.help = (self.errors.len() < WITH_HELP).then(|| help(self));
            self.errors.push(error);
        }
    }

    fn allowed(&mut self, names: &[Name]) -> Vec<Lint> {
        let known = Lint::ALL.iter().copied();
        let mut allowed = Vec::new();
        for name in names {
            match known.clone().find(|lint| lint.name() == name.value) {
                Some(lint) => allowed.push(lint),
                None => self.error(
                    name.span,
                    format!("unknown warning {}", quoted(&name.value)),
                    suggest(&name.value, "warnings", known.clone().map(Lint::name)),
                ),
            }
        }
        allowed
    }
}

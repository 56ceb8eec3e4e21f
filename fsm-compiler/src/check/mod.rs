//! Resolves names and enforces the format, collecting every error.
//!
//! After an error the pass carries on with what it could understand, and says nothing more about
//! what depends on the broken part.

mod conditions;
mod declarations;
mod effects;
mod entries;
mod expr;
mod formerly;
mod literals;
mod mentions;
mod parameters;
mod requirements;
mod scope;
mod size;
mod stack;
mod states;
mod targets;

use std::collections::HashMap;

use self::expr::{Formulas, Place, Vocabulary};
use self::scope::Scopes;
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::model::{EventId, Expr, Machine, ParameterId, ROOT};
use crate::syntax::{self, Dialect, Name, Reading, Span};
use crate::warning::Lint;
pub use mentions::{Mention, Symbol, mentions};
pub use size::{too_deep, too_many};

/// The checked machine, or every error in it, in no particular order.
///
/// A damaged tree may pass, or fail with no error of its own: its front end has reported why.
pub fn check(source: &syntax::Machine) -> Result<Machine, Vec<Diagnostic>> {
    match check_partly(source) {
        Checked::Whole(machine) => Ok(machine),
        Checked::Partial(_, errors) => Err(errors),
        Checked::Oversized(error) => Err(vec![error]),
    }
}

/// How much of a machine could be understood.
#[derive(Clone, Debug)]
pub enum Checked {
    /// All of it.
    Whole(Machine),
    /// Part of it, with the errors in the rest. An editor can list and draw this, but it may break
    /// the format's rules, so it must not be linted or lowered.
    ///
    /// Every index in it is valid. It has all states and events, and each parameter whose type is
    /// known. A formula with an error stands for `false`, and nothing uses it. A transition that
    /// leads nowhere is left out, and any other entry lacks only its broken parts.
    Partial(Machine, Vec<Diagnostic>),
    /// None of it, as it is past a limit.
    Oversized(Diagnostic),
}

/// Like [`check`], but keeps what it could understand of a machine with errors.
pub fn check_partly(source: &syntax::Machine) -> Checked {
    match run(source, None) {
        Ok(checker) if checker.errors.is_empty() && checker.reading == Reading::Whole => {
            Checked::Whole(checker.machine)
        }
        Ok(checker) => Checked::Partial(checker.machine, checker.errors),
        Err(error) => Checked::Oversized(error),
    }
}

fn run(source: &syntax::Machine, mentions: Option<Vec<Mention>>) -> Result<Checker, Diagnostic> {
    size::check_limits(source)?;
    let machine = Machine {
        dialect: source.dialect,
        states: Vec::new(),
        transitions: Vec::new(),
        reactions: Vec::new(),
        formulas: Vec::new(),
        parameters: Vec::new(),
        events: Vec::new(),
        wide_clocks: source.wide_clocks,
    };
    let mut checker = Checker::new(machine, source.declarations);
    checker.mentions = mentions;
    checker.declare_parameters(&source.parameters);
    checker.declare_events(&source.events);
    let states = checker.declare_states(&source.root);
    checker.check_former_names(&source.parameters, &states);
    checker.declare_formulas(&source.formulas);
    checker.check_entries(ROOT, &source.root);
    checker.resolve_pops();
    Ok(checker)
}

/// Checks conditions about a machine that are no part of it, such as those of a scenario.
pub struct ConditionChecker(Checker);

impl ConditionChecker {
    /// For conditions about `machine`, which has no errors.
    pub fn new(machine: Machine) -> Self {
        let mut checker = Checker::new(machine, Reading::Whole);
        checker
            .machine
            .parameter_ids()
            .for_each(|id| checker.learn_parameter(id));
        checker
            .machine
            .state_ids()
            .for_each(|id| checker.learn_state(id));
        checker.learn_checked_formulas();
        Self(checker)
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.0.machine
    }

    /// Checks `written` as if it were a condition in the machine's own `anyState`.
    ///
    /// # Errors
    ///
    /// At least one, unless part of it is unreadable. They point only into `written`.
    pub fn check(&mut self, written: &syntax::Expr) -> Result<Expr, Vec<Diagnostic>> {
        self.0.expression_size = 0;
        let checked = self.0.boolean(ROOT, written);
        let checked = checked.and_then(|expr| self.0.admit(Place::Condition, expr));
        let mut errors = std::mem::take(&mut self.0.errors);
        errors.iter_mut().for_each(|error| error.related.clear());
        checked.filter(|_| errors.is_empty()).ok_or(errors)
    }
}

struct Checker {
    dialect: Dialect,
    machine: Machine,
    scopes: Scopes,
    /// `None` for a parameter whose type is unknown.
    parameters: HashMap<String, Option<ParameterId>>,
    events: HashMap<String, EventId>,
    vocabulary: Vocabulary,
    formulas: Formulas,
    /// How deep in an expression the check is, counting through formulas.
    depth: usize,
    /// The size of the expressions so far, with their formulas written out.
    expression_size: usize,
    /// Damaged if the front end may have lost a declaration.
    declarations: Reading,
    /// Damaged once something has been left out of `machine`.
    reading: Reading,
    errors: Vec<Diagnostic>,
    /// `None` unless an editor has asked.
    mentions: Option<Vec<Mention>>,
}

impl Checker {
    fn new(machine: Machine, declarations: Reading) -> Self {
        Self {
            dialect: machine.dialect,
            machine,
            scopes: Scopes::default(),
            parameters: HashMap::new(),
            events: HashMap::new(),
            vocabulary: Vocabulary::default(),
            formulas: Formulas::default(),
            depth: 0,
            expression_size: 0,
            declarations,
            reading: declarations,
            errors: Vec::new(),
            mentions: None,
        }
    }

    /// Reports an error, and gives `None` for the caller to return.
    fn refuse<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.error(span, message, help);
        None
    }

    fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.errors
            .push(Diagnostic::error(span, message).help(help));
    }

    /// Reports a name that is not declared, unless its declaration may have been unreadable.
    fn unknown(&mut self, thing: &str, name: &Name, help: impl FnOnce(&Self) -> String) {
        // Each suggestion looks at every name, so a flood of errors would take quadratic time.
        const WITH_HELP: usize = 100;
        if self.declarations == Reading::Whole {
            let message = format!("unknown {thing} {}", quoted(&name.value));
            let mut error = Diagnostic::error(name.span, message);
            error.help = (self.errors.len() < WITH_HELP).then(|| help(self));
            self.errors.push(error);
        }
    }

    fn allowed(&mut self, names: &[Name]) -> Vec<Lint> {
        let known = Lint::STRICT.iter().copied();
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

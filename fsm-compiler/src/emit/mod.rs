//! Prints a plan as the contents of a Rust module.
//!
//! Each operation of the plan becomes the Rust that one would have written for it. What is the same
//! for every machine is not printed, but comes from the runtime's macros.

mod behavior;
mod enums;
mod expressions;
mod glue;
mod inputs;
mod machine;
mod prefilter;
mod questions;
#[cfg(feature = "reload")]
mod reload;
mod routines;
mod statements;
mod strategy;
mod table;
mod text;

use std::cell::RefCell;
use std::collections::BTreeSet;

use fsm_chart::{EventId, FormulaId, Label, Plan, RoutineId, Slot, StateId, Summary};

use crate::names;
#[cfg(feature = "reload")]
pub use reload::{fingerprint, reloading_module};
pub use strategy::Strategy;

/// The version of the runtime's internal interface that the code is written for.
pub const INTERFACE: u32 = 2;

/// How the code is to be written.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// For tests: the prefilter to use, even in a build that is not optimised.
    pub strategy: Option<Strategy>,
    /// How to take the machine's descriptions.
    pub docs: Docs,
    /// Gives what to write for an identifier that is declared after a part of the machine, so that
    /// the macro can point it at the user's own.
    pub declare: &'a dyn Fn(Declaration, &str) -> String,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            strategy: None,
            docs: Docs::Text,
            declare: &|_, identifier| identifier.to_owned(),
        }
    }
}

/// What descriptions are written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Docs {
    /// Plain text, in which nothing is markup.
    Text,
    /// Doc comments.
    Markdown,
}

/// A part of the machine that gives its name to generated items.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Declaration {
    State(StateId),
    Param(Slot),
    /// By its position among the values of a parameter.
    Value(Slot, usize),
    Event(EventId),
    Formula(FormulaId),
}

/// The source of `pub mod name`, for a file.
pub fn module(plan: &Plan, name: &str, options: Options) -> String {
    let emitter = Emitter::new(plan, options);
    emitter.declare_module(name, &emitter.contents("Machine"))
}

/// The docs and the contents of a module, for the macro to declare through `interface!`.
pub fn docs_and_contents(plan: &Plan, options: Options) -> (String, String) {
    let emitter = Emitter::new(plan, options);
    (emitter.module_docs(), emitter.contents("Machine"))
}

struct Emitter<'a> {
    plan: &'a Plan,
    summary: Summary,
    options: Options<'a>,
    /// The variant of each state, by number.
    variants: Vec<String>,
    /// The routines that the code so far calls. No others are printed.
    called: RefCell<BTreeSet<RoutineId>>,
    /// For hot reload, the name and type of a field of `Machine` that is no register. Hot reload
    /// then also writes the setters and formulas of `Context`.
    inbox: Option<(&'static str, String)>,
}

impl<'a> Emitter<'a> {
    fn new(plan: &'a Plan, options: Options<'a>) -> Self {
        let variant = |state: StateId| names::variant(plan.state_name(state));
        Self {
            plan,
            summary: plan.summary(),
            options,
            variants: plan.ids().map(variant).collect(),
            called: RefCell::default(),
            inbox: None,
        }
    }

    fn module_docs(&self) -> String {
        self.docs(self.plan.get(StateId::ROOT).label, "The state machine")
    }

    fn declare_module(&self, name: &str, contents: &str) -> String {
        let module = text::indented(&format!(
            "{}pub mod {name} {{\n{contents}}}\n",
            self.module_docs()
        ));
        format!("fsm_runtime::interface! {{ {INTERFACE};\n{module}}}\n")
    }

    /// What a reader is most likely to look for comes first. `machine` is the type in which the
    /// game moves agents in and out of a crowd.
    fn contents(&self, machine: &str) -> String {
        let inputs = self.inputs();
        let (choosing, other_routines) = self.routines();
        let (prefilter, block_prefilter) = self.prefilters();
        let parts = [
            self.enums(),
            self.machine(),
            choosing,
            self.behavior(),
            inputs,
            self.questions(),
            other_routines,
            self.dispatch(),
            prefilter,
            self.enum_methods(),
            self.glue(machine, &block_prefilter),
        ];
        parts.join("\n")
    }

    fn name(&self, label: Label) -> &'a str {
        self.plan.text(label.name)
    }

    /// `State::Name`.
    fn state(&self, state: StateId) -> String {
        format!("State::{}", self.variants[state.index()])
    }

    /// The field for a register.
    fn field(&self, slot: Slot) -> &'a str {
        self.plan.text(self.plan.get(slot).name)
    }

    /// The declaration of the inbox, if there is one.
    fn inbox_field(&self) -> String {
        text::each(&self.inbox, |(name, ty)| format!("{name}: {ty},\n"))
    }

    fn declare(&self, declaration: Declaration, identifier: &str) -> String {
        (self.options.declare)(declaration, identifier)
    }

    /// The designer's description as doc comments.
    fn description(&self, label: Label) -> String {
        let lines = self.plan.text(label.docs).lines();
        let line = |line: &str| match self.options.docs {
            Docs::Text => format!("/// {}\n", text::without_markup(line)),
            Docs::Markdown => format!("#[doc = {line:?}]\n"),
        };
        lines.map(line).collect()
    }

    /// The same or, without any, `introduction` followed by the name.
    fn docs(&self, label: Label, introduction: &str) -> String {
        if self.plan.text(label.docs).trim().is_empty() {
            format!("/// {introduction} {}.\n", text::code(self.name(label)))
        } else {
            self.description(label)
        }
    }
}

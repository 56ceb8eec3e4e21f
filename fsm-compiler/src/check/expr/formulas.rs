//! Formulas, each of which is checked once, where it is first needed.

use std::mem;

use super::places::Measure;
use super::vocabulary::Meaning;
use super::{Expected, Place};
use crate::check::Checker;
use crate::check::declarations::Namespace;
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Constant, Expr, Formula, FormulaId, Function, Node, ROOT, Type};
use crate::syntax::{self, Name, Span};

/// The words of the grammar, besides the names of functions.
const WORDS: [&str; 7] = ["and", "or", "not", "true", "false", "inf", "inState"];

#[derive(Default)]
pub(in crate::check) struct Formulas {
    /// By formula.
    progress: Vec<Progress>,
    /// Those that are being checked, outermost first.
    open: Vec<FormulaId>,
}

enum Progress {
    Waiting(syntax::Expr),
    Open,
    Checked(Measure),
    Broken,
}

impl Formulas {
    /// Of a formula that has passed its check.
    pub(super) fn measure(&self, id: FormulaId) -> Option<Measure> {
        match self.progress[id.0] {
            Progress::Checked(measure) => Some(measure),
            _ => None,
        }
    }
}

impl Checker {
    pub(in crate::check) fn declare_formulas(&mut self, formulas: &[syntax::Formula]) {
        let mut namespace = Namespace::of("formula");
        for syntax::Formula { name, docs, value } in formulas {
            self.errors
                .extend(namespace.declare(name, &name.value).err());
            self.claim(name, FormulaId(self.machine.formulas.len()));
            self.formulas
                .progress
                .push(Progress::Waiting(value.clone()));
            self.machine.formulas.push(Formula {
                name: name.clone(),
                docs: docs.clone(),
                value: Expr {
                    node: Node::Constant(Constant::Bool(false)),
                    ty: Type::Bool,
                    span: value.span,
                },
            });
        }
        for id in self.machine.formula_ids() {
            self.formula_type(id, self.machine[id].name.span);
        }
    }

    /// Lets expressions use the formulas of a machine that has passed its check.
    pub(in crate::check) fn learn_checked_formulas(&mut self) {
        for id in self.machine.formula_ids() {
            self.vocabulary
                .declare(&self.machine[id].name.value, Meaning::Formula(id));
            self.formulas.progress.push(Progress::Open);
        }
        self.machine.formula_ids().for_each(|id| self.remeasure(id));
    }

    fn remeasure(&mut self, id: FormulaId) {
        if self.formulas.measure(id).is_some() {
            return;
        }
        let mut used = Vec::new();
        self.machine[id].value.walk(&mut |part| {
            if let Node::Formula(formula) = part.node {
                used.push(formula);
            }
        });
        used.into_iter().for_each(|formula| self.remeasure(formula));
        self.formulas.progress[id.0] = Progress::Checked(self.measure(&self.machine[id].value));
    }

    fn claim(&mut self, name: &Name, id: FormulaId) {
        let (word, shown) = (name.value.as_str(), quoted(&name.value));
        if WORDS.contains(&word) || Function::ALL.iter().any(|it| it.name(self.dialect) == word) {
            let message = format!(
                "{shown} already has a meaning in expressions, so it cannot name a formula"
            );
            self.error(name.span, message, "choose another name");
        }
        if let Some(Meaning::Parameter(parameter)) =
            self.vocabulary.declare(word, Meaning::Formula(id))
        {
            self.errors.push(
                Diagnostic::error(
                    name.span,
                    format!("the formula {shown} has the name of a parameter"),
                )
                .related(self.machine[parameter].name.span, "the parameter is here")
                .help("rename or remove one of them"),
            );
        }
    }

    /// The type of a formula that is used at `span`.
    pub(super) fn formula_type(&mut self, id: FormulaId, span: Span) -> Option<Type> {
        let progress = match mem::replace(&mut self.formulas.progress[id.0], Progress::Open) {
            Progress::Waiting(written) => self.check_formula(id, &written),
            Progress::Open => {
                self.report_circle(id, span);
                Progress::Broken
            }
            finished => finished,
        };
        self.formulas.progress[id.0] = progress;
        self.formulas.measure(id).map(|_| self.machine[id].value.ty)
    }

    fn check_formula(&mut self, id: FormulaId, written: &syntax::Expr) -> Progress {
        self.formulas.open.push(id);
        let value = self.expr(ROOT, Expected::NoEnum, written);
        self.formulas.open.pop();
        let Some(value) = value.and_then(|value| self.admit(Place::Formula, value)) else {
            return Progress::Broken;
        };
        let measure = self.measure(&value);
        self.machine.formulas[id.0].value = value;
        Progress::Checked(measure)
    }

    /// The name of the formula whose check led to the present one.
    pub(super) fn outermost_formula(&self) -> Option<Span> {
        self.formulas
            .open
            .first()
            .map(|&id| self.machine[id].name.span)
    }

    fn report_circle(&mut self, id: FormulaId, span: Span) {
        const LISTED: usize = 5;
        let name = |id: FormulaId| quoted(&self.machine[id].name.value);
        let others = self
            .formulas
            .open
            .iter()
            .skip_while(|&&open| open != id)
            .skip(1);
        let mut through: Vec<String> = others.clone().take(LISTED).map(|&id| name(id)).collect();
        through.extend((others.count() > LISTED).then(|| "others".to_owned()));
        let mut message = format!("the formula {} uses itself", name(id));
        if !through.is_empty() {
            message += &format!(", through {}", through.join(", then "));
        }
        self.error(
            span,
            message,
            "a formula has no memory; to build on an earlier value, `set` a parameter",
        );
    }
}

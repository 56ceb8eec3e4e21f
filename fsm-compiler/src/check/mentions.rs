//! What each written name was taken to mean, for an editor.

use super::{Checker, ConditionChecker, run};
use crate::model::{EventId, FormulaId, ParameterId, ROOT, StateId};
use crate::syntax::{self, Name, Span};

/// Something that a machine declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// A state. A dotted path means the last of its parts.
    State(StateId),
    /// A parameter.
    Parameter(ParameterId),
    /// A formula.
    Formula(FormulaId),
    /// The value at this position of an enum.
    Value(ParameterId, u8),
    /// An event.
    Event(EventId),
}

/// A use of a name, and its meaning.
pub type Mention = (Name, Symbol);

/// Each use of a name that [`check_partly`](super::check_partly) resolves.
pub fn mentions(source: &syntax::Machine) -> Vec<Mention> {
    let checker = run(source, Some(Vec::new())).ok();
    checker.and_then(|it| it.mentions).unwrap_or_default()
}

impl ConditionChecker {
    /// Each use of a name that [`check`](Self::check) resolves.
    pub fn mentions(&mut self, written: &syntax::Expr) -> Vec<Mention> {
        self.0.mentions = Some(Vec::new());
        self.0.boolean(ROOT, written);
        self.0.errors.clear();
        self.0.mentions.take().unwrap_or_default()
    }
}

impl Checker {
    pub(super) fn mention(&mut self, written: &str, span: Span, symbol: Symbol) {
        if let Some(mentions) = &mut self.mentions {
            let value = written.to_owned();
            mentions.push((Name { value, span }, symbol));
        }
    }
}

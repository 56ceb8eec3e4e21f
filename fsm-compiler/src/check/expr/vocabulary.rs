//! What the names in an expression mean.

use std::collections::HashMap;

use super::Expected;
use crate::check::{Checker, Symbol};
use crate::diagnostic::{closest, quoted, suggest};
use crate::model::{Constant, FormulaId, Node, Parameter, ParameterId, Type};
use crate::names;
use crate::syntax::{self, Argument, Name, Span};

/// Parameters, formulas and the values of enums, as expressions spell them.
#[derive(Default)]
pub(in crate::check) struct Vocabulary {
    meanings: HashMap<String, Meaning>,
    /// The keys of `meanings`, in written order.
    words: Vec<String>,
    /// The position of each value in its enum, by its declared name and by its spelling.
    values: HashMap<ParameterId, HashMap<String, u8>>,
    /// The first enum that has each value.
    owners: HashMap<String, ParameterId>,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Parameter(ParameterId),
    Formula(FormulaId),
    /// Its declaration has an error.
    Broken,
}

impl Vocabulary {
    pub(in crate::check) fn declare_parameter(&mut self, id: ParameterId, parameter: &Parameter) {
        self.declare(&parameter.name.value, Meaning::Parameter(id));
        for (value, position) in parameter.values.iter().zip(0..=u8::MAX) {
            let spellings = [
                value.value.clone(),
                names::in_expression(&value.value, names::variant),
            ];
            self.owners.entry(spellings[1].clone()).or_insert(id);
            self.values
                .entry(id)
                .or_default()
                .extend(spellings.map(|word| (word, position)));
        }
    }

    pub(in crate::check) fn declare_broken(&mut self, name: &str) {
        self.declare(name, Meaning::Broken);
    }

    /// Gives what `name` meant before, if anything. It then means nothing certain.
    pub(super) fn declare(&mut self, name: &str, meaning: Meaning) -> Option<Meaning> {
        let word = names::in_expression(name, names::field);
        if let Some(earlier) = self.meanings.get_mut(&word) {
            return Some(std::mem::replace(earlier, Meaning::Broken));
        }
        self.words.push(word.clone());
        self.meanings.insert(word, meaning)
    }

    pub(in crate::check) fn parameter(&self, word: &str) -> Option<ParameterId> {
        match self.meanings.get(word)? {
            &Meaning::Parameter(id) => Some(id),
            _ => None,
        }
    }

    pub(in crate::check) fn is_formula(&self, word: &str) -> bool {
        matches!(self.meanings.get(word), Some(Meaning::Formula(_)))
    }

    fn value(&self, parameter: ParameterId, word: &str) -> Option<u8> {
        self.values.get(&parameter)?.get(word).copied()
    }
}

impl Checker {
    pub(super) fn name(
        &mut self,
        expected: Expected,
        word: &str,
        span: Span,
    ) -> Option<(Node, Type)> {
        if let Expected::Enum(parameter) = expected
            && let Some(position) = self.vocabulary.value(parameter, word)
        {
            self.mention(word, span, Symbol::Value(parameter, position));
            return Some((
                Node::Constant(Constant::Enum(position)),
                Type::Enum(parameter),
            ));
        }
        let name = || Name {
            value: word.to_owned(),
            span,
        };
        match (self.vocabulary.meanings.get(word), expected) {
            (Some(&Meaning::Parameter(id)), _) => {
                self.mention(word, span, Symbol::Parameter(id));
                return Some((Node::Parameter(id), self.machine.type_of(id)));
            }
            (Some(&Meaning::Formula(id)), _) => {
                self.mention(word, span, Symbol::Formula(id));
                return Some((Node::Formula(id), self.formula_type(id, span)?));
            }
            (Some(Meaning::Broken), _) | (None, Expected::Unknown) => {}
            (None, Expected::Enum(parameter)) => drop(self.enum_value(parameter, &name())),
            (None, Expected::NoEnum) => {
                let thing = if self.machine.formulas.is_empty() {
                    "parameter"
                } else {
                    "parameter or formula"
                };
                self.unknown(thing, &name(), |checker| checker.suggest_name(word));
            }
        }
        None
    }

    /// The position of the value `name` in the enum `parameter`.
    pub(in crate::check) fn enum_value(
        &mut self,
        parameter: ParameterId,
        name: &Name,
    ) -> Option<u8> {
        let position = self.vocabulary.value(parameter, &name.value);
        if position.is_none() {
            self.unknown("value", name, |checker| {
                let declared = &checker.machine[parameter];
                let values = declared
                    .values
                    .iter()
                    .map(|value| names::in_expression(&value.value, names::variant));
                let values: Vec<String> = values.collect();
                let things = format!("values of {}", quoted(&declared.name.value));
                suggest(&name.value, &things, values.iter().map(String::as_str))
            });
        }
        position.inspect(|&it| self.mention(&name.value, name.span, Symbol::Value(parameter, it)))
    }

    /// The enum that `written` gives, as far as its parameters and formulas tell.
    pub(super) fn enum_of(&mut self, written: &syntax::Expr) -> Expected {
        let find = |checker: &mut Self| match &written.value {
            syntax::Node::Name(word) => match checker.vocabulary.meanings.get(word) {
                Some(&Meaning::Parameter(id)) => Some(checker.machine.type_of(id).into()),
                Some(&Meaning::Formula(id)) => {
                    checker.formula_type(id, written.span).map(Expected::from)
                }
                Some(Meaning::Broken) => None,
                None => Some(Expected::NoEnum),
            },
            syntax::Node::Call(name, arguments)
                if matches!(name.value.as_str(), "if" | "lookup") =>
            {
                Some(checker.enum_among(arguments.get(1..).unwrap_or_default()))
            }
            _ => Some(Expected::NoEnum),
        };
        self.deeper(written.span, find).unwrap_or(Expected::Unknown)
    }

    pub(super) fn enum_among(&mut self, branches: &[Argument]) -> Expected {
        let mut enums = branches.iter().map(|branch| self.enum_of(&branch.value));
        enums
            .find(|&found| found != Expected::NoEnum)
            .unwrap_or(Expected::NoEnum)
    }

    /// Whether `written` is a name that no parameter or formula has.
    pub(super) fn is_undeclared(&self, written: &syntax::Expr) -> bool {
        matches!(&written.value, syntax::Node::Name(word) if !self.vocabulary.meanings.contains_key(word))
    }

    /// Whether `written` names a value of some enum.
    pub(super) fn is_value(&self, written: &syntax::Expr) -> bool {
        matches!(&written.value, syntax::Node::Name(word) if self.enum_with(word).is_some())
    }

    pub(in crate::check) fn enum_with(&self, value: &str) -> Option<ParameterId> {
        self.vocabulary.owners.get(value).copied()
    }

    fn suggest_name(&self, word: &str) -> String {
        let words = self.vocabulary.words.iter().map(String::as_str);
        let is_state = || {
            self.machine.states[1..]
                .iter()
                .any(|state| state.name.value == word)
        };
        if let Some(parameter) = self.enum_with(word) {
            let owner = names::in_expression(&self.machine[parameter].name.value, names::field);
            format!(
                "a value needs its enum beside it, as in {}",
                quoted(&format!("{owner} == {word}"))
            )
        } else if let Some(advice) = self.advice_on_time(word) {
            advice
        } else if let Some(flag) = ["true", "false"]
            .iter()
            .find(|it| it.eq_ignore_ascii_case(word))
        {
            format!("did you mean `{flag}`?")
        } else if closest(word, words.clone()).is_none() && is_state() {
            let test = self
                .dialect
                .pick(format!("inState({word})"), format!("in {word}"));
            format!("to test a state, write {}", quoted(&test))
        } else {
            let things = if self.machine.formulas.is_empty() {
                "parameters"
            } else {
                "parameters and formulas"
            };
            suggest(word, things, words)
        }
    }
}

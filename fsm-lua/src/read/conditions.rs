//! The forms of a condition.

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::limits;
use fsm_compiler::syntax::{Condition, Operand, Reading, Spanned};

use super::words::{ListOf, Record};
use super::{Item, Reader};
use crate::document::Value;
use crate::keys;

const ONE_EACH: &str = "give each condition its own braces; for \"or\", write an expression such as `\"wasHit or health < 20\"`";

impl<'a> Reader<'a> {
    /// One expression, or a list of expressions and tables.
    pub(super) fn conditions(&mut self, item: Option<Item<'a>>) -> Vec<Spanned<Condition>> {
        let items = match item {
            Some(only) if only.value.is_string() => vec![only],
            _ => self.list(item, ListOf::CONDITIONS),
        };
        items
            .into_iter()
            .filter_map(|item| self.condition(item))
            .collect()
    }

    fn condition(&mut self, item: Item<'a>) -> Option<Spanned<Condition>> {
        if item.value.is_string() {
            let expr = self.expression(item)?;
            return Some(Spanned {
                span: expr.span,
                value: Condition::Expr(expr),
            });
        }
        let record = Record::Condition;
        let table = self.open(item, record.noun(), record.example())?;
        let (listed, named): (Vec<Item<'a>>, Vec<_>) = table
            .items
            .into_iter()
            .partition(|item| item.key.index().is_some());
        if let Some(&misplaced) = named.iter().find(|item| {
            item.key
                .text()
                .is_some_and(|key| keys::TRANSITION.contains(&key) || keys::REACTION.contains(&key))
        }) {
            let message = format!("{} is inside a condition", quoted(misplaced.key.text()?));
            return self.error(
                misplaced.as_key(),
                message,
                "move it out of `conditions`; a `}` may be in the wrong place",
            );
        }
        let ((fields, listed), reading) =
            self.watching(|reader| (reader.fields(&named, record), reader.close_ranks(listed)));
        let value = match (fields.0.as_slice(), listed.as_slice()) {
            _ if reading == Reading::Damaged => return None,
            ([], []) => {
                let help = format!("remove it, or write it as in `{}`", record.example());
                self.error(item, "this condition is empty", help)?
            }
            ([], parts) => self.test(item, parts)?,
            (&[("inState", state)], []) => Condition::InState(self.name(state)?),
            (&[(_, state)], []) => Condition::NotInState(self.name(state)?),
            _ => self.error(item, "this is more than one condition", ONE_EACH)?,
        };
        Some(Spanned {
            value,
            span: table.span,
        })
    }

    /// A condition on a parameter.
    fn test(&mut self, whole: Item<'a>, parts: &[Item<'a>]) -> Option<Condition> {
        let is_operator = |item: Item<'_>| {
            keys::OPERATORS
                .iter()
                .any(|(symbol, _)| Some(*symbol) == item.value.text())
        };
        let example = "a comparison has a parameter, an operator and a value, as in `{ \"health\", \"<\", 20 }`";
        match *parts {
            [first, ..] if matches!(first.value, Value::Table(_)) => {
                let help = "remove a pair of braces; all conditions must hold, and for \"or\" write an expression";
                self.error(
                    whole,
                    "expected a condition, but this is a list of conditions",
                    help,
                )
            }
            [only] => match self.name(only)? {
                name if self.is_comparison(&name.value) => self.error(
                    only,
                    "this expression has braces of its own",
                    "remove them, as in `conditions = \"health < 20\"`",
                ),
                name => Some(Condition::Flag(name)),
            },
            [_, second] if is_operator(second) => {
                self.error(whole, "this comparison has no value", example)
            }
            [_, second] if second.value.text().is_none() => {
                self.error(whole, "this comparison has no operator", example)
            }
            [first, _] if first.value.text() == Some("not") => self.error(
                first,
                "a condition in braces has no `not`",
                "write an expression instead, as in `conditions = \"not canSee\"`",
            ),
            [left, operator, right] => {
                let left = self.name(left);
                let operator = self.word(operator, "operator", keys::OPERATORS);
                let right = self.operand(right);
                Some(Condition::Compare(left?, operator?, right?))
            }
            [_, _, _, fourth, ..] if self.decimal_comma(fourth) => None,
            _ => self.error(whole, "this is more than one condition", ONE_EACH),
        }
    }

    /// `"hp < 20"` is a mistake, unless a parameter has that very name.
    fn is_comparison(&self, text: &str) -> bool {
        // More parameters are an error anyway, and would make this search slow.
        let mut declared = self.machine.parameters.iter().take(limits::PARAMETERS);
        text.contains(['<', '>', '=']) && !declared.any(|it| it.name.value == text)
    }

    pub(super) fn operand(&mut self, item: Item<'a>) -> Option<Operand> {
        if item.value.is_string() {
            self.name(item).map(Operand::Name)
        } else {
            self.literal(item).map(Operand::Literal)
        }
    }
}

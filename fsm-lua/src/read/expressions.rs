//! Values that may be expressions, and tables of them.

use fsm_compiler::syntax::{Assignment, Expr, Formula, Literal, Name, Node};

use super::scalars::with_key;
use super::{Item, Reader, too_many_values};
use crate::document::Value;
use crate::expression::parse;
use crate::limits;

impl<'a> Reader<'a> {
    /// The expression in the string `item`.
    pub(super) fn expression(&mut self, item: Item<'a>) -> Option<Expr> {
        let text = match item.value {
            Value::Overlong => self.too_long(item, "an expression", limits::TEXT)?,
            _ => self.text(item, "an expression in quotes", "\"health < 20\"")?,
        };
        if self.gave_up {
            return None;
        }
        let whole = self.span(item);
        let parsed = parse(text, &mut |bytes| {
            self.spent.values += 1;
            self.sources.span_inside(whole, text, bytes)
        });
        if self.spent.values > limits::VALUES {
            self.give_up(too_many_values(whole));
        }
        parsed.map_err(|error| self.report(error)).ok()
    }

    /// A number, which is `noun`, or an expression for one.
    pub(super) fn amount(&mut self, item: Item<'a>, noun: &str) -> Option<Expr> {
        if item.value.is_string() {
            self.expression(item)
        } else {
            self.number(item, noun).map(Expr::from)
        }
    }

    /// A number, a bool or an expression.
    fn value(&mut self, item: Item<'a>) -> Option<Expr> {
        match (item.value.number(), item.value) {
            (Some(number), _) => self.spanned(item, Node::Plain(Literal::Number(number))),
            (_, &Value::Bool(flag)) => self.spanned(item, Node::Plain(Literal::Bool(flag))),
            (_, value) if value.is_string() => self.expression(item),
            _ => self.mismatch(
                item,
                "a number, a bool or an expression in quotes",
                &with_key(item, "\"health + 1\""),
            ),
        }
    }

    /// A `set` or `rates`, which is written as in `example`.
    pub(super) fn assignments(&mut self, item: Option<Item<'a>>, example: &str) -> Vec<Assignment> {
        let named = self.named(item, "a table of parameters with their values", example);
        let assignment = |(name, item)| {
            Some(Assignment {
                name,
                value: self.value(item)?,
            })
        };
        named.into_iter().filter_map(assignment).collect()
    }

    pub(super) fn formulas(&mut self, item: Option<Item<'a>>) -> Vec<Formula> {
        let example = "formulas = { close = \"distance < 3\" }";
        let mut named = self.declaring(|reader| reader.named(item, "a table of formulas", example));
        named.retain(|(_, item)| *item.value != Value::Nil);
        let formula = |(name, item): (Name, Item<'a>)| {
            // No parameter says what type a plain number has here, so Lua's own decides.
            let value = match *item.value {
                Value::Integer(number) => self.spanned(item, Node::Int(number as f64)),
                Value::Number(number) => self.spanned(item, Node::Float(number)),
                _ => self.value(item),
            };
            let unreadable = Expr {
                value: Node::Unreadable,
                span: name.span,
            };
            Formula {
                name,
                docs: Vec::new(),
                value: value.unwrap_or(unreadable),
            }
        };
        named.into_iter().map(formula).collect()
    }

    /// The entries of a table whose keys are names. One that is not written has none.
    fn named(
        &mut self,
        item: Option<Item<'a>>,
        noun: &str,
        example: &str,
    ) -> Vec<(Name, Item<'a>)> {
        let table = item.and_then(|item| self.open(item, noun, example));
        let mut named = Vec::new();
        for item in table.into_iter().flat_map(|table| table.items) {
            if item.key.index().is_none() {
                named.extend(self.name(item.as_key()).map(|name| (name, item)));
            } else if !self.decimal_comma(item) {
                self.error::<()>(
                    item,
                    "this value has no name",
                    format!("write it as in `{example}`"),
                );
                break;
            }
        }
        named
    }
}

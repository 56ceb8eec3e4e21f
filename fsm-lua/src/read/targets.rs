//! Where a transition leads.

use fsm_compiler::syntax::{Action, Expr, Name, Reading, Spanned};

use super::{Item, Reader};
use crate::document::Value;
use crate::keys;

impl<'a> Reader<'a> {
    pub(super) fn action(&mut self, key: &str, item: Item<'a>) -> Option<Spanned<Action>> {
        let value = match (key, item.value) {
            ("to", Value::Table(_)) => self.weighted(item)?,
            ("to", _) => Action::To(self.name(item)?),
            ("best", _) => self.best(item)?,
            ("push", _) => Action::Push(self.name(item)?),
            ("pop", _) => self.flag(Some(item)).map(|_| Action::Pop)?,
            _ => return None,
        };
        Some(Spanned {
            value,
            span: self.whole_span(item),
        })
    }

    fn weighted(&mut self, item: Item<'a>) -> Option<Action> {
        let help = "write `to = \"Chase\"`, or give each state a weight, as in `to = { Chase = 70, Flee = 30 }`";
        let table = self.open(item, "a name in quotes", "to = \"Chase\"")?;
        let is_state_key = |item: &Item<'_>| {
            item.value.number().is_none()
                && item
                    .key
                    .text()
                    .is_some_and(|key| keys::STATE.contains(&key))
        };
        let is_variable = !self.sources.text(item.at).starts_with('{');
        if is_variable && table.items.iter().all(is_state_key) {
            return self.error(
                item,
                "expected the name of a state, but this is a table",
                help,
            );
        }
        self.choices(item, table.items, "a weight", help)
            .map(Action::Weighted)
    }

    fn best(&mut self, item: Item<'a>) -> Option<Action> {
        let example = "best = { Eat = \"hunger\", Sleep = \"fatigue\" }";
        let table = self.open(item, "a table of states with their scores", example)?;
        let help = format!("write it as in `{example}`");
        self.choices(item, table.items, "a score", &help)
            .map(Action::Best)
    }

    /// The states in `table`, each of which has an amount that is `noun`.
    fn choices(
        &mut self,
        table: Item<'a>,
        items: Vec<Item<'a>>,
        noun: &str,
        help: &str,
    ) -> Option<Vec<(Name, Expr)>> {
        let (choices, reading) = self.watching(|reader| {
            let mut choices = Vec::new();
            for choice in items {
                if choice.key.index().is_none() {
                    choices.extend(
                        reader
                            .name(choice.as_key())
                            .zip(reader.amount(choice, noun)),
                    );
                } else if !reader.decimal_comma(choice) {
                    return reader.error(
                        table,
                        format!("a choice of states needs {noun} for each"),
                        help,
                    );
                }
            }
            Some(choices)
        });
        choices.filter(|_| reading == Reading::Whole)
    }
}

//! Transitions and their targets.

use fsm_compiler::check::too_many;
use fsm_compiler::limits;
use fsm_compiler::syntax::{Action, Effects, Once, Reading, Requirements, Spanned, Transition};

use super::words::{ListOf, Record};
use super::{Item, Reader};
use crate::document::Value;
use crate::keys;

impl<'a> Reader<'a> {
    pub(super) fn transitions(&mut self, list: Option<Item<'a>>) -> Vec<Transition> {
        let (items, reading) = self.watching(|reader| reader.list(list, ListOf::TRANSITIONS));
        let mut transitions = Vec::new();
        for item in items {
            let (transition, reading) = self.watching(|reader| reader.transition(item));
            let transition = transition.unwrap_or_else(|| self.stand_in(item));
            self.spent.transitions += 1;
            if self.spent.transitions > limits::TRANSITIONS {
                self.give_up(too_many(
                    transition.span,
                    limits::TRANSITIONS,
                    "transitions",
                ));
            }
            if self.gave_up {
                break;
            }
            transitions.push(Transition {
                reading,
                ..transition
            });
        }
        // What was lost may be the `push` that some `pop` depends on.
        transitions.extend(
            list.filter(|_| reading == Reading::Damaged)
                .map(|list| self.stand_in(list)),
        );
        transitions
    }

    fn stand_in(&mut self, item: Item<'a>) -> Transition {
        Transition {
            span: self.span(item),
            reading: Reading::Damaged,
            ..Transition::default()
        }
    }

    fn transition(&mut self, item: Item<'a>) -> Option<Transition> {
        let record = Record::Transition;
        let table = self.open(item, record.noun(), record.example())?;
        if let [first, ..] = table.items[..]
            && let Value::Table(inner) = *first.value
            && table.items.iter().all(|item| item.key.index().is_some())
            && self.document[inner].entries.iter().any(|entry| {
                entry
                    .key
                    .text()
                    .is_some_and(|key| record.keys().contains(&key))
            })
        {
            let help =
                "remove a pair of braces; to add a whole list, put `table.unpack(list)` last";
            return self.error(
                item,
                "expected a transition, but this is a list of transitions",
                help,
            );
        }
        let fields = self.fields(&table.items, record);
        let [minimum_time, held_for, cooldown] =
            ["minimumTimeInState", "heldFor", "cooldown"].map(|key| {
                self.number(fields.get(key)?, "a number of seconds")
                    .map(Into::into)
            });
        let conditions = self.list(fields.get("conditions"), ListOf::CONDITIONS);
        Some(Transition {
            span: table.span,
            actions: fields
                .0
                .iter()
                .filter_map(|&(key, item)| self.action(key, item))
                .collect(),
            requirements: Requirements {
                conditions: conditions
                    .into_iter()
                    .filter_map(|item| self.condition(item))
                    .collect(),
                minimum_time,
                held_for,
                cooldown,
                once: self.flag(fields.get("once")).map(|span| Spanned {
                    value: Once::Ever,
                    span,
                }),
                ..Requirements::default()
            },
            when_done: self.flag(fields.get("whenDone")),
            reenter: self.flag(fields.get("reenter")),
            effects: Effects {
                set: Vec::new(),
                emit: fields.get("emit").and_then(|name| self.name(name)),
            },
            allow: self.allowed(&fields),
            ..Transition::default()
        })
    }

    fn action(&mut self, key: &str, item: Item<'a>) -> Option<Spanned<Action>> {
        let value = match (key, item.value) {
            ("to", Value::Table(_)) => self.weighted(item)?,
            ("to", _) => Action::To(self.name(item)?),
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
            !matches!(item.value, Value::Number(_))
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
        let (choices, reading) = self.watching(|reader| {
            let mut choices = Vec::new();
            for choice in table.items {
                if choice.key.index().is_none() {
                    choices.extend(
                        reader
                            .name(choice.as_key())
                            .zip(reader.number(choice, "a weight").map(Into::into)),
                    );
                } else if !reader.decimal_comma(choice) {
                    return reader.error(item, "a choice of states needs a weight for each", help);
                }
            }
            Some(choices)
        });
        choices
            .filter(|_| reading == Reading::Whole)
            .map(Action::Weighted)
    }
}

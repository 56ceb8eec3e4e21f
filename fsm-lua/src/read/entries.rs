//! Transitions and reactions.

use fsm_compiler::check::too_many;
use fsm_compiler::limits;
use fsm_compiler::syntax::{
    Effects, Once, Reaction, Reading, Requirements, Span, Spanned, Transition,
};

use super::tables::Fields;
use super::words::{ListOf, Record};
use super::{Item, Reader};
use crate::document::Value;
use crate::keys;

/// What was read of one entry.
struct Entry<T> {
    span: Span,
    reading: Reading,
    keys: T,
}

impl<'a> Reader<'a> {
    pub(super) fn transitions(&mut self, list: Option<Item<'a>>) -> Vec<Transition> {
        let entries = self.entries(
            list,
            ListOf::TRANSITIONS,
            Record::Transition,
            Self::transition,
        );
        entries
            .map(
                |Entry {
                     span,
                     reading,
                     keys,
                 }| Transition {
                    span,
                    reading,
                    ..keys
                },
            )
            .collect()
    }

    pub(super) fn reactions(&mut self, list: Option<Item<'a>>) -> Vec<Reaction> {
        let entries = self.entries(list, ListOf::REACTIONS, Record::Reaction, Self::reaction);
        entries
            .map(
                |Entry {
                     span,
                     reading,
                     keys,
                 }| Reaction {
                    span,
                    reading,
                    ..keys
                },
            )
            .collect()
    }

    /// What cannot be read leaves a damaged entry, as it may be the `push` that some `pop` needs.
    fn entries<T: Default>(
        &mut self,
        list: Option<Item<'a>>,
        of: ListOf,
        record: Record,
        read: fn(&mut Self, &Fields<'a>) -> T,
    ) -> std::vec::IntoIter<Entry<T>> {
        let (items, list_reading) = self.watching(|reader| reader.spliced_list(list, of));
        let mut entries = Vec::new();
        for item in items {
            let (entry, reading) = self.watching(|reader| {
                let table = reader.open(item, record.noun(), record.example())?;
                let fields = reader.fields(&table.items, record);
                Some((table.span, read(reader, &fields)))
            });
            let (span, keys) = entry.unwrap_or_else(|| (self.span(item), T::default()));
            self.spent.entries += 1;
            if self.spent.entries > limits::TRANSITIONS {
                self.give_up(too_many(
                    span,
                    limits::TRANSITIONS,
                    "transitions and reactions",
                ));
            }
            if self.gave_up {
                break;
            }
            entries.push(Entry {
                span,
                reading,
                keys,
            });
        }
        if let (Some(list), Reading::Damaged) = (list, list_reading) {
            entries.push(Entry {
                span: self.span(list),
                reading: list_reading,
                keys: T::default(),
            });
        }
        entries.into_iter()
    }

    fn transition(&mut self, fields: &Fields<'a>) -> Transition {
        Transition {
            docs: self.description(fields.get("description")),
            actions: fields
                .0
                .iter()
                .filter_map(|&(key, item)| self.action(key, item))
                .collect(),
            requirements: self.requirements(fields),
            when_done: self.flag(fields.get("whenDone")),
            reenter: self.flag(fields.get("reenter")),
            max_in_a_row: fields
                .get("maxInARow")
                .and_then(|item| self.number(item, "a whole number")),
            inertia: fields
                .get("inertia")
                .and_then(|item| self.amount(item, "a number")),
            effects: self.effects(fields),
            allow: self.allowed(fields),
            ..Transition::default()
        }
    }

    fn reaction(&mut self, fields: &Fields<'a>) -> Reaction {
        Reaction {
            docs: self.description(fields.get("description")),
            requirements: self.requirements(fields),
            effects: self.effects(fields),
            allow: self.allowed(fields),
            ..Reaction::default()
        }
    }

    fn requirements(&mut self, fields: &Fields<'a>) -> Requirements {
        let [minimum_time, maximum_time, held_for, cooldown, at, every] = [
            "minimumTimeInState",
            "maximumTimeInState",
            "heldFor",
            "cooldown",
            "at",
            "every",
        ]
        .map(|key| self.amount(fields.get(key)?, "a number of seconds"));
        Requirements {
            conditions: self.conditions(fields.get("conditions")),
            minimum_time,
            maximum_time,
            held_for,
            cooldown,
            at,
            every,
            once: fields.get("once").and_then(|item| self.once(item)),
            chance: fields
                .get("chance")
                .and_then(|item| self.amount(item, "a number from 0 to 1")),
        }
    }

    fn once(&mut self, item: Item<'a>) -> Option<Spanned<Once>> {
        match item.value.text() {
            None | Some("true" | "false") => self.flag(Some(item)).map(|span| Spanned {
                value: Once::Ever,
                span,
            }),
            Some(_) => self.word(item, "kind of `once`", keys::ONCE),
        }
    }

    fn effects(&mut self, fields: &Fields<'a>) -> Effects {
        Effects {
            set: self.assignments(fields.get("set"), "set = { hits = \"hits + 1\" }"),
            emit: fields.get("emit").and_then(|name| self.name(name)),
        }
    }

    /// An `onEnter` or an `onExit`.
    pub(super) fn occasion(&mut self, item: Option<Item<'a>>) -> Option<Spanned<Effects>> {
        let (item, record) = (item?, Record::Effects);
        if *item.value == Value::Function {
            let message = "expected a table with `set` or `emit`, but this is a function";
            return self.error(item, message, "Lua runs only at build time; code for a state goes in the machine's `Behavior`, in Rust");
        }
        let table = self.open(item, "a table with `set` or `emit`", record.example())?;
        let fields = self.fields(&table.items, record);
        Some(Spanned {
            value: self.effects(&fields),
            span: table.span,
        })
    }
}

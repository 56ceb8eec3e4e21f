//! Lists, and lists that are spliced into them.

use fsm_compiler::diagnostic::quoted;

use super::tables::Opened;
use super::words::{ListOf, Record};
use super::{Item, Reader};
use crate::document::{TableId, Value};
use crate::limits;

impl<'a> Reader<'a> {
    /// The items of a list, where an item that is itself a list stands for its own.
    pub(super) fn spliced_list(&mut self, item: Option<Item<'a>>, of: ListOf) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        self.splice(item, of, &mut Vec::new(), &mut items);
        items
    }

    /// `around` are the lists that are being spliced, outermost first.
    fn splice(
        &mut self,
        list: Option<Item<'a>>,
        of: ListOf,
        around: &mut Vec<TableId>,
        items: &mut Vec<Item<'a>>,
    ) {
        for item in self.list(list, of) {
            match self.as_list(item) {
                None => items.push(item),
                Some(id) if around.contains(&id) => {
                    self.error::<()>(item, "this list contains itself", "remove this entry");
                }
                Some(_) if around.len() == limits::SPLICE_DEPTH => {
                    let message =
                        format!("lists can be spliced at most {} deep", limits::SPLICE_DEPTH);
                    self.error::<()>(item, message, "put them side by side in one list");
                }
                Some(id) => {
                    around.push(id);
                    self.splice(Some(item), of, around, items);
                    around.pop();
                }
            }
        }
    }

    /// The table in `item`, if it is a list. `{ "Chase" }` is more likely an entry that lacks a key.
    fn as_list(&self, item: Item<'a>) -> Option<TableId> {
        let Value::Table(id) = *item.value else {
            return None;
        };
        let mut entries = self.document[id].entries.iter();
        entries
            .all(|entry| entry.key.index().is_some() && !entry.value.is_string())
            .then_some(id)
    }

    /// The items of a list in order. A list that is not written has none.
    pub(super) fn list(&mut self, item: Option<Item<'a>>, of: ListOf) -> Vec<Item<'a>> {
        let opened = item.and_then(|item| Some((item, self.open(item, of.noun, of.example)?)));
        let Some((list, Opened { mut items, .. })) = opened else {
            return Vec::new();
        };
        if let Some(record) = of.records
            && record.is_unwrapped(&items)
        {
            self.too_few_braces(list, of, record);
            return Vec::new();
        }
        if let Some(&named) = items.iter().find(|item| item.key.index().is_none()) {
            let message = match named.key.text() {
                Some(key) => format!("{} cannot have the key {}", of.noun, quoted(key)),
                None => format!("{} is numbered 1, 2, 3 and so on", of.noun),
            };
            let help = match of.records {
                Some(record @ (Record::Transition | Record::Reaction))
                    if named
                        .key
                        .text()
                        .is_some_and(|key| record.keys().contains(&key)) =>
                {
                    format!("move it inside the braces of {}", record.noun())
                }
                _ => format!("write it as in `{}`", of.example),
            };
            self.error::<()>(named.as_key(), message, help);
        }
        items.retain(|item| item.key.index().is_some());
        self.close_ranks(items)
    }

    fn too_few_braces(&mut self, list: Item<'a>, of: ListOf, record: Record) {
        let written = self.sources.text(list.at);
        let fits = written.len() <= 60 && !written.contains('\n');
        let mended = if fits {
            quoted(&format!("{{ {written} }}"))
        } else {
            format!("`{}`", of.example)
        };
        let message = format!("expected {}, but this is {}", of.noun, record.noun());
        self.error::<()>(
            list,
            message,
            format!("add a pair of braces around it: {mended}"),
        );
    }

    /// Sorts numbered items, and reports each `nil` and each gap.
    pub(super) fn close_ranks(&mut self, mut items: Vec<Item<'a>>) -> Vec<Item<'a>> {
        items.sort_by_key(|item| item.key.index());
        let mut next = 1;
        items.retain(|&item| {
            let index = item.key.index().unwrap_or(next);
            if *item.value == Value::Nil {
                let help = self
                    .nil_advice(item)
                    .unwrap_or("remove it, or give it a value");
                self.error::<()>(item, "this entry of the list is `nil`", help);
            } else if index > next {
                let message = format!("the list has no entry {next} before this one");
                self.error::<()>(
                    item,
                    message,
                    "to add or remove entries, use `table.insert` and `table.remove`",
                );
            }
            next = index.saturating_add(1);
            *item.value != Value::Nil
        });
        items
    }
}

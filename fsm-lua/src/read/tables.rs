//! Opening a Lua table, and reading one that has fixed keys.

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::syntax::{Reading, Span};

use super::words::{Record, meant};
use super::{Item, Reader, too_many_values};
use crate::document::Value;
use crate::limits;
use crate::source::Extent;

/// One use of a table.
pub(super) struct Opened<'a> {
    /// Where it was written.
    pub span: Span,
    pub items: Vec<Item<'a>>,
}

/// The entries of a table whose keys are known and whose values are not `nil`.
pub(super) struct Fields<'a>(pub Vec<(&'a str, Item<'a>)>);

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Option<Item<'a>> {
        self.0
            .iter()
            .find(|(each, _)| *each == key)
            .map(|&(_, item)| item)
    }
}

impl<'a> Reader<'a> {
    /// The table in `item`, which should be `noun`, written as in `example`.
    pub(super) fn open(&mut self, item: Item<'a>, noun: &str, example: &str) -> Option<Opened<'a>> {
        let Value::Table(id) = *item.value else {
            return self.mismatch(item, noun, example);
        };
        let table = &self.document[id];
        let written = table.site.map_or(item.at, |site| site.value);
        // A local that is used once is plain enough without being pointed out.
        let is_remote = table.uses > 1
            || written.file != item.at.file
            || table.site.is_some_and(|site| site.in_function);
        let used = if is_remote && written != item.at {
            Some(self.span(item))
        } else {
            item.used
        };
        let span = self.sources.span(written, used);
        self.sources
            .calls
            .extend(table.call.map(|call| (span, call)));
        let items = table.entries.iter().map(|entry| {
            let (key_at, at) = match (entry.site, &entry.value) {
                (Some(site), _) => (site.key, site.value),
                (None, &Value::Table(inner)) => {
                    let at = self.document[inner].site.map_or(written, |site| site.value);
                    (at, at)
                }
                (None, _) => (written, written),
            };
            Item {
                key: &entry.key,
                value: &entry.value,
                key_at,
                at,
                used,
            }
        });
        let items: Vec<_> = if self.gave_up {
            Vec::new()
        } else {
            items.collect()
        };
        let bytes = |value: &Value| value.text().map_or(0, str::len);
        let cost =
            |item: &Item<'_>| 1 + (bytes(item.key) + bytes(item.value)) / limits::BYTES_PER_VALUE;
        self.spent.values += items.iter().map(cost).sum::<usize>();
        if self.spent.values > limits::VALUES {
            self.give_up(too_many_values(span));
        }
        (!self.gave_up).then_some(Opened { span, items })
    }

    pub(super) fn fields(&mut self, items: &[Item<'a>], record: Record) -> Fields<'a> {
        let mut fields = Vec::new();
        let mut has_stray_value = false;
        for &item in items {
            match item.key.text() {
                Some(key) if !record.keys().contains(&key) => self.unknown_key(item, key, record),
                Some(_) if *item.value == Value::Nil => {}
                Some(key) => fields.push((key, item)),
                None if self.decimal_comma(item) => {}
                None if item.key.index().is_none() => drop(self.name(item.as_key())),
                None if has_stray_value => {}
                None => {
                    has_stray_value = true;
                    self.value_without_key(item, record);
                }
            }
        }
        Fields(fields)
    }

    fn unknown_key(&mut self, item: Item<'a>, key: &str, record: Record) {
        let meant = meant(key, record.keys().iter().copied());
        let holds_table = matches!(item.value, Value::Table(_));
        let may_declare = match meant {
            Some(meant) => matches!(meant, "states" | "parameters" | "formulas" | "events"),
            None => holds_table && matches!(record, Record::Machine | Record::State),
        };
        if may_declare {
            self.machine.declarations = Reading::Damaged;
        }
        let message = format!("unknown key {} in {}", quoted(key), record.noun());
        self.error::<()>(
            item.as_key(),
            message,
            record.advice(key, meant, holds_table),
        );
    }

    fn value_without_key(&mut self, item: Item<'a>, record: Record) {
        let help = match (record, item.value) {
            (Record::State, Value::Table(_)) => {
                "a state's transitions go in `transitions = { ... }`".to_owned()
            }
            (Record::Transition | Record::Reaction, Value::Table(_)) => {
                format!(
                    "{}'s conditions go in `conditions = {{ ... }}`",
                    record.noun()
                )
            }
            _ => format!("{} is written as in `{}`", record.noun(), record.example()),
        };
        if record == Record::Machine {
            self.machine.declarations = Reading::Damaged;
        }
        self.error::<()>(
            item,
            format!("this value in {} has no key", record.noun()),
            help,
        );
    }

    /// Reports `item` if it is the `5` of `2,5`.
    pub(super) fn decimal_comma(&mut self, item: Item<'a>) -> bool {
        let digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let fraction = self.sources.text(item.at);
        let before = self.sources.text(Extent {
            start: 0,
            end: item.at.start,
            ..item.at
        });
        let Some(before) = before
            .strip_suffix(',')
            .filter(|_| item.key.index().is_some() && digits(fraction))
        else {
            return false;
        };
        let start = before
            .trim_end_matches(|character: char| character.is_ascii_digit())
            .len();
        let whole = &before[start..];
        if whole.is_empty() {
            return false;
        }
        let mut help = format!("write {}", quoted(&format!("{whole}.{fraction}")));
        if fraction.len() == 3 {
            help += &format!(" or {}", quoted(&format!("{whole}{fraction}")));
        }
        let number = Item {
            at: Extent { start, ..item.at },
            ..item
        };
        self.error::<()>(number, "a comma splits this number in two", help);
        true
    }
}

//! The table of a `test` or a `prove`.

use std::collections::BTreeMap;

use fsm_compiler::diagnostic::suggest;
use mlua::{Table, Value};

use crate::evaluate::session::Complaint;
use crate::evaluate::verbs::{mismatch, unknown};

/// The keys that have not been read yet.
pub(super) struct Options(BTreeMap<String, Value>);

impl Options {
    pub fn new(table: &Table, known: &[&str]) -> Result<Self, Complaint> {
        let mut options = BTreeMap::new();
        for (key, value) in table.pairs::<Value, Value>().flatten() {
            let Value::String(key) = key else {
                return Err(Complaint::new(
                    "a value in this table has no key",
                    format!("write it as in `{} = ...`", known[0]),
                ));
            };
            options.insert(key.to_string_lossy(), value);
        }
        match options.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => {
                let help = suggest(key, "keys", known.iter().copied());
                Err(unknown("key", key, help))
            }
            None => Ok(Self(options)),
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Value> {
        self.0.remove(key)
    }

    pub fn unread(&self) -> Option<&str> {
        self.0.keys().next().map(String::as_str)
    }
}

/// A number from `low` to `high`, which `rule` says in words.
pub(super) fn number(value: &Value, low: f64, high: f64, rule: &str) -> Result<f64, Complaint> {
    let number = match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Number(number) => Some(number),
        _ => None,
    };
    (number.filter(|it| (low..=high).contains(it))).ok_or_else(|| mismatch(rule, value))
}

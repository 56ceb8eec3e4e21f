//! Copies what a file returned out of Lua, visiting each table once.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ffi::c_void;

use mlua::{Function, LuaString};
use unicode_normalization::UnicodeNormalization;

use super::calls;
use super::session::{Session, Shared};
use crate::document::{Document, Entry, Table, TableId, Value};
use crate::limits;
use crate::read::too_many_values;
use crate::source::Extent;

pub(super) fn export(
    root: mlua::Value,
    returned_at: Extent,
    describe: &Function,
    undefined: &mlua::Table,
    session: &Shared,
) -> mlua::Result<Document> {
    let mut copier = Copier {
        copies: HashMap::from([(undefined.to_pointer(), Value::Undefined)]),
        pending: VecDeque::new(),
        tables: Vec::new(),
    };
    // `root` stays alive to the end, so that Lua frees and reuses none of the addresses.
    let copied_root = copier.value(root.clone());
    let site = |number: Option<usize>| number.map(|number| session.lock().site(number));
    let (mut values, mut traced) = (0, Vec::new());
    while let Some((id, table)) = copier.pending.pop_front() {
        let (constructor, entries, size, trace): (_, mlua::Table, usize, Option<usize>) =
            describe.call(table)?;
        let constructor = site(constructor);
        traced.extend(trace.map(|trace| (id, trace)));
        values += size / 3;
        if values > limits::VALUES {
            let mut session = session.lock();
            let span = session.span(constructor.map_or(returned_at, |site| site.value));
            return Err(session.stop(too_many_values(span)));
        }
        let entry = |first: usize| {
            Ok(Entry {
                key: copier.value(entries.raw_get(first)?),
                value: copier.value(entries.raw_get(first + 1)?),
                site: site(entries.raw_get(first + 2)?),
            })
        };
        let entries = (1..size)
            .step_by(3)
            .map(entry)
            .collect::<mlua::Result<_>>()?;
        let table = &mut copier.tables[id.0];
        (table.site, table.entries) = (constructor, entries);
    }
    cite_calls(&mut copier.tables, &traced, &session.lock());
    Ok(Document {
        root: copied_root,
        returned_at,
        tables: copier.tables,
    })
}

fn cite_calls(tables: &mut [Table], traced: &[(TableId, usize)], session: &Session) {
    let mut traces = vec![Vec::new(); session.traces.len()];
    let used: HashSet<usize> = traced.iter().map(|&(_, trace)| trace).collect();
    for (trace, &number) in session.traces.iter().filter(|(_, it)| used.contains(it)) {
        traces[number].clone_from(trace);
    }
    let calls = calls::cited(&traces).into_iter();
    let calls: Vec<_> = calls
        .map(|call| call.map(|line| session.extent(line)))
        .collect();
    for &(table, trace) in traced {
        tables[table.0].call = calls.get(trace).copied().flatten();
    }
}

struct Copier {
    /// Tables and strings by their address.
    copies: HashMap<*const c_void, Value>,
    pending: VecDeque<(TableId, mlua::Table)>,
    tables: Vec<Table>,
}

impl Copier {
    fn value(&mut self, value: mlua::Value) -> Value {
        match value {
            mlua::Value::Nil => Value::Nil,
            mlua::Value::Boolean(value) => Value::Bool(value),
            mlua::Value::Integer(number) => Value::Integer(number),
            mlua::Value::Number(number) => Value::Number(number),
            mlua::Value::String(string) => self
                .copies
                .entry(string.to_pointer())
                .or_insert_with(|| text(&string))
                .clone(),
            mlua::Value::Table(table) => self.table(table),
            _ => Value::Function,
        }
    }

    fn table(&mut self, table: mlua::Table) -> Value {
        let copy = self.copies.entry(table.to_pointer()).or_insert_with(|| {
            let id = TableId(self.tables.len());
            self.tables.push(Table::default());
            self.pending.push_back((id, table));
            Value::Table(id)
        });
        if let Value::Table(id) = copy {
            self.tables[id.0].uses += 1;
        }
        copy.clone()
    }
}

fn text(string: &LuaString) -> Value {
    let bytes = string.as_bytes();
    if bytes.len() > limits::TEXT {
        return Value::Overlong;
    }
    // Bytes that were not text in the file have already become U+FFFD; escapes can make more.
    let text = String::from_utf8_lossy(&bytes);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        Value::Garbled(text.into())
    } else {
        Value::Text(text.nfc().collect::<String>().into())
    }
}

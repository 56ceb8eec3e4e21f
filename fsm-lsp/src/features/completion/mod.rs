//! Completion. The place comes from the sketch, so it works while the file is broken.

mod items;
mod names;

use std::ops::Range;
use std::sync::Arc;

use fsm_compiler::names::continues_word;
use serde_json::{Value, json};

use self::items::{Icon, Item, Offered};
use self::names::{Names, split};
use crate::analysis::Kind;
use crate::edit::{self, Edit};
use crate::files::Buffers;
use crate::protocol::Client;
use crate::sketch::{Class, Quoted, Shape, Sketch, Slot, Table};
use crate::text::Text;
use crate::workspace::Recalled;

struct Place<'a> {
    text: &'a Text,
    sketch: &'a Sketch,
    cursor: usize,
    kind: Kind,
    names: Names,
}

struct Choices {
    items: Vec<Item>,
    replaced: Range<usize>,
    /// From a label to Lua.
    write: fn(&str) -> String,
}

/// `None` in plain Lua.
pub fn complete(
    client: &Client,
    buffers: &Buffers,
    recalled: &Recalled,
    text: &Arc<Text>,
    cursor: usize,
) -> Option<Value> {
    let sketch = text.sketch();
    let place = Place {
        text,
        sketch,
        cursor,
        kind: recalled.kind,
        names: Names::of(recalled, buffers, sketch),
    };
    let last = sketch.token_from(cursor).checked_sub(1)?;
    let choices = match &sketch.tokens[last].quoted {
        Some(quoted) if (quoted.inside.start..=quoted.inside.end).contains(&cursor) => {
            place.in_string(last, quoted)?
        }
        _ => place.in_table(last)?,
    };
    let items = choices.items.iter().enumerate().map(|(order, item)| {
        let edit = Edit::replace(
            text.spot(choices.replaced.clone()),
            (choices.write)(&item.label),
        );
        json!({
            "label": item.label,
            "kind": item.icon as u8,
            "detail": item.detail,
            "documentation": item.description,
            "sortText": format!("{order:05}"),
            "textEdit": client.text_edit(&edit),
        })
    });
    Some(items.collect())
}

impl Place<'_> {
    fn in_string(&self, number: usize, quoted: &Quoted) -> Option<Choices> {
        let body = &self.text.body;
        let token = &self.sketch.tokens[number];
        let table = token.table.map(|it| &self.sketch[it]);
        let before = &body[quoted.inside.start..self.cursor];
        let rest = &body[self.cursor..quoted.inside.end];
        let end = quoted.inside.end - rest.trim_start_matches(continues_word).len();
        let is_key = self.sketch.written(body, number.wrapping_sub(1)) == "[";
        let slot = self.sketch.slot(body, number, self.kind);
        let (items, typed) = match (slot, table) {
            (Some(Slot::Expression(assigned)), _) => {
                let earlier = before.trim_end_matches(|it| continues_word(it) || it == '.');
                let typed = &before[earlier.len()..];
                if typed.starts_with(|it: char| it.is_ascii_digit()) {
                    return None;
                }
                let unquoted = earlier.trim_end_matches(['"', '\'', '\\']);
                (
                    self.offered(table).in_expression(unquoted, typed, assigned),
                    typed,
                )
            }
            (Some(slot), _) => (self.offered_in(table, &slot).names(&slot, before), before),
            (None, Some(table)) if is_key && table.shape.keys().is_empty() => {
                (self.keys(table)?, before)
            }
            _ => return None,
        };
        Some(Choices {
            items,
            replaced: self.cursor - typed.len()..end,
            write: edit::escaped,
        })
    }

    /// A key, or a name together with its quotes.
    fn in_table(&self, last: usize) -> Option<Choices> {
        let (body, sketch) = (&self.text.body, self.sketch);
        let token = &sketch.tokens[last];
        let is_typing =
            matches!(token.class, Class::Name | Class::Keyword) && token.range.end >= self.cursor;
        let (replaced, previous) = match is_typing {
            true => (token.range.clone(), last.checked_sub(1)?),
            false => (self.cursor..self.cursor, last),
        };
        let before = &sketch.tokens[previous];
        let gap = body.get(before.range.end..replaced.start)?;
        let line = gap.rsplit('\n').next().unwrap_or_default();
        if line.contains("--") || gap.rfind("--[") > gap.rfind(']') {
            return None;
        }
        let mut around = sketch.tables_around(before.range.start);
        let table = around
            .find(|it| it.range.end > before.range.end || !body[..it.range.end].ends_with('}'))?;
        let written = sketch.written(body, previous);
        if !table.shape.suits(self.kind)
            || !(before.is_direct || matches!(written, "{" | "}" | ")"))
        {
            return None;
        }
        if written == "=" {
            let slot = sketch.slot_of(table, table.field_at(before.range.start)?)?;
            let items = self.offered_in(Some(table), &slot).names(&slot, "");
            return (!items.is_empty()).then_some(Choices {
                items,
                replaced,
                write: edit::string,
            });
        }
        let ends_value = !matches!(before.class, Class::Symbol | Class::Keyword)
            || matches!(written, "}" | ")" | "true" | "false");
        if !(matches!(written, "{" | "," | ";") || ends_value && gap.contains('\n')) {
            return None;
        }
        let has_equals = is_typing && sketch.written(body, last + 1) == "=";
        let is_free = |item: &Item| {
            table
                .field(&item.label)
                .is_none_or(|it| it.range.start == replaced.start)
        };
        Some(Choices {
            items: self.keys(table)?.into_iter().filter(is_free).collect(),
            replaced,
            write: if has_equals {
                edit::key
            } else {
                |name| edit::key(name) + " = "
            },
        })
    }

    fn keys(&self, table: &Table) -> Option<Vec<Item>> {
        let offered = self.offered(Some(table));
        match table.shape {
            Shape::Targets => Some(offered.names(&Slot::State, "")),
            Shape::Set => Some(offered.parameters(|_| true)),
            Shape::Rates => Some(offered.parameters(|kind| kind == "float")),
            shape if shape.keys().is_empty() => None,
            shape => Some(
                shape
                    .keys()
                    .iter()
                    .map(|it| Item::plain(it, Icon::Key))
                    .collect(),
            ),
        }
    }

    fn offered_in(&self, table: Option<&Table>, slot: &Slot<'_>) -> Offered<'_> {
        match (table, slot) {
            (Some(state), Slot::Child) => Offered {
                names: &self.names,
                scope: self.path_of(state),
            },
            _ => self.offered(table),
        }
    }

    /// The names as they are seen from inside `table`.
    fn offered(&self, table: Option<&Table>) -> Offered<'_> {
        let mut list = None;
        let mut around = table
            .into_iter()
            .chain(self.sketch.outward(table.and_then(|it| it.parent)));
        let state = around.find(|it| {
            let is_state = matches!(it.shape, Shape::State | Shape::Machine);
            list = if is_state { list } else { it.name.as_deref() };
            is_state
        });
        let path = state.map(|it| self.path_of(it)).unwrap_or_default();
        Offered {
            names: &self.names,
            scope: if list == Some("anyState") {
                &path
            } else {
                split(&path).0
            }
            .to_owned(),
        }
    }

    /// A state that stands alone in a variable or a file is known by its first child.
    fn path_of(&self, state: &Table) -> String {
        let mut end = self.sketch.state_path(state);
        let states = self.sketch.inner(state, "states");
        match states.and_then(|it| it.fields.first()?.name()) {
            _ if state.shape == Shape::Machine => String::new(),
            Some(child) if end.is_empty() => {
                end.push(child);
                split(&self.names.place(&end)).0.to_owned()
            }
            _ => self.names.place(&end),
        }
    }
}

//! Changes to files, and how to write Lua in the style around it.

use std::collections::BTreeMap;
use std::sync::Arc;

use fsm_lua::editor::{Class, Tokens};

use crate::files::Files;
use crate::sketch::{Field, Table};
use crate::text::{Spot, Text};

#[derive(Clone)]
pub struct Edit {
    pub spot: Spot,
    /// Its line breaks are `\n`.
    pub new: String,
}

impl Edit {
    pub fn replace(spot: Spot, new: impl Into<String>) -> Self {
        let new = new.into();
        Self { spot, new }
    }

    pub fn insert(text: &Arc<Text>, offset: usize, new: impl Into<String>) -> Self {
        Self::replace(text.spot(offset..offset), new)
    }
}

impl Files {
    /// As they would be after `edits`, which do not overlap.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut by_file: BTreeMap<_, Vec<&Edit>> = BTreeMap::new();
        for edit in edits {
            by_file.entry(&edit.spot.text.path).or_default().push(edit);
        }
        let mut files = self.clone();
        for (path, mut edits) in by_file {
            edits.sort_by_key(|edit| edit.spot.key());
            let old = &edits[0].spot.text.body;
            let (mut new, mut copied) = (String::new(), 0);
            for edit in &edits {
                new += &old[copied..edit.spot.range.start.max(copied)];
                new += &edit.new;
                copied = edit.spot.range.end.max(copied);
            }
            new += &old[copied..];
            files.buffers.insert(path.clone(), Text::new(path, &new));
        }
        files
    }
}

/// A name as it must be written between quotes.
pub fn escaped(name: &str) -> String {
    let mut escaped = String::new();
    for character in name.chars() {
        match character {
            '"' | '\'' | '\\' => escaped.extend(['\\', character]),
            _ if character.is_control() => escaped.extend(character.escape_unicode()),
            _ => escaped.push(character),
        }
    }
    escaped
}

pub fn string(name: &str) -> String {
    format!("\"{}\"", escaped(name))
}

/// `name`, or `["name"]` if Lua needs that.
pub fn key(name: &str) -> String {
    match Tokens::new(name).next() {
        Some(token) if token.class == Class::Name && token.text == name => name.to_owned(),
        _ => format!("[{}]", string(name)),
    }
}

/// Replaces a key that is written without quotes, in a table or after a dot.
pub fn replace_key(spot: &Spot, name: &str) -> Edit {
    let (new, mut spot) = (key(name), spot.clone());
    let before = spot.text.body[..spot.range.start].trim_end();
    if new != name && before.ends_with('.') {
        spot.range.start = before.len() - 1;
    }
    Edit::replace(spot, new)
}

/// Makes `item` the last field of `table`.
pub fn append(text: &Arc<Text>, table: &Table, item: &str) -> Vec<Edit> {
    let (open, close) = (table.range.start + 1, table.range.end - 1);
    if !text.body[..table.range.end].ends_with('}') {
        return Vec::new();
    }
    let margin = |offset| Some(text.line_before(offset)).filter(|it| it.trim().is_empty());
    let Some(last) = table.fields.last() else {
        return vec![match margin(close) {
            Some(outer) => Edit::insert(text, close - outer.len(), format!("{outer}    {item},\n")),
            None if text.body[open..close].trim().is_empty() => {
                Edit::replace(text.spot(open..close), format!(" {item} "))
            }
            None => Edit::insert(text, open, format!(" {item}")),
        }];
    };
    let inner = table
        .fields
        .iter()
        .rev()
        .find_map(|it| margin(it.range.start));
    let (Some(inner), Some(outer)) = (inner, margin(close)) else {
        return vec![Edit::insert(text, last.range.end, format!(", {item}"))];
    };
    let sketch = text.sketch();
    let has_comma = sketch.written(&text.body, last.value.end) != "}";
    let comma = (!has_comma).then(|| Edit::insert(text, last.range.end, ","));
    let line = Edit::insert(text, close - outer.len(), format!("{inner}{item},\n"));
    comma.into_iter().chain([line]).collect()
}

/// Adds `item` to the list under `key` in `table`. A value that is not written as a list becomes
/// the first entry of one.
pub fn extend(text: &Arc<Text>, table: &Table, key: &str, item: &str) -> Vec<Edit> {
    let sketch = text.sketch();
    match table.field(key) {
        Some(&Field {
            table: Some(list), ..
        }) => append(text, &sketch[list], item),
        Some(field) if !field.value.is_empty() => vec![
            Edit::insert(text, sketch.tokens[field.value.start].range.start, "{ "),
            Edit::insert(text, field.range.end, format!(", {item} }}")),
        ],
        _ => add_field(text, table, &format!("{key} = {{ {item} }}")),
    }
}

/// Adds `field` to `table`, above its states if it has any, since those are long.
pub fn add_field(text: &Arc<Text>, table: &Table, field: &str) -> Vec<Edit> {
    let Some(states) = table.field("states") else {
        return append(text, table, field);
    };
    let gap = match text.line_before(states.range.start) {
        margin if margin.trim().is_empty() => format!("\n{margin}"),
        _ => " ".to_owned(),
    };
    vec![Edit::insert(
        text,
        states.range.start,
        format!("{field},{gap}"),
    )]
}

//! A file's tables as they are written, without running it.
//!
//! This never fails. It reads past a missing comma, quote or brace, since a file is broken for most
//! of the time in which someone types.

mod calls;
mod parse;
mod quoted;
mod shape;
mod slot;

use std::iter;
use std::ops::{Index, Range};

pub use fsm_lua::editor::Class;
pub use quoted::Quoted;
pub use shape::Shape;
pub use slot::Slot;

use crate::text::Text;

pub struct Sketch {
    pub tokens: Vec<Token>,
    /// In the order of their opening braces.
    pub tables: Vec<Table>,
}

pub struct Token {
    pub class: Class,
    pub range: Range<usize>,
    /// For a string.
    pub quoted: Option<Quoted>,
    /// The innermost table around it.
    pub table: Option<TableId>,
    /// Whether it is in that table itself, and not in brackets or a function there.
    pub is_direct: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(usize);

pub struct Table {
    /// With its braces.
    pub range: Range<usize>,
    pub shape: Shape,
    pub fields: Vec<Field>,
    /// The innermost table around it.
    pub parent: Option<TableId>,
    /// The key or the variable that it is given to.
    pub name: Option<String>,
    /// The number of its `{` among the tokens.
    opening: usize,
}

pub struct Field {
    pub range: Range<usize>,
    /// Its name is empty if Lua computes it.
    pub key: Option<Key>,
    /// Numbers of tokens. There are none after a bare `key =`.
    pub value: Range<usize>,
    /// The value, if that is a table.
    pub table: Option<TableId>,
}

pub struct Key {
    pub name: String,
    /// Without any square brackets.
    pub range: Range<usize>,
}

impl Index<TableId> for Sketch {
    type Output = Table;

    fn index(&self, id: TableId) -> &Table {
        &self.tables[id.0]
    }
}

impl Sketch {
    pub fn of(text: &Text) -> Self {
        let mut sketch = parse::parse(&text.body);
        shape::infer(&mut sketch, text);
        sketch
    }

    /// The number of the first token that starts at `offset` or later.
    pub fn token_from(&self, offset: usize) -> usize {
        self.tokens.partition_point(|it| it.range.start < offset)
    }

    /// The number of the token that is exactly `range`.
    pub fn token_at(&self, range: &Range<usize>) -> Option<usize> {
        let number = self.token_from(range.start);
        (self.tokens.get(number)?.range == *range).then_some(number)
    }

    /// Each string, with its number among the tokens.
    pub fn strings(&self) -> impl Iterator<Item = (usize, &Quoted)> {
        let tokens = self.tokens.iter().enumerate();
        tokens.filter_map(|(number, token)| Some((number, token.quoted.as_ref()?)))
    }

    /// `table`, and then those around it.
    pub fn outward(&self, table: Option<TableId>) -> impl Iterator<Item = &Table> {
        iter::successors(table.map(|id| &self[id]), |it| Some(&self[it.parent?]))
    }

    /// The tables in which `offset` lies or which start there, from the inside out.
    pub fn tables_around(&self, offset: usize) -> impl Iterator<Item = &Table> {
        let started = self.tables.partition_point(|it| it.range.start <= offset);
        self.outward(started.checked_sub(1).map(TableId))
            .skip_while(move |table| table.range.end <= offset)
    }

    /// The field that `token` is part of.
    pub fn field_of(&self, token: &Token) -> Option<(&Table, &Field)> {
        let table = &self[token.table?];
        Some((table, table.field_at(token.range.start)?))
    }

    /// The field whose key is exactly `range`.
    pub fn field_with_key(&self, range: &Range<usize>) -> Option<&Field> {
        let (_, field) = self.field_of(&self.tokens[self.token_at(range)?])?;
        (field.key.as_ref()?.range == *range).then_some(field)
    }

    /// The value of `field`, if it is one string.
    pub fn string(&self, field: &Field) -> Option<&str> {
        match &self.tokens[field.value.clone()] {
            [only] => Some(&only.quoted.as_ref()?.value),
            _ => None,
        }
    }

    pub fn inner(&self, table: &Table, key: &str) -> Option<&Table> {
        Some(&self[table.field(key)?.table?])
    }

    pub fn with_shape(&self, shape: Shape) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter(move |it| it.shape == shape)
    }

    /// The names of the states that `table` is or lies in, outermost first. In a shared file or a
    /// helper, this is only the end of a path.
    pub fn state_path<'a>(&'a self, table: &'a Table) -> Vec<&'a str> {
        let is_listed = |it: &&Table| it.parent.is_some_and(|id| self[id].shape == Shape::States);
        let states = iter::once(table).chain(self.outward(table.parent));
        let mut path = Vec::from_iter(states.filter(is_listed).filter_map(|it| it.name.as_deref()));
        path.reverse();
        path
    }
}

impl Table {
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|it| it.name() == Some(key))
    }

    pub fn field_at(&self, offset: usize) -> Option<&Field> {
        let started = self.fields.partition_point(|it| it.range.start <= offset);
        let field = self.fields[..started].last()?;
        (offset < field.range.end).then_some(field)
    }
}

impl Field {
    pub fn name(&self) -> Option<&str> {
        Some(&self.key.as_ref()?.name)
    }
}

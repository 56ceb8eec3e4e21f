//! What a file returned, copied out of Lua with the places where it was written.

use std::ops::Index;
use std::sync::Arc;

use fsm_compiler::diagnostic::quoted;

use crate::scan::Site;
use crate::source::Extent;

/// The returned value and every table that it reaches. Tables may be shared or cyclic.
pub(crate) struct Document {
    pub root: Value,
    /// What follows the file's `return`.
    pub returned_at: Extent,
    pub tables: Vec<Table>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableId(pub usize);

impl Index<TableId> for Document {
    type Output = Table;

    fn index(&self, id: TableId) -> &Table {
        &self.tables[id.0]
    }
}

#[derive(Default)]
pub(crate) struct Table {
    /// Its constructor, unless a library function made it.
    pub site: Option<Site>,
    /// The line to cite for it, if it is a transition or a reaction that a helper made.
    pub call: Option<Extent>,
    /// In written order, with the fields that were written but turned out to be `nil`.
    pub entries: Vec<Entry>,
    /// How many entries of the document hold it.
    pub uses: usize,
}

pub(crate) struct Entry {
    pub key: Value,
    pub value: Value,
    /// Its field or assignment, unless a library function put it there.
    pub site: Option<Site>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Nil,
    Bool(bool),
    /// What Lua calls an integer, as `3` is and `3.0` is not.
    Integer(i64),
    Number(f64),
    /// In Unicode's composed form.
    Text(Arc<str>),
    /// A string with bytes that are not text.
    Garbled(Arc<str>),
    /// A string too long for any use.
    Overlong,
    Table(TableId),
    Function,
    /// Stands in for a variable that does not exist, which has been reported.
    Undefined,
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it is a string, even one that cannot be used.
    pub fn is_string(&self) -> bool {
        matches!(self, Self::Text(_) | Self::Garbled(_) | Self::Overlong)
    }

    /// The position in a list that this key stands for.
    pub fn index(&self) -> Option<usize> {
        let number = self.number()?;
        (number >= 1.0 && number.fract() == 0.0).then_some(number as usize)
    }

    /// Words that complete "but this is ...".
    pub fn described(&self) -> String {
        match self {
            Self::Nil | Self::Undefined => "`nil`".to_owned(),
            Self::Bool(value) => format!("`{value}`"),
            Self::Integer(_) | Self::Number(_) => "a number".to_owned(),
            Self::Text(text) | Self::Garbled(text) => format!("the text {}", quoted(text)),
            Self::Overlong => "a long text".to_owned(),
            Self::Table(_) => "a table".to_owned(),
            Self::Function => "a function".to_owned(),
        }
    }
}

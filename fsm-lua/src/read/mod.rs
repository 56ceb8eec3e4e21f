//! From Lua values to the compiler's syntax tree.
//!
//! This checks only that each value has the right shape. What cannot be read is reported and left
//! out, and the part of the tree around it is marked as damaged, so that `check` adds no echo.

mod conditions;
mod declarations;
mod entries;
mod expressions;
mod lists;
mod scalars;
mod states;
mod tables;
mod targets;
mod words;

use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::syntax::{Dialect, Machine, Name, Reading, Span};

use crate::document::{Document, TableId, Value};
use crate::limits;
use crate::source::{Extent, SourceMap};

/// The machine called `name`, or `None` if an error leaves nothing worth checking.
pub(crate) fn read(
    document: &Document,
    name: String,
    sources: &mut SourceMap,
    errors: &mut Vec<Diagnostic>,
) -> Option<Machine> {
    let root = Item {
        key: &Value::Nil,
        value: &document.root,
        key_at: document.returned_at,
        at: document.returned_at,
        used: None,
    };
    let mut reader = Reader {
        document,
        sources,
        errors,
        machine: Machine {
            dialect: Dialect::Lua,
            ..Machine::default()
        },
        ancestors: Vec::new(),
        spent: Spent::default(),
        mistakes: 0,
        gave_up: false,
    };
    let name = Name {
        value: name,
        span: reader.span(root),
    };
    reader.machine.root = reader.root(name, root)?;
    (!reader.gave_up).then_some(reader.machine)
}

pub(crate) fn too_many_values(span: Span) -> Diagnostic {
    let message = format!("a machine can have at most {} values", limits::VALUES);
    Diagnostic::error(span, message).help("a table counts again for each place where it is used")
}

/// One entry of a table, in one use of that table.
#[derive(Clone, Copy)]
struct Item<'a> {
    key: &'a Value,
    value: &'a Value,
    key_at: Extent,
    at: Extent,
    /// Where its table was put into the machine, if that is somewhere else.
    used: Option<Span>,
}

impl Item<'_> {
    /// The key, as a value in its own right.
    fn as_key(self) -> Self {
        Self {
            key: &Value::Nil,
            value: self.key,
            at: self.key_at,
            ..self
        }
    }
}

/// Shared tables can unfold to any size, so reading stops as soon as a limit is passed.
#[derive(Default)]
struct Spent {
    values: usize,
    states: usize,
    /// Transitions and reactions.
    entries: usize,
}

struct Reader<'a> {
    document: &'a Document,
    sources: &'a mut SourceMap,
    errors: &'a mut Vec<Diagnostic>,
    machine: Machine,
    /// The tables of the states that are being read, outermost first.
    ancestors: Vec<TableId>,
    spent: Spent,
    /// How many values were unreadable, including those that were reported while the file ran.
    mistakes: usize,
    gave_up: bool,
}

impl Reader<'_> {
    fn span(&mut self, item: Item<'_>) -> Span {
        self.sources.span(item.at, item.used)
    }

    /// The span of a key with its value.
    fn whole_span(&mut self, item: Item<'_>) -> Span {
        self.sources.span(
            Extent {
                start: item.key_at.start,
                ..item.at
            },
            item.used,
        )
    }

    /// Reports `item`, and gives `None` for the caller to return.
    fn error<T>(
        &mut self,
        item: Item<'_>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        if *item.value == Value::Undefined {
            self.mistakes += 1;
        } else {
            let span = self.span(item);
            self.report(Diagnostic::error(span, message).help(help));
        }
        None
    }

    fn report(&mut self, error: Diagnostic) {
        /// Far more than are shown, as a shared table repeats its errors.
        const MOST: usize = 100 * limits::REPORTS;
        self.mistakes += 1;
        if !self.gave_up {
            self.errors.push(error);
            self.gave_up = self.errors.len() >= MOST;
        }
    }

    fn give_up(&mut self, error: Diagnostic) {
        if !self.gave_up {
            self.errors.push(error);
            self.gave_up = true;
        }
    }

    /// What `read` gives, and whether it met a mistake on the way.
    fn watching<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, Reading) {
        let before = self.mistakes;
        let value = read(self);
        (
            value,
            if self.mistakes == before {
                Reading::Whole
            } else {
                Reading::Damaged
            },
        )
    }

    /// Like `read`, but a mistake may have lost the declaration of a name.
    fn declaring<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let (value, reading) = self.watching(read);
        if reading == Reading::Damaged {
            self.machine.declarations = reading;
        }
        value
    }
}

//! Rewrites Lua so that its tables remember how they were written.
//!
//! An evaluated table has lost its lines, the order of its keys, its duplicate keys and its `nil`s.
//! So constructors and assignments become calls into `tables.lua`, each with the number of a
//! [`Site`], and all else stays as it is, on the line where it was:
//!
//! | Written            | Run                                                     |
//! | ------------------ | ------------------------------------------------------- |
//! | `{ a = x, y }`     | `__fsm.table(0):field(1, "a", x):field(2, 1, y):done()` |
//! | `{ f() }`          | `__fsm.table(0):call(1, 1, f()):done()`                 |
//! | `{ ... }`          | `__fsm.table(0):spread(1, 1, ...):done()`               |
//! | `t.a = x`          | `__fsm.target(0, t).a = x`                              |
//! | `function t:f(x)`  | `__fsm.target(0, t).f = function(self, x)`              |
//! | `return f()`       | `return __fsm.pass(f())`                                |
//!
//! In a function, what looks like a transition or a reaction starts with `__fsm.entry` in place of
//! `__fsm.table`, and so also remembers who called for it.

mod expressions;
mod statements;
mod tokens;

use std::mem;
use std::ops::Range;

pub(crate) use expressions::is_unpack;
pub use tokens::{Class, Token, Tokens};

use crate::source::{Extent, FileId};

/// A constructor, one of its fields, or an assignment to a key.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Site {
    /// The same as `value` where no key is written.
    pub key: Extent,
    pub value: Extent,
    /// Whether it stands in a function, which may be called from anywhere.
    pub in_function: bool,
}

/// A rewritten file.
pub(crate) struct Rewritten {
    /// A chunk that takes `tables.lua` and `require`, and returns the file as a function.
    pub code: String,
    pub sites: Vec<Site>,
    /// What follows the last `return` that is outside all functions.
    pub returned_at: Option<Extent>,
    pub losses: Vec<(Loss, Extent)>,
    /// Each `table.unpack` among arguments or results that is not the last of them.
    pub truncated: Vec<Extent>,
}

/// Valid Lua that throws away something that was written.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Loss {
    /// A value that has no variable to go in, as in `delay = 2,5`.
    Surplus,
    /// `and` or `or` after something that is always true, as in `{ "seen" } or { "heard" }`.
    Connective,
}

/// The token that the grammar does not allow.
pub(crate) struct Stuck<'a> {
    pub found: Token<'a>,
    pub expected: Expected,
    /// The token before it.
    pub previous: Option<Token<'a>>,
    /// The innermost `{` that is open, and the start of its current field.
    pub table: Option<OpenTable>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenTable {
    pub brace: usize,
    pub field: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    /// A comma or the `}` of a table.
    Separator,
    Value,
    Statement,
    /// Less nesting.
    Shallower,
    Other,
}

/// Numbers the sites of `text` from `first_site` on. Passing does not prove it to be valid Lua.
pub(crate) fn rewrite(text: &str, file: FileId, first_site: usize) -> Result<Rewritten, Stuck<'_>> {
    let mut rest = Tokens::new(text);
    let mut scanner = Scanner {
        text,
        file,
        current: rest.take_one(),
        previous: None,
        rest,
        depth: 0,
        in_function: false,
        table: None,
        edits: Vec::new(),
        first_site,
        sites: Vec::new(),
        returned_at: None,
        losses: Vec::new(),
        truncated: Vec::new(),
    };
    match scanner.chunk() {
        Ok(()) => Ok(scanner.finish()),
        Err(expected) => Err(Stuck {
            found: scanner.current,
            expected,
            previous: scanner.previous,
            table: scanner.table,
        }),
    }
}

type Scan<T = ()> = Result<T, Expected>;

/// A recursive descent through Lua's grammar that builds no tree.
struct Scanner<'a> {
    text: &'a str,
    file: FileId,
    previous: Option<Token<'a>>,
    current: Token<'a>,
    rest: Tokens<'a>,
    depth: usize,
    in_function: bool,
    table: Option<OpenTable>,
    edits: Vec<Edit>,
    first_site: usize,
    sites: Vec<Site>,
    returned_at: Option<Extent>,
    losses: Vec<(Loss, Extent)>,
    truncated: Vec<Extent>,
}

/// Text to put in place of a range. Of two at one place, the one that was made first comes first.
struct Edit {
    range: Range<usize>,
    text: String,
}

impl<'a> Scanner<'a> {
    fn advance(&mut self) -> Token<'a> {
        *self
            .previous
            .insert(mem::replace(&mut self.current, self.rest.take_one()))
    }

    fn at(&self, text: &str) -> bool {
        self.current.text == text
    }

    fn accept(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, text: &str) -> Scan {
        self.accept(text).then_some(()).ok_or(Expected::Other)
    }

    fn name(&mut self) -> Scan<Token<'a>> {
        match self.current.class {
            Class::Name => Ok(self.advance()),
            _ => Err(Expected::Other),
        }
    }

    /// The end of the last token that was consumed.
    fn end(&self) -> usize {
        self.previous.map_or(0, |token| token.range().end)
    }

    fn nested<T>(&mut self, scan: impl FnOnce(&mut Self) -> Scan<T>) -> Scan<T> {
        /// Where Lua's own parser gives up.
        const DEEPEST: usize = 200;
        if self.depth == DEEPEST {
            return Err(Expected::Shallower);
        }
        self.depth += 1;
        let scanned = scan(self)?;
        self.depth -= 1;
        Ok(scanned)
    }

    /// Adds a site and returns its number.
    fn site(&mut self, key: Range<usize>, value: Range<usize>) -> usize {
        self.sites.push(Site {
            key: Extent::new(self.file, key),
            value: Extent::new(self.file, value),
            in_function: self.in_function,
        });
        self.first_site + self.sites.len() - 1
    }

    fn lose(&mut self, loss: Loss, range: Range<usize>) {
        self.losses.push((loss, Extent::new(self.file, range)));
    }

    fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.edits.push(Edit {
            range,
            text: text.into(),
        });
    }

    fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    /// Keeps a place in the order of edits for text that depends on what follows.
    fn reserve(&mut self, range: Range<usize>) -> usize {
        self.replace(range, "");
        self.edits.len() - 1
    }

    fn finish(mut self) -> Rewritten {
        self.edits.sort_by_key(|edit| edit.range.start);
        let mut code = "local __fsm, require = ... return function(...) ".to_owned();
        let mut copied = 0;
        for edit in &self.edits {
            code += &self.text[copied..edit.range.start];
            code += &edit.text;
            copied = edit.range.end;
        }
        code += &self.text[copied..];
        code += "\nend";
        Rewritten {
            code,
            sites: self.sites,
            returned_at: self.returned_at,
            losses: self.losses,
            truncated: self.truncated,
        }
    }
}

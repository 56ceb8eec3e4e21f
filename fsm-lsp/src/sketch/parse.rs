//! From text to tokens, tables and fields.

use fsm_lua::editor::Tokens;

use super::{Class, Field, Key, Quoted, Shape, Sketch, Table, TableId, Token};

/// Something that is open.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Frame {
    Table,
    Brackets,
    Block,
}

struct Parser<'a> {
    body: &'a str,
    sketch: Sketch,
    frames: Vec<Frame>,
    /// For each open table, the first token of the field that is being read.
    tables: Vec<(TableId, usize)>,
}

pub(super) fn parse(body: &str) -> Sketch {
    let mut parser = Parser {
        body,
        sketch: Sketch {
            tokens: tokens(body),
            tables: Vec::new(),
        },
        frames: Vec::new(),
        tables: Vec::new(),
    };
    let count = parser.sketch.tokens.len();
    (0..count).for_each(|number| parser.read(number));
    while !parser.tables.is_empty() {
        parser.close_table(count, body.len());
    }
    parser.sketch
}

fn tokens(body: &str) -> Vec<Token> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(token) = Tokens::new(&body[start..]).next() {
        let range = start + token.start..start + token.range().end;
        let quoted = (token.class == Class::String).then(|| Quoted::at(body, range.clone()));
        let range = quoted.as_ref().map_or(range, |it| it.whole.clone());
        start = range.end;
        tokens.push(Token {
            class: token.class,
            range,
            quoted,
            table: None,
            is_direct: false,
        });
    }
    tokens
}

impl Sketch {
    /// How a token is written. There is an empty one before the first and after the last.
    pub fn written<'a>(&self, body: &'a str, number: usize) -> &'a str {
        let token = self.tokens.get(number);
        token.map_or("", |token| &body[token.range.clone()])
    }
}

impl Parser<'_> {
    fn read(&mut self, number: usize) {
        let written = |number| self.sketch.written(self.body, number);
        let text = written(number);
        let starts_key = self.sketch.tokens[number].class == Class::Name
            && written(number + 1) == "="
            && written(number.wrapping_sub(1)) != ".";
        let range = self.sketch.tokens[number].range.clone();
        if matches!(text, "local" | "return") {
            while self.is_in(Frame::Table) {
                self.close_table(number, range.start);
            }
        }
        let is_direct = self.is_in(Frame::Table);
        let token = &mut self.sketch.tokens[number];
        (token.table, token.is_direct) = (self.tables.last().map(|it| it.0), is_direct);
        match text {
            "," | ";" if is_direct => self.close_field(number, number + 1),
            _ if is_direct && starts_key => self.close_field(number, number),
            "{" => self.open_table(number),
            "}" if !self.tables.is_empty() => self.close_table(number, range.end),
            "(" | "[" => self.frames.push(Frame::Brackets),
            "function" | "if" | "do" | "repeat" => self.frames.push(Frame::Block),
            ")" | "]" if self.is_in(Frame::Brackets) => drop(self.frames.pop()),
            "end" | "until" if self.is_in(Frame::Block) => drop(self.frames.pop()),
            _ => {}
        }
    }

    fn is_in(&self, frame: Frame) -> bool {
        self.frames.last() == Some(&frame)
    }

    fn open_table(&mut self, opening: usize) {
        let id = TableId(self.sketch.tables.len());
        let token = &self.sketch.tokens[opening];
        self.sketch.tables.push(Table {
            range: token.range.clone(),
            shape: Shape::Unknown,
            fields: Vec::new(),
            parent: token.table,
            name: None,
            opening,
        });
        self.frames.push(Frame::Table);
        self.tables.push((id, opening + 1));
    }

    fn close_table(&mut self, closing: usize, end: usize) {
        self.close_field(closing, closing);
        if let Some((id, _)) = self.tables.pop() {
            self.sketch.tables[id.0].range.end = end;
        }
        while self.frames.pop().is_some_and(|it| it != Frame::Table) {}
    }

    /// Ends the field before the token `end`, and starts another at `next`.
    fn close_field(&mut self, end: usize, next: usize) {
        let Some((id, first)) = self.tables.last_mut() else {
            return;
        };
        let (id, first) = (*id, std::mem::replace(first, next));
        if first < end {
            let field = self.field(first, end);
            self.sketch.tables[id.0].fields.push(field);
        }
    }

    fn field(&self, first: usize, end: usize) -> Field {
        let (sketch, tokens) = (&self.sketch, &self.sketch.tokens);
        let written = |number| sketch.written(self.body, number);
        let is_equals = |&number: &usize| written(number) == "=" && tokens[number].is_direct;
        let equals = match written(first) {
            "[" => (first..end).find(is_equals),
            _ => Some(first + 1).filter(|it| *it < end && is_equals(it)),
        };
        let key = equals.map(|equals| match &tokens[first..equals] {
            [_, inside @ .., _] if !inside.is_empty() => Key {
                name: match inside {
                    [only] => only.quoted.as_ref().map(|it| it.value.clone()),
                    _ => None,
                }
                .unwrap_or_default(),
                range: inside[0].range.start..inside[inside.len() - 1].range.end,
            },
            _ => Key {
                name: written(first).to_owned(),
                range: tokens[first].range.clone(),
            },
        });
        let value = equals.map_or(first, |equals| equals + 1)..end;
        let range = tokens[first].range.start..tokens[end - 1].range.end;
        let table = (sketch.tables)
            .binary_search_by_key(&value.start, |table| table.opening)
            .ok()
            .filter(|&table| sketch.tables[table].range.end >= range.end);
        Field {
            range,
            key,
            value,
            table: table.map(TableId),
        }
    }
}

//! Expressions, and the rewriting of table constructors.

use std::ops::Range;

use super::{Class, Expected, Loss, OpenTable, Scan, Scanner};
use crate::source::Extent;

/// A table with one of these keys may be a transition or a reaction.
const ENTRY_KEYS: [&str; 7] = ["to", "push", "pop", "best", "conditions", "set", "emit"];

/// What an expression is at its outermost.
pub(super) enum Form {
    Call,
    /// `...`
    Varargs,
    /// `table.key` or `table[key]`.
    Index {
        table_end: usize,
        key: Range<usize>,
    },
    Other,
}

impl Scanner<'_> {
    pub(super) fn expressions(&mut self) -> Scan<Form> {
        let mut last = self.measured_expression()?;
        if !self.at(",") {
            return Ok(last.0);
        }
        while self.accept(",") {
            if matches!(last.0, Form::Call) && is_unpack(&self.text[last.1.clone()]) {
                self.truncated.push(Extent::new(self.file, last.1));
            }
            last = self.measured_expression()?;
        }
        Ok(Form::Other)
    }

    /// Only where an expression ends matters here, so operators need no precedence.
    pub(super) fn expression(&mut self) -> Scan<Form> {
        self.nested(|scanner| {
            let is_literal =
                scanner.at("{") || matches!(scanner.current.class, Class::Number | Class::String);
            let mut form = scanner.operand()?;
            if is_literal && (scanner.at("and") || scanner.at("or")) {
                scanner.lose(Loss::Connective, scanner.current.range());
            }
            while is_binary(scanner.current.text) {
                scanner.advance();
                scanner.operand()?;
                form = Form::Other;
            }
            Ok(form)
        })
    }

    fn operand(&mut self) -> Scan<Form> {
        match (self.current.class, self.current.text) {
            (Class::Number | Class::String, _) | (_, "nil" | "true" | "false") => {
                self.advance();
            }
            (Class::Name, _) | (_, "(") => return self.suffixed(),
            (_, "{") => self.constructor()?,
            (_, "...") => {
                self.advance();
                return Ok(Form::Varargs);
            }
            (_, "not" | "-" | "#" | "~") => {
                self.advance();
                self.nested(Self::operand)?;
            }
            (_, "function") => {
                self.advance();
                self.function_body()?;
            }
            _ => return Err(Expected::Value),
        }
        Ok(Form::Other)
    }

    pub(super) fn suffixed(&mut self) -> Scan<Form> {
        if self.accept("(") {
            self.expression()?;
            self.expect(")")?;
        } else {
            self.name()?;
        }
        let mut form = Form::Other;
        loop {
            let table_end = self.end();
            form = if self.accept(".") {
                Form::Index {
                    table_end,
                    key: self.name()?.range(),
                }
            } else if self.accept("[") {
                let key = self.measured_expression()?.1;
                self.expect("]")?;
                Form::Index { table_end, key }
            } else if self.accept(":") {
                self.name()?;
                self.arguments()?
            } else if self.at("(") || self.at("{") || self.current.class == Class::String {
                self.arguments()?
            } else {
                return Ok(form);
            };
        }
    }

    fn measured_expression(&mut self) -> Scan<(Form, Range<usize>)> {
        let start = self.current.start;
        Ok((self.expression()?, start..self.end()))
    }

    fn arguments(&mut self) -> Scan<Form> {
        if self.current.class == Class::String {
            self.advance();
        } else if self.at("{") {
            self.insert(self.current.start, "(");
            self.constructor()?;
            self.insert(self.end(), ")");
        } else {
            self.expect("(")?;
            if !self.at(")") {
                self.expressions()?;
            }
            self.expect(")")?;
        }
        Ok(Form::Call)
    }

    fn constructor(&mut self) -> Scan {
        let brace = self.advance();
        let opening = self.reserve(brace.range());
        let outer = self.table;
        let (mut items, mut is_entry) = (0, false);
        while !self.at("}") {
            self.table = Some(OpenTable {
                brace: brace.start,
                field: self.current.start,
            });
            is_entry |= ENTRY_KEYS.contains(&self.current.text);
            self.field(&mut items)?;
        }
        self.table = outer;
        let closing = self.advance();
        self.replace(closing.range(), ":done()");
        let site = self.site(brace.start..self.end(), brace.start..self.end());
        let begin = if is_entry && self.in_function {
            "entry"
        } else {
            "table"
        };
        self.edits[opening].text = format!(" __fsm.{begin}({site})");
        Ok(())
    }

    /// One field and its separator. `items` counts those that have no key.
    fn field(&mut self, items: &mut usize) -> Scan {
        let opening = self.reserve(self.current.start..self.current.start);
        let key = self.key()?;
        let (form, value) = self.measured_expression()?;
        self.insert(value.end, ")");
        if self.at(",") || self.at(";") {
            let separator = self.advance();
            self.replace(separator.range(), "");
        } else if !self.at("}") {
            return Err(Expected::Separator);
        }
        self.edits[opening].text = if let Some(key) = key {
            format!(":field({},", self.site(key, value))
        } else {
            *items += 1;
            let method = match form {
                _ if !self.at("}") => "field",
                Form::Varargs => "spread",
                Form::Call if is_unpack(&self.text[value.clone()]) => "spread",
                Form::Call => "call",
                _ => "field",
            };
            format!(":{method}({},{items},", self.site(value.clone(), value))
        };
        Ok(())
    }

    /// Turns `name =` or `[expression] =` into an argument and a comma.
    fn key(&mut self) -> Scan<Option<Range<usize>>> {
        let key = if self.at("[") {
            self.replace(self.current.range(), "");
            self.advance();
            let key = self.measured_expression()?.1;
            self.replace(self.current.range(), "");
            self.expect("]")?;
            key
        } else if self.current.class == Class::Name && { self.rest }.take_one().text == "=" {
            let name = self.advance();
            self.replace(name.range(), format!("\"{}\"", name.text));
            name.range()
        } else {
            return Ok(None);
        };
        self.replace(self.current.range(), ",");
        self.expect("=")?;
        Ok(Some(key))
    }
}

/// Whether `call` is one of `table.unpack`, or of a local with its name.
pub(crate) fn is_unpack(call: &str) -> bool {
    call.trim_start_matches("table.").starts_with("unpack")
}

fn is_binary(operator: &str) -> bool {
    matches!(
        operator.as_bytes(),
        [
            b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&' | b'|' | b'~' | b'<' | b'>',
            ..
        ] | b".."
            | b"=="
            | b"and"
            | b"or"
    )
}

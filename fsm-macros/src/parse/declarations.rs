//! The items that belong to the whole machine.

use fsm_compiler::syntax::{Event, Expr, Formula, Node};

use super::cursor::Cursor;
use super::parser::{Parser, Result};
use super::values::starts_assignment;
use crate::spans::Extent;

impl Parser {
    /// What follows `word`, which is `params`, `events` or `formulas`.
    pub(super) fn declarations(
        &mut self,
        input: &mut Cursor,
        word: &str,
        keyword: Extent,
        depth: usize,
    ) -> Result<()> {
        if depth > 0 {
            let message = "parameters, events and formulas belong to the whole machine";
            self.error(keyword, message, "move this out to the module");
        }
        let block = self.block(input, "")?;
        // Each element marks what it has lost.
        _ = match word {
            "params" => self.parameters(block),
            "events" => self.events(block),
            _ => self.formulas(block),
        };
        Ok(())
    }

    /// What follows `clocks`.
    pub(super) fn clocks(
        &mut self,
        input: &mut Cursor,
        keyword: Extent,
        depth: usize,
    ) -> Result<()> {
        self.require(input, "wide", "write `clocks wide;`, or leave this out")?;
        if depth > 0 {
            let message = "all the clocks of a machine have one width";
            self.error(keyword, message, "move this out to the module");
        } else if self.machine.wide_clocks {
            self.repeated("clocks", keyword);
        }
        self.machine.wide_clocks = true;
        self.semicolon(input)
    }

    fn events(&mut self, block: Cursor) -> Result<()> {
        let starts = |input: &Cursor| input.at("#") || input.word(0).is_some();
        self.list(block, starts, &mut |parser, input| {
            let docs = parser.only_docs(input);
            let name = parser.declared_name(input, "the name of an event")?;
            parser.machine.events.push(Event { name, docs });
            Ok(())
        })
    }

    fn formulas(&mut self, block: Cursor) -> Result<()> {
        let starts = |input: &Cursor| input.at("#") || starts_assignment(input);
        self.list(block, starts, &mut |parser, input| {
            let docs = parser.only_docs(input);
            let name = parser.declared_name(input, "the name of a formula")?;
            let read = parser.definition(input);
            let outcome = read.as_ref().map(drop).map_err(|&reported| reported);
            let value = read.unwrap_or(Expr {
                value: Node::Unreadable,
                span: name.span,
            });
            parser.machine.formulas.push(Formula { name, docs, value });
            outcome
        })
    }

    /// What follows a formula's name.
    fn definition(&mut self, input: &mut Cursor) -> Result<Expr> {
        let help = "a formula needs no type; write it as in `close = distance < 3.0`";
        if let Err(reported) = self.require(input, "=", help) {
            // The `bool =` of `close: bool = ...` starts no formula.
            input.skip_until(|input| input.at(","));
            return Err(reported);
        }
        self.last_value(input, Self::expression)
    }
}

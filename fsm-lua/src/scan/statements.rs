//! Statements, and the rewriting of assignments.

use std::mem;

use super::expressions::Form;
use super::{Class, Expected, Loss, Scan, Scanner, Token};
use crate::source::Extent;

impl Scanner<'_> {
    pub(super) fn chunk(&mut self) -> Scan {
        self.block()?;
        match self.current.class {
            Class::End => Ok(()),
            _ => Err(Expected::Other),
        }
    }

    fn at_end_of_block(&self) -> bool {
        matches!(self.current.text, "" | "end" | "else" | "elseif" | "until")
    }

    fn block(&mut self) -> Scan {
        while !self.at_end_of_block() {
            if self.accept("return") {
                return self.returned();
            }
            self.nested(Self::statement)?;
        }
        Ok(())
    }

    fn block_and_end(&mut self) -> Scan {
        self.block()?;
        self.expect("end")
    }

    fn returned(&mut self) -> Scan {
        if !self.at_end_of_block() && !self.at(";") {
            let start = self.current.start;
            let opening = self.reserve(start..start);
            if let Form::Call = self.expressions()? {
                // A tail call would take this line off the stack, where errors look for it.
                self.edits[opening].text = " __fsm.pass(".to_owned();
                self.insert(self.end(), ")");
            }
            if !self.in_function {
                self.returned_at = Some(Extent::new(self.file, start..self.end()));
            }
        }
        self.accept(";");
        Ok(())
    }

    fn statement(&mut self) -> Scan {
        if self.current.class == Class::Name || self.at("(") {
            return self.call_or_assignment();
        }
        let rest: fn(&mut Self) -> Scan = match self.current.text {
            ";" | "break" => |_| Ok(()),
            "goto" => |scanner| scanner.name().map(drop),
            "::" => |scanner| scanner.name().and_then(|_| scanner.expect("::")),
            "do" => Self::block_and_end,
            "while" => Self::loop_after_keyword,
            "for" => Self::for_loop,
            "repeat" => Self::repeat_loop,
            "if" => Self::branches,
            "function" => Self::named_function,
            "local" => Self::local,
            _ => return Err(Expected::Statement),
        };
        self.advance();
        rest(self)
    }

    fn loop_after_keyword(&mut self) -> Scan {
        self.expressions()?;
        self.expect("do")?;
        self.block_and_end()
    }

    fn for_loop(&mut self) -> Scan {
        self.variables()?;
        self.expect("=").or_else(|_| self.expect("in"))?;
        self.loop_after_keyword()
    }

    fn repeat_loop(&mut self) -> Scan {
        self.block()?;
        self.expect("until")?;
        self.expression().map(drop)
    }

    fn branches(&mut self) -> Scan {
        loop {
            self.expression()?;
            self.expect("then")?;
            self.block()?;
            if !self.accept("elseif") {
                self.accept("else");
                return self.block_and_end();
            }
        }
    }

    /// One that is put in a table becomes the assignment that it stands for.
    fn named_function(&mut self) -> Scan {
        let keyword = self.previous.map_or(0..0, Token::range);
        let mut key = self.name()?;
        let mut separator = None;
        while self.at(".") || self.at(":") {
            separator = Some(self.advance());
            key = self.name()?;
        }
        let Some(separator) = separator else {
            return self.function_body();
        };
        let opening = self.reserve(keyword.clone());
        self.replace(separator.range(), ").");
        let parameters = match (separator.text, { self.rest }.take_one().text) {
            (".", _) => "",
            (_, ")") => "self",
            _ => "self,",
        };
        self.replace(self.current.range(), format!("=function({parameters}"));
        self.function_body()?;
        let site = self.site(key.range(), keyword.start..self.end());
        self.edits[opening].text = format!(" __fsm.target({site},");
        Ok(())
    }

    pub(super) fn function_body(&mut self) -> Scan {
        self.expect("(")?;
        while self.accept("...") || self.accept(",") || self.name().is_ok() {}
        self.expect(")")?;
        let outside = (mem::replace(&mut self.in_function, true), self.table.take());
        self.block_and_end()?;
        (self.in_function, self.table) = outside;
        Ok(())
    }

    fn local(&mut self) -> Scan {
        if self.accept("function") {
            return self.named_function();
        }
        let variables = self.variables()?;
        if self.accept("=") {
            self.values_for(variables)?;
        }
        Ok(())
    }

    fn values_for(&mut self, variables: usize) -> Scan {
        for _ in 0..variables {
            self.expression()?;
            if !self.accept(",") {
                return Ok(());
            }
        }
        let start = self.current.start;
        self.expressions()?;
        self.lose(Loss::Surplus, start..self.end());
        Ok(())
    }

    /// Counts the variables that a `local` or a `for` declares.
    fn variables(&mut self) -> Scan<usize> {
        let mut count = 0;
        loop {
            self.name()?;
            count += 1;
            if self.accept("<") {
                self.name()?;
                self.expect(">")?;
            }
            if !self.accept(",") {
                return Ok(count);
            }
        }
    }

    fn call_or_assignment(&mut self) -> Scan {
        if self.at("(") {
            // A constructor just before it has become a call, which `(` would continue.
            self.insert(self.current.start, ";");
        }
        let mut targets = Vec::new();
        loop {
            let start = self.current.start;
            let opening = self.reserve(start..start);
            match self.suffixed()? {
                Form::Call if targets.is_empty() => return Ok(()),
                form => targets.push((opening, form)),
            }
            if !self.accept(",") {
                break;
            }
        }
        self.expect("=")?;
        let start = self.current.start;
        self.values_for(targets.len())?;
        for (opening, form) in targets {
            if let Form::Index { table_end, key } = form {
                let site = self.site(key, start..self.end());
                self.edits[opening].text = format!(" __fsm.target({site},");
                self.insert(table_end, ")");
            }
        }
        Ok(())
    }
}

//! From tokens to a syntax tree. It checks only shapes: the rules are the compiler's.
//!
//! After an error, parsing goes on at the next item, and marks what it lost as damaged so that the
//! compiler does not report it as missing.
//!
//! Each module uses only those that are declared in the groups above its own.

mod cursor;

mod keywords;

mod parser;

mod attributes;
mod depth;
mod literals;
mod operators;

mod expressions;
mod parameters;

mod conditions;
mod values;

mod clauses;
mod declarations;

mod entries;

mod states;

use std::mem;

use fsm_compiler::diagnostic::Diagnostic;
use fsm_compiler::lint::Lint;
use fsm_compiler::syntax::{Dialect, Machine, State};
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use crate::spans::Spans;
use cursor::Cursor;
use parser::{Parser, unraw};

/// The input of one call of the macro.
pub struct Parsed {
    pub modules: Vec<Module>,
    /// Those that belong to no module.
    pub errors: Vec<Diagnostic>,
    pub spans: Spans,
}

/// One machine, and how its module is declared.
pub struct Module {
    /// Those that are for rustc.
    pub attributes: TokenStream,
    pub visibility: TokenStream,
    pub name: Ident,
    pub denied: Vec<Lint>,
    pub machine: Machine,
    pub errors: Vec<Diagnostic>,
}

pub fn parse(input: TokenStream) -> Parsed {
    let (mut parser, mut input) = (Parser::default(), Cursor::new(input, Span::call_site()));
    let (mut modules, mut errors) = (Vec::new(), Vec::new());
    while !input.is_empty() {
        modules.extend(parser.module(&mut input));
        if !parser.errors.is_empty() {
            errors.append(&mut parser.errors);
            input.skip_until(|input| input.at("mod") || (input.at("pub") && input.has(1, "mod")));
        }
    }
    Parsed {
        modules,
        errors,
        spans: parser.spans,
    }
}

impl Parser {
    fn module(&mut self, input: &mut Cursor) -> Option<Module> {
        const HELP: &str = "a machine is a module, as in `pub mod guard { ... }`";
        let mut attributes = self.outer_attributes(input);
        let mut visibility = TokenStream::new();
        if input.at("pub") {
            visibility.extend(input.take());
            visibility.extend(input.group(Delimiter::Parenthesis).map(TokenTree::from));
        }
        if input.eat("mod").is_none() {
            self.expected(input, "`mod`", HELP);
            return None;
        }
        let Some(name) = input.ident() else {
            self.expected(input, "the machine's name", HELP);
            return None;
        };
        let mut root = State {
            name: self.spanned(unraw(&name), name.span()),
            ..State::default()
        };
        self.machine.dialect = Dialect::Rust;
        if let Some(body) = input.group(Delimiter::Brace) {
            let mut body = Cursor::inside(&body);
            attributes.extend(self.inner_attributes(&mut body));
            self.body(&mut body, &mut root, 0);
        } else {
            self.expected(input, "`{`", HELP);
            self.lose_declarations(&mut root);
            input.skip_until(|input| input.at_any(&["mod", "pub"]));
        }
        let (attributes, denied) = self.module_attributes(attributes, &mut root);
        let mut machine = Machine {
            root,
            ..mem::take(&mut self.machine)
        };
        conditions::simplify(&mut machine);
        Some(Module {
            attributes,
            visibility,
            name,
            denied,
            machine,
            errors: mem::take(&mut self.errors),
        })
    }
}

//! From tokens to a syntax tree. It checks only shapes: the rules are the compiler's.
//!
//! After an error, parsing goes on at the next item, and marks what it lost as damaged so that the
//! compiler does not report it as missing.

mod attributes;
mod conditions;
mod cursor;
mod declarations;
mod literals;
mod states;
mod transitions;

use std::mem;

use fsm_compiler::diagnostic::{Diagnostic, closest, quoted};
use fsm_compiler::lint::Lint;
use fsm_compiler::syntax::{Dialect, Machine, Name, Reading, Spanned, State};
use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use crate::spans::{Extent, Spans};
use cursor::Cursor;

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

/// Proof that an error has been recorded.
#[derive(Clone, Copy)]
struct Reported;

type Result<T> = std::result::Result<T, Reported>;

#[derive(Default)]
struct Parser {
    spans: Spans,
    /// The one being read, without its states.
    machine: Machine,
    errors: Vec<Diagnostic>,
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
        Some(Module {
            attributes,
            visibility,
            name,
            denied,
            machine: Machine {
                root,
                ..mem::take(&mut self.machine)
            },
            errors: mem::take(&mut self.errors),
        })
    }

    /// Notes that something unreadable in `state` may have declared a name.
    fn lose_declarations(&mut self, state: &mut State) {
        state.reading = Reading::Damaged;
        self.machine.declarations = Reading::Damaged;
    }

    /// `what` is such as "the name of a state".
    fn name(&mut self, input: &mut Cursor, what: &str) -> Result<Name> {
        match input.ident() {
            Some(ident) => Ok(self.spanned(unraw(&ident), ident.span())),
            None if literals::string(input).is_some() => {
                Err(self.expected(input, what, "write a name without quotes"))
            }
            None => Err(self.expected(input, what, "")),
        }
    }

    /// A state's name, or a path such as `Combat.Strafe`.
    fn path(&mut self, input: &mut Cursor) -> Result<Name> {
        let (first, mut path) = (input.span(), String::new());
        loop {
            path += &self.name(input, "the name of a state")?.value;
            if let Some(colons) = input.eat("::") {
                let help = "write it as in `Combat.Strafe`";
                self.error(colons, "the parts of a path are joined with `.`", help);
            } else if input.eat(".").is_none() {
                return Ok(self.spanned(path, input.since(first)));
            }
            path.push('.');
        }
    }

    /// Reads elements with commas between them. After an error it goes on at the next comma, or
    /// where an element `starts`.
    fn list(
        &mut self,
        mut input: Cursor,
        starts: fn(&Cursor) -> bool,
        element: &mut dyn FnMut(&mut Self, &mut Cursor) -> Result<()>,
    ) {
        while !input.is_empty() {
            if element(self, &mut input).is_ok() && !input.is_empty() && !input.at(",") {
                self.expected(&input, "`,`", "");
            }
            while !starts(&input) && input.eat(",").is_none() && input.take().is_some() {}
        }
    }

    /// Takes the `;` that ends an item. Without it, parsing goes on if an item plainly follows.
    fn semicolon(&mut self, input: &mut Cursor) -> Result<()> {
        if input.eat(";").is_some() {
            return Ok(());
        }
        if states::ends_item(input) {
            self.error(input.previous(), "expected `;` after this", "");
            return Ok(());
        }
        Err(self.expected(input, "`;`", ""))
    }

    fn spanned<T>(&mut self, value: T, extent: impl Into<Extent>) -> Spanned<T> {
        let span = self.spans.add(extent);
        Spanned { value, span }
    }

    /// An empty `help` is left out.
    fn error(&mut self, extent: impl Into<Extent>, message: &str, help: &str) -> Reported {
        let mut error = Diagnostic::error(self.spans.add(extent), message);
        error.help = (!help.is_empty()).then(|| help.to_owned());
        self.errors.push(error);
        Reported
    }

    fn expected(&mut self, input: &Cursor, what: &str, help: &str) -> Reported {
        let found = match input.peek(0) {
            None => {
                return self.error(
                    input.previous(),
                    &format!("expected {what} after this"),
                    help,
                );
            }
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => "{".into(),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Bracket => "[".into(),
            Some(TokenTree::Group(_)) => "(".into(),
            Some(_) if input.at("->") => "->".into(),
            Some(token) => token.to_string(),
        };
        let message = format!("expected {what}, found {}", quoted(&found));
        self.error(input.span(), &message, help)
    }

    /// Like `expected`, but suggests one of `words` if the next token is a slip for it.
    fn expected_word(
        &mut self,
        input: &Cursor,
        what: &str,
        words: &[&str],
        help: &str,
    ) -> Reported {
        let written = input.word(0).unwrap_or_default();
        match closest(&written, words.iter().copied()) {
            Some(word) => self.expected(input, what, &format!("did you mean `{word}`?")),
            None => self.expected(input, what, help),
        }
    }

    /// Reports a second `keyword` where one is the most.
    fn repeated(&mut self, keyword: &str, extent: Extent) {
        let help = match keyword {
            "if" => "join the conditions with `&&`",
            _ => "remove one of them",
        };
        self.error(extent, &format!("`{keyword}` is written twice"), help);
    }
}

fn unraw(ident: &Ident) -> String {
    ident.to_string().trim_start_matches("r#").to_owned()
}

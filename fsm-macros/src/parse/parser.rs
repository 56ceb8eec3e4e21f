//! What every part of the grammar needs: names, lists and errors.

use fsm_compiler::diagnostic::{Diagnostic, closest, quoted};
use fsm_compiler::syntax::{Machine, Name, Reading, Spanned, State};
use proc_macro2::{Delimiter, Ident, Span, TokenTree};

use super::cursor::Cursor;
use super::keywords::ends_item;
use crate::spans::{Extent, Spans};

/// Proof that an error has been recorded.
#[derive(Clone, Copy)]
pub struct Reported;

pub type Result<T> = std::result::Result<T, Reported>;

#[derive(Default)]
pub struct Parser {
    pub spans: Spans,
    /// The one being read, without its states.
    pub machine: Machine,
    pub errors: Vec<Diagnostic>,
    /// How many expressions enclose the one being read.
    pub nesting: usize,
    /// How many numbers with a unit have been read.
    pub durations: usize,
}

impl Parser {
    /// Notes that something unreadable in `state` may have declared a name.
    pub fn lose_declarations(&mut self, state: &mut State) {
        state.reading = Reading::Damaged;
        self.machine.declarations = Reading::Damaged;
    }

    /// `what` is such as "the name of a state".
    pub fn name(&mut self, input: &mut Cursor, what: &str) -> Result<Name> {
        match input.ident() {
            Some(ident) => Ok(self.spanned(unraw(&ident), ident.span())),
            None if input.string().is_some() => {
                Err(self.expected(input, what, "write a name without quotes"))
            }
            None => Err(self.expected(input, what, "")),
        }
    }

    pub fn declared_name(&mut self, input: &mut Cursor, what: &str) -> Result<Name> {
        self.name(input, what)
            .inspect_err(|_| self.machine.declarations = Reading::Damaged)
    }

    /// One of an enum's values, which stands without its type.
    pub fn enum_value(&mut self, input: &mut Cursor) -> Result<Name> {
        const WHAT: &str = "one of an enum's values";
        match input.has(1, "::") {
            true => Err(self.expected(input, WHAT, "write the value alone, without a path")),
            false => self.name(input, WHAT),
        }
    }

    /// A state's name, or a path such as `Combat.Strafe`.
    pub fn path(&mut self, input: &mut Cursor) -> Result<Name> {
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

    /// Takes braces, and gives what is between them.
    pub fn block(&mut self, input: &mut Cursor, help: &str) -> Result<Cursor> {
        match input.group(Delimiter::Brace) {
            Some(block) => Ok(Cursor::inside(&block)),
            None => Err(self.expected(input, "`{`", help)),
        }
    }

    /// Takes `text`, which must be next.
    pub fn require(&mut self, input: &mut Cursor, text: &str, help: &str) -> Result<Extent> {
        (input.eat(text)).ok_or_else(|| self.expected_word(input, &quoted(text), &[text], help))
    }

    /// Reads elements with commas between them. After an error it goes on at the next comma, or
    /// where an element `starts`, and fails at the end.
    pub fn list(
        &mut self,
        mut input: Cursor,
        starts: fn(&Cursor) -> bool,
        element: &mut dyn FnMut(&mut Self, &mut Cursor) -> Result<()>,
    ) -> Result<()> {
        let mut whole = Ok(());
        while !input.is_empty() {
            let read = element(self, &mut input);
            if read.is_ok() && !input.is_empty() && !input.at(",") {
                self.expected(&input, "`,`", "");
            }
            whole = whole.and(read);
            while !starts(&input) && input.eat(",").is_none() && input.take().is_some() {}
        }
        whole
    }

    /// Takes the `;` that ends an item. Without it, parsing goes on if an item plainly follows.
    pub fn semicolon(&mut self, input: &mut Cursor) -> Result<()> {
        if input.eat(";").is_some() {
            return Ok(());
        }
        if ends_item(input) {
            self.error(input.previous(), "expected `;` after this", "");
            return Ok(());
        }
        Err(self.expected(input, "`;`", ""))
    }

    pub fn spanned<T>(&mut self, value: T, extent: impl Into<Extent>) -> Spanned<T> {
        let span = self.spans.add(extent);
        Spanned { value, span }
    }

    /// An empty `help` is left out.
    pub fn error(&mut self, extent: impl Into<Extent>, message: &str, help: &str) -> Reported {
        let mut error = Diagnostic::error(self.spans.add(extent), message);
        error.help = (!help.is_empty()).then(|| help.to_owned());
        self.errors.push(error);
        Reported
    }

    pub fn expected(&mut self, input: &Cursor, what: &str, help: &str) -> Reported {
        let (span, message) = mismatch(input, what);
        self.error(span, &message, help)
    }

    /// Like `expected`, but suggests one of `words` if the next token is a slip for it.
    pub fn expected_word(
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
    pub fn repeated(&mut self, keyword: &str, extent: Extent) {
        let help = match keyword {
            "if" => "join the conditions with `&&`",
            "set" => "put all the assignments between one pair of braces",
            _ => "remove one of them",
        };
        self.error(extent, &format!("`{keyword}` is written twice"), help);
    }
}

/// Where and how to say that what comes next is not `what`.
pub fn mismatch(input: &Cursor, what: &str) -> (Span, String) {
    let found = match input.peek(0) {
        None => return (input.previous(), format!("expected {what} after this")),
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => "{".into(),
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Bracket => "[".into(),
        Some(TokenTree::Group(_)) => "(".into(),
        Some(_) if input.at("->") => "->".into(),
        Some(token) => token.to_string(),
    };
    let message = format!("expected {what}, found {}", quoted(&found));
    (input.span(), message)
}

pub fn unraw(ident: &Ident) -> String {
    ident.to_string().trim_start_matches("r#").to_owned()
}

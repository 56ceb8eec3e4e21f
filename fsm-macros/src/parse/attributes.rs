//! Doc comments, `#[allow]`, `#[formerly]`, and the attributes that a module hands on to rustc.

use fsm_compiler::lint::Lint;
use fsm_compiler::syntax::{Name, State};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use super::cursor::Cursor;
use super::parser::{Parser, Result};

/// The brackets of `#[...]` or `#![...]`.
pub struct Attribute(Group);

/// What the attributes of something inside a machine say.
#[derive(Default)]
pub struct Notes {
    pub docs: Vec<String>,
    pub allow: Vec<Name>,
    pub formerly: Vec<Name>,
}

impl Attribute {
    /// The text of `doc = "..."`.
    fn doc(&self) -> Option<String> {
        let mut input = Cursor::inside(&self.0);
        input.eat("doc")?;
        input.eat("=")?;
        input.string().filter(|_| input.peek(1).is_none())
    }

    /// What is between the parentheses of `name(...)`.
    fn arguments(&self, name: &str) -> Option<Cursor> {
        let mut input = Cursor::inside(&self.0);
        input.eat(name)?;
        let list = input.group(Delimiter::Parenthesis)?;
        input.is_empty().then(|| Cursor::inside(&list))
    }

    /// What is between the commas of `level(...)`.
    fn lints(&self, level: &str) -> Option<Vec<Vec<TokenTree>>> {
        let mut list = self.arguments(level)?;
        let mut entries = vec![Vec::new()];
        while !list.is_empty() {
            match list.eat(",") {
                Some(_) => entries.push(Vec::new()),
                None => entries.last_mut()?.extend(list.take()),
            }
        }
        entries.retain(|entry| !entry.is_empty() && !is_reason(entry));
        Some(entries)
    }
}

impl Parser {
    pub(super) fn outer_attributes(&mut self, input: &mut Cursor) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        while let Some(pound) = input.eat("#") {
            let is_inner = input.eat("!").is_some();
            match input.group(Delimiter::Bracket) {
                Some(_) if is_inner => {
                    let message = "an inner attribute or `//!` comment cannot stand here";
                    let help = "move it to the start of a module or a state";
                    self.error(input.since(pound.first), message, help);
                }
                Some(group) => attributes.push(Attribute(group)),
                None => _ = self.expected(input, "`[`", ""),
            }
        }
        attributes
    }

    pub(super) fn inner_attributes(&mut self, input: &mut Cursor) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        while input.at("#") && input.has(1, "!") && input.has_group(2, Delimiter::Bracket) {
            input.eat("#");
            input.eat("!");
            attributes.extend(input.group(Delimiter::Bracket).map(Attribute));
        }
        attributes
    }

    /// Reads the attributes that stand before anything but the module.
    pub(super) fn outer_notes(&mut self, input: &mut Cursor) -> Notes {
        let attributes = self.outer_attributes(input);
        self.notes(attributes)
    }

    pub(super) fn notes(&mut self, attributes: Vec<Attribute>) -> Notes {
        let mut notes = Notes::default();
        for attribute in attributes {
            if let Some(line) = attribute.doc() {
                notes.docs.push(line);
            } else if let Some(entries) = attribute.lints("allow") {
                let names = entries.iter().map(|entry| self.lint_name(entry));
                notes.allow.extend(names);
            } else if let Some(list) = attribute.arguments("formerly") {
                _ = self.list(list, |_| false, &mut |parser, input| {
                    notes.formerly.push(parser.former_name(input)?);
                    Ok(())
                });
            } else {
                self.error(
                    attribute.0.span(),
                    "only doc comments, `#[allow(...)]` and `#[formerly(...)]` can stand inside a machine",
                    "the module itself takes any attribute",
                );
            }
        }
        notes
    }

    /// It may be a string, since a machine that began as a file can have had any name.
    fn former_name(&mut self, input: &mut Cursor) -> Result<Name> {
        if let Some(text) = input.string() {
            input.take();
            return Ok(self.spanned(text, input.previous()));
        }
        match input.word(0) {
            Some(_) => self.path(input),
            None => Err(self.expected(input, "an earlier name", "")),
        }
    }

    /// Reports the `formerly` of something that cannot hold one.
    pub(super) fn refuse_formerly(&mut self, formerly: &[Name]) {
        if let Some(name) = formerly.first() {
            let message = "only a state or a parameter can have an earlier name";
            self.error(self.spans.get(name.span), message, "remove the attribute");
        }
    }

    /// The docs of something that takes no other attribute.
    pub(super) fn only_docs(&mut self, input: &mut Cursor) -> Vec<String> {
        let notes = self.outer_notes(input);
        self.refuse_allow(&notes.allow, "move the attribute to the module");
        self.refuse_formerly(&notes.formerly);
        notes.docs
    }

    /// Reports the `allow` of something that cannot hold one.
    pub(super) fn refuse_allow(&mut self, allow: &[Name], help: &str) {
        if let Some(name) = allow.first() {
            let extent = self.spans.get(name.span);
            self.error(extent, "a warning cannot be allowed here", help);
        }
    }

    /// Gives `root` its docs and allowances. Returns the attributes for rustc, and what is denied.
    pub(super) fn module_attributes(
        &mut self,
        attributes: Vec<Attribute>,
        root: &mut State,
    ) -> (TokenStream, Vec<Lint>) {
        let (mut others, mut denied) = (TokenStream::new(), Vec::new());
        // Docs such as `include_str!` are left to rustc. So are later ones, to keep the order.
        let mut docs_are_plain = true;
        for attribute in attributes {
            if let Some(line) = attribute.doc().filter(|_| docs_are_plain) {
                root.docs.push(line);
            } else if let Some(entries) = attribute.lints("allow") {
                for entry in entries {
                    if is_word(&entry, "deprecated") || is_word(&entry, "warnings") {
                        // Advisory warnings set their own level, which overrides this one.
                        let advisory = Lint::STRICT.iter().filter(|lint| lint.is_advisory());
                        let names = advisory
                            .map(|lint| self.spanned(lint.name().to_owned(), entry[0].span()));
                        root.allow.extend(names);
                    }
                    match own_lint(&entry) {
                        Some(_) => root.allow.push(self.lint_name(&entry)),
                        None => others.extend(quote!(#[allow(#(#entry)*)])),
                    }
                }
            } else if let Some(entries) = attribute.lints("deny") {
                for entry in entries {
                    match own_lint(&entry) {
                        Some(lint) => denied.push(lint),
                        None if is_word(&entry, "strict") => denied.extend(Lint::STRICT),
                        None => others.extend(quote!(#[deny(#(#entry)*)])),
                    }
                }
            } else {
                let Attribute(brackets) = attribute;
                docs_are_plain &= !Cursor::inside(&brackets).at("doc");
                others.extend(quote!(# #brackets));
            }
        }
        (others, denied)
    }

    fn lint_name(&mut self, entry: &[TokenTree]) -> Name {
        let name = entry.iter().map(TokenTree::to_string).collect();
        self.spanned(name, entry[0].span())
    }
}

fn own_lint(entry: &[TokenTree]) -> Option<Lint> {
    let mut lints = Lint::STRICT.iter().copied();
    lints.find(|lint| is_word(entry, lint.name()))
}

fn is_word(entry: &[TokenTree], word: &str) -> bool {
    matches!(entry, [TokenTree::Ident(name)] if name == word)
}

fn is_reason(entry: &[TokenTree]) -> bool {
    matches!(entry, [TokenTree::Ident(key), TokenTree::Punct(_), ..] if key == "reason")
}

//! Doc comments, `#[allow(...)]`, and the attributes that a module hands on to rustc.

use fsm_compiler::lint::Lint;
use fsm_compiler::syntax::{Name, State};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use super::{Cursor, Parser, literals};

/// The brackets of `#[...]` or `#![...]`.
pub struct Attribute(Group);

/// What the attributes of a state, a parameter or a transition say.
#[derive(Default)]
pub struct Notes {
    pub docs: Vec<String>,
    pub allow: Vec<Name>,
}

impl Attribute {
    /// The text of `doc = "..."`.
    fn doc(&self) -> Option<String> {
        let mut input = Cursor::inside(&self.0);
        input.eat("doc")?;
        input.eat("=")?;
        literals::string(&input).filter(|_| input.peek(1).is_none())
    }

    /// What is between the commas of `level(...)`.
    fn lints(&self, level: &str) -> Option<Vec<Vec<TokenTree>>> {
        let mut input = Cursor::inside(&self.0);
        input.eat(level)?;
        let mut list = Cursor::inside(&input.group(Delimiter::Parenthesis)?);
        let mut entries = vec![Vec::new()];
        while !list.is_empty() {
            match list.eat(",") {
                Some(_) => entries.push(Vec::new()),
                None => entries.last_mut()?.extend(list.take()),
            }
        }
        entries.retain(|entry| !entry.is_empty() && !is_reason(entry));
        input.is_empty().then_some(entries)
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

    /// Reads the attributes of anything but the module.
    pub(super) fn notes(&mut self, attributes: Vec<Attribute>) -> Notes {
        let mut notes = Notes::default();
        for attribute in attributes {
            if let Some(line) = attribute.doc() {
                notes.docs.push(line);
            } else if let Some(entries) = attribute.lints("allow") {
                let names = entries.iter().map(|entry| self.lint_name(entry));
                notes.allow.extend(names);
            } else {
                self.error(
                    attribute.0.span(),
                    "only doc comments and `#[allow(...)]` can stand inside a machine",
                    "the module itself takes any attribute",
                );
            }
        }
        notes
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
                    match own_lint(&entry) {
                        Some(_) => root.allow.push(self.lint_name(&entry)),
                        None => others.extend(quote!(#[allow(#(#entry)*)])),
                    }
                }
            } else if let Some(entries) = attribute.lints("deny") {
                for entry in entries {
                    match own_lint(&entry) {
                        Some(lint) => denied.push(lint),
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
    let [TokenTree::Ident(name)] = entry else {
        return None;
    };
    Lint::ALL.iter().copied().find(|lint| name == lint.name())
}

fn is_reason(entry: &[TokenTree]) -> bool {
    matches!(entry, [TokenTree::Ident(key), TokenTree::Punct(_), ..] if key == "reason")
}

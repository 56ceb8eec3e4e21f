//! From the emitter's text to tokens, whose declarations point back at the user's names.

use std::cell::RefCell;

use fsm_compiler::Plan;
use fsm_compiler::emit::{self, Declaration, Docs, Options};
use fsm_compiler::model::Machine;
use fsm_compiler::syntax::Name;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

use crate::spans::Spans;

/// A declaration is emitted as this and its number. No generated name starts with an underscore.
const STAND_IN: &str = "__declared_";

/// The docs and the contents of the module for `machine`.
pub fn generate(machine: &Machine, plan: &Plan, spans: &Spans) -> (TokenStream, TokenStream) {
    let declared = RefCell::new(Vec::new());
    let declare = |declaration: Declaration, identifier: &str| {
        let (mut declared, span) = (declared.borrow_mut(), name_of(machine, declaration).span);
        declared.push(Ident::new(identifier, spans.get(span).first));
        format!("{STAND_IN}{}", declared.len() - 1)
    };
    let options = Options {
        docs: Docs::Markdown,
        declare: &declare,
        ..Options::default()
    };
    let (docs, contents) = emit::docs_and_contents(plan, options);
    let tokens = |text: String| text.parse().expect("the emitter writes valid Rust");
    (
        tokens(docs),
        with_declarations(tokens(contents), &declared.into_inner()),
    )
}

fn name_of(machine: &Machine, declaration: Declaration) -> &Name {
    match declaration {
        Declaration::State(id) => &machine.states[id.index()].name,
        Declaration::Param(slot) => &machine.parameters[slot.index()].name,
        Declaration::Value(slot, position) => &machine.parameters[slot.index()].values[position],
        Declaration::Event(id) => &machine.events[id.index()].name,
        Declaration::Formula(id) => &machine.formulas[id.index()].name,
    }
}

fn with_declarations(tokens: TokenStream, declared: &[Ident]) -> TokenStream {
    let replace = |token: TokenTree| match &token {
        // Declarations are never inside parentheses or square brackets.
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Group::new(
            group.delimiter(),
            with_declarations(group.stream(), declared),
        )
        .into(),
        TokenTree::Ident(ident) => {
            let number = ident
                .to_string()
                .strip_prefix(STAND_IN)
                .and_then(|it| it.parse().ok());
            number.map_or(token, |number: usize| declared[number].clone().into())
        }
        _ => token,
    };
    tokens.into_iter().map(replace).collect()
}

//! Where each name is written.
//!
//! The compiler says what each name means, and which code gave it. If that code is a literal or a
//! key, the name is written there. If it is a variable or a call, the index looks for the literal
//! that the name came from, which is a guess. So a rename checks its edits by running them.

mod machine;
mod script;
mod sightings;

use std::ops::Range;
use std::path::Path;

use fsm_compiler::model::Machine;
use fsm_lua::editor::{ExpressionClass, ExpressionToken};
pub use sightings::Sightings;

use crate::analysis::Analysis;
use crate::symbol::Symbol;
use crate::text::Spot;

#[derive(Clone)]
pub struct Occurrence {
    pub symbol: Symbol,
    pub spot: Spot,
    pub form: Form,
    pub is_declaration: bool,
    /// Whether the name goes through Lua code on its way from here into the machine.
    pub is_indirect: bool,
}

/// How a name is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A key without quotes.
    Key,
    /// In a string, as it is declared.
    Quoted,
    /// In a string, as expressions spell it.
    InExpression,
    /// Nowhere. The spot is the code that makes it.
    Computed,
}

/// Of a machine's files, and of a script's too if the analysis has one.
pub struct Index {
    pub occurrences: Vec<Occurrence>,
}

impl Index {
    pub fn of(analysis: &Analysis) -> Self {
        let mut occurrences = Vec::new();
        if let Some(model) = analysis.model() {
            occurrences = machine::occurrences(analysis, model);
            occurrences.extend(script::occurrences(analysis, model));
        }
        occurrences.sort_by(|a, b| (a.spot.key(), a.symbol).cmp(&(b.spot.key(), b.symbol)));
        occurrences.dedup_by(|later, first| {
            let is_same = (later.spot.key(), later.symbol) == (first.spot.key(), first.symbol);
            first.is_declaration |= is_same && later.is_declaration;
            is_same
        });
        Self { occurrences }
    }

    pub fn in_file<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Occurrence> {
        let all = self.occurrences.iter();
        all.filter(move |it| it.spot.text.path == path)
    }

    pub fn of_symbol(&self, symbol: Symbol) -> impl Iterator<Item = &Occurrence> {
        self.occurrences
            .iter()
            .filter(move |it| it.symbol == symbol)
    }

    pub fn declarations(&self, symbol: Symbol) -> impl Iterator<Item = &Occurrence> {
        self.of_symbol(symbol).filter(|it| it.is_declaration)
    }

    /// The name at a cursor. It has several meanings if its table is used several times.
    pub fn at<'a>(&'a self, cursor: &'a Spot) -> Vec<&'a Occurrence> {
        let all = self.occurrences.iter();
        let mut found = Vec::from_iter(all.filter(|it| it.spot.contains(cursor)));
        let shortest = found.iter().map(|it| it.spot.range.len()).min();
        found.retain(|it| Some(it.spot.range.len()) == shortest);
        found
    }
}

/// The names in `text[bytes]`, which means `symbol`. Each part of a dotted path is one.
fn parts(
    machine: &Machine,
    symbol: Symbol,
    text: &str,
    bytes: Range<usize>,
) -> Vec<(Symbol, Range<usize>)> {
    let Symbol::State(state) = symbol else {
        return vec![(symbol, bytes)];
    };
    let path = &text[bytes.clone()];
    let mut end = bytes.end;
    let ranges = path.rsplit('.').map(|part| {
        let start = end - part.len();
        end = start.saturating_sub(1);
        let is_padding = |it: char| it.is_whitespace() || matches!(it, '"' | '\'');
        let start = start + part.len() - part.trim_start_matches(is_padding).len();
        start..start + part.trim_matches(is_padding).len()
    });
    let states = machine.lineage(state).map(Symbol::State);
    states.zip(ranges).collect()
}

pub fn expression_tokens(text: &str) -> impl Iterator<Item = ExpressionToken<'_>> {
    let first = ExpressionToken::at(text, 0);
    std::iter::successors(Some(first), |it| Some(ExpressionToken::at(text, it.end())))
        .take_while(|token| token.class != ExpressionClass::End)
}

//! The answers to an editor's requests.

pub mod completion;
pub mod diagnostics;
pub mod fixes;
mod functions;
pub mod highlight;
pub mod hover;
pub mod navigate;
pub mod outline;
pub mod rename;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::analysis::{Analysis, Kind};
use crate::files::Files;
use crate::index::{Form, Occurrence};
use crate::protocol::Client;
use crate::symbol::{self, Symbol};
use crate::text::Spot;

/// All that is known when a request is answered.
pub struct View {
    pub client: Client,
    pub files: Files,
    /// Only those that are up to date.
    pub analyses: Vec<Arc<Analysis>>,
    /// The cursor or the selection.
    pub cursor: Spot,
}

impl View {
    /// The roots that the cursor's file is part of.
    pub fn owners(&self) -> impl Iterator<Item = &Analysis> {
        let all = self.analyses.iter().map(|it| &**it);
        all.filter(|it| it.owns(&self.cursor.text.path))
    }

    /// What the name at the cursor means, in each root that has it.
    fn meanings(&self) -> impl Iterator<Item = (&Analysis, &Occurrence)> {
        self.owners().flat_map(|analysis| {
            let found = analysis.index().at(&self.cursor).into_iter();
            found.map(move |it| (analysis, it))
        })
    }

    /// The symbols of each root that are one with `symbols` of `home`, because a single piece of
    /// text declares them all.
    fn kin(&self, home: &Analysis, symbols: &[Symbol]) -> Vec<(&Analysis, BTreeSet<Symbol>)> {
        let homes = sole_declarations(home);
        let declared = Vec::from_iter(symbols.iter().filter_map(|it| homes.get(it)));
        let is_kin = |spot: &Spot| declared.iter().any(|it| it.key() == spot.key());
        let kin = self.analyses.iter().map(|analysis| {
            let mut found = BTreeSet::new();
            if analysis.root.machine == home.root.machine {
                found.extend(symbols);
            }
            if (declared.iter()).any(|it| analysis.machine_texts.contains_key(&it.text.path)) {
                let theirs = sole_declarations(analysis).into_iter();
                found.extend(theirs.filter(|it| is_kin(it.1)).map(|it| it.0));
            }
            (&**analysis, found)
        });
        kin.filter(|(_, found)| !found.is_empty()).collect()
    }

    fn kind(&self) -> Kind {
        self.owners()
            .next()
            .map_or(Kind::Machine, |it| it.root.kind)
    }
}

/// Where each symbol is declared, if that is known for sure.
fn sole_declarations(analysis: &Analysis) -> HashMap<Symbol, &Spot> {
    let mut found = HashMap::new();
    for it in analysis
        .index()
        .occurrences
        .iter()
        .filter(|it| it.is_declaration)
    {
        let spot = (it.form != Form::Computed).then_some(&it.spot);
        found
            .entry(it.symbol)
            .and_modify(|it| *it = None)
            .or_insert(spot);
    }
    let sure = found
        .into_iter()
        .map(|(symbol, spot)| Some((symbol, spot?)));
    sure.flatten().collect()
}

fn name_of(analysis: &Analysis, symbol: Symbol) -> Option<&str> {
    Some(&symbol::name(analysis.model()?, symbol)?.value)
}

/// The part of a message or a help text that stands in each pair of backticks.
fn quotes(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

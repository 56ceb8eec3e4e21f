//! Rename.
//!
//! Lua can do anything with a string, so no reading of the text can prove a rename right. Instead
//! the edits are made in memory, and every machine and test that reads an edited file is run again.
//! They are offered only if each comes out as it was, but for the name.

mod formerly;
mod refusal;
mod search;
mod trial;

use std::collections::BTreeSet;

use fsm_compiler::diagnostic::quoted;
use fsm_compiler::names;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

pub use self::formerly::Offer;
use self::trial::Trial;
use super::{View, name_of};
use crate::analysis::{Analysis, Kind};
use crate::edit::{self, Edit};
use crate::index::{Form, Occurrence, Sightings};
use crate::symbol::{self, Symbol};
use crate::text::{Spot, file_name};

pub struct Renamed {
    pub edits: Vec<Edit>,
    pub offer: Option<Offer>,
}

/// An error is the reason for refusing. `None` leaves the request to the Lua server.
type Outcome<T> = Result<Option<T>, String>;

pub fn prepare(view: &View) -> Outcome<Value> {
    Ok(subject(view)?.map(|(analysis, found)| {
        let placeholder = name_of(analysis, found[0].symbol);
        json!({ "range": view.client.range(&found[0].spot), "placeholder": placeholder })
    }))
}

pub fn rename(view: &View, new: &str) -> Outcome<Renamed> {
    let Some((home, found)) = subject(view)? else {
        return Ok(None);
    };
    let new = String::from_iter(new.trim().nfc());
    let is_plain = |it: char| names::continues_word(it) || matches!(it, ' ' | '-');
    if !names::yields_identifier(&new) || !new.chars().all(is_plain) {
        return Err(format!(
            "{} cannot be a name: start with a letter, and use letters, digits, spaces, `-` and `_`",
            quoted(&new)
        ));
    }
    let kin = view.kin(home, &Vec::from_iter(found.iter().map(|it| it.symbol)));
    if let Some((broken, _)) = kin.iter().find(|(it, _)| it.loaded.machine.is_none()) {
        return Err(refusal::unchecked(broken));
    }
    let trials = Vec::from_iter(
        kin.iter()
            .map(|(it, symbols)| Trial::new(it, symbols, &new)),
    );
    let mut edits = Vec::new();
    // A test means nothing until its machine is right, and its own files bear on no machine.
    let (machines, scripts): (Vec<_>, Vec<_>) = trials
        .iter()
        .partition(|it| it.before.root.kind == Kind::Machine);
    for group in [machines]
        .into_iter()
        .chain(scripts.into_iter().map(|it| vec![it]))
    {
        let (certain, doubtful) = proposals(&group, &new);
        add_new(&mut edits, certain);
        let mut all = edits.clone();
        add_new(&mut all, doubtful);
        match search::needed(&view.files, &group, &edits, &all[edits.len()..]) {
            Some(needed) => edits.extend(needed),
            None => return Err(refusal::explain(&view.files.edited(&all), &group)),
        }
    }
    let (files, nothing) = (view.files.edited(&edits), BTreeSet::new());
    for analysis in &view.analyses {
        let reads = |edit: &&Edit| {
            analysis
                .inputs()
                .any(|(path, _)| *path == edit.spot.text.path)
        };
        if let Some(shared) = edits.iter().find(reads) {
            let symbols = kin
                .iter()
                .find(|it| it.0.root == analysis.root)
                .map_or(&nothing, |it| &it.1);
            let trial = Trial::new(analysis, symbols, &new);
            let after = Analysis::of(&analysis.root, &files);
            if trial.distance(&after) > 0 {
                let (shared, other) = (
                    file_name(&shared.spot.text.path),
                    file_name(&analysis.root.path),
                );
                let harm = refusal::harm(&trial, &after);
                return Err(format!(
                    "{shared} would have to change, and {other} uses it too. There, {harm}"
                ));
            }
        }
    }
    let offer = Offer::new(home, found[0].symbol, &kin, &new);
    Ok(Some(Renamed { edits, offer }))
}

/// The machine in which the cursor is on a name, and all that the name means there.
fn subject(view: &View) -> Outcome<(&Analysis, Vec<&Occurrence>)> {
    let Some((analysis, first)) = view.meanings().next() else {
        let broken = view.owners().find(|it| it.loaded.machine.is_none());
        return broken.map_or(Ok(None), |it| Err(refusal::unchecked(it)));
    };
    if analysis.loaded.machine.is_none() {
        return Err(refusal::unchecked(analysis));
    }
    if first.form == Form::Computed {
        return Err(refusal::computed(analysis, first));
    }
    Ok(Some((analysis, analysis.index().at(&view.cursor))))
}

/// The edits that are needed for certain, and those that may be, likeliest first.
fn proposals(trials: &[&Trial<'_>], new: &str) -> (Vec<Edit>, Vec<Edit>) {
    let (mut certain, mut likely, mut possible) = (Vec::new(), Vec::new(), Vec::new());
    for trial in trials {
        let (analysis, index) = (trial.before, trial.before.index());
        let sightings = Sightings::new(analysis.own_texts(), &index.occurrences);
        for &symbol in trial.renamed {
            for it in index
                .of_symbol(symbol)
                .filter(|it| it.form != Form::Computed)
            {
                let list = if it.is_indirect {
                    &mut likely
                } else {
                    &mut certain
                };
                list.push(respell(&it.spot, it.form, symbol, new));
            }
            let old = name_of(analysis, symbol).unwrap_or_default();
            for old in [old, &symbol::in_expression(symbol, old)] {
                possible.extend(sightings.of(old).iter().map(|it| {
                    let is_name = it
                        .string
                        .is_some_and(|(value, _)| value.split('.').any(|it| it == old));
                    let form = it.form(if is_name {
                        Form::Quoted
                    } else {
                        Form::InExpression
                    });
                    respell(&it.spot, form, symbol, new)
                }));
            }
        }
    }
    likely.extend(possible);
    (certain, likely)
}

fn respell(spot: &Spot, form: Form, symbol: Symbol, new: &str) -> Edit {
    match form {
        Form::Key => edit::replace_key(spot, new),
        Form::InExpression => Edit::replace(spot.clone(), symbol::in_expression(symbol, new)),
        Form::Quoted | Form::Computed => Edit::replace(spot.clone(), new),
    }
}

/// Adds each of `more` that is for a place that has no edit yet.
fn add_new(edits: &mut Vec<Edit>, more: Vec<Edit>) {
    let end = |edit: &Edit| (edit.spot.text.path.clone(), edit.spot.range.end);
    let mut taken = BTreeSet::from_iter(edits.iter().map(end));
    edits.extend(more.into_iter().filter(|edit| taken.insert(end(edit))));
}

//! The names in a machine's own files.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use fsm_compiler::model::Machine;
use fsm_compiler::syntax::Name;
use unicode_normalization::UnicodeNormalization;

use super::sightings::{Sighting, Sightings};
use super::{Form, Occurrence, parts};
use crate::analysis::Analysis;
use crate::symbol::{self, Symbol};
use crate::text::Spot;

/// One name, or one dotted path, in a string that the machine was given.
struct Given<'a> {
    symbol: Symbol,
    is_declaration: bool,
    form: Form,
    string: &'a str,
    bytes: Range<usize>,
    /// The code that gave the string, and then the uses of the tables around it.
    code: Vec<Spot>,
}

pub(super) fn occurrences(analysis: &Analysis, model: &Machine) -> Vec<Occurrence> {
    let mentions = analysis.mentions();
    let declared = symbol::all(model).filter_map(|it| Some((symbol::name(model, it)?, it, true)));
    let used = mentions.iter().map(|(name, symbol)| (name, *symbol, false));
    let (mut found, mut indirect) = (Vec::new(), Vec::new());
    for (name, symbol, is_declaration) in declared.chain(used) {
        let Some(given) = Given::new(analysis, name, symbol, is_declaration) else {
            continue;
        };
        match given.written_in_place(model) {
            Some(written) => found.extend(written),
            None => indirect.push(given),
        }
    }
    let sightings = Sightings::new(&analysis.machine_texts, &found);
    let mut tracer = Tracer {
        sightings,
        by_name: HashMap::new(),
        searched: HashSet::new(),
    };
    for given in &indirect {
        for (symbol, part) in given.parts(model, given.string, given.bytes.clone()) {
            found.extend(tracer.trace(given, symbol, part));
        }
    }
    found
}

impl<'a> Given<'a> {
    fn new(
        analysis: &'a Analysis,
        name: &'a Name,
        symbol: Symbol,
        is_declaration: bool,
    ) -> Option<Self> {
        let provenance = analysis.loaded.provenance(name.span);
        let code = provenance.code.into_iter();
        let code = code.map(|(path, range)| Some(analysis.text(path)?.spot(range)));
        let (form, (string, bytes)) = match provenance.part {
            Some(part) => (Form::InExpression, part),
            None => (Form::Quoted, (name.value.as_str(), 0..name.value.len())),
        };
        Some(Self {
            symbol,
            is_declaration,
            form,
            string,
            bytes,
            code: code.collect::<Option<_>>()?,
        })
    }

    fn parts(
        &self,
        model: &Machine,
        string: &str,
        bytes: Range<usize>,
    ) -> Vec<(Symbol, Range<usize>)> {
        if self.is_declaration {
            vec![(self.symbol, bytes)]
        } else {
            parts(model, self.symbol, string, bytes)
        }
    }

    fn occurrence(&self, symbol: Symbol, spot: Spot, form: Form, is_indirect: bool) -> Occurrence {
        Occurrence {
            symbol,
            spot,
            form,
            is_declaration: self.is_declaration,
            is_indirect,
        }
    }

    /// `None` unless its code is nothing but a key or a literal.
    fn written_in_place(&self, model: &Machine) -> Option<Vec<Occurrence>> {
        let code @ Spot { text, range } = &self.code[0];
        let sketch = text.sketch();
        let number = sketch.token_at(range)?;
        let Some(quoted) = &sketch.tokens[number].quoted else {
            let is_key =
                code.written() == self.string && sketch.written(&text.body, number + 1) == "=";
            return is_key
                .then(|| vec![self.occurrence(self.symbol, code.clone(), Form::Key, false)]);
        };
        // The machine has its accents in Unicode's composed form, and the file may not.
        let as_written = |offset: usize| {
            let is_prefix =
                |end: &usize| quoted.value[..*end].nfc().eq(self.string[..offset].chars());
            let ends = quoted.value.char_indices().map(|(end, _)| end);
            ends.chain([quoted.value.len()]).find(is_prefix)
        };
        let bytes = if quoted.value == self.string {
            self.bytes.clone()
        } else {
            as_written(self.bytes.start)?..as_written(self.bytes.end)?
        };
        let parts = self.parts(model, &quoted.value, bytes).into_iter();
        parts
            .map(|(symbol, part)| {
                let spot = text.spot(quoted.bytes(&text.body, part)?);
                Some(self.occurrence(symbol, spot, self.form, false))
            })
            .collect()
    }
}

/// Looks for the literals that indirect names came from.
struct Tracer<'a> {
    sightings: Sightings<'a>,
    by_name: HashMap<&'a str, Vec<Sighting<'a>>>,
    /// What has been found by looking through all files, which a loop need not do again.
    searched: HashSet<(Symbol, &'a str, usize, bool)>,
}

impl<'a> Tracer<'a> {
    fn trace(&mut self, given: &Given<'a>, symbol: Symbol, part: Range<usize>) -> Vec<Occurrence> {
        let name = &given.string[part.clone()];
        let sightings = (self.by_name.entry(name)).or_insert_with(|| self.sightings.of(name));
        let likeliest = |among: &mut dyn Iterator<Item = &Sighting<'_>>| {
            let ranked = among.filter_map(|it| Some((doubt(it, given.string, part.start)?, it)));
            let ranked = Vec::from_iter(ranked);
            let least = ranked.iter().map(|it| it.0).min()?;
            let best = ranked.iter().filter(|it| it.0 == least);
            Some(Vec::from_iter(best.map(|(_, it)| {
                given.occurrence(symbol, it.spot.clone(), it.form(given.form), true)
            })))
        };
        let nearby = given.code.iter().find_map(|code| {
            // They are in reading order.
            let first =
                sightings.partition_point(|it| it.spot.key() < (code.key().0, code.range.start, 0));
            let inside = sightings[first..].iter();
            likeliest(&mut inside.take_while(|it| code.contains(&it.spot)))
        });
        let search = (symbol, given.string, part.start, given.is_declaration);
        if let Some(found) = nearby {
            found
        } else if self.searched.contains(&search) {
            Vec::new()
        } else if let Some(found) = likeliest(&mut sightings.iter()) {
            self.searched.insert(search);
            found
        } else {
            vec![given.occurrence(symbol, given.code[0].clone(), Form::Computed, true)]
        }
    }
}

/// How unlikely it is that a sighting became the name at `start` in `string`. `None` if it cannot have.
fn doubt(sighting: &Sighting<'_>, string: &str, start: usize) -> Option<u8> {
    let Some((value, at)) = sighting.string else {
        return Some(3);
    };
    let is_piece = |from: usize| string.get(from..).is_some_and(|it| it.starts_with(value));
    if value == string && at == start {
        Some(0)
    } else if start.checked_sub(at).is_some_and(is_piece) {
        Some(1)
    } else {
        value.contains('%').then_some(2)
    }
}

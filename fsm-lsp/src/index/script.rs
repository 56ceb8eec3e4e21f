//! The names in a test file or a scenario, going by the calls that they stand in.

use std::ops::Range;

use fsm_compiler::check::ConditionChecker;
use fsm_compiler::model::{Machine, ParameterId};
use fsm_compiler::names;
use fsm_compiler::syntax::Span;
use fsm_lua::editor::parse;
use unicode_normalization::UnicodeNormalization;

use super::{Form, Occurrence, parts};
use crate::analysis::Analysis;
use crate::sketch::Slot;
use crate::symbol::Symbol;

pub(super) fn occurrences(analysis: &Analysis, model: &Machine) -> Vec<Occurrence> {
    let Some(script) = &analysis.script else {
        return Vec::new();
    };
    let mut checker = analysis.loaded.machine.clone().map(ConditionChecker::new);
    let mut found = Vec::new();
    for text in script.texts.values().flatten() {
        let sketch = text.sketch();
        for (number, quoted) in sketch.strings() {
            let value = &quoted.value;
            let (form, meanings) = match sketch.slot(&text.body, number, analysis.root.kind) {
                Some(Slot::Expression(_)) => {
                    let checker = checker.as_mut();
                    (
                        Form::InExpression,
                        checker.and_then(|it| in_condition(it, value)),
                    )
                }
                Some(slot) => {
                    let symbol = named(model, &slot, &String::from_iter(value.nfc()));
                    (Form::Quoted, symbol.map(|it| vec![(it, 0..value.len())]))
                }
                None => continue,
            };
            // What is only a piece of a string may seem to mean what the whole does not.
            let beside =
                [number.wrapping_sub(1), number + 1].map(|it| sketch.written(&text.body, it));
            let meanings = meanings.into_iter().flatten();
            for (symbol, part) in meanings.flat_map(|(it, bytes)| parts(model, it, value, bytes)) {
                found.extend(quoted.bytes(&text.body, part).map(|range| Occurrence {
                    symbol,
                    spot: text.spot(range),
                    form,
                    is_declaration: false,
                    is_indirect: beside.contains(&".."),
                }));
            }
        }
    }
    found
}

fn in_condition(checker: &mut ConditionChecker, text: &str) -> Option<Vec<(Symbol, Range<usize>)>> {
    let mut ranges = Vec::new();
    let written = parse(text, &mut |bytes| {
        ranges.push(bytes);
        Span(ranges.len() as u32 - 1)
    });
    let mentions = checker.mentions(&written.ok()?).into_iter();
    Some(Vec::from_iter(mentions.map(|(name, symbol)| {
        (symbol, ranges[name.span.0 as usize].clone())
    })))
}

fn named(model: &Machine, slot: &Slot<'_>, name: &str) -> Option<Symbol> {
    match slot {
        Slot::Parameter | Slot::Trigger => parameter(model, name).map(Symbol::Parameter),
        Slot::Event => (model.event_ids())
            .find(|&id| names::snake(&model[id].name.value) == names::snake(name))
            .map(Symbol::Event),
        Slot::Value(owner) => {
            let owner = parameter(model, owner)?;
            let owner = model[owner].carries.map_or(owner, |(carried, _)| carried);
            let mut values = model[owner].values.iter().zip(0..=u8::MAX);
            let (_, position) =
                values.find(|(it, _)| it.value == name || names::variant(&it.value) == name)?;
            Some(Symbol::Value(owner, position))
        }
        Slot::State => {
            let (states, end) = (model.state_ids().skip(1), format!(".{name}"));
            let whole = states.clone().find(|&id| model[id].path == name);
            let mut ending = states.filter(|&id| model[id].path.ends_with(&end));
            let only = || ending.next().filter(|_| ending.next().is_none());
            whole.or_else(only).map(Symbol::State)
        }
        _ => None,
    }
}

fn parameter(model: &Machine, name: &str) -> Option<ParameterId> {
    let key = names::snake(name);
    (model.parameter_ids()).find(|&id| names::snake(&model[id].name.value) == key)
}

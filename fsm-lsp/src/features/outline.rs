//! The states of one file, as a tree.

use std::collections::HashMap;

use fsm_compiler::limits;
use fsm_compiler::model::{Machine, Shape, StateId};
use serde_json::{Value, json};

use super::View;
use crate::analysis::{Analysis, Kind};
use crate::sketch;
use crate::symbol::Symbol;
use crate::text::Spot;

/// A state, in a list that has parents before their children.
struct Item {
    name: String,
    detail: &'static str,
    key: Spot,
    parent: Option<usize>,
}

pub fn outline(view: &View) -> Value {
    const CLASS: u8 = 5;
    let understood = view.owners().find_map(|it| Some((it, it.model()?)));
    let items = match understood {
        _ if view.kind() != Kind::Machine => Vec::new(),
        Some((analysis, model)) => checked(view, analysis, model),
        None => sketched(view),
    };
    let (mut children, mut top) = (vec![Vec::new(); items.len()], Vec::new());
    for (number, item) in items.iter().enumerate().rev() {
        let Spot { text, range } = &item.key;
        let sketch = text.sketch();
        let token = &sketch.tokens[sketch.token_from(range.start + 1) - 1];
        let field = sketch.field_with_key(&token.range);
        let whole = field.map_or(item.key.clone(), |it| text.spot(it.range.clone()));
        let inside = Vec::from_iter(children[number].drain(..).rev());
        item.parent
            .map_or(&mut top, |it| &mut children[it])
            .push(json!({
                "name": item.name,
                "detail": item.detail,
                "kind": CLASS,
                "range": view.client.range(&whole),
                "selectionRange": view.client.range(&item.key),
                "children": inside,
            }));
    }
    top.into_iter().rev().collect()
}

fn checked(view: &View, analysis: &Analysis, model: &Machine) -> Vec<Item> {
    let here = analysis.index().in_file(&view.cursor.text.path);
    let declared = here.filter(|it| it.is_declaration);
    let keys: HashMap<Symbol, &Spot> = declared.map(|it| (it.symbol, &it.spot)).collect();
    let (mut items, mut numbers) = (Vec::new(), HashMap::<StateId, usize>::new());
    for id in model.state_ids() {
        let (state, Some(&key)) = (&model[id], keys.get(&Symbol::State(id))) else {
            continue;
        };
        let is_initial = |parent: StateId| model[parent].shape == Shape::Exclusive { initial: id };
        items.push(Item {
            name: state.name.value.clone(),
            detail: match state.shape {
                Shape::Final => "final",
                Shape::Parallel => "parallel",
                _ if state.parent.is_some_and(is_initial) => "initial",
                _ => "",
            },
            key: key.clone(),
            parent: model.lineage(id).find_map(|it| numbers.get(&it).copied()),
        });
        numbers.insert(id, items.len() - 1);
    }
    // An editor refuses a whole outline for one blank name.
    items
        .iter_mut()
        .filter(|it| it.name.trim().is_empty())
        .for_each(|it| it.name = "?".to_owned());
    items
}

/// For a file that does not run.
fn sketched(view: &View) -> Vec<Item> {
    let text = &view.cursor.text;
    let sketch = text.sketch();
    let (mut items, mut numbers) = (Vec::new(), HashMap::new());
    for states in sketch.with_shape(sketch::Shape::States) {
        // Each level is a state and its `states`.
        if sketch
            .outward(states.parent)
            .nth(2 * limits::DEPTH)
            .is_some()
        {
            continue;
        }
        let parent = (states.parent).and_then(|it| numbers.get(&sketch[it].range.start).copied());
        for field in &states.fields {
            let Some(key) = field.key.as_ref().filter(|it| !it.name.trim().is_empty()) else {
                continue;
            };
            numbers.extend(field.table.map(|it| (sketch[it].range.start, items.len())));
            items.push(Item {
                name: key.name.clone(),
                detail: "",
                key: text.spot(key.range.clone()),
                parent,
            });
        }
    }
    items
}

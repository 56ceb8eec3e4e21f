//! Definition and references.

use serde_json::{Value, json};

use super::{View, diagnostics};
use crate::index::{Form, Occurrence};
use crate::text::Spot;

pub fn definition(view: &View) -> Option<Value> {
    let declarations = view
        .meanings()
        .flat_map(|(analysis, it)| analysis.index().declarations(it.symbol));
    let mut required = diagnostics::requirements(&view.cursor.text).into_iter();
    let file = required.find(|(spot, _)| spot.contains(&view.cursor));
    let file =
        file.and_then(|(_, path)| Some(view.owners().find_map(|it| it.text(&path))?.spot(0..0)));
    locations(view, declarations.map(|it| &it.spot).chain(&file))
}

pub fn references(view: &View, with_declaration: bool) -> Option<Value> {
    let kin = view
        .meanings()
        .flat_map(|(analysis, it)| view.kin(analysis, &[it.symbol]));
    let all = kin.flat_map(|(analysis, symbols)| {
        let all = analysis.index().occurrences.iter();
        all.filter(move |it| symbols.contains(&it.symbol))
    });
    locations(
        view,
        all.filter(|it| with_declaration || !it.is_declaration)
            .map(|it| &it.spot),
    )
}

/// The other places in this file that have the name at the cursor.
pub fn same_name(view: &View) -> Option<Value> {
    let is_here =
        |it: &&Occurrence| it.spot.text.path == view.cursor.text.path && it.form != Form::Computed;
    let all = view
        .meanings()
        .flat_map(|(analysis, it)| analysis.index().of_symbol(it.symbol));
    let spots = distinct(all.filter(is_here).map(|it| &it.spot))?.into_iter();
    Some(
        spots
            .map(|it| json!({ "range": view.client.range(it) }))
            .collect(),
    )
}

fn locations<'a>(view: &View, spots: impl Iterator<Item = &'a Spot>) -> Option<Value> {
    Some(
        distinct(spots)?
            .into_iter()
            .map(|it| view.client.location(it))
            .collect(),
    )
}

/// `None` if there are none, which leaves the request to the Lua server.
fn distinct<'a>(spots: impl Iterator<Item = &'a Spot>) -> Option<Vec<&'a Spot>> {
    let mut spots = Vec::from_iter(spots);
    spots.sort_by_key(|it| it.key());
    spots.dedup_by_key(|it| it.key());
    (!spots.is_empty()).then_some(spots)
}

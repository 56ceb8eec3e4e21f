//! The module of a machine that follows edits of its file.
//!
//! The usual module moves one level down, and all of it is exported again except for `Machine`,
//! `Taken` and `Settled`. The `Machine` that takes its place hands each call to `fsm-reload`.

use fsm_chart::format::checksum;
use fsm_chart::{Param, Plan};

use super::inputs::Setter;
use super::text::{each, listed};
use super::{Emitter, Options};
use crate::limits;

/// How many transitions can be added to any machine before a rebuild.
const SPARE_RULES: usize = 256;

/// Like [`module`](super::module), for the file at `path` from the game's package.
pub fn reloading_module(plan: &Plan, name: &str, path: &str, options: Options) -> String {
    let emitter = Emitter::new(plan, options);
    let setters = each(plan.params(), |(slot, param)| {
        let Setter {
            name,
            header,
            argument,
        } = emitter.setter(slot, param);
        let carried = each(param.carries, |(carried, _)| {
            format!("self.0.assign({}); ", carried.0)
        });
        format!(
            "{header} {{ {carried}self.0.assign({}).{name}({argument}); }}\n",
            slot.0
        )
    });
    let uses = listed(
        plan.params()
            .map(|(slot, it)| emitter.setter(slot, it).name),
    );
    let most_rules = (2 * emitter.transitions() + SPARE_RULES).min(limits::TRANSITIONS);
    let (states, params) = (plan.states().count(), plan.count::<Param>());
    let (compiled, fingerprint) = (emitter.contents("reloading::Machine"), fingerprint(plan));
    let contents = format!(
        "::fsm_reload::reloading! {{
            path: {path:?}, fingerprint: {fingerprint},
            states: {states}, params: {params}, most_rules: {most_rules},
            setters: {{\n{setters}}},
            uses: {{{uses}}},
            compiled: {{\n{compiled}}},
        }}\n"
    );
    emitter.declare_module(name, &contents)
}

/// Differs for two plans that differ, with near certainty.
pub fn fingerprint(plan: &Plan) -> u32 {
    checksum(&plan.to_bytes())
}

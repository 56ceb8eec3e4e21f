//! The module of a machine that follows edits of its file.
//!
//! The usual module moves one level down, and all of it is exported again except for `Machine`,
//! `Taken` and `Settled`. The `Machine` that takes its place hands each call to `fsm-reload`.

use fsm_chart::format::checksum;
use fsm_chart::{Formula, FormulaId, Kind, Param, Plan, Slot};

use super::inputs::{FORMULAS, Setter};
use super::text::{each, listed};
use super::{Emitter, Options};
use crate::{limits, names};

/// How many transitions can be added to any machine before a rebuild.
const SPARE_RULES: usize = 256;
/// How many regions can be added, at the least.
const SPARE_REGIONS: usize = 32;
/// No parameter's field ends like this, unless it is a keyword.
const INBOX: &str = "inbox_";

/// One input or formula method, in the three places that have it.
struct Method {
    name: String,
    /// What the other two share, on the compiled `Machine`.
    helper: String,
    of_machine: String,
    of_context: String,
}

/// Like [`module`](super::module), for the file at `path` from the game's package.
pub fn reloading_module(plan: &Plan, name: &str, path: &str, options: Options) -> String {
    let params = plan.count::<Param>();
    let emitter = Emitter {
        inbox: Some((INBOX, format!("hot::InboxOf<{params}>"))),
        ..Emitter::new(plan, options)
    };
    let inputs = plan.params().map(|(slot, param)| match param.carries {
        None => emitter.noting_setter(slot, param),
        Some(_) => emitter.carrying_setter(slot, param),
    });
    let methods: Vec<Method> = inputs.chain(emitter.edited_formulas()).collect();
    let uses = listed(methods.iter().map(|it| it.name.clone()));
    let helpers = each(&methods, |it| &it.helper);
    let of_machine = each(&methods, |it| &it.of_machine);
    let of_context = each(&methods, |it| &it.of_context);

    let most_rules = (2 * emitter.transitions() + SPARE_RULES).min(limits::TRANSITIONS);
    let most_chosen = plan.states().count() + SPARE_REGIONS;
    let (compiled, fingerprint) = (emitter.contents("reloading::Machine"), fingerprint(plan));
    let update = emitter.update_callbacks("state", &Vec::from_iter(plan.states()), "clock");
    let contents = format!(
        "::fsm_reload::reloading! {{
            path: {path:?}, fingerprint: {fingerprint},
            params: {params}, most_chosen: {most_chosen}, most_rules: {most_rules},
            methods: {{\n{of_machine}}},
            uses: {{{uses}}},
            compiled: {{
                {compiled}
                fn on_update<B: Behavior + ?Sized>(agent: &mut Machine, state: State, clock: Clock, dt: f32, requests: &mut Requests, behavior: &mut B) {{
                    {update}
                }}

                impl Machine {{\n{helpers}}}

                impl Context<'_> {{\n{of_context}}}
            }},
        }}\n"
    );
    emitter.declare_module(name, &contents)
}

impl Emitter<'_> {
    /// A `const` setter, which leaves a note for the edited machine.
    fn noting_setter(&self, slot: Slot, param: Param) -> Method {
        let Setter {
            name,
            header,
            argument,
        } = self.setter(slot, param);
        let (number, field, ty) = (slot.0, self.field(slot), self.public_type(slot));
        let note = match param.kind {
            Kind::Float | Kind::Int => format!(
                "if let Some(value) = self.{INBOX}.note_{ty}({number}, value) {{ self.{field} = value; }}"
            ),
            Kind::Timer => format!("self.{INBOX}.note_f32({number}, value);"),
            Kind::Bool | Kind::Trigger | Kind::Enum => format!("self.{INBOX}.touch({number});"),
        };
        let input = match param.kind {
            Kind::Trigger => String::new(),
            _ => format!(", value: {ty}"),
        };
        let call = format!("noted_{name}({argument})");
        Method {
            helper: format!(
                "const fn noted_{name}(&mut self{input}) {{\nself.{name}({argument});\n{note}\n}}\n"
            ),
            of_machine: format!("{header} {{ self.0.assign({number}).{call}; }}\n"),
            of_context: format!("{header} {{ self.agent.{call}; }}\n"),
            name,
        }
    }

    /// Each firing counts, so this one calls the interpreter at once, and cannot be `const`.
    fn carrying_setter(&self, slot: Slot, param: Param) -> Method {
        let Setter { name, header, .. } = self.setter(slot, param);
        let (docs, signature) = header.rsplit_once("const ").unwrap_or(("", &header));
        let arguments = format!("Param::{}, value.into()", self.variant(param.label));
        Method {
            helper: String::new(),
            of_machine: format!("{docs}{signature} {{ self.0.carry({arguments}); }}\n"),
            of_context: format!(
                "{docs}{signature} {{ hot::carry_in_callback(self.agent, {arguments}); }}\n"
            ),
            name,
        }
    }

    fn edited_formulas(&self) -> Option<Method> {
        let values = each(self.plan.ids(), |id: FormulaId| {
            let field = names::field(self.name(self.plan.get(id).label));
            format!("{field}: edited.or({}, built.{field}),\n", id.0)
        });
        (self.plan.count::<Formula>() > 0).then(|| Method {
            name: "formulas".to_owned(),
            helper: format!(
                "fn edited_formulas(&self, edited: &hot::EditedFormulas) -> Formulas {{
                    let built = self.formulas();
                    Formulas {{\n{values}}}
                }}\n"
            ),
            of_machine: format!(
                "{FORMULAS} {{
                    let (compiled, edited) = self.0.formulas();
                    compiled.edited_formulas(&edited)
                }}\n"
            ),
            of_context: format!(
                "{FORMULAS} {{ self.agent.edited_formulas(&hot::formulas_in_callback(*self.agent)) }}\n"
            ),
        })
    }
}

/// Differs for two plans that differ, with near certainty.
pub fn fingerprint(plan: &Plan) -> u32 {
    checksum(&plan.to_bytes())
}

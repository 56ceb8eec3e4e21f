//! Setting and reading parameters, and reading formulas.

use fsm_chart::{Formula, FormulaId, Kind, Param, Slot, Type};

use super::text::{code, each, listed, parameter};
use super::{Declaration, Emitter};
use crate::names;

const RESULT: &str = "Result<(), runtime::WrongType>";
/// The docs and signature of `formulas`.
pub(super) const FORMULAS: &str = "/// The values that the formulas have now.\n#[inline]\n#[must_use]\npub fn formulas(&self) -> Formulas";

/// The `set_x` or `fire_x` of one parameter.
pub(super) struct Setter {
    pub(super) name: String,
    /// Its docs and signature.
    pub(super) header: String,
    /// `value`, if it takes one.
    pub(super) argument: &'static str,
}

impl Emitter<'_> {
    pub(super) fn inputs(&self) -> String {
        let fields = each(self.plan.params(), |(slot, param)| {
            let name = self.declare(Declaration::Param(slot), self.field(slot));
            format!(
                "{}pub {name}: {},\n",
                self.docs(param.label, "The parameter"),
                self.public_type(slot)
            )
        });
        let values = each(self.plan.params(), |(slot, _)| {
            format!("{}: {},\n", self.field(slot), self.read(slot))
        });
        let setters = each(self.plan.params(), |(slot, param)| {
            let Setter {
                header, argument, ..
            } = self.setter(slot, param);
            let write = match param.carries {
                Some((_, carry)) => self.call(carry, None).replacen("(agent", "(self", 1),
                None => self.write(
                    slot,
                    if argument.is_empty() {
                        "true"
                    } else {
                        argument
                    },
                ),
            };
            format!("\n{header} {{ {write}; }}\n")
        });
        let forwarded = each(self.plan.params(), |(slot, param)| {
            let Setter {
                name,
                header,
                argument,
            } = self.setter(slot, param);
            format!("{header} {{ self.agent.{name}({argument}); }}\n")
        });
        let context = self.context_methods(&format!("\n{forwarded}"));
        let (constructors, by_param, formulas) =
            (self.constructors(), self.by_param(), self.formulas());
        let fire_with = self.fire_with();
        format!(
            "/// The values of the parameters. A trigger is true while it is pending.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct Params {{\n{fields}}}

            impl Machine {{
                {constructors}{setters}
                /// The values of the parameters.
                #[inline]
                #[must_use]
                pub const fn params(&self) -> Params {{
                    Params {{\n{values}}}
                }}

                {by_param}}}

            {context}
            {fire_with}{formulas}"
        )
    }

    fn context_methods(&self, methods: &str) -> String {
        match self.inbox {
            None => format!("impl Context<'_> {{{methods}}}\n"),
            Some(_) => String::new(),
        }
    }

    /// The type in which the game sets and reads a parameter.
    pub(super) fn public_type(&self, slot: Slot) -> String {
        match self.plan.get(slot).ty {
            Type::Timer => self.type_name(Type::Float),
            ty => self.type_name(ty),
        }
    }

    pub(super) fn setter(&self, slot: Slot, param: Param) -> Setter {
        let (label, shown) = (param.label, code(self.name(param.label)));
        let (verb, summary, value) = match (param.kind, param.carries) {
            (_, Some((carried, _))) => {
                let what = code(self.name(self.plan.param(carried).label));
                (
                    "fire",
                    format!("Fires {shown}, with a value for {what}."),
                    Some(carried),
                )
            }
            (Kind::Trigger, _) => ("fire", format!("Fires {shown}."), None),
            _ => ("set", format!("Sets {shown}."), Some(slot)),
        };
        let name = format!("{verb}_{}", names::snake(self.name(label)));
        let description = Some(self.description(label)).filter(|it| !it.is_empty());
        let (description, input) = (
            each(description, |it| format!("///\n{it}")),
            each(value, |it| format!(", value: {}", self.public_type(it))),
        );
        let declared = self.declare(Declaration::Param(slot), &name);
        Setter {
            header: format!(
                "/// {summary}\n{description}#[inline(always)]\npub const fn {declared}(&mut self{input})"
            ),
            argument: if value.is_some() { "value" } else { "" },
            name,
        }
    }

    fn read(&self, slot: Slot) -> String {
        let conversion = if self.plan.get(slot).ty == Type::Timer {
            ".seconds()"
        } else {
            ""
        };
        format!("self.{}{conversion}", self.field(slot))
    }

    fn write(&self, slot: Slot, value: &str) -> String {
        match self.plan.param(slot).write {
            Some(routine) => self
                .call(routine, Some(value.to_owned()))
                .replacen("(agent", "(self", 1),
            None => format!("self.{} = {value}", self.field(slot)),
        }
    }

    /// `get`, `set` and `send`.
    fn by_param(&self) -> String {
        let arms = |arm: &dyn Fn(Slot) -> String| {
            each(self.plan.params(), |(slot, it)| {
                format!("Param::{} => {},\n", self.variant(it.label), arm(slot))
            })
        };
        let get = arms(&|slot| format!("{}.into()", self.read(slot)));
        let set = match arms(&|slot| self.write(slot, "value.into().try_into()?")) {
            arms if arms.is_empty() => "match param {}".to_owned(),
            arms => format!("use ::core::convert::TryInto;\nmatch param {{\n{arms}}}\nOk(())"),
        };
        let triggers = self
            .plan
            .params()
            .filter(|(_, it)| it.kind == Kind::Trigger);
        let send = match each(triggers, |(slot, it)| {
            format!("{} => {},\n", self.key(it.label), self.write(slot, "true"))
        }) {
            arms if arms.is_empty() => "false".to_owned(),
            arms => format!("match event.key() {{\n{arms}_ => return false,\n}}\ntrue"),
        };
        let value = parameter("value", "impl Into<runtime::Value>", &set);
        let event = parameter("event", "impl runtime::Signal", &send);
        format!(
            "/// The value of `param`.
            #[must_use]
            pub fn get(&self, param: Param) -> runtime::Value {{
                match param {{\n{get}}}
            }}

            /// Sets `param`. For a trigger, `true` fires it.
            ///
            /// # Errors
            ///
            /// If the value has another type than the parameter.
            pub fn set(&mut self, param: Param, {value}) -> {RESULT} {{\n{set}\n}}

            /// Fires the trigger with the name of an event, and returns whether there is one.
            /// It takes the `Event` of any machine, or a name.
            #[inline]
            pub fn send(&mut self, {event}) -> bool {{\n{send}\n}}\n"
        )
    }

    fn fire_with(&self) -> String {
        let carriers = self.plan.params().filter(|(_, it)| it.carries.is_some());
        let arms = each(carriers, |(slot, it)| {
            let (variant, fire) = (self.variant(it.label), self.setter(slot, it).name);
            format!(
                "Param::{variant} => ::core::convert::TryFrom::try_from(value).map(|it| agent.{fire}(it)),\n"
            )
        });
        let refusal = "Err(value.unfit_for(value.value_type()))";
        let body = if arms.is_empty() {
            refusal.to_owned()
        } else {
            format!("match trigger {{\n{arms}_ => {refusal},\n}}")
        };
        let (agent, trigger) = (
            parameter("agent", "&mut Machine", &body),
            parameter("trigger", "Param", &body),
        );
        format!(
            "fn fire_with({agent}, {trigger}, value: runtime::Value) -> {RESULT} {{\n{body}\n}}\n"
        )
    }

    fn formulas(&self) -> String {
        if self.plan.count::<Formula>() == 0 {
            return String::new();
        }
        let field = |id: FormulaId| names::field(self.name(self.plan.get(id).label));
        let fields = each(self.plan.ids(), |id: FormulaId| {
            let (formula, name) = (
                self.plan.get(id),
                self.declare(Declaration::Formula(id), &field(id)),
            );
            format!(
                "{}pub {name}: {},\n",
                self.docs(formula.label, "The formula"),
                self.type_name(formula.ty)
            )
        });
        let values = listed(
            self.plan
                .ids()
                .map(|id| format!("{}: {}(self)", field(id), self.formula_name(id))),
        );
        let context = self.context_methods(&format!("\n{FORMULAS} {{ self.agent.formulas() }}\n"));
        format!(
            "\n/// The values of the formulas.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct Formulas {{\n{fields}}}

            impl Machine {{
                {FORMULAS} {{
                    Formulas {{{values}}}
                }}
            }}

            {context}"
        )
    }
}

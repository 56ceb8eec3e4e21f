//! `State`, `Param`, `Event`, and the enums of parameters.

use fsm_chart::{EventId, Kind, Label, Slot};
use fsm_runtime::internal::name_key;

use super::text::{each, listed};
use super::{Declaration, Emitter};
use crate::names;

const DERIVES: &str = "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]";

/// One generated enum.
struct Enum {
    /// Its path from the module.
    path: String,
    /// What one of its variants is, for the docs.
    thing: &'static str,
    variants: Vec<(Declaration, Label)>,
}

impl Emitter<'_> {
    pub(super) fn enums(&self) -> String {
        let [states, params, events] = self
            .fixed_enums()
            .map(|it| self.declare_enum(&it, &it.path));
        let mut text = format!(
            "/// The states, in written order. A nested state joins its path.\n{states}
            /// The parameters, in written order.\n{params}
            /// The events that the machine may emit, in written order.\n{events}"
        );
        let values = self.value_enums().map(|(slot, values)| {
            let docs = self.docs(self.plan.param(slot).label, "The values of");
            docs + &self.declare_enum(
                &values,
                &self.declare(Declaration::Param(slot), &self.enum_name(slot)),
            )
        });
        let values = values.collect::<Vec<_>>().join("\n");
        if !values.is_empty() {
            text += &format!(
                "\n/// The types of the parameters that are enums.\npub mod values {{\n{values}}}\n"
            );
        }
        text
    }

    pub(super) fn enum_methods(&self) -> String {
        let [states, params, events] = self.fixed_enums();
        let keys = each(&events.variants, |&(_, it)| {
            format!("Self::{} => {},\n", self.variant(it), self.key(it))
        });
        let mut parts = vec![
            self.methods(&states, &self.by_path(&states)),
            self.methods(&params, &self.by_key(&params)),
            self.methods(&events, &self.by_key(&events)),
            format!(
                "impl runtime::Signal for Event {{\nfn key(&self) -> u64 {{\nmatch *self {{\n{keys}}}\n}}\n}}\n"
            ),
        ];
        for (_, values) in self.value_enums() {
            let keys = listed(
                values
                    .variants
                    .iter()
                    .map(|&(_, it)| format!("{} = {}", self.variant(it), self.key(it))),
            );
            parts.push(self.methods(&values, &self.by_key(&values)));
            parts.push(format!(
                "runtime::values! {{ {} {{{keys}}} }}\n",
                values.path
            ));
        }
        parts.join("\n")
    }

    /// The path of each enum.
    pub(super) fn enum_paths(&self) -> Vec<String> {
        let values = self.value_enums().map(|(_, values)| values);
        self.fixed_enums()
            .into_iter()
            .chain(values)
            .map(|it| it.path)
            .collect()
    }

    /// A line for `State` and for the enum of each parameter, with its name, path and variants.
    pub(super) fn listed_enums(&self) -> String {
        let [states, ..] = self.fixed_enums();
        let values = self.value_enums();
        let values = values.map(|(slot, values)| (self.enum_name(slot), values));
        let enums = [(states.path.clone(), states)].into_iter().chain(values);
        each(enums, |(name, it)| {
            let variants = listed(it.variants.iter().map(|&(_, it)| self.variant(it)));
            format!("{name} in {} {{{variants}}},\n", it.path)
        })
    }

    /// `Event::Name`.
    pub(super) fn event(&self, event: EventId) -> String {
        format!("Event::{}", self.variant(self.plan.get(event).label))
    }

    pub(super) fn variant(&self, label: Label) -> String {
        names::variant(self.name(label))
    }

    /// The number by which `send` and `from_name` know a name in any spelling.
    pub(super) fn key(&self, label: Label) -> String {
        format!("{:#018x}", name_key(self.name(label)))
    }

    fn fixed_enums(&self) -> [Enum; 3] {
        let plan = self.plan;
        let states = plan
            .states()
            .map(|id| (Declaration::State(id), plan.get(id).label));
        let params = plan
            .params()
            .map(|(slot, it)| (Declaration::Param(slot), it.label));
        let events = plan
            .ids()
            .map(|id| (Declaration::Event(id), plan.get(id).label));
        [
            ("State", "The state", states.collect()),
            ("Param", "The parameter", params.collect()),
            ("Event", "The event", events.collect()),
        ]
        .map(|(path, thing, variants)| Enum {
            path: path.to_owned(),
            thing,
            variants,
        })
    }

    fn value_enums(&self) -> impl Iterator<Item = (Slot, Enum)> {
        let enums = self
            .plan
            .params()
            .filter(|(_, param)| param.kind == Kind::Enum);
        enums.map(|(slot, param)| {
            let values = self.plan.list(param.values).enumerate();
            let variants = values
                .map(|(at, label)| (Declaration::Value(slot, at), label))
                .collect();
            (
                slot,
                Enum {
                    path: self.public_type(slot),
                    thing: "The value",
                    variants,
                },
            )
        })
    }

    fn declare_enum(&self, it: &Enum, name: &str) -> String {
        let variants = each(&it.variants, |&(declaration, label)| {
            format!(
                "\n{}{},",
                self.docs(label, it.thing),
                self.declare(declaration, &self.variant(label))
            )
        });
        let end = if variants.is_empty() { "" } else { "\n" };
        format!("{DERIVES}\npub enum {name} {{{variants}{end}}}\n")
    }

    fn methods(&self, it: &Enum, from_name: &str) -> String {
        let (path, count) = (&it.path, it.variants.len());
        let all = listed(
            it.variants
                .iter()
                .map(|&(_, it)| format!("Self::{}", self.variant(it))),
        );
        let names = each(&it.variants, |&(_, it)| {
            format!("Self::{} => {:?},\n", self.variant(it), self.name(it))
        });
        format!(
            "impl {path} {{
                /// All of them, in written order.
                pub const ALL: [Self; {count}] = [{all}];

                {from_name}
                runtime::if_debug! {{
                    /// Its name as it was written.
                    #[must_use]
                    pub const fn name(self) -> &'static str {{
                        match self {{\n{names}}}
                    }}
                }}
            }}\n"
        )
    }

    fn by_path(&self, it: &Enum) -> String {
        let docs = "The state with this full path, such as `\"Combat.Strafe\"`.";
        self.lookup(it, docs, "name", |label| format!("{:?}", self.name(label)))
    }

    fn by_key(&self, it: &Enum) -> String {
        let docs = "The one with this name. Spelling does not matter: `wasHit` is `was_hit`.";
        self.lookup(it, docs, "rt::name_key(name)", |label| self.key(label))
    }

    fn lookup(
        &self,
        it: &Enum,
        docs: &str,
        key: &str,
        pattern: impl Fn(Label) -> String,
    ) -> String {
        let arms = each(&it.variants, |&(_, it)| {
            format!("{} => Some(Self::{}),\n", pattern(it), self.variant(it))
        });
        format!(
            "/// {docs}
            #[must_use]
            pub fn from_name(name: &str) -> Option<Self> {{
                match {key} {{\n{arms}_ => None,\n}}
            }}\n"
        )
    }
}

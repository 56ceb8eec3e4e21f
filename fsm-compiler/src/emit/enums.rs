//! `State`, `Param`, `Event` and `Transition`.

use fsm_runtime::internal::name_key;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use super::idents::{Name, docs};
use super::values::number;
use crate::plan::{Label, Shape};

impl Emitter<'_> {
    pub(super) fn enums(&self) -> TokenStream {
        let (labels, idents) = (&self.plan.labels, &self.idents);
        let states = plain_enum(
            "State",
            &labels.states[1..],
            &idents.states,
            &self.state_items(),
        );
        let params = plain_enum(
            "Param",
            &labels.params,
            &idents.params,
            &by_key(&labels.params, &idents.params),
        );
        let events = plain_enum(
            "Event",
            &labels.events,
            &idents.events,
            &by_key(&labels.events, &idents.events),
        );
        let variants = idents.events.iter().map(|event| &event.variant);
        let keys = labels.events.iter().map(key);
        let transition = self.transition();
        quote! {
            /// The states, in written order. A nested state joins its path.
            #states
            /// The parameters, in written order.
            #params
            /// The events that transitions may emit, in written order.
            #events

            impl ::fsm_runtime::Signal for Event {
                fn key(&self) -> u64 {
                    match *self { #(Self::#variants => #keys,)* }
                }
            }

            #transition
        }
    }

    fn state_items(&self) -> TokenStream {
        let paths = self.plan.labels.states[1..].iter().map(|label| &label.name);
        let variants = self.idents.states.iter().map(|state| &state.variant);
        let finals = self
            .program
            .state_ids()
            .filter(|&state| self.program.state(state).shape == Shape::Final);
        let finals: Vec<&Ident> = finals.map(|state| self.idents.state(state)).collect();
        let is_final = if finals.is_empty() {
            quote!(false)
        } else {
            quote!(matches!(self, #(Self::#finals)|*))
        };
        quote! {
            /// The state with this full path, such as `"Combat.Strafe"`.
            #[inline]
            #[must_use]
            pub fn from_name(path: &str) -> Option<Self> {
                match path {
                    #(#paths => Some(Self::#variants),)*
                    _ => None,
                }
            }

            #[inline(always)]
            const fn is_final(self) -> bool {
                #is_final
            }
        }
    }

    fn transition(&self) -> TokenStream {
        let any_state = self.state(crate::plan::StateId(1));
        let (most_chosen, rules) = (
            number(self.program.most_chosen),
            number(self.program.rules.len()),
        );
        quote! {
            /// A transition that was taken.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct Transition {
                rule: u16,
                source: State,
                target: State,
                event: Option<Event>,
            }

            impl Transition {
                const FILLER: Self = Self::new(0, #any_state, #any_state);

                #[inline(always)]
                const fn new(rule: u16, source: State, target: State) -> Self {
                    Self { rule, source, target, event: None }
                }

                const fn emitting(self, event: Event) -> Self {
                    Self { event: Some(event), ..self }
                }

                #[inline]
                fn is_new(self, earlier: &[Self]) -> bool {
                    earlier.iter().all(|other| other.rule != self.rule)
                }

                /// The state whose transition it is. For an any-state entry, the child that was
                /// active in the state that lists it.
                #[must_use]
                pub const fn source(self) -> State {
                    self.source
                }

                /// The state that it names, drew or, for a pop, resumed.
                #[must_use]
                pub const fn target(self) -> State {
                    self.target
                }

                /// The event that it announced.
                #[must_use]
                pub const fn event(self) -> Option<Event> {
                    self.event
                }
            }

            /// The transitions that an `update` took. It derefs to a slice.
            pub type Taken = ::fsm_runtime::Taken<Transition, #most_chosen>;
            /// The transitions that a `settle` took. It derefs to a slice.
            pub type Settled = ::fsm_runtime::Taken<Transition, #rules>;
        }
    }
}

/// The number by which `send` and `from_name` know a name in any spelling.
pub(super) fn key(label: &Label) -> TokenStream {
    let key = number(name_key(&label.name));
    quote!(#key)
}

fn by_key(labels: &[Label], names: &[Name]) -> TokenStream {
    let (keys, variants) = (
        labels.iter().map(key),
        names.iter().map(|name| &name.variant),
    );
    quote! {
        /// The one with this name. Spelling does not matter: `wasHit` is `was_hit`.
        #[inline]
        #[must_use]
        pub fn from_name(name: &str) -> Option<Self> {
            match rt::name_key(name) {
                #(#keys => Some(Self::#variants),)*
                _ => None,
            }
        }
    }
}

fn plain_enum(name: &str, labels: &[Label], names: &[Name], items: &TokenStream) -> TokenStream {
    let introduction = format!(
        "The {}",
        if name == "Param" {
            "parameter".to_owned()
        } else {
            name.to_lowercase()
        }
    );
    let name = format_ident!("{name}");
    let docs = labels.iter().map(|label| docs(label, &introduction));
    let declarations = names.iter().map(Name::declaration);
    let variants: Vec<&Ident> = names.iter().map(|name| &name.variant).collect();
    let (count, spellings) = (number(names.len()), labels.iter().map(|label| &label.name));
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #name { #(#docs #declarations,)* }

        impl #name {
            /// All of them, in written order.
            pub const ALL: [Self; #count] = [#(Self::#variants),*];

            #items
        }

        ::fsm_runtime::if_debug! {
            impl #name {
                /// Its name as it was written.
                #[must_use]
                pub const fn name(self) -> &'static str {
                    match self { #(Self::#variants => #spellings,)* }
                }
            }
        }
    }
}

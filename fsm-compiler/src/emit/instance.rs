//! The `Machine` struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::idents::{code, doc};
use crate::plan::{Role, RuleId, Slot};

impl Emitter<'_> {
    pub(super) fn instance(&self) -> TokenStream {
        let fields = &self.program.layout.fields;
        let docs = fields.keys().map(|&slot| self.field_docs(slot));
        let names: Vec<_> = fields.keys().map(|&slot| self.idents.field(slot)).collect();
        let types = fields.keys().map(|&slot| self.field_type(slot));
        let values = fields
            .iter()
            .map(|(&slot, field)| self.constant(slot, field.initial));
        let random = self
            .program
            .layout
            .random
            .map(|slot| self.field(slot))
            .into_iter();
        quote! {
            /// One agent. The definition is in the code, so any number of agents share it.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct Machine { #(#docs #names: #types,)* }

            impl Machine {
                /// An agent with default parameters and seed 0. Its first update starts it.
                #[must_use]
                pub const fn new() -> Self {
                    Self::with_seed(0)
                }

                /// An agent whose random draws follow from `seed`.
                #[must_use]
                pub const fn with_seed(seed: u64) -> Self {
                    Self { #(#names: #values,)* }
                }

                /// Restarts the random draws from `seed`.
                pub const fn reseed(&mut self, seed: u64) {
                    #(#random = rt::Random::new(seed);)*
                }
            }

            impl Default for Machine {
                fn default() -> Self {
                    Self::new()
                }
            }
        }
    }

    fn field_docs(&self, slot: Slot) -> Option<TokenStream> {
        let rule = |rule: RuleId| code(&self.plan.labels.rules[rule.0 as usize].name);
        let line = match self.role(slot) {
            Role::Param(_) | Role::Started | Role::Random | Role::Clock(_) => return None,
            Role::Lane(0) => "The active top-level state.".to_owned(),
            Role::Lane(_) => "The active child of a nested state.".to_owned(),
            Role::Stack(..) => "Paused children, oldest first.".to_owned(),
            Role::History(_) => "The child that was exited last.".to_owned(),
            Role::Held(id) => format!("How long the conditions of {} have held.", rule(id)),
            Role::Cooldown(id) => format!("What remains of the cooldown of {}.", rule(id)),
            Role::Spent(id) => format!("Whether {} has been taken.", rule(id)),
        };
        Some(doc(&line))
    }
}

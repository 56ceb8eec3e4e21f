//! Setting and reading parameters.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use super::enums::key;
use super::idents::{code, doc, docs};
use super::values::param_type;
use crate::plan::Kind;

impl Emitter<'_> {
    pub(super) fn inputs(&self) -> TokenStream {
        let (layout, labels) = (&self.program.layout, &self.plan.labels.params);
        let fields: Vec<&Ident> = layout
            .params()
            .map(|(slot, _)| self.idents.field(slot))
            .collect();
        let declarations = fields
            .iter()
            .zip(&self.idents.params)
            .map(|(field, name)| name.declare(field));
        let variants: Vec<&Ident> = self
            .idents
            .params
            .iter()
            .map(|name| &name.variant)
            .collect();
        let types = layout.params().map(|(_, kind)| param_type(kind));
        let docs = labels.iter().map(|label| docs(label, "The parameter"));
        let triggers = layout.triggers().map(|slot| self.idents.field(slot));
        let trigger_keys = layout.triggers().map(|slot| key(&labels[slot.index()]));
        let setters = self.setters(&quote!(self));
        quote! {
            /// The values of the parameters. A trigger is true while it is pending.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct Params { #(#docs pub #declarations: #types,)* }

            impl Machine {
                #setters

                /// The values of the parameters.
                #[inline]
                #[must_use]
                pub const fn params(&self) -> Params {
                    Params { #(#fields: self.#fields,)* }
                }

                /// The value of `param`.
                #[must_use]
                pub fn get(&self, param: Param) -> ::fsm_runtime::Value {
                    match param { #(Param::#variants => self.#fields.into(),)* }
                }

                /// Sets `param`. For a trigger, `true` fires it.
                ///
                /// # Errors
                ///
                /// If `value` has another type than the parameter.
                pub fn set(
                    &mut self,
                    param: Param,
                    value: impl Into<::fsm_runtime::Value>,
                ) -> Result<(), ::fsm_runtime::WrongType> {
                    let value = value.into();
                    match param { #(Param::#variants => self.#fields = value.try_into()?,)* }
                    Ok(())
                }

                /// Fires the trigger with the name of `event`, and returns whether there is one.
                /// It takes the `Event` of any machine, or a name.
                #[inline]
                pub fn send(&mut self, event: impl ::fsm_runtime::Signal) -> bool {
                    match event.key() {
                        #(#trigger_keys => self.#triggers = true,)*
                        _ => return false,
                    }
                    true
                }
            }
        }
    }

    /// `set_x` and `fire_x`, which write to the fields of `machine`.
    pub(super) fn setters(&self, machine: &TokenStream) -> TokenStream {
        let setter = |(slot, kind): (crate::plan::Slot, Kind)| {
            let (name, label) = (
                &self.idents.params[slot.index()],
                &self.plan.labels.params[slot.index()],
            );
            let (field, shown, lines) = (self.idents.field(slot), code(&label.name), &label.docs);
            let user_docs = (!lines.is_empty()).then(|| quote!(#[doc = ""] #(#[doc = #lines])*));
            let (summary, method, input, value) = if kind == Kind::Trigger {
                (
                    format!("Fires {shown}, for the next update only."),
                    name.method("fire"),
                    quote!(),
                    quote!(true),
                )
            } else {
                let value_type = param_type(kind);
                (
                    format!("Sets {shown}."),
                    name.method("set"),
                    quote!(, value: #value_type),
                    quote!(value),
                )
            };
            let (summary, method) = (doc(&summary), name.declare(&method));
            quote! {
                #summary
                #user_docs
                #[inline(always)]
                pub const fn #method(&mut self #input) {
                    #machine.#field = #value;
                }
            }
        };
        self.program.layout.params().map(setter).collect()
    }
}

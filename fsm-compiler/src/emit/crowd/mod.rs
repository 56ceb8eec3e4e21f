//! What the `crowd` feature adds: a column for each field, and the ways in and out of them.

mod step;
mod sweep;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use super::enums::key;
use super::idents::docs;
use super::values::{number, param_type};
use crate::plan::{Role, Shape, Slot};

impl Emitter<'_> {
    /// `machine` is the type in which the game moves agents in and out.
    pub(super) fn crowd(&self, machine: &TokenStream) -> TokenStream {
        let layout = &self.program.layout;
        let params = layout.params().map(|(slot, kind)| {
            let docs = docs(&self.plan.labels.params[slot.index()], "The parameter");
            let name = self.idents.params[slot.index()].declare(self.idents.field(slot));
            let value = param_type(kind);
            quote!(#docs pub #name: &'a mut [#value])
        });
        let (step, unused) = (self.crowd_step(), self.unused_lifetime().into_iter());
        let (codes, herd, slices, sweep) = (self.codes(), self.herd(), self.slices(), self.sweep());
        quote! {
            ::fsm_runtime::if_crowd! {
                /// Many agents, stored as columns and updated with vector instructions.
                pub type Crowd = ::fsm_runtime::crowd::Crowd<Herd, #machine>;
                /// Consecutive agents of a crowd, which one thread can update.
                pub type Chunk<'a> = ::fsm_runtime::crowd::Chunk<'a, Herd>;
                /// A transition that an agent of a crowd took.
                pub type Change = ::fsm_runtime::crowd::Change<Machine>;

                /// The parameters of a crowd, with a value for each agent. `true` fires a trigger.
                #[derive(Debug)]
                pub struct Columns<'a> {
                    #(#params,)*
                    #(#unused: ::core::marker::PhantomData<&'a ()>)*
                }

                #codes
                #herd
                #slices
                #sweep
                #step
            }
        }
    }

    /// A field to use the lifetime of `Columns`, if there are no parameters to do so.
    fn unused_lifetime(&self) -> Option<TokenStream> {
        self.idents.params.is_empty().then(|| quote!(borrow))
    }

    /// The fields that have a column. The runtime keeps `started` as bits.
    fn columns(&self) -> impl Iterator<Item = Slot> + Clone {
        let layout = &self.program.layout;
        let slots = layout.fields.keys().copied();
        slots.filter(|&slot| slot != layout.started)
    }

    fn column_names(&self) -> Vec<&Ident> {
        self.columns().map(|slot| self.idents.field(slot)).collect()
    }

    fn column_type(&self, slot: Slot) -> TokenStream {
        match self.role(slot) {
            Role::Lane(_) => quote!(Code),
            _ => self.field_type(slot),
        }
    }

    /// Vectors compare numbers, so a lane's column holds codes for its states.
    fn codes(&self) -> TokenStream {
        let count = self.program.states.len() - 1;
        let code = if count <= u8::MAX.into() {
            quote!(u8)
        } else {
            quote!(u16)
        };
        let numbers = (0..count).map(number);
        let states = self.program.state_ids().map(|state| self.state(state));
        let is_final = |&state: &_| self.program.state(state).shape == Shape::Final;
        let finals = self.program.state_ids().filter(is_final);
        let (finals, count) = (finals.map(|state| self.state(state)), number(count));
        quote! {
            type Code = #code;
            const NO_STATE: Code = #count;
            const FINAL_STATES: &[Code] = &[#(#finals as Code),*];

            #[inline(always)]
            const fn encode(state: Option<State>) -> Code {
                match state {
                    Some(state) => state as Code,
                    None => NO_STATE,
                }
            }

            #[inline(always)]
            const fn decode(code: Code) -> Option<State> {
                match code {
                    #(#numbers => Some(#states),)*
                    _ => None,
                }
            }
        }
    }

    /// The field `slot` of `machine`, as its column holds it.
    fn encoded(&self, slot: Slot) -> TokenStream {
        let name = self.idents.field(slot);
        match self.role(slot) {
            Role::Lane(0) => quote!(machine.#name as Code),
            Role::Lane(_) => quote!(encode(machine.#name)),
            _ => quote!(machine.#name),
        }
    }

    fn gather(&self) -> TokenStream {
        let fields = self.program.layout.fields.keys().map(|&slot| {
            let name = self.idents.field(slot);
            match self.role(slot) {
                Role::Started => quote!(#name: has_started),
                Role::Lane(0) => quote!(#name: decode(self.#name[agent]).unwrap_or(State::ALL[0])),
                Role::Lane(_) => quote!(#name: decode(self.#name[agent])),
                _ => quote!(#name: self.#name[agent]),
            }
        });
        quote! {
            #[inline(always)]
            fn get(&self, agent: usize, has_started: bool) -> Machine {
                Machine { #(#fields,)* }
            }
        }
    }

    fn herd(&self) -> TokenStream {
        let layout = &self.program.layout;
        let (names, gather) = (self.column_names(), self.gather());
        let types = self.columns().map(|slot| self.column_type(slot));
        let encoded = self.columns().map(|slot| self.encoded(slot));
        let params = layout.params().map(|(slot, _)| self.idents.field(slot));
        let triggers = layout.triggers().map(|slot| self.idents.field(slot));
        let (labels, unused) = (&self.plan.labels.params, self.unused_lifetime().into_iter());
        let (clock, ticks) = (self.clock_type(), self.ticks());
        let keys = layout.triggers().map(|slot| key(&labels[slot.index()]));
        quote! {
            #[doc(hidden)]
            #[derive(Clone, Debug, Default)]
            pub struct Herd { #(#names: rt::crowd::Column<#types>,)* }

            impl rt::crowd::Herd for Herd {
                type Machine = Machine;
                type Slices<'a> = Slices<'a>;
                type Columns<'a> = Columns<'a>;
                type RuleBits = RuleBits;
                type Ticks = #clock;

                #[inline]
                fn ticks(dt: f32) -> #clock {
                    #ticks
                }

                #[inline]
                fn grow(&mut self, agents: usize) {
                    let machine = Machine::new();
                    #(self.#names.grow(agents, #encoded);)*
                }

                #gather

                #[inline]
                fn trigger(&mut self, key: u64) -> Option<&mut [bool]> {
                    match key {
                        #(#keys => Some(&mut self.#triggers),)*
                        _ => None,
                    }
                }

                #[inline]
                fn slices(&mut self) -> Slices<'_> {
                    Slices { #(#names: &mut self.#names,)* }
                }

                #[inline]
                fn reborrow<'a>(slices: &'a mut Slices<'_>) -> Slices<'a> {
                    Slices { #(#names: slices.#names,)* }
                }

                #[inline]
                fn columns(slices: Self::Slices<'_>, len: usize) -> Self::Columns<'_> {
                    Columns {
                        #(#params: &mut slices.#params[..len],)*
                        #(#unused: ::core::marker::PhantomData)*
                    }
                }
            }

        }
    }

    fn slices(&self) -> TokenStream {
        let (names, gather) = (self.column_names(), self.gather());
        let types = self.columns().map(|slot| self.column_type(slot));
        let encoded = self.columns().map(|slot| self.encoded(slot));
        let (layout, clock) = (&self.program.layout, self.clock_type());
        let started = self.idents.field(layout.started);
        let triggers = layout.triggers().map(|slot| self.idents.field(slot));
        let clear_triggers = if self.has_regions() {
            quote!(#(simd.keep(chosen.agents, block.#triggers);)*)
        } else {
            quote!(#(block.#triggers.fill(false);)*)
        };
        quote! {
            #[doc(hidden)]
            #[derive(Debug)]
            pub struct Slices<'a> { #(#names: &'a mut [#types],)* }

            impl rt::crowd::Slices<Herd> for Slices<'_> {
                #gather

                #[inline(always)]
                fn set(&mut self, agent: usize, machine: &Machine) -> bool {
                    #(self.#names[agent] = #encoded;)*
                    machine.#started
                }

                #[inline]
                fn split_off(&mut self, agents: usize) -> Self {
                    Self { #(#names: rt::crowd::split_off(&mut self.#names, agents),)* }
                }

                #[inline(always)]
                fn sweep(
                    &mut self,
                    simd: rt::crowd::Vectors<impl rt::crowd::Simd>,
                    block: usize,
                    ticks: #clock,
                ) -> Choices {
                    let mut block = Block { #(#names: rt::crowd::block(self.#names, block),)* };
                    block.advance(simd, ticks);
                    let chosen = block.choose(simd);
                    #clear_triggers
                    chosen
                }
            }
        }
    }
}

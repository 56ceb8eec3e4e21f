//! What the `debug` and `serde` features add, on top of the chart.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::values::number;

impl Emitter<'_> {
    pub(super) fn features(&self) -> TokenStream {
        let (tables, registers) = (self.tables(), self.registers());
        let serde_impls = serde_impls();
        quote! {
            ::fsm_runtime::if_chart! {
                #tables
                #registers
            }

            ::fsm_runtime::if_debug! {
                use rt::chart::Cause;

                impl Machine {
                    /// Answers "why is this agent stuck?": each transition that is being checked,
                    /// with the live values and the requirement that blocks it.
                    #[must_use]
                    pub fn explain(&self) -> impl ::core::fmt::Display + use<> {
                        rt::chart::Explanation { chart: &CHART, registers: self.registers() }
                    }
                }

                #[inline]
                fn log<B: Behavior + ?Sized>(behavior: &B, cause: Cause, from: State, to: State) {
                    let (from, to) = (rt::Numbered::id(from), rt::Numbered::id(to));
                    rt::chart::log_change(&CHART, || behavior.agent_name(), cause, from, to);
                }

                #[inline]
                fn log_transition<B: Behavior + ?Sized>(behavior: &B, transition: Transition) {
                    let cause = Cause::Rule(rt::chart::RuleId(transition.rule.into()));
                    log(behavior, cause, transition.source, transition.target);
                }
            }

            ::fsm_runtime::if_serde! {
                impl Machine {
                    /// Saves everything about this agent, by name.
                    #[must_use]
                    pub fn snapshot(&self) -> ::fsm_runtime::Snapshot {
                        let registers = &self.registers();
                        rt::chart::capture(rt::chart::Agent { chart: &CHART, registers })
                    }

                    /// The saved agent, which goes on as if it had never been saved.
                    /// No callback runs.
                    ///
                    /// # Errors
                    ///
                    /// If a saved state is gone, or a parameter has changed type.
                    pub fn restore(
                        snapshot: &::fsm_runtime::Snapshot,
                    ) -> Result<Self, ::fsm_runtime::RestoreError> {
                        rt::chart::restore(&CHART, snapshot)
                            .map(|registers| Self::from_registers(&registers))
                    }

                    /// Like `restore`, but where a saved state is gone the agent is in the initial
                    /// state of its nearest surviving parent.
                    #[must_use]
                    pub fn restore_nearest(snapshot: &::fsm_runtime::Snapshot) -> Self {
                        Self::from_registers(&rt::chart::restore_nearest(&CHART, snapshot))
                    }
                }

                #serde_impls
            }
        }
    }

    fn registers(&self) -> TokenStream {
        let layout = &self.program.layout;
        let count = number(layout.registers);
        let names: Vec<_> = layout
            .fields
            .keys()
            .map(|&slot| self.idents.field(slot))
            .collect();
        let slots: Vec<_> = layout.fields.keys().map(|slot| number(slot.0)).collect();
        quote! {
            impl rt::Numbered for State {
                const ALL: &'static [Self] = &Self::ALL;

                fn id(self) -> rt::chart::StateId {
                    rt::chart::StateId(self as u32 + 1)
                }
            }

            impl Machine {
                fn registers(&self) -> [u64; #count] {
                    let mut registers = [0; #count];
                    #(rt::Register::write(self.#names, &mut registers[#slots..]);)*
                    registers
                }

                fn from_registers(registers: &[u64]) -> Self {
                    Self { #(#names: rt::Register::read(&registers[#slots..]),)* }
                }
            }
        }
    }
}

/// `Serialize` and `Deserialize`, by way of a snapshot.
pub(super) fn serde_impls() -> TokenStream {
    quote! {
        impl rt::serde::Serialize for Machine {
            fn serialize<S: rt::serde::Serializer>(
                &self,
                serializer: S,
            ) -> Result<S::Ok, S::Error> {
                self.snapshot().serialize(serializer)
            }
        }

        impl<'de> rt::serde::Deserialize<'de> for Machine {
            fn deserialize<D: rt::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> Result<Self, D::Error> {
                Self::restore(&::fsm_runtime::Snapshot::deserialize(deserializer)?)
                    .map_err(rt::serde::de::Error::custom)
            }
        }
    }
}

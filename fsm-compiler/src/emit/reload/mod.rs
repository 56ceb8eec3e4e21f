//! The module of a machine that follows edits of its file.
//!
//! The usual module moves one level down, and all of it is exported again except for `Machine`,
//! `Taken` and `Settled`. The `Machine` that takes its place hands each call to `fsm-reload`.

mod machine;

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::TokenStream;
use quote::quote;

use super::enums::key;
use super::values::number;
use super::{Emitter, Options, declare};
use crate::limits;
use crate::plan::{Plan, Width};

/// How many transitions can be added to any machine before a rebuild.
const SPARE_RULES: usize = 256;

/// Like [`module`](super::module), for the file at `path` from the game's package.
pub fn reloading_module(plan: &Plan, options: &Options, path: &str) -> TokenStream {
    declare(plan, options, |emitter| {
        let (compiled, access) = (
            emitter.contents(&quote!(reloading::Machine)),
            emitter.access(path),
        );
        let (machine, generic) = (emitter.reloading_machine(), emitter.generic());
        quote! {
            ::fsm_reload::reloading! {
                #[allow(unused_imports, reason = "a game need not use every name")]
                pub use self::compiled::{reloading::{Machine, Settled, Taken}, *};

                mod compiled {
                    use ::fsm_reload::internal as hot;
                    #compiled
                    #access

                    pub(super) mod reloading {
                        use super::{
                            Behavior, Context, Event, Param, Params, State, Transition, hot,
                        };
                        #machine
                        #generic
                    }
                }
            }
        }
    })
}

/// Equal for two plans that behave alike and have the same names, within one toolchain.
pub fn fingerprint(plan: &Plan) -> u64 {
    let mut hasher = DefaultHasher::new();
    format!("{:?}", plan.program).hash(&mut hasher);
    let labels = &plan.labels;
    for label in [&labels.states, &labels.params, &labels.events]
        .into_iter()
        .flatten()
    {
        label.name.hash(&mut hasher);
    }
    hasher.finish()
}

impl Emitter<'_> {
    fn most_rules(&self) -> usize {
        (2 * self.program.rules.len() + SPARE_RULES).min(limits::TRANSITIONS)
    }

    /// What `fsm-reload` needs of the compiled machine's private parts.
    fn access(&self, path: &str) -> TokenStream {
        let (fingerprint, most_rules) = (number(fingerprint(self.plan)), number(self.most_rules()));
        let events = self.plan.labels.events.iter().map(key);
        let clock = match self.program.layout.clock {
            Width::Narrow => quote!(u32::try_from(ticks).unwrap_or(u32::MAX)),
            Width::Wide => quote!(ticks),
        };
        quote! {
            static SOURCE: hot::Source = hot::Source::new(hot::Built {
                package: ::core::env!("CARGO_MANIFEST_DIR"),
                path: #path,
                fingerprint: #fingerprint,
                chart: &CHART,
                events: &[#(#events),*],
                most_rules: #most_rules,
            });

            impl hot::Compiled for Machine {
                const EVENTS: &'static [Event] = &Event::ALL;
                const FILLER: Transition = Transition::FILLER;
                fn source() -> &'static hot::Source { &SOURCE }
                fn to_registers(&self) -> impl AsRef<[u64]> { self.registers() }
                fn with_registers(registers: &[u64]) -> Self { Self::from_registers(registers) }
                fn transition(
                    rule: u16,
                    source: State,
                    target: State,
                    event: Option<Event>,
                ) -> Transition {
                    Transition { event, ..Transition::new(rule, source, target) }
                }
            }

            impl<B: Behavior + ?Sized> hot::Calls<B> for Machine {
                fn agent_name(behavior: &B) -> &str { behavior.agent_name() }
                fn call(
                    &mut self,
                    callback: hot::Callback<Self>,
                    ticks: u64,
                    behavior: &mut B,
                ) -> Option<State> {
                    use hot::Callback;
                    let (clock, mut requests) = (#clock, rt::Requests(None));
                    match callback {
                        Callback::BeforeUpdate(dt) => {
                            behavior.before_update(&mut self.context(clock), dt);
                        }
                        Callback::Transition(it) => {
                            behavior.transition(it, &mut self.context(clock));
                        }
                        Callback::Emit(event) => behavior.emit(event, &mut self.context(clock)),
                        Callback::Enter(state) => self.on_enter(state, clock, behavior),
                        Callback::Exit(state) => self.on_exit(state, clock, behavior),
                        Callback::Pause(state) => self.on_pause(state, clock, behavior),
                        Callback::Resume(state) => self.on_resume(state, clock, behavior),
                        Callback::Update(state, dt) => {
                            self.on_update(state, clock, dt, &mut requests, behavior);
                        }
                        Callback::WhilePaused(state, dt) => {
                            behavior.while_paused(state, &mut self.context(clock), dt);
                        }
                    }
                    requests.0?.last().map(|&(_, target)| target)
                }
            }
        }
    }
}

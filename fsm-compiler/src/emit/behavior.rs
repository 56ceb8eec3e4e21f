//! The `Behavior` trait, the contexts that it gets, and the code that calls it.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;
use super::idents::{code, doc};
use super::values::number;

/// The callbacks about a change of state, and when each runs.
const CHANGES: [(&str, &str); 4] = [
    ("enter", "is entered"),
    ("exit", "is exited"),
    ("pause", "is paused"),
    ("resume", "is resumed"),
];

impl Emitter<'_> {
    pub(super) fn behavior(&self) -> TokenStream {
        let for_all = CHANGES.map(|(verb, when)| {
            let docs = doc(&format!(
                "Runs when any state {when}, just before its own callback."
            ));
            let verb = format_ident!("{verb}");
            quote! {
                #docs
                #[inline(always)]
                fn #verb(&mut self, state: State, cx: &mut Context<'_>) {}
            }
        });
        let states = self.idents.states.iter().zip(&self.plan.labels.states[1..]);
        let per_state = states.map(|(name, label)| {
            let shown = code(&label.name);
            let changes = CHANGES.map(|(verb, when)| {
                let docs = doc(&format!("Runs when {shown} {when}."));
                let method = name.declare(&name.method(verb));
                quote!(#docs fn #method(&mut self, cx: &mut Context<'_>) {})
            });
            let docs = doc(&format!("Runs on each update while {shown} is active."));
            let update = name.declare(&name.method("update"));
            quote! {
                #(#changes)*
                #docs
                #[inline(always)]
                fn #update(&mut self, cx: &mut UpdateContext<'_>, dt: f32) {}
            }
        });
        let (contexts, dispatch) = (self.contexts(), self.dispatch());
        quote! {
            /// What an agent does in each state. Every method has a default that does nothing.
            pub trait Behavior {
                /// The agent's name, for the log of the runtime's `debug` feature.
                fn agent_name(&self) -> &str {
                    <&str>::default()
                }
                /// Runs at the start of each update, which makes it the place to set parameters.
                #[inline(always)]
                fn before_update(&mut self, cx: &mut Context<'_>, dt: f32) {}
                /// Runs when a transition is taken, after its exits and before its enters.
                #[inline(always)]
                fn transition(&mut self, transition: Transition, cx: &mut Context<'_>) {}
                /// Runs when a transition announces an event, just after `transition`.
                #[inline(always)]
                fn emit(&mut self, event: Event, cx: &mut Context<'_>) {}
                #(#for_all)*
                /// Runs on each update for each active state, just before its own callback.
                #[inline(always)]
                fn update(&mut self, state: State, cx: &mut UpdateContext<'_>, dt: f32) {}
                /// Runs on each update for each paused state.
                #[inline(always)]
                fn while_paused(&mut self, state: State, cx: &mut Context<'_>, dt: f32) {}
                #(#per_state)*
                #[doc(hidden)]
                #[inline(always)]
                fn is_silent(&self) -> bool {
                    false
                }
            }

            impl Behavior for () {
                #[inline(always)]
                fn is_silent(&self) -> bool {
                    true
                }
            }

            #contexts
            #dispatch
        }
    }

    fn contexts(&self) -> TokenStream {
        let (clock, setters) = (self.clock_type(), self.setters(&quote!(self.machine)));
        let most_active = number(self.program.most_active);
        quote! {
            /// What a callback may do: read and set parameters, and read the time.
            #[derive(Debug)]
            pub struct Context<'a> {
                machine: &'a mut Machine,
                clock: #clock,
            }

            impl Context<'_> {
                /// The values of the parameters.
                #[inline]
                #[must_use]
                pub const fn params(&self) -> Params {
                    self.machine.params()
                }

                /// Seconds spent in the state that the callback is about. For `transition` and
                /// `emit` that is the source, and for `before_update` the first active leaf.
                #[inline]
                #[must_use]
                pub fn time_in_state(&self) -> f32 {
                    rt::seconds(self.clock)
                }

                #setters
            }

            type Requests = rt::Requests<State, #most_active>;

            /// What an update callback may do: all that a [`Context`] may, and `go_to`.
            #[derive(Debug)]
            pub struct UpdateContext<'a> {
                context: Context<'a>,
                state: State,
                requests: &'a mut Requests,
            }

            impl UpdateContext<'_> {
                /// Asks for `force_state(target)` after this update's callbacks. A state's last
                /// request counts, and is dropped if the state is no longer active by then.
                #[inline]
                pub fn go_to(&mut self, target: State) {
                    self.requests.record(self.state, target);
                }
            }

            impl<'a> ::core::ops::Deref for UpdateContext<'a> {
                type Target = Context<'a>;

                #[inline(always)]
                fn deref(&self) -> &Context<'a> {
                    &self.context
                }
            }

            impl<'a> ::core::ops::DerefMut for UpdateContext<'a> {
                #[inline(always)]
                fn deref_mut(&mut self) -> &mut Context<'a> {
                    &mut self.context
                }
            }
        }
    }

    fn dispatch(&self) -> TokenStream {
        let clock = self.clock_type();
        let states: Vec<_> = self
            .program
            .state_ids()
            .map(|state| self.state(state))
            .collect();
        let methods =
            |verb: &'static str| self.idents.states.iter().map(move |name| name.method(verb));
        let changes = CHANGES.map(|(verb, _)| {
            let (name, for_all) = (format_ident!("on_{verb}"), format_ident!("{verb}"));
            let methods = methods(verb);
            quote! {
                #[inline]
                fn #name<B: Behavior + ?Sized>(
                    &mut self,
                    state: State,
                    clock: #clock,
                    behavior: &mut B,
                ) {
                    let cx = &mut self.context(clock);
                    behavior.#for_all(state, cx);
                    match state { #(#states => behavior.#methods(cx),)* }
                }
            }
        });
        let updates = methods("update");
        quote! {
            impl Machine {
                #[inline(always)]
                const fn context(&mut self, clock: #clock) -> Context<'_> {
                    Context { machine: self, clock }
                }

                #(#changes)*

                #[inline(always)]
                fn on_update<B: Behavior + ?Sized>(
                    &mut self,
                    state: State,
                    clock: #clock,
                    dt: f32,
                    requests: &mut Requests,
                    behavior: &mut B,
                ) {
                    let cx = &mut UpdateContext {
                        context: Context { machine: self, clock },
                        state,
                        requests,
                    };
                    behavior.update(state, cx, dt);
                    match state { #(#states => behavior.#updates(cx, dt),)* }
                }

                #[inline]
                fn announce<B: Behavior + ?Sized>(
                    &mut self,
                    transition: Transition,
                    clock: #clock,
                    behavior: &mut B,
                ) {
                    ::fsm_runtime::if_debug!(log_transition(behavior, transition));
                    let cx = &mut self.context(clock);
                    behavior.transition(transition, cx);
                    if let Some(event) = transition.event {
                        behavior.emit(event, cx);
                    }
                }
            }
        }
    }
}

//! The runtime's traits, for code that is generic over machines.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Emitter;

impl Emitter<'_> {
    pub(super) fn generic(&self) -> TokenStream {
        let (state_machine, step) = (state_machine(), step());
        let notices = ["Enter", "Exit", "Pause", "Resume"].map(|notice| {
            let (method, notice) = (
                format_ident!("{}", notice.to_lowercase()),
                format_ident!("{notice}"),
            );
            quote! {
                fn #method(&mut self, state: State, _: &mut Context<'_>) {
                    self.notify(::fsm_runtime::Notice::#notice(state));
                }
            }
        });
        quote! {
            #state_machine
            #step

            impl Behavior for ::fsm_runtime::Observer<'_, Machine> {
                fn agent_name(&self) -> &str {
                    self.name()
                }
                #(#notices)*
                fn transition(&mut self, transition: Transition, _: &mut Context<'_>) {
                    self.notify(::fsm_runtime::Notice::Transition(transition));
                }
                fn emit(&mut self, event: Event, _: &mut Context<'_>) {
                    self.notify(::fsm_runtime::Notice::Emit(event));
                }
            }
        }
    }
}

fn state_machine() -> TokenStream {
    quote! {
        impl ::fsm_runtime::StateMachine for Machine {
            type State = State;
            type Param = Param;
            type Event = Event;
            type Transition = Transition;
            const STATES: &'static [State] = &State::ALL;
            const PARAMS: &'static [Param] = &Param::ALL;
            fn state_named(path: &str) -> Option<State> { State::from_name(path) }
            fn param_named(name: &str) -> Option<Param> { Param::from_name(name) }
            fn reseed(&mut self, seed: u64) { self.reseed(seed); }
            fn get(&self, param: Param) -> ::fsm_runtime::Value { self.get(param) }
            fn set(
                &mut self,
                param: Param,
                value: impl Into<::fsm_runtime::Value>,
            ) -> Result<(), ::fsm_runtime::WrongType> {
                self.set(param, value)
            }
            fn send(&mut self, event: impl ::fsm_runtime::Signal) -> bool { self.send(event) }
            fn state(&self) -> State { self.state() }
            fn is_in(&self, state: State) -> bool { self.is_in(state) }
            fn is_paused(&self, state: State) -> bool { self.is_paused(state) }
            fn is_finished(&self) -> bool { self.is_finished() }
            fn time_in(&self, state: State) -> Option<f32> { self.time_in(state) }
            fn visit(&self, pre: impl FnMut(State), post: impl FnMut(State)) {
                self.visit(pre, post);
            }
        }
    }
}

fn step() -> TokenStream {
    let taken = quote!(impl ::core::ops::Deref<Target = [Transition]> + use<B>);
    quote! {
        impl<B: Behavior + ?Sized> ::fsm_runtime::Step<B> for Machine {
            #[inline]
            fn update(&mut self, dt: f32, behavior: &mut B) -> #taken { self.update(dt, behavior) }
            fn settle(&mut self, dt: f32, behavior: &mut B) -> #taken { self.settle(dt, behavior) }
            fn force_state(&mut self, state: State, behavior: &mut B) {
                self.force_state(state, behavior);
            }
            fn push_state(&mut self, state: State, behavior: &mut B) -> bool {
                self.push_state(state, behavior)
            }
            fn pop_state(&mut self, state: State, behavior: &mut B) -> bool {
                self.pop_state(state, behavior)
            }
            fn clear_paused(&mut self, behavior: &mut B) { self.clear_paused(behavior); }
            fn stop(&mut self, behavior: &mut B) { self.stop(behavior); }
        }
    }
}

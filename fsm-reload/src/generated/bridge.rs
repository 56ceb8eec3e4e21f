//! Lets the interpreter call a generated module's `Behavior`.

use std::sync::Arc;

use fsm_chart::Agent as Registers;
use fsm_table::{Behavior, Context, Event, Instance, State, Transition, UpdateContext};

use super::lending::lend;
use super::reloaded::Reloaded;
use super::{Callback, Calls, Names};
use crate::file::Version;

pub(super) struct Bridge<'a, M, B: ?Sized> {
    pub(super) compiled: &'a mut M,
    pub(super) version: &'a Arc<Version>,
    pub(super) behavior: &'a mut B,
}

impl<'a, M: Calls<B>, B: ?Sized> Bridge<'a, M, B> {
    pub(super) fn names(&self) -> &'a Names {
        &self.version.names
    }

    fn call(&mut self, callback: Callback<M>, cx: &mut Context<'_>) -> Option<M::State> {
        let ticks = cx.ticks();
        self.call_at(ticks, callback, cx)
    }

    fn call_at(
        &mut self,
        ticks: u64,
        callback: Callback<M>,
        cx: &mut Context<'_>,
    ) -> Option<M::State> {
        if M::is_silent(self.behavior) {
            return None;
        }
        let reloaded = Reloaded {
            instance: Instance::from_registers(&self.version.definition, cx.registers()),
            version: self.version.clone(),
        };
        let (reloaded, request) = lend(reloaded, self.compiled, |compiled| {
            compiled.call(callback, ticks, self.behavior)
        });
        (cx.registers()).copy_from_slice(reloaded.instance.agent().registers);
        request
    }

    /// A new state has no callbacks.
    fn call_for(
        &mut self,
        state: State,
        callback: impl FnOnce(M::State) -> Callback<M>,
        cx: &mut Context<'_>,
    ) -> Option<M::State> {
        self.call(callback(self.names().variant::<M>(state)?), cx)
    }
}

impl<M: Calls<B>, B: ?Sized> Behavior for Bridge<'_, M, B> {
    fn agent_name(&self) -> &str {
        M::agent_name(self.behavior)
    }

    fn is_silent(&self) -> bool {
        M::is_silent(self.behavior)
    }

    fn before_update(&mut self, cx: &mut Context<'_>, dt: f32) {
        let (plan, registers) = (self.version.definition.plan(), &*cx.registers());
        let agent = Registers { plan, registers };
        let ticks = agent.clock_of(self.names().nearest_id(agent.leaf()));
        self.call_at(ticks.unwrap_or(0), Callback::BeforeUpdate(dt), cx);
    }

    fn transition(&mut self, transition: Transition, cx: &mut Context<'_>) {
        let transition = self.names().transition::<M>(transition);
        self.call(Callback::Transition(transition), cx);
    }

    fn emit(&mut self, event: Event, cx: &mut Context<'_>) {
        if let Some(event) = Names::event::<M>(event) {
            self.call(Callback::Emit(event), cx);
        }
    }

    fn enter(&mut self, state: State, cx: &mut Context<'_>) {
        self.call_for(state, Callback::Enter, cx);
    }

    fn exit(&mut self, state: State, cx: &mut Context<'_>) {
        self.call_for(state, Callback::Exit, cx);
    }

    fn pause(&mut self, state: State, cx: &mut Context<'_>) {
        self.call_for(state, Callback::Pause, cx);
    }

    fn resume(&mut self, state: State, cx: &mut Context<'_>) {
        self.call_for(state, Callback::Resume, cx);
    }

    fn update(&mut self, state: State, cx: &mut UpdateContext<'_>, dt: f32) {
        let request = self.call_for(state, |state| Callback::Update(state, dt), cx);
        if let Some(target) = request.and_then(|target| self.names().handle(target)) {
            cx.go_to(target);
        }
    }

    fn while_paused(&mut self, state: State, cx: &mut Context<'_>, dt: f32) {
        self.call_for(state, |state| Callback::WhilePaused(state, dt), cx);
    }
}

//! Lets the interpreter call a generated module's `Behavior`.

use fsm_chart::Kind;
use fsm_runtime::Value;
use fsm_table::{Behavior, Context, Error, Event, Param, State, Transition, UpdateContext};

use super::{Callback, Calls, Compiled, Names};

pub(super) const PAIRED: &str = "parameters are paired only with those of their own type";

/// Copies the parameters from `compiled` to the interpreter.
pub(super) fn push_params<M: Compiled>(
    compiled: &M,
    names: &Names,
    mut set: impl FnMut(Param, Value) -> Result<(), Error>,
) {
    for (param, _, handle) in names.params::<M>() {
        if let Some(handle) = handle {
            set(handle, compiled.get(param)).expect(PAIRED);
        }
    }
}

/// Copies back the triggers, which are all that the interpreter changes.
pub(super) fn pull_triggers<M: Compiled>(
    compiled: &mut M,
    names: &Names,
    get: impl Fn(Param) -> Result<Value, Error>,
) {
    for (param, kind, handle) in names.params::<M>() {
        if kind == Kind::Trigger {
            let is_pending = handle.is_some_and(|handle| get(handle) == Ok(Value::Bool(true)));
            compiled.set(param, is_pending).expect(PAIRED);
        }
    }
}

pub(super) struct Bridge<'a, M, B: ?Sized> {
    pub(super) compiled: &'a mut M,
    pub(super) names: &'a Names,
    pub(super) behavior: &'a mut B,
}

impl<M: Calls<B>, B: ?Sized> Bridge<'_, M, B> {
    fn call(&mut self, callback: Callback<M>, cx: &mut Context<'_>) -> Option<M::State> {
        pull_triggers(self.compiled, self.names, |param| cx.get(param));
        let before = *self.compiled;
        let request = self.compiled.call(callback, cx.ticks(), self.behavior);
        if *self.compiled != before {
            push_params(self.compiled, self.names, |param, it| cx.set(param, it));
        }
        request
    }

    fn state(&self, state: State) -> M::State {
        self.names.state::<M>(state)
    }
}

impl<M: Calls<B>, B: ?Sized> Behavior for Bridge<'_, M, B> {
    fn agent_name(&self) -> &str {
        M::agent_name(self.behavior)
    }

    fn before_update(&mut self, cx: &mut Context<'_>, dt: f32) {
        self.call(Callback::BeforeUpdate(dt), cx);
    }

    fn transition(&mut self, transition: Transition, cx: &mut Context<'_>) {
        let transition = self.names.transition::<M>(transition);
        self.call(Callback::Transition(transition), cx);
    }

    fn emit(&mut self, event: Event, cx: &mut Context<'_>) {
        if let Some(event) = Names::event::<M>(event) {
            self.call(Callback::Emit(event), cx);
        }
    }

    fn enter(&mut self, state: State, cx: &mut Context<'_>) {
        self.call(Callback::Enter(self.state(state)), cx);
    }

    fn exit(&mut self, state: State, cx: &mut Context<'_>) {
        self.call(Callback::Exit(self.state(state)), cx);
    }

    fn pause(&mut self, state: State, cx: &mut Context<'_>) {
        self.call(Callback::Pause(self.state(state)), cx);
    }

    fn resume(&mut self, state: State, cx: &mut Context<'_>) {
        self.call(Callback::Resume(self.state(state)), cx);
    }

    fn update(&mut self, state: State, cx: &mut UpdateContext<'_>, dt: f32) {
        let request = self.call(Callback::Update(self.state(state), dt), cx);
        if let Some(target) = request.and_then(|target| self.names.handle(target)) {
            cx.go_to(target);
        }
    }

    fn while_paused(&mut self, state: State, cx: &mut Context<'_>, dt: f32) {
        self.call(Callback::WhilePaused(self.state(state), dt), cx);
    }
}

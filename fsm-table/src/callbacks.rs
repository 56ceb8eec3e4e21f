//! Closures registered per state.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use core::fmt::{self, Debug, Formatter};

use fsm_chart::Hook;

use crate::{Behavior, Context, State, UpdateContext};

type OnChange<D> = Box<dyn Fn(&mut D, &mut Context<'_>) + Send + Sync>;
type OnUpdate<D> = Box<dyn Fn(&mut D, &mut UpdateContext<'_>, f32) + Send + Sync>;

/// A closure for each state and occasion, shared by all agents. `D` is an agent's own data.
///
/// Registering a second closure for the same state and occasion replaces the first.
pub struct Callbacks<D: ?Sized> {
    changes: BTreeMap<(Hook, State), OnChange<D>>,
    updates: BTreeMap<State, OnUpdate<D>>,
}

macro_rules! on_change {
    ($($(#[$doc:meta])* $method:ident: $hook:ident;)*) => {$(
        $(#[$doc])*
        pub fn $method(
            &mut self,
            state: State,
            callback: impl Fn(&mut D, &mut Context<'_>) + Send + Sync + 'static,
        ) -> &mut Self {
            self.changes.insert((Hook::$hook, state), Box::new(callback));
            self
        }
    )*};
}

impl<D: ?Sized> Callbacks<D> {
    /// No callbacks yet.
    #[must_use]
    pub fn new() -> Self {
        Self {
            changes: BTreeMap::new(),
            updates: BTreeMap::new(),
        }
    }

    on_change! {
        /// Runs `callback` when `state` is entered.
        on_enter: Enter;
        /// Runs `callback` when `state` is exited.
        on_exit: Exit;
        /// Runs `callback` when `state` is paused.
        on_pause: Pause;
        /// Runs `callback` when `state` is resumed.
        on_resume: Resume;
    }

    /// Runs `callback`, with `dt`, on each update while `state` is active.
    pub fn on_update(
        &mut self,
        state: State,
        callback: impl Fn(&mut D, &mut UpdateContext<'_>, f32) + Send + Sync + 'static,
    ) -> &mut Self {
        self.updates.insert(state, Box::new(callback));
        self
    }

    /// These callbacks with one agent's data, to pass to that agent's steps.
    pub fn with<'a>(&'a self, data: &'a mut D) -> impl Behavior + 'a {
        Bound {
            callbacks: self,
            data,
        }
    }
}

impl<D: ?Sized> Default for Callbacks<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: ?Sized> Debug for Callbacks<D> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Callbacks").finish_non_exhaustive()
    }
}

struct Bound<'a, D: ?Sized> {
    callbacks: &'a Callbacks<D>,
    data: &'a mut D,
}

impl<D: ?Sized> Bound<'_, D> {
    fn change(&mut self, hook: Hook, state: State, cx: &mut Context<'_>) {
        if let Some(callback) = self.callbacks.changes.get(&(hook, state)) {
            callback(self.data, cx);
        }
    }
}

impl<D: ?Sized> Behavior for Bound<'_, D> {
    fn enter(&mut self, state: State, cx: &mut Context<'_>) {
        self.change(Hook::Enter, state, cx);
    }

    fn exit(&mut self, state: State, cx: &mut Context<'_>) {
        self.change(Hook::Exit, state, cx);
    }

    fn pause(&mut self, state: State, cx: &mut Context<'_>) {
        self.change(Hook::Pause, state, cx);
    }

    fn resume(&mut self, state: State, cx: &mut Context<'_>) {
        self.change(Hook::Resume, state, cx);
    }

    fn update(&mut self, state: State, cx: &mut UpdateContext<'_>, dt: f32) {
        if let Some(callback) = self.callbacks.updates.get(&state) {
            callback(self.data, cx, dt);
        }
    }
}

//! The contents of a reloading module.

/// Puts a generated module one level down, and exports all of it but `Machine`, `Taken` and
/// `Settled`. The `Machine` that takes its place has the same methods, and hands each to an
/// [`Agent`](super::Agent).
#[doc(hidden)]
#[macro_export]
macro_rules! reloading {
    (
        path: $path:literal, fingerprint: $fingerprint:literal,
        states: $states:literal, params: $params:literal, most_rules: $most_rules:literal,
        setters: { $($setters:tt)* },
        uses: { $($setter:ident),* $(,)? },
        compiled: { $($compiled:tt)* },
    ) => {
        pub use self::compiled::reloading::{Machine, Settled, Taken};
        pub use self::compiled::*;

        mod compiled {
            use super::{rt, runtime};
            use $crate::internal as hot;

            $($compiled)*

            static SOURCE: hot::Source = hot::Source::new(hot::Built {
                package: ::core::env!("CARGO_MANIFEST_DIR"),
                path: $path,
                fingerprint: $fingerprint,
                plan: &PLAN,
                most_rules: $most_rules,
            });

            $crate::access! {}

            pub(super) mod reloading {
                use super::{Behavior, Context, Event, Param, Params, State, Transition};
                use super::{hot, rt, runtime};

                /// One agent, which takes up edits of its file at its next step. In a release build
                /// it is smaller, and `Copy`.
                #[derive(Clone, PartialEq)]
                pub struct Machine(hot::Agent<super::Machine, $params>);

                /// The transitions that an `update` took. It derefs to a slice.
                pub type Taken = runtime::Taken<Transition, $states>;
                /// The transitions that a `settle` took. It derefs to a slice.
                pub type Settled = runtime::Taken<Transition, $most_rules>;

                impl Machine {
                    $($setters)*
                }

                const _: () = _ = ($(Machine::$setter,)*);

                $crate::methods! {}
                runtime::traits! {}
            }
        }
    };
}

/// Gives this crate what it needs of the compiled machine's private parts.
#[doc(hidden)]
#[macro_export]
macro_rules! access {
    () => {
        impl hot::Compiled for Machine {
            const EVENTS: &'static [Event] = &Event::ALL;
            const FILLER: Transition = Transition::FILLER;

            fn source() -> &'static hot::Source {
                &SOURCE
            }

            fn to_registers(&self) -> impl AsRef<[u64]> {
                to_registers(self)
            }

            fn with_registers(registers: &[u64]) -> Self {
                from_registers(registers)
            }

            fn transition(
                rule: u16,
                source: State,
                target: State,
                event: Option<Event>,
            ) -> Transition {
                Transition {
                    rule,
                    source,
                    target,
                    event,
                }
            }
        }

        impl<B: Behavior + ?Sized> hot::Calls<B> for Machine {
            fn agent_name(behavior: &B) -> &str {
                behavior.agent_name()
            }

            fn call(
                &mut self,
                callback: hot::Callback<Self>,
                ticks: u64,
                behavior: &mut B,
            ) -> Option<State> {
                use hot::Callback;
                let clock = ::core::convert::TryFrom::try_from(ticks).unwrap_or(Clock::MAX);
                let (cx, mut requests) = (&mut Context { agent: self, clock }, rt::Requests(None));
                match callback {
                    Callback::BeforeUpdate(dt) => behavior.before_update(cx, dt),
                    Callback::Transition(transition) => behavior.transition(transition, cx),
                    Callback::Emit(event) => behavior.emit(event, cx),
                    Callback::WhilePaused(state, dt) => behavior.while_paused(state, cx, dt),
                    Callback::Enter(state) => on_enter(self, state, clock, behavior),
                    Callback::Exit(state) => on_exit(self, state, clock, behavior),
                    Callback::Pause(state) => on_pause(self, state, clock, behavior),
                    Callback::Resume(state) => on_resume(self, state, clock, behavior),
                    Callback::Update(state, dt) => {
                        on_update(self, state, clock, dt, &mut requests, behavior)
                    }
                }
                requests.0?.last().map(|&(_, target)| target)
            }
        }
    };
}

/// The methods of a reloading `Machine` that are the same for every machine.
#[doc(hidden)]
#[macro_export]
macro_rules! methods {
    () => {
        impl Machine {
            /// An agent with default parameters and seed 0.
            #[must_use]
            pub const fn new() -> Self { Self::with_seed(0) }
            /// An agent whose random draws follow from `seed`.
            #[must_use]
            pub const fn with_seed(seed: u64) -> Self {
                Self(hot::Agent::new(super::Machine::with_seed(seed), seed))
            }
            /// Restarts the random draws from `seed`.
            pub fn reseed(&mut self, seed: u64) { self.0.reseed(seed); }
            /// The values of the parameters.
            #[must_use]
            pub const fn params(&self) -> Params { self.0.compiled.params() }
            /// The value of `param`.
            #[must_use]
            pub fn get(&self, param: Param) -> runtime::Value { self.0.compiled.get(param) }
            /// Sets `param`.
            ///
            /// # Errors
            ///
            /// If `value` has another type than the parameter.
            pub fn set(
                &mut self,
                param: Param,
                value: impl Into<runtime::Value>,
            ) -> Result<(), runtime::WrongType> {
                self.0.set(param, value.into())
            }
            /// Fires the trigger with the name of `event`, and returns whether there is one.
            pub fn send(&mut self, event: impl runtime::Signal) -> bool { self.0.send(event) }
            /// Advances by `dt` seconds. Pass `&mut ()` for no callbacks.
            pub fn update<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Taken {
                self.0.advance(hot::Pace::Update, dt, behavior)
            }
            /// An update that goes on taking transitions until none passes.
            pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Settled {
                self.0.advance(hot::Pace::Settle, dt, behavior)
            }
            /// Goes to `state` at once, unless it is active or an edit has removed it.
            pub fn force_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) {
                self.0.force_state(state, behavior);
            }
            /// Covers what is running with `state`, and returns whether that was possible.
            pub fn push_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
                self.0.push_state(state, behavior)
            }
            /// Leaves the covering `state`, and returns whether that was possible.
            pub fn pop_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
                self.0.pop_state(state, behavior)
            }
            /// Ends every interruption, resuming the state that was paused first.
            pub fn clear_paused<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
                self.0.clear_paused(behavior);
            }
            /// Exits everything. The next update starts afresh.
            pub fn stop<B: Behavior + ?Sized>(&mut self, behavior: &mut B) { self.0.stop(behavior); }
            /// The first active leaf.
            #[must_use]
            pub fn state(&self) -> State { self.0.state() }
            /// Whether `state` is active.
            #[must_use]
            pub fn is_in(&self, state: State) -> bool { self.0.is_in(state) }
            /// Whether `state` is paused.
            #[must_use]
            pub fn is_paused(&self, state: State) -> bool { self.0.is_paused(state) }
            /// Whether a top-level final state is active.
            #[must_use]
            pub fn is_finished(&self) -> bool { self.0.is_finished() }
            /// Seconds spent in the first active leaf.
            #[must_use]
            pub fn time_in_state(&self) -> f32 { self.0.time_in_state() }
            /// Seconds spent in `state`, or `None` unless it is entered.
            #[must_use]
            pub fn time_in(&self, state: State) -> Option<f32> { self.0.time_in(state) }
            /// The active states, parents first.
            pub fn active(&self) -> impl Iterator<Item = State> + use<> { self.0.active() }
            /// Calls `pre` before and `post` after the insides of each entered state.
            pub fn visit(&self, pre: impl FnMut(State), post: impl FnMut(State)) {
                self.0.visit(pre, post);
            }
        }

        fn fire_with(agent: &mut Machine, trigger: Param, value: runtime::Value) -> Result<(), runtime::WrongType> {
            runtime::StateMachine::fire_with(&mut agent.0.compiled, trigger, value)
        }

        impl ::core::fmt::Debug for Machine {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }

        impl From<super::Machine> for Machine {
            fn from(compiled: super::Machine) -> Self { Self(hot::Agent::adopt(compiled)) }
        }

        impl From<Machine> for super::Machine {
            fn from(machine: Machine) -> Self { machine.0.to_compiled() }
        }

        runtime::if_debug! {
            impl Machine {
                /// Each transition that is being checked, and the requirement that blocks it.
                #[must_use]
                pub fn explain(&self) -> impl ::core::fmt::Display + use<> { self.0.explain() }
            }
        }

        runtime::if_serde! {
            impl Machine {
                /// Saves everything about this agent, by name.
                #[must_use]
                pub fn snapshot(&self) -> runtime::Snapshot { self.0.snapshot() }
                /// The saved agent, on the latest version of its file.
                ///
                /// # Errors
                ///
                /// If a saved state is gone, or a parameter has changed type.
                pub fn restore(
                    snapshot: &runtime::Snapshot,
                ) -> Result<Self, runtime::RestoreError> {
                    hot::Agent::restore(snapshot).map(Self)
                }
                /// Like `restore`, but falls back to the nearest surviving parent.
                #[must_use]
                pub fn restore_nearest(snapshot: &runtime::Snapshot) -> Self {
                    Self::restore_reporting(snapshot).0
                }
                /// Like `restore_nearest`, and lists what no longer fitted.
                #[must_use]
                pub fn restore_reporting(snapshot: &runtime::Snapshot) -> (Self, rt::chart::Vec<runtime::Dropped>) {
                    let (agent, dropped) = hot::Agent::restore_reporting(snapshot);
                    (Self(agent), dropped)
                }
            }
        }
    };
}

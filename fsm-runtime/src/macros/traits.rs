//! The traits that generated types implement, the `Machine` of hot reload included.

/// Implements the runtime's traits for `Machine`, by its methods.
#[doc(hidden)]
#[macro_export]
macro_rules! traits {
    () => {
        impl Default for Machine {
            fn default() -> Self { Self::new() }
        }

        impl $crate::StateMachine for Machine {
            type State = State;
            type Param = Param;
            type Event = Event;
            type Transition = Transition;
            const STATES: &'static [State] = &State::ALL;
            const PARAMS: &'static [Param] = &Param::ALL;

            fn state_named(path: &str) -> Option<State> { State::from_name(path) }
            fn param_named(name: &str) -> Option<Param> { Param::from_name(name) }
            fn reseed(&mut self, seed: u64) { self.reseed(seed); }
            fn get(&self, param: Param) -> $crate::Value { self.get(param) }
            fn set(&mut self, param: Param, value: impl Into<$crate::Value>) -> Result<(), $crate::WrongType> {
                self.set(param, value)
            }
            fn fire_with(&mut self, trigger: Param, value: impl Into<$crate::Value>) -> Result<(), $crate::WrongType> {
                fire_with(self, trigger, value.into())
            }
            fn send(&mut self, event: impl $crate::Signal) -> bool { self.send(event) }
            fn state(&self) -> State { self.state() }
            fn is_in(&self, state: State) -> bool { self.is_in(state) }
            fn is_paused(&self, state: State) -> bool { self.is_paused(state) }
            fn is_finished(&self) -> bool { self.is_finished() }
            fn time_in(&self, state: State) -> Option<f32> { self.time_in(state) }
            fn visit(&self, pre: impl FnMut(State), post: impl FnMut(State)) { self.visit(pre, post); }
            fn transition_index(transition: Transition) -> usize { transition.index() }
        }

        impl<B: Behavior + ?Sized> $crate::Step<B> for Machine {
            #[inline]
            fn update(&mut self, dt: f32, behavior: &mut B) -> impl ::core::ops::Deref<Target = [Transition]> + use<B> {
                self.update(dt, behavior)
            }
            fn settle(&mut self, dt: f32, behavior: &mut B) -> impl ::core::ops::Deref<Target = [Transition]> + use<B> {
                self.settle(dt, behavior)
            }
            fn force_state(&mut self, state: State, behavior: &mut B) { self.force_state(state, behavior); }
            fn push_state(&mut self, state: State, behavior: &mut B) -> bool { self.push_state(state, behavior) }
            fn pop_state(&mut self, state: State, behavior: &mut B) -> bool { self.pop_state(state, behavior) }
            fn clear_paused(&mut self, behavior: &mut B) { self.clear_paused(behavior); }
            fn stop(&mut self, behavior: &mut B) { self.stop(behavior); }
        }

        impl Behavior for $crate::Observer<'_, Machine> {
            fn agent_name(&self) -> &str { self.name() }
            fn enter(&mut self, state: State, _: &mut Context<'_>) { self.notify($crate::Notice::Enter(state)); }
            fn exit(&mut self, state: State, _: &mut Context<'_>) { self.notify($crate::Notice::Exit(state)); }
            fn pause(&mut self, state: State, _: &mut Context<'_>) { self.notify($crate::Notice::Pause(state)); }
            fn resume(&mut self, state: State, _: &mut Context<'_>) { self.notify($crate::Notice::Resume(state)); }
            fn emit(&mut self, event: Event, _: &mut Context<'_>) { self.notify($crate::Notice::Emit(event)); }
            fn transition(&mut self, transition: Transition, _: &mut Context<'_>) {
                self.notify($crate::Notice::Transition(transition));
            }
        }

        $crate::if_serde! {
            impl rt::serde::Serialize for Machine {
                fn serialize<S: rt::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    self.snapshot().serialize(serializer)
                }
            }

            impl<'de> rt::serde::Deserialize<'de> for Machine {
                fn deserialize<D: rt::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    Self::restore(&$crate::Snapshot::deserialize(deserializer)?).map_err(rt::serde::de::Error::custom)
                }
            }
        }
    };
}

/// The methods of `Behavior` that are not about one state.
#[doc(hidden)]
#[macro_export]
macro_rules! callbacks {
    () => {
        /// The agent's name, for the log of the runtime's `debug` feature.
        fn agent_name(&self) -> &str {
            ""
        }
        /// Runs at the start of each update, which makes it the place to set parameters.
        #[inline(always)]
        fn before_update(&mut self, _cx: &mut Context<'_>, _dt: f32) {}
        /// Runs when a transition is taken, after its exits and before its enters.
        fn transition(&mut self, _transition: Transition, _cx: &mut Context<'_>) {}
        /// Runs for each event. That of a transition comes just after `transition`.
        fn emit(&mut self, _event: Event, _cx: &mut Context<'_>) {}
        /// Runs when any state is entered, just before its own callback.
        fn enter(&mut self, _state: State, _cx: &mut Context<'_>) {}
        /// Runs when any state is exited, just before its own callback.
        fn exit(&mut self, _state: State, _cx: &mut Context<'_>) {}
        /// Runs when any state is paused, just before its own callback.
        fn pause(&mut self, _state: State, _cx: &mut Context<'_>) {}
        /// Runs when any state is resumed, just before its own callback.
        fn resume(&mut self, _state: State, _cx: &mut Context<'_>) {}
        /// Runs on each update for each active state, just before its own callback.
        #[inline(always)]
        fn update(&mut self, _state: State, _cx: &mut UpdateContext<'_>, _dt: f32) {}
        /// Runs on each update for each paused state.
        fn while_paused(&mut self, _state: State, _cx: &mut Context<'_>, _dt: f32) {}
        #[doc(hidden)]
        #[inline(always)]
        fn is_silent(&self) -> bool {
            false
        }
    };
}

/// Converts the enum of a parameter to and from a `Value` and a register.
#[doc(hidden)]
#[macro_export]
macro_rules! values {
    ($name:path { $($variant:ident = $key:literal),* $(,)? }) => {
        impl From<$name> for $crate::Value {
            fn from(value: $name) -> Self { Self::Enum($crate::Variant([$($key),*][value as usize])) }
        }

        impl ::core::convert::TryFrom<$crate::Value> for $name {
            type Error = $crate::WrongType;

            fn try_from(value: $crate::Value) -> Result<Self, $crate::WrongType> {
                match value {
                    $($crate::Value::Enum($crate::Variant($key)) => Ok(Self::$variant),)*
                    _ => Err(value.unfit_for($crate::ValueType::Enum)),
                }
            }
        }

        $crate::if_chart! {
            impl rt::Register for $name {
                fn write(self, registers: &mut [u64]) { registers[0] = self as u64; }
                fn read(registers: &[u64]) -> Self { Self::ALL[registers[0] as usize] }
            }
        }
    };
}

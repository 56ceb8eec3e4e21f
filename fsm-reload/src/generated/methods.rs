//! The methods of a reloading `Machine`.

/// Declares those that are the same for every machine.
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
                self.0.advance(&mut (), hot::Pace::Update, dt, behavior)
            }
            /// An update that goes on taking transitions until none passes.
            pub fn settle<B: Behavior + ?Sized>(&mut self, dt: f32, behavior: &mut B) -> Settled {
                self.0.advance(&mut (), hot::Pace::Settle, dt, behavior)
            }
            /// Goes to `state` at once, unless it is active or an edit has removed it.
            pub fn force_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) {
                self.0.obey(&mut (), rt::chart::Order::Force(state), behavior);
            }
            /// Covers what is running with `state`, and returns whether that was possible.
            pub fn push_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
                self.0.obey(&mut (), rt::chart::Order::Push(state), behavior)
            }
            /// Leaves the covering `state`, and returns whether that was possible.
            pub fn pop_state<B: Behavior + ?Sized>(&mut self, state: State, behavior: &mut B) -> bool {
                self.0.obey(&mut (), rt::chart::Order::Pop(state), behavior)
            }
            /// Ends every interruption, resuming the state that was paused first.
            pub fn clear_paused<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
                self.0.obey(&mut (), rt::chart::Order::Clear, behavior);
            }
            /// Exits everything. The next update starts afresh.
            pub fn stop<B: Behavior + ?Sized>(&mut self, behavior: &mut B) {
                self.0.obey(&mut (), rt::chart::Order::Stop, behavior);
            }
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
            agent.0.fire_with(trigger, value)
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

        impl rt::chart::Inspect for Machine {
            fn inspect<T>(&self, look: impl FnOnce(rt::chart::Agent<'_>) -> T) -> T { self.0.inspect_latest(look) }
        }

        impl<B: Behavior + ?Sized> rt::chart::Recordable<B> for Machine {
            type Target = State;
            type Taken = Taken;
            type Settled = Settled;

            fn update_on(&mut self, tape: &mut impl rt::chart::Tape, dt: f32, behavior: &mut B) -> Taken {
                self.0.advance(tape, hot::Pace::Update, dt, behavior)
            }
            fn settle_on(&mut self, tape: &mut impl rt::chart::Tape, dt: f32, behavior: &mut B) -> Settled {
                self.0.advance(tape, hot::Pace::Settle, dt, behavior)
            }
            fn obey_on(&mut self, tape: &mut impl rt::chart::Tape, order: rt::chart::Order<State>, behavior: &mut B) -> bool {
                self.0.obey(tape, order, behavior)
            }
        }

        runtime::if_ecs! {
            impl rt::ecs::Outline for Machine {
                fn is_under_way(machine: &Self) -> bool { machine.0.inspect(|it| it.has_started()) }
                fn have_same_states(one: &Self, other: &Self) -> bool {
                    other.0.owes_callbacks()
                        || Self::is_under_way(one) == Self::is_under_way(other)
                            && one.0.agrees_with(&other.0, rt::chart::Register::holds_states)
                }
                fn have_same_values(before: &Self, after: &Self) -> bool {
                    before.0.agrees_with(&after.0, rt::chart::Register::holds_value)
                }
                fn generator_of(machine: &Self) -> Option<u64> {
                    machine.0.inspect(|it| Some(it.registers[it.plan.summary().random?.index()]))
                }
            }

            rt::ecs::reflect_machine! {}
        }

        runtime::if_debug! {
            impl Machine {
                /// Each transition that is being checked, and the requirement that blocks it.
                #[must_use]
                pub fn explain(&self) -> impl ::core::fmt::Display + use<> { self.0.explain() }
                /// The same as data.
                pub fn explain_with(&self, mut tell: impl FnMut(runtime::account::Fact<'_>)) {
                    self.0.explain_with(&mut tell);
                }
                /// The file, line and description of a transition that its latest step has taken.
                #[must_use]
                pub fn describe(&self, transition: Transition) -> Option<runtime::account::Entry<'_>> {
                    self.0.describe(transition.index())
                }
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

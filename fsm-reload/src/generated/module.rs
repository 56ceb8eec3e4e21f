//! The contents of a reloading module.

/// Puts a generated module one level down, and exports all of it but `Machine`, `Taken` and
/// `Settled`. The `Machine` that takes its place has the same methods, and hands each to an
/// [`Agent`](super::Agent).
#[doc(hidden)]
#[macro_export]
macro_rules! reloading {
    (
        path: $path:literal, fingerprint: $fingerprint:literal,
        params: $params:literal, most_chosen: $most_chosen:literal, most_rules: $most_rules:literal,
        methods: { $($methods:tt)* },
        uses: { $($method:ident),* $(,)? },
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
                most_chosen: $most_chosen,
                most_rules: $most_rules,
            });

            $crate::access! {}

            pub(super) mod reloading {
                // Which names the methods need depends on the machine.
                use super::*;

                /// One agent, which takes up edits of its file at its next step. In a release build
                /// it is smaller, and `Copy`.
                #[derive(Clone, PartialEq)]
                pub struct Machine(hot::Agent<super::Machine, $params>);

                /// The transitions that an `update` took. It derefs to a slice.
                pub type Taken = runtime::Taken<Transition, $most_chosen>;
                /// The transitions that a `settle` took. It derefs to a slice.
                pub type Settled = runtime::Taken<Transition, $most_rules>;

                impl Machine {
                    $($methods)*
                }

                const _: () = _ = ($(Machine::$method,)*);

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

            fn inbox(&mut self) -> &mut hot::Inbox {
                &mut self.inbox_
            }

            fn edit_registers(&mut self, edit: impl FnOnce(&mut [u64])) {
                let mut registers = to_registers(self);
                edit(&mut registers);
                *self = Self {
                    inbox_: self.inbox_,
                    ..from_registers(&registers)
                };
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

            fn is_silent(behavior: &B) -> bool {
                behavior.is_silent()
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

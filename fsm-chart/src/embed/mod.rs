//! What the runtime's `debug` and `serde` features add to a generated module.

mod logging;
mod recording;

/// Gives `Machine` its plan, and the methods that work on that. Each field comes with its register.
/// It is for a generated module, where `runtime` and `rt` name the runtime.
#[doc(hidden)]
#[macro_export]
macro_rules! embed {
    (
        registers: $registers:literal,
        most_chosen: $most_chosen:literal,
        fields: { $($field:ident = $slot:literal),* $(,)? },
        updates: { $($state:path => $update:ident),* $(,)? },
        plan: $plan:literal,
    ) => {
        static PLAN: $crate::Plan = $crate::Plan::embedded($plan);

        impl rt::Numbered for State {
            const ALL: &'static [Self] = &Self::ALL;

            fn id(self) -> $crate::StateId {
                $crate::StateId(self as u32 + 1)
            }
        }

        #[inline]
        fn to_registers(agent: &Machine) -> [u64; $registers] {
            let mut registers = [0; $registers];
            $(rt::Register::write(agent.$field, &mut registers[$slot..]);)*
            registers
        }

        fn from_registers(registers: &[u64]) -> Machine {
            Machine { $($field: rt::Register::read(&registers[$slot..]),)* }
        }

        $crate::embed_recording! { $($state => $update),* }

        runtime::if_debug! {
            $crate::embed_logging! { $registers, $most_chosen }

            fn explanation(
                agent: &Machine,
            ) -> $crate::Explanation<'static, [u64; $registers], [$crate::Choice; $most_chosen]> {
                $crate::Explanation {
                    plan: &PLAN,
                    library: &rt::LIBRARY,
                    registers: to_registers(agent),
                    room: [$crate::Choice::default(); $most_chosen],
                    fuel: u64::MAX,
                }
            }

            impl Machine {
                /// Answers "why is this agent stuck?": each transition and reaction that is being
                /// checked, with the live values and what blocks it.
                #[must_use]
                pub fn explain(&self) -> impl ::core::fmt::Display + use<> {
                    explanation(self)
                }

                /// The same as data: hands `tell` the account of an update in which no time passes.
                /// The agent stays as it is.
                pub fn explain_with(&self, mut tell: impl FnMut($crate::account::Fact<'_>)) {
                    explanation(self).tell(&mut tell);
                }

                /// The file, line and description of a transition that this agent has taken.
                #[must_use]
                pub fn describe(&self, transition: Transition) -> Option<$crate::account::Entry<'_>> {
                    $crate::account::Entry::new(&PLAN, transition.index())
                }
            }
        }

        runtime::if_serde! {
            impl Machine {
                /// Saves everything about this agent, by name.
                #[must_use]
                pub fn snapshot(&self) -> $crate::Snapshot {
                    $crate::capture($crate::Agent { plan: &PLAN, registers: &to_registers(self) })
                }

                /// The saved agent, which goes on as if it had never been saved. No callback runs.
                ///
                /// # Errors
                ///
                /// If a saved state is gone, or a parameter has changed type.
                pub fn restore(snapshot: &$crate::Snapshot) -> Result<Self, $crate::RestoreError> {
                    $crate::restore(&PLAN, &rt::LIBRARY, snapshot).map(|it| from_registers(&it))
                }

                /// Like `restore`, but where a saved state is gone the agent is in the initial
                /// state of its nearest surviving parent.
                #[must_use]
                pub fn restore_nearest(snapshot: &$crate::Snapshot) -> Self {
                    Self::restore_reporting(snapshot).0
                }

                /// Like `restore_nearest`, and lists what no longer fitted.
                #[must_use]
                pub fn restore_reporting(
                    snapshot: &$crate::Snapshot,
                ) -> (Self, $crate::Vec<$crate::Dropped>) {
                    let (registers, dropped) = $crate::restore_nearest(&PLAN, &rt::LIBRARY, snapshot);
                    (from_registers(&registers), dropped)
                }
            }
        }
    };
}

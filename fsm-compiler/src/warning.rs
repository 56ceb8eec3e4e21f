//! The kinds of warning, which a machine can allow and a build can deny.

/// Each row is a variant, its name, and the smallest part of a machine that can allow it.
macro_rules! lints {
    (
        denied { $($(#[$doc:meta])* $lint:ident: $name:literal, $holder:literal;)* }
        advisory { $($(#[$more_doc:meta])* $more:ident: $more_name:literal, $more_holder:literal;)* }
    ) => {
        /// A kind of warning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Lint {
            $($(#[$doc])* $lint,)*
            $($(#[$more_doc])* $more,)*
        }

        impl Lint {
            /// All that `deny_warnings` denies. A new kind joins them only if it needs a new key,
            /// so a machine that draws none of them never will.
            pub const ALL: &[Self] = &[$(Self::$lint),*];

            /// All that `strict` denies, which is every kind of warning.
            pub const STRICT: &[Self] = &[$(Self::$lint,)* $(Self::$more),*];

            /// Whether only `strict`, or its own name, denies it.
            #[doc(hidden)]
            pub fn is_advisory(self) -> bool {
                matches!(self, $(Self::$more)|*)
            }

            /// The name that allows it in a machine, such as `unreachable_state`.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$lint => $name,)*
                    $(Self::$more => $more_name,)*
                }
            }

            /// The smallest part of a machine that can allow it.
            #[doc(hidden)]
            pub fn holder(self) -> &'static str {
                match self {
                    $(Self::$lint => $holder,)*
                    $(Self::$more => $more_holder,)*
                }
            }
        }
    };
}

lints! {
    denied {
        /// No transition leads to a state.
        UnreachableState: "unreachable_state", "state";
        /// The conditions of a transition or a reaction cannot all hold.
        ContradictoryConditions: "contradictory_conditions", "transition";
        /// Another transition always passes first.
        ShadowedTransition: "shadowed_transition", "transition";
        /// `whenDone` can never hold.
        NeverDone: "never_done", "transition";
        /// Nothing reads, writes or carries a parameter.
        UnusedParameter: "unused_parameter", "parameter";
        /// Nothing emits an event.
        UnusedEvent: "unused_event", "machine";
        /// States swap back and forth on unchanged inputs.
        Flicker: "flicker", "transition";
        /// A trigger is lost when something else moves on the same update.
        LostTrigger: "lost_trigger", "transition";
        /// A `to` discards the paused state that its target expects to resume.
        DiscardedPause: "discarded_pause", "transition";
        /// Nothing reads a formula.
        UnusedFormula: "unused_formula", "machine";
        /// A reaction emits or accumulates on every update.
        RunawayReaction: "runaway_reaction", "reaction";
        /// A reaction's write rules out a transition that waits for the same trigger or period.
        BlockingReaction: "blocking_reaction", "reaction";
        /// A reaction fires a trigger that only earlier reactions read.
        LateTrigger: "late_trigger", "reaction";
        /// `heldFor` tests a trigger that a reaction fires, and so never sees it.
        UnseenTrigger: "unseen_trigger", "transition or reaction";
        /// A transition names a buffered trigger under `not`.
        NegatedBuffer: "negated_buffer", "transition";
    }
    advisory {
        /// A trigger is lost between two states that both wait for it.
        SwallowedTrigger: "swallowed_trigger", "transition";
        /// Of two triggers in one update, the one that matters more is lost.
        CompetingTriggers: "competing_triggers", "transition";
        /// A transition yields to a child or a region that moves on every update.
        StarvedTransition: "starved_transition", "transition";
        /// An `anyState` entry does nothing, because its target is already entered.
        AlreadyEntered: "already_entered", "transition";
        /// A transition within a parallel state restarts all its regions.
        RestartedRegions: "restarted_regions", "transition";
        /// A transition is taken after another region has exited its owner.
        ExitedSource: "exited_source", "transition";
        /// A wait that repeats falls behind.
        DriftingWait: "drifting_wait", "transition or reaction";
        /// A wait, or the gap between two, is too short for a clock to count.
        NegligibleWait: "negligible_wait", "transition";
        /// Lua keeps only the first of several values.
        DroppedValues: "dropped_values", "machine";
        /// The analysis ran out of steps, so some warnings may be missing.
        UnfinishedAnalysis: "unfinished_analysis", "machine";
    }
}

//! The kinds of warning, which a machine can allow and a build can deny.

/// A kind of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lint {
    /// No transition leads to a state.
    UnreachableState,
    /// A transition's conditions cannot all hold.
    ContradictoryConditions,
    /// Another transition always passes first.
    ShadowedTransition,
    /// `whenDone` can never hold.
    NeverDone,
    /// No condition reads a parameter.
    UnusedParameter,
    /// No transition emits an event.
    UnusedEvent,
    /// States swap back and forth on unchanged inputs.
    Flicker,
    /// A trigger is lost when something else moves on the same update.
    LostTrigger,
    /// A `to` discards the paused state that its target expects to resume.
    DiscardedPause,
}

impl Lint {
    /// Every kind of warning.
    pub const ALL: &[Self] = &[
        Self::UnreachableState,
        Self::ContradictoryConditions,
        Self::ShadowedTransition,
        Self::NeverDone,
        Self::UnusedParameter,
        Self::UnusedEvent,
        Self::Flicker,
        Self::LostTrigger,
        Self::DiscardedPause,
    ];

    /// The name that allows it in a machine, such as `unreachable_state`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::UnreachableState => "unreachable_state",
            Self::ContradictoryConditions => "contradictory_conditions",
            Self::ShadowedTransition => "shadowed_transition",
            Self::NeverDone => "never_done",
            Self::UnusedParameter => "unused_parameter",
            Self::UnusedEvent => "unused_event",
            Self::Flicker => "flicker",
            Self::LostTrigger => "lost_trigger",
            Self::DiscardedPause => "discarded_pause",
        }
    }

    /// The smallest part of a machine that can allow it.
    #[doc(hidden)]
    pub fn holder(self) -> &'static str {
        match self {
            Self::UnreachableState => "state",
            Self::UnusedParameter => "parameter",
            Self::UnusedEvent => "machine",
            _ => "transition",
        }
    }
}

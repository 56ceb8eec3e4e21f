//! The place of the log in a step of generated code. Without `debug` it is empty.

#[cfg(feature = "debug")]
pub use fsm_chart::is_logging;

/// Whether anyone is reading the log.
#[cfg(not(feature = "debug"))]
#[inline(always)]
#[must_use]
pub const fn is_logging() -> bool {
    false
}

/// A generated `Machine`.
#[cfg(feature = "debug")]
pub trait Journaled {
    /// What the log keeps during one round.
    type Journal;
}

/// The journal of a round that is being logged.
#[cfg(feature = "debug")]
pub type JournalOf<M> = Option<<M as Journaled>::Journal>;
/// Nothing.
#[cfg(not(feature = "debug"))]
pub type JournalOf<M> = core::marker::PhantomData<M>;

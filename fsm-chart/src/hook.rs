//! The occasions on which a state is called back.

/// A callback about one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hook {
    /// `enter`
    Enter,
    /// `exit`
    Exit,
    /// `pause`
    Pause,
    /// `resume`
    Resume,
    /// `update`
    Update,
    /// `while_paused`
    WhilePaused,
}

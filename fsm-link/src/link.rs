//! What a game holds once.

use std::fmt::{self, Debug, Display, Formatter};

use crate::Tap;
#[cfg(debug_assertions)]
use crate::live::{Hub, Lease};

/// A game's connection to `fsm studio`. Clones share it.
///
/// A thread of its own looks for the studio on this computer, for as long as the link or one of its
/// taps exists. The game never waits for that thread.
#[derive(Clone)]
pub struct Link {
    #[cfg(debug_assertions)]
    hub: std::sync::Arc<Hub>,
}

#[cfg_attr(not(debug_assertions), expect(unused_variables))]
impl Link {
    /// A link to the studio on its usual port, 7417, or on the one in the environment variable
    /// `FSM_STUDIO_PORT`.
    #[must_use]
    pub fn new() -> Self {
        #[cfg(debug_assertions)]
        if let Ok(Ok(port)) = std::env::var(crate::wire::PORT_VARIABLE).map(|it| it.parse()) {
            return Self::on_port(port);
        }
        Self::on_port(crate::wire::USUAL_PORT)
    }

    /// A link to the studio that was started with `--port port`.
    #[must_use]
    pub fn on_port(port: u16) -> Self {
        Self {
            #[cfg(debug_assertions)]
            hub: Hub::start(port),
        }
    }

    /// Lists one more agent in the studio, until the tap is dropped. Breakpoints know an agent by
    /// its `name`, so that should be the same in each run of the game.
    #[must_use]
    pub fn tap(&self, name: impl Display) -> Tap {
        Tap {
            #[cfg(debug_assertions)]
            lease: Some(Lease::new(&self.hub, name.to_string())),
        }
    }

    /// Whether the game should run its next tick. Call it once before each.
    ///
    /// It is false while the studio has the game paused, except once for each press of Step.
    #[must_use]
    pub fn may_advance(&self) -> bool {
        cfg_select! {
            debug_assertions => self.hub.brake().may_advance(),
            _ => true,
        }
    }

    /// Whether the studio has the game paused. Unlike `may_advance`, this uses up no step.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        cfg_select! {
            debug_assertions => self.hub.brake().status.is_paused,
            _ => false,
        }
    }
}

impl Default for Link {
    fn default() -> Self {
        Self::new()
    }
}

impl Debug for Link {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Link").finish_non_exhaustive()
    }
}

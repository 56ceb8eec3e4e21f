//! The link to `fsm studio`, and pausing the game for it.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimeSystems, Virtual};
use fsm_link::Link;

/// Shows every agent in `fsm studio`, by its `Name`. It does nothing without debug assertions.
///
/// While the studio has the game paused, so is `Time<Virtual>`, and no machine updates. A step
/// lets one fixed timestep pass.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct StudioPlugin {
    port: Option<u16>,
}

impl StudioPlugin {
    /// For the studio on its usual port, or on the one in `FSM_STUDIO_PORT`.
    pub fn new() -> Self {
        Self::default()
    }

    /// For the studio that was started with `--port port`.
    pub fn on_port(port: u16) -> Self {
        Self { port: Some(port) }
    }
}

#[derive(Resource)]
pub(crate) struct Studio {
    pub(crate) link: Link,
    /// Whether machines are to stand still.
    pub(crate) is_holding: bool,
    /// A game that has paused its own time stays paused when the studio lets go.
    has_paused_time: bool,
}

impl Plugin for StudioPlugin {
    fn build(&self, app: &mut App) {
        if cfg!(debug_assertions) {
            app.insert_resource(Studio {
                link: self.port.map_or_else(Link::new, Link::on_port),
                is_holding: false,
                has_paused_time: false,
            })
            .add_systems(First, (pause.before(TimeSystems), step.after(TimeSystems)))
            .add_systems(FixedLast, end_frame_early);
        }
    }
}

fn pause(mut studio: ResMut<Studio>, mut time: If<ResMut<Time<Virtual>>>) {
    studio.is_holding = studio.link.is_paused();
    if studio.is_holding && !time.is_paused() {
        time.pause();
        studio.has_paused_time = true;
    } else if !studio.is_holding && std::mem::take(&mut studio.has_paused_time) {
        time.unpause();
    }
}

fn step(
    mut studio: ResMut<Studio>,
    fixed: If<Res<Time<Fixed>>>,
    mut game: If<ResMut<Time<Virtual>>>,
    mut time: If<ResMut<Time>>,
) {
    if studio.is_holding && studio.link.may_advance() {
        studio.is_holding = false;
        game.advance_by(fixed.timestep());
        **time = game.as_generic();
    }
}

/// After a breakpoint, the frame's other fixed steps must not run.
fn end_frame_early(studio: Res<Studio>, mut fixed: If<ResMut<Time<Fixed>>>) {
    if studio.link.is_paused() {
        let rest = fixed.overstep();
        fixed.discard_overstep(rest);
    }
}

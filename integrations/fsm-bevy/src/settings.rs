//! What a plugin was built with.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use fsm_runtime::StateMachine;

use crate::markers::Marker;

/// It is there once the plugin for `M` has been added.
#[derive(Resource)]
pub(crate) struct Settings<M: StateMachine> {
    pub(crate) seed: u64,
    pub(crate) markers: Arc<[Marker<M>]>,
}

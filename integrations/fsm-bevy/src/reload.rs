//! Hot reload.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use fsm_reload::Status;

/// What `fsm_reload::poll` found at the start of this frame. It counts as changed only when that
/// differs from the frame before.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct ReloadStatus(Status);

impl Deref for ReloadStatus {
    type Target = Status;

    fn deref(&self) -> &Status {
        &self.0
    }
}

pub(crate) fn poll(mut status: ResMut<ReloadStatus>) {
    status.set_if_neq(ReloadStatus(fsm_reload::poll()));
}

//! The flight recorder, as a component.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use fsm_recorder::Recorder;

use crate::agent::Steppable;

/// Records each update of the [`Agent<M>`](crate::Agent) on its entity. It derefs to a [`Recorder`].
#[derive(Component, Clone, Debug, Default)]
pub struct FlightRecorder<M: Steppable>(Recorder, PhantomData<M>);

impl<M: Steppable> FlightRecorder<M> {
    /// One that forgets the oldest updates to stay within `bytes`. The default has 256 KiB.
    #[must_use]
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Recorder::with_capacity(bytes), PhantomData)
    }
}

impl<M: Steppable> Deref for FlightRecorder<M> {
    type Target = Recorder;

    fn deref(&self) -> &Recorder {
        &self.0
    }
}

impl<M: Steppable> DerefMut for FlightRecorder<M> {
    fn deref_mut(&mut self) -> &mut Recorder {
        &mut self.0
    }
}

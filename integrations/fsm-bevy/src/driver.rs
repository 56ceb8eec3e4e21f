//! One update of one machine, through a recorder or the studio where the game has those.

use bevy_ecs::system::SystemParam;
use fsm_runtime::Observer;

use crate::agent::Steppable;
use crate::ledger::Ledger;
#[cfg(feature = "recorder")]
pub(crate) use crate::recorder::FlightRecorder as Recorder;
#[cfg(feature = "studio")]
use crate::studio::Studio;

cfg_select! {
    any(feature = "recorder", feature = "studio") => {
        use std::ops::Deref;

        use fsm_runtime::StateMachine;
        use fsm_runtime::internal::chart::Recordable;

        /// A machine whose steps can be recorded, as any can.
        pub trait Traceable: StateMachine + for<'a> Recordable<
            Observer<'a, Self>,
            Target = Self::State,
            Taken: Deref<Target = [Self::Transition]>,
            Settled: Deref<Target = [Self::Transition]>,
        > {}

        impl<M> Traceable for M where M: StateMachine + for<'a> Recordable<
            Observer<'a, M>,
            Target = M::State,
            Taken: Deref<Target = [M::Transition]>,
            Settled: Deref<Target = [M::Transition]>,
        > {}
    }
    _ => {
        /// Asks for nothing, in a build that records nothing.
        pub trait Traceable {}

        impl<M> Traceable for M {}
    }
}

/// No entity has this.
#[cfg(not(feature = "recorder"))]
#[derive(bevy_ecs::component::Component)]
pub(crate) struct Recorder<M: Steppable>(std::marker::PhantomData<M>);

#[derive(SystemParam)]
pub(crate) struct Driver<'w> {
    #[cfg(feature = "studio")]
    studio: Option<bevy_ecs::system::Res<'w, Studio>>,
    _world: std::marker::PhantomData<&'w ()>,
}

impl Driver<'_> {
    /// Whether the studio has the game paused.
    pub(crate) fn is_held(&self) -> bool {
        cfg_select! {
            feature = "studio" => self.studio.as_ref().is_some_and(|it| it.is_holding),
            _ => false,
        }
    }

    /// Whether even an update in which nothing happens must go through [`update`](Self::update).
    pub(crate) fn sees_everything(&self) -> bool {
        cfg_select! {
            feature = "studio" => self.studio.is_some(),
            _ => false,
        }
    }

    #[cfg_attr(not(feature = "studio"), expect(unused_variables))]
    pub(crate) fn update<M: Steppable>(
        &self,
        (machine, ledger, recorder): (&mut M, &mut Ledger<M>, Option<&mut Recorder<M>>),
        dt: f32,
        observer: &mut Observer<M>,
    ) {
        #[cfg(feature = "studio")]
        if let Some(studio) = &self.studio {
            let tap = (ledger.tap).get_or_insert_with(|| studio.link.tap(observer.name()));
            match recorder {
                None => return drop(tap.update(machine, dt, observer)),
                Some(_) => tap.follow(machine, dt, observer),
            }
        }
        #[cfg(feature = "recorder")]
        if let Some(recorder) = recorder {
            return drop(recorder.update(machine, dt, observer));
        }
        machine.update(dt, observer);
    }
}

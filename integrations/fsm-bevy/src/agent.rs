//! The component.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use fsm_runtime::{Notice, Observer, StateMachine, Step};

use crate::census::Number;
use crate::driver::Traceable;
use crate::ledger::Ledger;
use crate::lifecycle::{attach, detach, forget};
#[cfg(feature = "reflect")]
use crate::reflect::Mirror;

/// Any generated `Machine`.
pub trait Steppable: StateMachine + for<'a> Step<Observer<'a, Self>> + Traceable {}

impl<M: StateMachine + for<'a> Step<Observer<'a, M>> + Traceable> Steppable for M {}

/// One agent's machine. It derefs to the machine, for setters and questions.
///
/// Its own steps, such as [`force_state`](Self::force_state), act at once. Their messages are
/// written with those of the next update. Removing it, or despawning its entity, exits its states.
#[derive(Component, Clone, Debug)]
#[component(on_insert = attach::<M>, on_discard = detach::<M>, on_remove = forget::<M>)]
#[require(Ledger<M>)]
pub struct Agent<M: Steppable> {
    machine: M,
    /// Its entity, while nothing in `particulars` needs attention. An update then never reads those.
    pub(crate) settled_on: Entity,
    pub(crate) particulars: Box<Particulars<M>>,
    #[cfg(feature = "reflect")]
    pub(crate) mirror: Mirror<M>,
}

#[derive(Clone, Debug)]
pub(crate) struct Particulars<M: StateMachine> {
    pub(crate) origin: Origin,
    /// The entity for which it got its number, its seed and its name.
    pub(crate) holder: Option<Entity>,
    pub(crate) number: Number,
    /// For the log and the studio.
    pub(crate) name: String,
    pub(crate) unreported: Vec<OwnStep<M>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It needs a number, and the seed that goes with that.
    New,
    /// It needs a number.
    Seeded,
    /// It has both, from a saved game.
    #[cfg(feature = "serde")]
    Saved,
}

/// A step that the game has taken between two updates.
#[derive(Clone, Debug)]
pub(crate) struct OwnStep<M: StateMachine> {
    pub(crate) before: M,
    pub(crate) notices: Vec<Notice<M>>,
    pub(crate) after: M,
}

impl<M: Steppable> Agent<M> {
    /// An agent that gets a seed of its own when it is inserted.
    #[must_use]
    pub fn new(machine: M) -> Self {
        Self::with_origin(machine, Origin::New)
    }

    /// An agent that keeps the generator of `machine`, as a restored one should.
    #[must_use]
    pub fn seeded(machine: M) -> Self {
        Self::with_origin(machine, Origin::Seeded)
    }

    pub(crate) fn with_origin(machine: M, origin: Origin) -> Self {
        Self {
            machine,
            settled_on: Entity::PLACEHOLDER,
            particulars: Box::new(Particulars {
                origin,
                holder: None,
                number: Number::default(),
                name: String::new(),
                unreported: Vec::new(),
            }),
            #[cfg(feature = "reflect")]
            mirror: Mirror::default(),
        }
    }

    /// Goes to `state` at once, unless it is active.
    pub fn force_state(&mut self, state: M::State) {
        self.step(|machine, observer| machine.force_state(state, observer));
    }

    /// Covers what is running with `state`, and returns whether that was possible.
    pub fn push_state(&mut self, state: M::State) -> bool {
        self.step(|machine, observer| machine.push_state(state, observer))
    }

    /// Leaves the covering `state`, and returns whether that was possible.
    pub fn pop_state(&mut self, state: M::State) -> bool {
        self.step(|machine, observer| machine.pop_state(state, observer))
    }

    /// Ends every interruption, resuming the oldest paused states.
    pub fn clear_paused(&mut self) {
        self.step(|machine, observer| machine.clear_paused(observer));
    }

    /// Exits everything. The next update starts afresh.
    pub fn stop(&mut self) {
        self.step(|machine, observer| machine.stop(observer));
    }

    fn step<T>(&mut self, step: impl FnOnce(&mut M, &mut Observer<M>) -> T) -> T {
        let (machine, particulars) = self.parts();
        let (before, mut notices) = (machine.clone(), Vec::new());
        let mut note = |notice| notices.push(notice);
        let outcome = step(
            machine,
            &mut Observer::new(&mut note).named(&particulars.name),
        );
        if !notices.is_empty() {
            let after = machine.clone();
            (particulars.unreported).push(OwnStep {
                before,
                notices,
                after,
            });
            self.settled_on = Entity::PLACEHOLDER;
        }
        outcome
    }

    #[inline]
    pub(crate) fn parts(&mut self) -> (&mut M, &mut Particulars<M>) {
        #[cfg(feature = "reflect")]
        self.mirror.close(&mut self.machine);
        (&mut self.machine, &mut self.particulars)
    }

    /// The machine without any edits that wait in the mirror, and the mirror.
    #[cfg(feature = "reflect")]
    pub(crate) fn with_mirror(&mut self) -> (&M, &mut Mirror<M>) {
        (&self.machine, &mut self.mirror)
    }
}

impl<M: Steppable> Default for Agent<M> {
    fn default() -> Self {
        Self::new(M::default())
    }
}

impl<M: Steppable> Deref for Agent<M> {
    type Target = M;

    #[inline]
    fn deref(&self) -> &M {
        cfg_select! {
            feature = "reflect" => self.mirror.edited(&self.machine),
            _ => &self.machine,
        }
    }
}

impl<M: Steppable> DerefMut for Agent<M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut M {
        self.parts().0
    }
}

//! Many agents of one machine, stored as columns and updated with vector instructions.
//!
//! A generated module names these types for its own machine: `guard::Crowd`, `guard::Change`.

#[doc(inline)]
pub use fsm_columns::{Batches, Behaviors, Chunk, Chunks, Crowd};
use fsm_columns::{Leeway, Listed, Room};

use crate::StateMachine;
use crate::probes::{Input, Row};

/// A transition that an agent of a crowd took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<M: StateMachine> {
    /// The agent's index.
    pub agent: usize,
    /// The transition.
    pub transition: M::Transition,
    /// Its source.
    pub from: M::State,
    /// Its target.
    pub to: M::State,
    /// The event that it announced.
    pub event: Option<M::Event>,
}

/// An event that an agent of a crowd announced.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitted<M: StateMachine> {
    /// The agent's index.
    pub agent: usize,
    /// The event.
    pub event: M::Event,
}

// Deriving would ask for a `Copy` machine, which generic code does not know of.
impl<M: StateMachine> Copy for Change<M> {}
impl<M: StateMachine> Copy for Emitted<M> {}

impl<M: StateMachine> Change<M> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn new(
        agent: usize,
        transition: M::Transition,
        [from, to]: [M::State; 2],
        event: Option<M::Event>,
    ) -> Self {
        Self {
            agent,
            transition,
            from,
            to,
            event,
        }
    }
}

impl<M: StateMachine> Emitted<M> {
    #[doc(hidden)]
    pub fn new(agent: usize, event: M::Event) -> Self {
        Self { agent, event }
    }
}

impl<M: StateMachine> Listed for Change<M> {
    fn agent_mut(&mut self) -> &mut usize {
        &mut self.agent
    }
}

impl<M: StateMachine> Listed for Emitted<M> {
    fn agent_mut(&mut self) -> &mut usize {
        &mut self.agent
    }
}

/// Whether any way is open in these rows of a table. If none is, the agent's leeway now says for how long.
#[doc(hidden)]
#[inline(always)]
pub fn look_up<const WAYS: usize, const PROBES: usize, const INPUTS: usize, const N: usize>(
    table: &[Row<impl Input, WAYS, PROBES>],
    rows: &[usize],
    inputs: &[u32; INPUTS],
    leeway: &mut Leeway<N>,
    agent: usize,
) -> bool {
    let (mut room, mut is_open) = (Room::around(inputs), false);
    for &row in rows {
        for way in 0..WAYS {
            let probe = |probe: usize| table[row].probe(way, probe, inputs);
            is_open |= room.keep_shut::<PROBES>(core::array::from_fn(probe));
        }
    }
    leeway.note(agent, inputs, &room);
    is_open
}

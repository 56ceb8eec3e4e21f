//! The update: a vector sweep chooses transitions, and the few agents that have one then take it
//! as a single machine does.

use core::fmt::{self, Debug, Formatter};
use core::num::NonZero;
use core::ops::Range;
use core::slice::IterMut;
use std::vec::Vec;

use fsm_columns::{Choices, Level, Mask, Vectors, WIDTH, dispatch, members};

use super::Behaviors;
use super::herd::{Act, Herd, Slices};
use crate::StateMachine;

/// Blocks that are swept before their agents step, which are then still in the cache.
const STRIDE: usize = 32;

/// A transition that an agent of a crowd took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change<M: StateMachine> {
    /// The agent's index at the time.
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

// Deriving would ask for a `Copy` machine, which generic code does not know of.
impl<M: StateMachine> Copy for Change<M> {}

/// Consecutive agents of a crowd, which one thread can update. As with a part of a slice, its
/// columns and callbacks count agents from its own start.
pub struct Chunk<'a, H: Herd> {
    pub(super) slices: H::Slices<'a>,
    pub(super) range: Range<usize>,
    pub(super) unstarted: &'a mut [Mask],
    pub(super) changes: &'a mut Vec<Change<H::Machine>>,
    pub(super) level: Level,
}

impl<H: Herd> Chunk<'_, H> {
    /// The indices that its agents have in the crowd.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// See [`Crowd::columns`](super::Crowd::columns).
    pub fn columns(&mut self) -> H::Columns<'_> {
        H::columns(H::reborrow(&mut self.slices), self.range.len())
    }

    /// See [`Crowd::update`](super::Crowd::update).
    pub fn update(&mut self, dt: f32) {
        self.update_with(dt, &mut ());
    }

    /// See [`Crowd::update_with`](super::Crowd::update_with).
    pub fn update_with<A: Behaviors + ?Sized>(&mut self, dt: f32, behaviors: &mut A)
    where
        H: Act<A::Behavior>,
    {
        self.changes.clear();
        let blocks = self.range.len().div_ceil(WIDTH);
        for block in 0..blocks {
            for agent in members(self.unstarted[block]).map(|place| block * WIDTH + place) {
                let mut machine = self.slices.get(agent, false);
                H::start(&mut machine, behaviors.behavior(agent));
                self.set(agent, &machine);
            }
        }
        let (ticks, mut choices) = (H::ticks(dt), [Choices::default(); STRIDE]);
        let (mut slices, changes) = (H::reborrow(&mut self.slices), &mut *self.changes);
        for first in (0..blocks).step_by(STRIDE) {
            let agents = first * WIDTH..self.range.len();
            let mut busy = sweep::<H>(self.level, &mut slices, agents, ticks, &mut choices);
            // One loop for blocks and their agents, since an inner one would be mispredicted.
            while busy != 0 {
                let block = busy.trailing_zeros() as usize;
                let (place, rule) = choices[block].pop();
                busy ^= u32::from(choices[block].agents == 0) << block;
                let agent = (first + block) * WIDTH + place;
                let report = |transition, from, to, event| {
                    let agent = self.range.start + agent;
                    changes.push(Change {
                        agent,
                        transition,
                        from,
                        to,
                        event,
                    });
                };
                H::step(&mut slices, agent, rule, behaviors.behavior(agent), report);
            }
        }
    }

    #[inline]
    pub(super) fn set(&mut self, agent: usize, machine: &H::Machine) {
        let (unstarted, place) = (&mut self.unstarted[agent / WIDTH], agent % WIDTH);
        *unstarted &= !(1 << place);
        *unstarted |= u64::from(!self.slices.set(agent, machine)) << place;
    }
}

/// Sweeps the first blocks of `agents`, and returns a bit for each in which any agent chose.
fn sweep<H: Herd>(
    level: Level,
    slices: &mut H::Slices<'_>,
    agents: Range<usize>,
    ticks: H::Ticks,
    choices: &mut [Choices<H::RuleBits>; STRIDE],
) -> u32 {
    dispatch!(level, simd => {
        // Local copies stay in registers.
        let (mut slices, ticks, end) = (H::reborrow(slices), ticks, agents.end);
        let (blocks, mut busy) = (agents.start / WIDTH..end.div_ceil(WIDTH), 0);
        for (offset, (block, choices)) in blocks.zip(choices).enumerate() {
            *choices = slices.sweep(Vectors(simd), block, ticks);
            choices.agents &= Mask::MAX >> ((block + 1) * WIDTH).saturating_sub(end);
            busy |= u32::from(choices.agents != 0) << offset;
        }
        busy
    })
}

/// The chunks of a crowd, in order.
pub struct Chunks<'a, H: Herd> {
    pub(super) rest: Chunk<'a, H>,
    pub(super) blocks_each: usize,
    pub(super) lists: IterMut<'a, Vec<Change<H::Machine>>>,
}

impl<'a, H: Herd> Iterator for Chunks<'a, H> {
    type Item = Chunk<'a, H>;

    fn next(&mut self) -> Option<Chunk<'a, H>> {
        let rest = &mut self.rest;
        let agents = NonZero::new(rest.range.len().min(self.blocks_each * WIDTH))?.get();
        let (start, blocks) = (rest.range.start, agents.div_ceil(WIDTH));
        rest.range.start += agents;
        Some(Chunk {
            slices: rest.slices.split_off(blocks * WIDTH),
            range: start..start + agents,
            unstarted: rest.unstarted.split_off_mut(..blocks)?,
            changes: self.lists.next()?,
            level: rest.level,
        })
    }
}

impl<H: Herd> Debug for Chunks<'_, H> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_tuple("Chunks").field(&self.rest.range).finish()
    }
}

impl<H: Herd> Debug for Chunk<'_, H> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_tuple("Chunk").field(&self.range).finish()
    }
}

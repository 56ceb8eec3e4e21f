//! The update. Vector instructions move the clocks and run the prefilter, and the few agents that
//! it lets through then have a round, as single machines do.

use std::fmt::{self, Debug, Formatter};
use std::num::NonZero;
use std::ops::Range;
use std::slice::IterMut;

use crate::mask::{mask, members};
use crate::news::agent_of;
use crate::{Act, Behaviors, Level, Mask, News, Slices, Storage, WIDTH, dispatch};

/// Blocks that are sifted before their agents have a round, which are then still in the cache.
const STRIDE: usize = 32;

/// Consecutive agents of a crowd, which one thread can update. As with a part of a slice, its
/// columns and callbacks count agents from its own start.
pub struct Chunk<'a, S: Storage> {
    pub(crate) slices: S::Slices<'a>,
    pub(crate) range: Range<usize>,
    pub(crate) unstarted: &'a mut [Mask],
    pub(crate) news: &'a mut News<S>,
    pub(crate) level: Level,
}

impl<S: Storage> Chunk<'_, S> {
    /// The indices that its agents have in the crowd.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// See [`Crowd::columns`](crate::Crowd::columns).
    pub fn columns(&mut self) -> S::Columns<'_> {
        S::columns(S::reborrow(&mut self.slices), self.range.len())
    }

    /// See [`Crowd::update`](crate::Crowd::update).
    pub fn update(&mut self, dt: f32) {
        self.update_with(dt, &mut ());
    }

    /// See [`Crowd::update_with`](crate::Crowd::update_with).
    pub fn update_with<A: Behaviors + ?Sized>(&mut self, dt: f32, behaviors: &mut A)
    where
        S: Act<A::Behavior>,
    {
        let (len, offset) = (self.range.len(), self.range.start);
        let given = behaviors.known_len().unwrap_or(len);
        assert!(
            given >= len,
            "{len} agents need as many behaviors, but there are {given}"
        );
        self.news.clear();
        self.start(behaviors);
        let dt = if dt > 0.0 { dt } else { 0.0 };
        let (mut slices, news) = (S::reborrow(&mut self.slices), &mut *self.news);
        let (from_starts, mut masks) = (news.events.len(), [0; STRIDE]);
        for first in (0..len.div_ceil(WIDTH)).step_by(STRIDE) {
            let mut busy = sift::<S>(self.level, &mut slices, first * WIDTH..len, dt, &mut masks);
            // One loop for blocks and their agents, since an inner one would be mispredicted.
            while busy != 0 {
                let block = busy.trailing_zeros() as usize;
                let index = (first + block) * WIDTH + masks[block].trailing_zeros() as usize;
                masks[block] &= masks[block] - 1;
                busy ^= u32::from(masks[block] == 0) << block;
                let behavior = behaviors.behavior(index);
                S::round(&mut slices, index, dt, behavior, offset + index, news);
            }
        }
        if from_starts > 0 {
            news.events.sort_by_key(|&emitted| agent_of(emitted));
        }
    }

    fn start<A: Behaviors + ?Sized>(&mut self, behaviors: &mut A)
    where
        S: Act<A::Behavior>,
    {
        for block in 0..self.range.len().div_ceil(WIDTH) {
            for index in members(self.unstarted[block]).map(|place| block * WIDTH + place) {
                let (mut machine, agent) =
                    (self.slices.get(index, false), self.range.start + index);
                S::start(&mut machine, behaviors.behavior(index), agent, self.news);
                self.set(index, &machine);
            }
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, agent: usize, machine: &S::Machine) {
        let (unstarted, place) = (&mut self.unstarted[agent / WIDTH], agent % WIDTH);
        *unstarted &= !(1 << place);
        *unstarted |= u64::from(!self.slices.set(agent, machine)) << place;
    }
}

/// Sifts the first blocks of `agents`, and returns a bit for each in which any agent needs a round.
fn sift<S: Storage>(
    level: Level,
    slices: &mut S::Slices<'_>,
    agents: Range<usize>,
    dt: f32,
    masks: &mut [Mask; STRIDE],
) -> u32 {
    dispatch!(level, simd => {
        // Local copies stay in registers.
        let (mut slices, dt, end) = (S::reborrow(slices), dt, agents.end);
        let (blocks, mut busy) = (agents.start / WIDTH..end.div_ceil(WIDTH), 0);
        for (offset, (block, needy)) in blocks.zip(masks).enumerate() {
            let present = Mask::MAX >> ((block + 1) * WIDTH).saturating_sub(end);
            *needy = mask(simd, &slices.sift(block, dt)) & present;
            busy |= u32::from(*needy != 0) << offset;
        }
        busy
    })
}

/// The chunks of a crowd, in order.
pub struct Chunks<'a, S: Storage> {
    pub(crate) rest: Chunk<'a, S>,
    pub(crate) blocks_each: usize,
    pub(crate) lists: IterMut<'a, News<S>>,
}

impl<'a, S: Storage> Iterator for Chunks<'a, S> {
    type Item = Chunk<'a, S>;

    fn next(&mut self) -> Option<Chunk<'a, S>> {
        let rest = &mut self.rest;
        let agents = NonZero::new(rest.range.len().min(self.blocks_each * WIDTH))?.get();
        let (start, blocks) = (rest.range.start, agents.div_ceil(WIDTH));
        rest.range.start += agents;
        Some(Chunk {
            slices: rest.slices.split_off(blocks * WIDTH),
            range: start..start + agents,
            unstarted: rest.unstarted.split_off_mut(..blocks)?,
            news: self.lists.next()?,
            level: rest.level,
        })
    }
}

impl<S: Storage> Debug for Chunks<'_, S> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_tuple("Chunks").field(&self.rest.range).finish()
    }
}

impl<S: Storage> Debug for Chunk<'_, S> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_tuple("Chunk").field(&self.range).finish()
    }
}

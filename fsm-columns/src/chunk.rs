//! The update. Vector instructions move the clocks and run the prefilter, and the few agents that
//! it lets through then have a round, as single machines do.

use std::fmt::{self, Debug, Formatter};
use std::num::NonZero;
use std::ops::Range;
use std::slice::IterMut;

use crate::mask::{Marks, mask, members};
use crate::news::agent_of;
use crate::{Act, Behaviors, Level, Mask, News, Slices, Storage, WIDTH, dispatch};

/// Blocks that are sifted before their agents have a round, which are then still in the cache.
const STRIDE: usize = 32;

/// Consecutive agents of a crowd, which one thread can update. As with a part of a slice, its
/// columns and callbacks count agents from its own start.
pub struct Chunk<'a, S: Storage> {
    pub(crate) slices: S::Slices<'a>,
    pub(crate) range: Range<usize>,
    pub(crate) marks: &'a mut [Marks],
    pub(crate) leeways: &'a mut [S::Leeway],
    pub(crate) news: &'a mut News<S>,
    pub(crate) level: Level,
    /// Whether the game may have written to the columns since the last update.
    pub(crate) is_lent: bool,
}

impl<S: Storage> Chunk<'_, S> {
    /// The indices that its agents have in the crowd.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// See [`Crowd::columns`](crate::Crowd::columns).
    pub fn columns(&mut self) -> S::Columns<'_> {
        self.is_lent = true;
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
        let (from_starts, mut masks) = (self.news.events.len(), [0; STRIDE]);
        for first in (0..len.div_ceil(WIDTH)).step_by(STRIDE) {
            let mut busy = self.sift(first, dt, &mut masks);
            let (mut slices, news) = (S::reborrow(&mut self.slices), &mut *self.news);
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
        self.is_lent = false;
        if from_starts > 0 {
            self.news.events.sort_by_key(|&emitted| agent_of(emitted));
        }
    }

    fn start<A: Behaviors + ?Sized>(&mut self, behaviors: &mut A)
    where
        S: Act<A::Behavior>,
    {
        for block in 0..self.range.len().div_ceil(WIDTH) {
            for index in members(self.marks[block].unstarted).map(|place| block * WIDTH + place) {
                let (mut machine, agent) =
                    (self.slices.get(index, false), self.range.start + index);
                S::start(&mut machine, behaviors.behavior(index), agent, self.news);
                self.set(index, &machine);
            }
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, agent: usize, machine: &S::Machine) {
        let (marks, place) = (&mut self.marks[agent / WIDTH], agent % WIDTH);
        marks.unstarted &= !(1 << place);
        marks.unstarted |= u64::from(!self.slices.set(agent, machine)) << place;
        marks.stirred |= 1 << place;
    }

    /// Sifts the blocks from `first` on, and returns a bit for each in which any agent needs a round.
    fn sift(&mut self, first: usize, dt: f32, masks: &mut [Mask; STRIDE]) -> u32 {
        dispatch!(self.level, simd => {
            // Local copies stay in registers.
            let (mut slices, dt, len) = (S::reborrow(&mut self.slices), dt, self.range.len());
            let notes = self.marks[first..].iter_mut().zip(&mut self.leeways[first..]);
            let (blocks, mut busy) = (first..len.div_ceil(WIDTH), 0);
            for ((block, needy), (marks, leeway)) in blocks.zip(masks).zip(notes) {
                let present = Mask::MAX >> ((block + 1) * WIDTH).saturating_sub(len);
                let flags = slices.sift(
                    block,
                    dt,
                    leeway,
                    self.is_lent,
                    #[inline(always)]
                    |strayed| members((mask(simd, strayed) | marks.stirred) & present),
                );
                *needy = mask(simd, &flags) & present;
                marks.stirred = *needy;
                busy |= u32::from(*needy != 0) << (block - first);
            }
            busy
        })
    }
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
            marks: rest.marks.split_off_mut(..blocks)?,
            leeways: rest.leeways.split_off_mut(..blocks)?,
            news: self.lists.next()?,
            level: rest.level,
            is_lent: rest.is_lent,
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

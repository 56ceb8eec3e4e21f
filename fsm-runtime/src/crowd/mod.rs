//! Many agents of one machine, stored as columns and updated with vector instructions.
//!
//! A generated module names these types for its own machine: `guard::Crowd`, `guard::Change`.

mod behaviors;
mod chunk;
pub(crate) mod herd;

use core::fmt::{self, Debug, Formatter};
use core::marker::PhantomData;
use std::vec::Vec;

pub use behaviors::Behaviors;
pub use chunk::{Change, Chunk, Chunks};
use fsm_columns::{Level, Mask, WIDTH};
use herd::{Act, Herd};

use crate::{Signal, StateMachine, Step};

type State<H> = <<H as Herd>::Machine as StateMachine>::State;

/// Agents that behave exactly as separate machines would, but update several times as fast.
///
/// An agent is known by its index. As with a `Vec`, methods panic if there is no such agent.
///
/// Name this type through a generated module's `Crowd`. Its type parameters, and the traits that
/// bound them, are internal.
#[derive(Clone)]
pub struct Crowd<H: Herd, M = <H as Herd>::Machine> {
    herd: H,
    len: usize,
    /// For each block, the agents that have yet to enter their initial states.
    unstarted: Vec<Mask>,
    next_seed: u64,
    changes: Vec<Change<H::Machine>>,
    changes_by_chunk: Vec<Vec<Change<H::Machine>>>,
    level: Level,
    /// The machine that the game sees, which is another type under hot reload.
    machine: PhantomData<fn() -> M>,
}

impl<H: Herd, M: From<H::Machine> + Into<H::Machine>> Crowd<H, M> {
    /// `count` new agents, with the seeds 0, 1, 2...
    #[must_use]
    pub fn new(count: usize) -> Self {
        Self::with_seed(count, 0)
    }

    /// `count` new agents, with seeds that count up from `first_seed`.
    #[must_use]
    pub fn with_seed(count: usize, first_seed: u64) -> Self {
        let mut crowd = Self {
            herd: H::default(),
            len: 0,
            unstarted: Vec::new(),
            next_seed: first_seed,
            changes: Vec::new(),
            changes_by_chunk: Vec::new(),
            level: Level::new(),
            machine: PhantomData,
        };
        crowd.make_room(count);
        (0..count).for_each(|_| _ = crowd.add());
        crowd
    }

    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a new agent with the next unused seed, and returns its index.
    pub fn add(&mut self) -> usize {
        let mut machine = H::Machine::default();
        machine.reseed(self.next_seed);
        self.next_seed = self.next_seed.wrapping_add(1);
        self.append(&machine)
    }

    /// Moves `machine` in as it is, and returns its index.
    pub fn push(&mut self, machine: M) -> usize {
        self.append(&machine.into())
    }

    /// Moves an agent out, without callbacks. The last agent takes its index.
    pub fn swap_remove(&mut self, agent: usize) -> M {
        let (removed, last) = (self.get(agent), self.get(self.len - 1));
        self.whole().set(agent, &last);
        self.len -= 1;
        self.unstarted[self.len / WIDTH] &= !(1 << (self.len % WIDTH));
        removed.into()
    }

    /// A copy of one agent, to ask anything that a machine can be asked.
    pub fn machine(&self, agent: usize) -> M {
        self.get(agent).into()
    }

    /// Does anything to one agent that can be done to a machine.
    pub fn edit<R>(&mut self, agent: usize, edit: impl FnOnce(&mut M) -> R) -> R {
        self.edit_as(agent, edit)
    }

    /// The first active leaf of one agent.
    #[inline]
    pub fn state(&self, agent: usize) -> State<H> {
        self.get(agent).state()
    }

    /// The first active leaf of each agent.
    #[inline]
    pub fn states(&self) -> impl ExactSizeIterator<Item = State<H>> {
        (0..self.len).map(|agent| self.herd.get(agent, true).state())
    }

    /// Whether `state` is active in one agent.
    #[inline]
    pub fn is_in(&self, agent: usize, state: State<H>) -> bool {
        self.get(agent).is_in(state)
    }

    /// Takes one agent to `state` at once, with callbacks, unless it is active.
    pub fn force_state<B: ?Sized>(&mut self, agent: usize, state: State<H>, behavior: &mut B)
    where
        H::Machine: Step<B>,
    {
        self.edit_as(agent, |it: &mut H::Machine| it.force_state(state, behavior));
    }

    /// Fires one agent's trigger with the name of `event`, and returns whether there is one.
    pub fn send(&mut self, agent: usize, event: impl Signal) -> bool {
        self.check(agent);
        let trigger = self.herd.trigger(event.key());
        trigger.map(|column| column[agent] = true).is_some()
    }

    /// Fires every agent's trigger with the name of `event`, and returns whether there is one.
    pub fn send_all(&mut self, event: impl Signal) -> bool {
        let trigger = self.herd.trigger(event.key());
        trigger.map(|column| column.fill(true)).is_some()
    }

    /// One slice per parameter, with a value for each agent. `true` fires a trigger.
    #[inline]
    pub fn columns(&mut self) -> H::Columns<'_> {
        H::columns(self.herd.slices(), self.len)
    }

    /// Advances every agent by `dt` seconds, without callbacks.
    pub fn update(&mut self, dt: f32) {
        self.whole().update(dt);
    }

    /// The same, with the `enter`, `exit`, `pause`, `resume`, `transition` and `emit` callbacks of
    /// the agents that start or change. No callback runs for an agent that stays as it is.
    pub fn update_with<A: Behaviors + ?Sized>(&mut self, dt: f32, behaviors: &mut A)
    where
        H: Act<A::Behavior>,
    {
        self.whole().update_with(dt, behaviors);
    }

    /// The transitions taken in the last update, in order of agents.
    pub fn changes(&self) -> &[Change<H::Machine>] {
        &self.changes
    }

    /// Splits the crowd into at most `count` chunks, which `work` can update on separate threads.
    /// Afterwards, `changes` lists what the last update of each chunk took.
    pub fn in_chunks<R>(&mut self, count: usize, work: impl FnOnce(Chunks<'_, H>) -> R) -> R {
        let mut lists = core::mem::take(&mut self.changes_by_chunk);
        let blocks = self.len.div_ceil(WIDTH);
        let count = count.min(blocks).max(1);
        lists.resize_with(lists.len().max(count), Vec::new);
        let result = work(Chunks {
            rest: self.whole(),
            blocks_each: blocks.div_ceil(count),
            lists: lists.iter_mut(),
        });
        self.changes.clear();
        lists.iter_mut().for_each(|list| self.changes.append(list));
        self.changes_by_chunk = lists;
        result
    }

    /// `update`, on rayon's threads. The result is the same for any number of them.
    #[cfg(feature = "rayon")]
    pub fn par_update(&mut self, dt: f32) {
        fn fan_out<H: Herd>(mut chunks: Chunks<'_, H>, dt: f32) {
            if let Some(mut chunk) = chunks.next() {
                rayon::join(|| chunk.update(dt), || fan_out(chunks, dt));
            }
        }
        self.in_chunks(rayon::current_num_threads(), |chunks| fan_out(chunks, dt));
    }

    /// Uses these instructions rather than the best that there are, for tests and benchmarks.
    #[doc(hidden)]
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    #[inline]
    fn check(&self, agent: usize) {
        assert!(
            agent < self.len,
            "no agent {agent} in a crowd of {}",
            self.len
        );
    }

    #[inline]
    fn get(&self, agent: usize) -> H::Machine {
        self.check(agent);
        let started = self.unstarted[agent / WIDTH] >> (agent % WIDTH) & 1 == 0;
        self.herd.get(agent, started)
    }

    fn edit_as<T, R>(&mut self, agent: usize, edit: impl FnOnce(&mut T) -> R) -> R
    where
        T: From<H::Machine> + Into<H::Machine>,
    {
        let mut machine = self.get(agent).into();
        let result = edit(&mut machine);
        self.whole().set(agent, &machine.into());
        result
    }

    fn append(&mut self, machine: &H::Machine) -> usize {
        let agent = self.len;
        self.make_room(agent + 1);
        self.len += 1;
        self.whole().set(agent, machine);
        agent
    }

    fn make_room(&mut self, agents: usize) {
        let blocks = agents.div_ceil(WIDTH);
        if blocks > self.unstarted.len() {
            self.unstarted.resize(blocks, 0);
            self.herd.grow(blocks * WIDTH);
        }
    }

    #[inline]
    fn whole(&mut self) -> Chunk<'_, H> {
        Chunk {
            slices: self.herd.slices(),
            range: 0..self.len,
            unstarted: &mut self.unstarted,
            changes: &mut self.changes,
            level: self.level,
        }
    }
}

impl<H: Herd, M: From<H::Machine> + Into<H::Machine>> Default for Crowd<H, M> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<H: Herd, M> Debug for Crowd<H, M> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}

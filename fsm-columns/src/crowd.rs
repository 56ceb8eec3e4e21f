//! The crowd itself: its agents, and what can be done to one of them.

use std::fmt::{self, Debug, Formatter};
use std::marker::PhantomData;

use crate::mask::Marks;
use crate::{Act, Batches, Behaviors, Chunk, Chunks, Force, Hear, Level, News, Storage, WIDTH};

/// Agents that behave exactly as separate machines would, but update several times as fast.
///
/// An agent is known by its index. As with a `Vec`, methods panic if there is no such agent.
///
/// Name this type through a generated module's `Crowd`. Its type parameters, and the traits that
/// bound them, are internal.
#[derive(Clone)]
pub struct Crowd<S: Storage, M = <S as Storage>::Machine> {
    storage: S,
    len: usize,
    /// By block.
    marks: Vec<Marks>,
    /// By block.
    leeways: Vec<S::Leeway>,
    batches: Batches<S>,
    next_seed: u64,
    news: News<S>,
    news_by_chunk: Vec<News<S>>,
    level: Level,
    /// Whether the game may have written to the columns since the last update.
    is_lent: bool,
    /// The machine that the game sees, which is another type under hot reload.
    machine: PhantomData<fn() -> M>,
}

impl<S: Storage, M: From<S::Machine> + Into<S::Machine>> Crowd<S, M> {
    /// `count` new agents, with the seeds 0, 1, 2...
    #[must_use]
    pub fn new(count: usize) -> Self {
        Self::with_seed(count, 0)
    }

    /// `count` new agents, with seeds that count up from `first_seed`.
    #[must_use]
    pub fn with_seed(count: usize, first_seed: u64) -> Self {
        let mut crowd = Self {
            storage: S::default(),
            len: 0,
            marks: Vec::new(),
            leeways: Vec::new(),
            batches: Batches::new(),
            next_seed: first_seed,
            news: News::default(),
            news_by_chunk: Vec::new(),
            level: Level::new(),
            is_lent: false,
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
        let machine = S::seeded(self.next_seed);
        self.next_seed = self.next_seed.wrapping_add(1);
        self.append(&machine)
    }

    /// Moves `machine` in as it is, and returns its index.
    pub fn push(&mut self, machine: M) -> usize {
        self.append(&machine.into())
    }

    /// Moves an agent out, without callbacks. The last agent takes its index, in `changes` and
    /// `events` too, and what they said of the removed one is gone.
    pub fn swap_remove(&mut self, agent: usize) -> M {
        let (removed, last) = (self.get(agent), self.get(self.len - 1));
        self.whole().set(agent, &last);
        self.len -= 1;
        self.marks[self.len / WIDTH].unstarted &= !(1 << (self.len % WIDTH));
        self.news.swap_remove(agent, self.len);
        removed.into()
    }

    /// Does a `swap_remove` of each agent that is in `state`, and hands `removed` its index and
    /// machine. A `swap_remove` of that index keeps a list of your own in step.
    pub fn swap_remove_in(&mut self, state: S::State, mut removed: impl FnMut(usize, M)) {
        for agent in (0..self.len).rev() {
            if self.is_in(agent, state) {
                removed(agent, self.swap_remove(agent));
            }
        }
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
    pub fn state(&self, agent: usize) -> S::State {
        S::state(&self.get(agent))
    }

    /// The first active leaf of each agent.
    #[inline]
    pub fn states(&self) -> impl ExactSizeIterator<Item = S::State> {
        (0..self.len).map(|agent| S::state(&self.storage.get(agent, true)))
    }

    /// Whether `state` is active in one agent.
    #[inline]
    pub fn is_in(&self, agent: usize, state: S::State) -> bool {
        S::is_in(&self.get(agent), state)
    }

    /// Takes one agent to `state` at once, with callbacks, unless it is active.
    pub fn force_state<B: ?Sized>(&mut self, agent: usize, state: S::State, behavior: &mut B)
    where
        S: Force<B>,
    {
        self.edit_as(agent, |it: &mut S::Machine| {
            S::force_state(it, state, behavior)
        });
    }

    /// Fires one agent's trigger with the name of `event`, and returns whether there is one.
    pub fn send<E>(&mut self, agent: usize, event: E) -> bool
    where
        S: Hear<E>,
    {
        self.check(agent);
        self.marks[agent / WIDTH].stirred |= 1 << (agent % WIDTH);
        let trigger = self.storage.trigger(S::key(event));
        trigger.map(|column| column[agent] = true).is_some()
    }

    /// Fires every agent's trigger with the name of `event`, and returns whether there is one.
    pub fn send_all<E>(&mut self, event: E) -> bool
    where
        S: Hear<E>,
    {
        self.is_lent = true;
        let trigger = self.storage.trigger(S::key(event));
        trigger.map(|column| column.fill(true)).is_some()
    }

    /// One slice per parameter, with a value for each agent. `true` fires a trigger.
    #[inline]
    pub fn columns(&mut self) -> S::Columns<'_> {
        self.is_lent = true;
        S::columns(self.storage.slices(), self.len)
    }

    /// Sorts the agents by state, so that the work of each state can be a loop of its own. The
    /// columns come too, for that work to read and write.
    pub fn batches(&mut self) -> (&Batches<S>, S::Columns<'_>) {
        self.batches.sort(self.storage.slices(), self.len);
        self.is_lent = true;
        (&self.batches, S::columns(self.storage.slices(), self.len))
    }

    /// Advances every agent by `dt` seconds, without callbacks.
    pub fn update(&mut self, dt: f32) {
        self.update_with(dt, &mut ());
    }

    /// The same, with the `enter`, `exit`, `pause`, `resume`, `transition` and `emit` callbacks of
    /// the agents that start, change or emit. No callback runs for any other.
    ///
    /// # Panics
    ///
    /// At once, if `behaviors` is a list that is shorter than the crowd.
    pub fn update_with<A: Behaviors + ?Sized>(&mut self, dt: f32, behaviors: &mut A)
    where
        S: Act<A::Behavior>,
    {
        self.whole().update_with(dt, behaviors);
        self.is_lent = false;
    }

    /// The transitions taken in the last update, in order of agents.
    pub fn changes(&self) -> &[S::Change] {
        &self.news.changes
    }

    /// Every event of the last update, in order of agents.
    pub fn events(&self) -> &[S::Emitted] {
        &self.news.events
    }

    /// Splits the crowd into at most `count` chunks, which `work` can update on separate threads.
    /// Afterwards, `changes` and `events` list what the last update of each chunk did.
    pub fn in_chunks<R>(&mut self, count: usize, work: impl FnOnce(Chunks<'_, S>) -> R) -> R {
        let mut lists = std::mem::take(&mut self.news_by_chunk);
        let blocks = self.len.div_ceil(WIDTH);
        let count = count.min(blocks).max(1);
        lists.resize_with(lists.len().max(count), News::default);
        let is_lent = std::mem::replace(&mut self.is_lent, true);
        let result = work(Chunks {
            rest: Chunk {
                is_lent,
                ..self.whole()
            },
            blocks_each: blocks.div_ceil(count),
            lists: lists.iter_mut(),
        });
        self.news.clear();
        for list in &mut lists {
            self.news.changes.append(&mut list.changes);
            self.news.events.append(&mut list.events);
        }
        self.news_by_chunk = lists;
        result
    }

    /// `update`, on rayon's threads. The result is the same for any number of them.
    #[cfg(feature = "rayon")]
    pub fn par_update(&mut self, dt: f32) {
        fn fan_out<S: Storage>(mut chunks: Chunks<'_, S>, dt: f32) {
            if let Some(mut chunk) = chunks.next() {
                rayon::join(|| chunk.update(dt), || fan_out(chunks, dt));
            }
        }
        self.in_chunks(rayon::current_num_threads(), |chunks| fan_out(chunks, dt));
        self.is_lent = false;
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
    fn get(&self, agent: usize) -> S::Machine {
        self.check(agent);
        let started = self.marks[agent / WIDTH].unstarted >> (agent % WIDTH) & 1 == 0;
        self.storage.get(agent, started)
    }

    fn edit_as<T, R>(&mut self, agent: usize, edit: impl FnOnce(&mut T) -> R) -> R
    where
        T: From<S::Machine> + Into<S::Machine>,
    {
        let mut machine = self.get(agent).into();
        let result = edit(&mut machine);
        self.whole().set(agent, &machine.into());
        result
    }

    fn append(&mut self, machine: &S::Machine) -> usize {
        let agent = self.len;
        self.make_room(agent + 1);
        self.len += 1;
        self.whole().set(agent, machine);
        agent
    }

    fn make_room(&mut self, agents: usize) {
        let blocks = agents.div_ceil(WIDTH);
        if blocks > self.marks.len() {
            self.marks.resize_with(blocks, Marks::default);
            self.leeways.resize_with(blocks, S::Leeway::default);
            self.storage.grow(blocks * WIDTH);
        }
    }

    #[inline]
    fn whole(&mut self) -> Chunk<'_, S> {
        Chunk {
            slices: self.storage.slices(),
            range: 0..self.len,
            marks: &mut self.marks,
            leeways: &mut self.leeways,
            news: &mut self.news,
            level: self.level,
            is_lent: self.is_lent,
        }
    }
}

impl<S: Storage, M: From<S::Machine> + Into<S::Machine>> Default for Crowd<S, M> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<S: Storage, M> Debug for Crowd<S, M> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}

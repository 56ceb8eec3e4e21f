//! The paused children of a state.

/// Up to `N` paused states with their frozen clocks, oldest first. Lowering picks an `N` that no
/// run can exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack<S, C, const N: usize> {
    // Two arrays, because pairs would each be padded.
    states: [Option<S>; N],
    clocks: [C; N],
}

impl<S: Copy + PartialEq, C: Copy + Default, const N: usize> Stack<S, C, N> {
    /// An empty stack. `zero` is the clock's, which a `const fn` cannot ask for.
    pub const fn new(zero: C) -> Self {
        Self {
            states: [None; N],
            clocks: [zero; N],
        }
    }

    /// The paused states and their clocks, oldest first.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (S, C)> {
        self.states
            .iter()
            .zip(&self.clocks)
            .map_while(|(state, clock)| Some(((*state)?, *clock)))
    }

    /// How many states are paused.
    #[inline]
    pub fn depth(&self) -> usize {
        self.entries().count()
    }

    /// Whether any state is paused.
    #[inline(always)]
    pub fn any(&self) -> bool {
        matches!(self.states.first(), Some(Some(_)))
    }

    /// The state at `position`, counting from the oldest.
    #[inline]
    pub fn get(&self, position: usize) -> Option<S> {
        *self.states.get(position)?
    }

    /// The state paused most recently.
    #[inline]
    pub fn newest(&self) -> Option<S> {
        self.entries().last().map(|(state, _)| state)
    }

    /// Whether `state` is paused here.
    #[inline]
    pub fn has(&self, state: S) -> bool {
        self.states.contains(&Some(state))
    }

    /// The frozen clock of `state`, if it is paused here.
    #[inline]
    pub fn clock_of(&self, state: S) -> Option<C> {
        self.entries()
            .find(|&(paused, _)| paused == state)
            .map(|(_, clock)| clock)
    }

    /// Adds an entry.
    #[inline]
    pub fn push(&mut self, state: S, clock: C) {
        if let Some((free, frozen)) = self
            .states
            .iter_mut()
            .zip(&mut self.clocks)
            .find(|(state, _)| state.is_none())
        {
            (*free, *frozen) = (Some(state), clock);
        }
    }

    /// Removes the newest entry.
    #[inline]
    pub fn pop(&mut self) -> Option<(S, C)> {
        let (state, clock) = self
            .states
            .iter_mut()
            .zip(&mut self.clocks)
            .rfind(|(state, _)| state.is_some())?;
        Some((state.take()?, core::mem::take(clock)))
    }
}

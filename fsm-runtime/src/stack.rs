//! The paused children of a state.

/// Up to `N` paused states with their frozen clocks, oldest first. Lowering picks an `N` that no
/// run can exceed.
///
/// It is packed, so that it fits among a machine's other bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed)]
pub struct Stack<S: Copy, C: Copy, const N: usize> {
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
        (0..N).map_while(|position| Some((self.states[position]?, self.clocks[position])))
    }

    /// How many states are paused.
    #[inline]
    pub fn depth(&self) -> usize {
        self.entries().count()
    }

    /// Whether any state is paused.
    #[inline(always)]
    pub fn any(&self) -> bool {
        self.get(0).is_some()
    }

    /// The state at `position`, counting from the oldest.
    #[inline]
    pub fn get(&self, position: usize) -> Option<S> {
        (position < N).then(|| self.states[position])?
    }

    /// The state paused most recently.
    #[inline]
    pub fn newest(&self) -> Option<S> {
        self.entries().last().map(|(state, _)| state)
    }

    /// Whether `state` is paused here.
    #[inline]
    pub fn has(&self, state: S) -> bool {
        (0..N).any(|position| self.get(position) == Some(state))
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
        let free = self.depth();
        if free < N {
            (self.states[free], self.clocks[free]) = (Some(state), clock);
        }
    }

    /// Removes the newest entry.
    #[inline]
    pub fn pop(&mut self) -> Option<(S, C)> {
        let (top, newest) = self.entries().enumerate().last()?;
        if top < N {
            (self.states[top], self.clocks[top]) = (None, C::default());
        }
        Some(newest)
    }
}

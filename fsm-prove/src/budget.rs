//! How much a proof may cost. Nothing here reads a clock, so every computer gives the same verdict.

/// The most that one proof may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// A step is about one way through one update.
    pub steps: u64,
    /// Bytes, for what the search remembers.
    pub memory: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            steps: 5_000_000,
            memory: 1 << 30,
        }
    }
}

/// Counts steps against a budget, and against the share of it that the task at hand was given.
pub struct Meter<'a> {
    pub budget: Budget,
    pub used: u64,
    share_ends: u64,
    progress: &'a mut dyn FnMut(u64),
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, progress: &'a mut dyn FnMut(u64)) -> Self {
        Self {
            budget,
            used: 0,
            share_ends: budget.steps,
            progress,
        }
    }

    pub fn left(&self) -> u64 {
        self.budget.steps.saturating_sub(self.used)
    }

    /// Begins a task that may take this many steps.
    pub fn allow(&mut self, steps: u64) {
        self.share_ends = self.used + steps.min(self.left());
    }

    /// Cuts the task at hand short, to at most this many more steps.
    pub fn hurry(&mut self, steps: u64) {
        self.share_ends = self.share_ends.min(self.used.saturating_add(steps));
    }

    pub fn spend(&mut self, steps: u64) {
        const REPORT_EVERY: u64 = 50_000;
        let before = self.used;
        self.used += steps;
        if before / REPORT_EVERY != self.used / REPORT_EVERY {
            (self.progress)(self.used);
        }
    }

    pub fn is_spent(&self) -> bool {
        self.used >= self.share_ends
    }
}

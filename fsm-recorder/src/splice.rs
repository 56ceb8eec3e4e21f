//! Passing on a recording bit by bit, as a game does to `fsm studio`.

use std::sync::Arc;

use crate::Recording;

#[doc(hidden)]
impl Recording {
    /// What to give [`tail`](Self::tail) later, for all that will be new by then.
    #[must_use]
    pub fn bookmark(&self) -> u64 {
        self.stretches.last().map_or(0, |it| it.start.updates)
    }

    /// The stretches that begin after so many `updates`, or later.
    #[must_use]
    pub fn tail(&self, updates: u64) -> Self {
        let earlier = (self.stretches).partition_point(|it| it.start.updates < updates);
        Self::new(self.stretches[earlier..].to_vec())
    }

    /// Goes on with a later `tail` of the same recorder. If there is a gap before that, it alone is
    /// kept, and the answer is false.
    pub fn splice(&mut self, tail: Self) -> bool {
        let Some(start) = tail.stretches.first().map(|it| it.start) else {
            return true;
        };
        let latest = self.stretches.last().map(|it| Arc::clone(&it.version));
        let mut newest_first = self.stretches.iter().rev();
        let overlaps = newest_first.any(|it| it.start == start || it.end() == start);
        let kept = match overlaps {
            true => (self.stretches).partition_point(|it| it.start.updates < start.updates),
            false => 0,
        };
        self.stretches.truncate(kept);
        // Each part was loaded with its own copy of the machine, which would count as a reload.
        for mut stretch in tail.stretches {
            if let Some(same) = latest
                .as_ref()
                .filter(|it| it.plan() == stretch.version.plan())
            {
                Arc::make_mut(&mut stretch).version = Arc::clone(same);
            }
            self.stretches.push(stretch);
        }
        overlaps
    }
}

//! What a recorder held at one time, and the questions that it answers.

use std::fmt::{self, Debug, Formatter};
use std::ops::Range;
use std::sync::Arc;

use fsm_table::Instance;

use crate::moment::Replay;
use crate::stretch::Stretch;
use crate::{Change, LoadError, Moment, change, file, scenario};

/// A stretch of one agent's play, with its machine.
///
/// Updates are numbered from 1, since the recorder was made. A `settle` counts as one.
#[derive(Clone)]
pub struct Recording {
    /// Oldest first, each beginning when the one before it ends.
    pub(crate) stretches: Vec<Arc<Stretch>>,
}

impl Recording {
    pub(crate) fn new(stretches: Vec<Arc<Stretch>>) -> Self {
        Self { stretches }
    }

    /// Opens what [`to_bytes`](Self::to_bytes) wrote, on any computer.
    ///
    /// # Errors
    ///
    /// If the bytes are cut short, damaged, newer than this crate, or no recording at all.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        file::read(bytes).map(Self::new)
    }

    /// A file that holds all of it, the machine included. Its usual extension is `.fsmrec`.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        file::write(&self.stretches)
    }

    /// The numbers of the updates that it holds.
    #[must_use]
    pub fn updates(&self) -> Range<u64> {
        let first = self.stretches.first().map_or(0, |it| it.start.updates);
        let last = self.stretches.last().map_or(0, |it| it.end().updates);
        first + 1..last + 1
    }

    /// Replays every step, oldest first. That includes steps from code, such as `force_state`.
    pub fn moments(&self) -> impl Iterator<Item = Moment<'_>> {
        self.stretches.iter().flat_map(|it| Replay::new(it))
    }

    /// The same from `update` on. This replays only from the nearest snapshot.
    pub fn moments_from(&self, update: u64) -> impl Iterator<Item = Moment<'_>> {
        let begun = self
            .stretches
            .partition_point(|it| it.start.updates < update);
        let stretches = self.stretches[begun.saturating_sub(1)..].iter();
        let moments = stretches.flat_map(|it| Replay::new(it));
        moments.skip_while(move |moment| moment.update() < update)
    }

    /// Replays one update. `None` if it does not hold that update.
    #[must_use]
    pub fn moment(&self, update: u64) -> Option<Moment<'_>> {
        let is_held = self.updates().contains(&update);
        is_held.then(|| self.moments_from(update).next())?
    }

    /// The agent just after `update`, which can be asked anything, such as to `explain()` itself.
    #[must_use]
    pub fn at(&self, update: u64) -> Option<Instance> {
        Some(self.moment(update)?.after().clone())
    }

    /// All that the agent did, oldest first, with the reasons.
    #[must_use]
    pub fn changes(&self) -> Vec<Change> {
        change::list(self.moments())
    }

    /// A script for `fsm simulate` that does all this again, and expects the same states.
    ///
    /// A scenario runs on one machine, so after a hot reload it starts at the latest edit.
    #[must_use]
    pub fn scenario(&self) -> String {
        self.scenario_from_seed(0)
    }

    /// The same for an agent that is known to have begun with `seed`, which saves a `restore`.
    #[doc(hidden)]
    #[must_use]
    pub fn scenario_from_seed(&self, seed: u32) -> String {
        let mut versions =
            (self.stretches).chunk_by(|it, next| Arc::ptr_eq(&it.version, &next.version));
        let latest = versions.next_back().unwrap_or_default();
        scenario::write(latest.iter().flat_map(|it| Replay::new(it)), seed)
    }
}

impl Debug for Recording {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Recording")
            .field("updates", &self.updates())
            .finish_non_exhaustive()
    }
}

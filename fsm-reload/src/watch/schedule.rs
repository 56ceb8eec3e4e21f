//! When to look at the files, and how closely.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::inputs::Look;

/// Saving takes an editor several steps, between which a file is empty or missing.
pub(super) const QUIET: Duration = Duration::from_millis(40);
/// A file that is written without a break still has to reload.
pub(super) const LONGEST_WAIT: Duration = Duration::from_millis(200);

const BETWEEN_GLANCES: RangeInclusive<Duration> =
    Duration::from_millis(50)..=Duration::from_secs(1);
const BETWEEN_READS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_secs(10);

/// The pace while nothing is being saved.
pub(super) struct Schedule {
    next_read: Instant,
    rest: Duration,
}

impl Schedule {
    pub(super) fn new() -> Self {
        Self {
            next_read: Instant::now(),
            rest: *BETWEEN_GLANCES.start(),
        }
    }

    pub(super) fn due(&self) -> Look {
        if Instant::now() < self.next_read {
            Look::Glance
        } else {
            Look::Read
        }
    }

    pub(super) fn record(&mut self, look: Look, took: Duration) {
        match look {
            Look::Glance => self.rest = rest_after(took, BETWEEN_GLANCES),
            Look::Read => self.next_read = Instant::now() + rest_after(took, BETWEEN_READS),
        }
    }

    /// The time until the next look.
    pub(super) fn rest(&self) -> Duration {
        self.rest
    }
}

/// Many files or a slow drive make looks rarer, so that they take a hundredth of the time. There
/// is a most, because a look also lasts as long as a debugger has stopped the game.
fn rest_after(work: Duration, range: RangeInclusive<Duration>) -> Duration {
    (work * 100).clamp(*range.start(), *range.end())
}

#[test]
fn slow_looks_are_rarer_but_never_stop() {
    let mut schedule = Schedule::new();
    for (took, rest) in [(0, 50), (3, 300), (3_600_000, 1_000), (0, 50)] {
        schedule.record(Look::Glance, Duration::from_millis(took));
        assert_eq!(schedule.rest(), Duration::from_millis(rest));
    }
}

//! Exact clocks. Summing `f32` would make 3 s at 60 Hz take 181 updates, so time is counted in
//! whole ticks.

/// Every usual frame rate divides this, and a `u32` of it lasts 99 minutes.
pub const TICKS_PER_SECOND: u32 = 720_000;

const PER_SECOND: f64 = TICKS_PER_SECOND as f64;

/// How far an `f32` may be from the fraction that it stands for, in ticks per second of it.
const NOISE: f64 = 2.0 * f32::EPSILON as f64 * PER_SECOND;

/// Rounds up by truncating, without making a tick out of no time.
const ALMOST_ONE: f64 = 1.0 - 1e-9;

/// From here on the noise is half a tick or more, so the nearest tick is the best guess.
const LONG: f32 = (0.5 / NOISE) as f32;

/// A leap year, as for a wait that is a constant.
const LONGEST_WAIT: f32 = 366.0 * 24.0 * 3600.0;

macro_rules! conversion {
    ($name:ident, $clock:ty, $most:expr) => {
        /// `dt` in ticks, saturating. At rates that do not divide the unit it is rounded up, so
        /// that a wait never takes an extra update. Negative and NaN give 0.
        #[inline(always)]
        #[must_use]
        pub fn $name(dt: f32) -> $clock {
            if dt < LONG {
                (dt as f64 * (PER_SECOND - NOISE) + ALMOST_ONE) as $clock
            } else {
                ((dt as f64 * PER_SECOND + 0.5) as $clock).min($most)
            }
        }
    };
}

conversion!(ticks, u32, u32::MAX);
// Two centuries: past any wait that ends, and far short of a cooldown that does not.
conversion!(wide_ticks, u64, 1 << 52);

/// A wait in ticks, rounded down beyond the noise of an `f64`.
#[must_use]
pub const fn wait_ticks(seconds: f64) -> u64 {
    (seconds * PER_SECOND * (1.0 + 4.0 * f64::EPSILON)) as u64
}

/// A computed wait in ticks. An `f32` only comes near the time that was meant, so this is the
/// roundest number within its noise. Negative and NaN give 0, and too long a wait never ends.
#[inline]
#[must_use]
pub const fn wait(seconds: f32) -> u64 {
    if seconds > LONGEST_WAIT {
        return u64::MAX;
    }
    let (exact, noise) = (seconds as f64 * PER_SECOND, seconds as f64 * NOISE);
    let (below, high) = ((exact - noise) as u64, (exact + noise) as u64);
    let low = below + ((below as f64) < exact - noise) as u64;
    match (low.next_multiple_of(9_000), low.next_multiple_of(10)) {
        (round, _) | (_, round) if round <= high => round,
        _ if low < exact as u64 => low,
        _ => exact as u64,
    }
}

/// True if `clock` has reached `wait(seconds)`, and perhaps a little earlier.
#[inline(always)]
#[must_use]
pub fn nears(clock: impl Into<u64>, seconds: f32) -> bool {
    let reached = clock.into() as f32 * (1.000_01 / PER_SECOND) as f32 + 3e-6;
    (reached >= seconds) | seconds.is_nan()
}

/// The last tick that an upper bound of `wait` includes. Each `dt` may have been rounded up by a
/// tick, but the slack stays below one update at 240 Hz.
#[inline]
#[must_use]
pub const fn latest(wait: u64) -> u64 {
    let slack = wait.div_ceil(3_000);
    wait.saturating_add(if slack < 2_400 { slack } else { 2_400 })
}

/// A clock in seconds.
#[inline]
#[must_use]
pub const fn seconds(ticks: u64) -> f32 {
    (ticks as f64 / PER_SECOND) as f32
}

/// The value of a `timer` parameter, as a crowd's column holds it: seconds that run down exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timer(pub(crate) u32);

impl Timer {
    /// A timer with this long to run, which is kept between 0 and 5,000 seconds.
    #[inline]
    #[must_use]
    pub const fn new(seconds: f32) -> Self {
        Self(wait(if seconds > 5e3 { 5e3 } else { seconds }) as u32)
    }

    /// The time that it has left.
    #[inline]
    #[must_use]
    pub const fn seconds(self) -> f32 {
        seconds(self.ticks())
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub const fn ticks(self) -> u64 {
        self.0 as u64
    }

    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn run_down(self, ticks: impl TryInto<u32>) -> Self {
        Self(self.0.saturating_sub(ticks.try_into().unwrap_or(u32::MAX)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The update on which a wait of `updates / rate` seconds passes.
    fn passes_on(rate: u32, updates: u32) -> u64 {
        wait_ticks(f64::from(updates) / f64::from(rate)).div_ceil(ticks(1.0 / rate as f32).into())
    }

    #[test]
    fn waits_up_to_ten_seconds_are_exact_at_every_whole_rate() {
        for rate in 1..=240 {
            for updates in 1..=10 * rate {
                assert_eq!(passes_on(rate, updates), updates.into(), "{rate} Hz");
            }
        }
    }

    #[test]
    fn waits_up_to_an_hour_are_exact_at_the_usual_rates() {
        for rate in [24, 25, 30, 50, 60, 64, 90, 120, 144, 240] {
            for updates in 1..=3600 * rate {
                assert_eq!(passes_on(rate, updates), updates.into(), "{rate} Hz");
            }
        }
    }

    /// Every whole number of updates for which the manual calls a wait exact.
    fn exact_waits() -> impl Iterator<Item = (u32, u32)> {
        let usual = [24, 25, 30, 50, 60, 64, 90, 120, 144, 240];
        (1..=240).flat_map(move |rate| {
            let seconds = if usual.contains(&rate) { 3600 } else { 10 };
            (0..=seconds * rate).map(move |updates| (rate, updates))
        })
    }

    #[test]
    fn computed_waits_end_with_the_constant_and_upper_bounds_include_their_update() {
        for (rate, updates) in exact_waits() {
            let (step, time) = (
                wide_ticks(1.0 / rate as f32),
                f64::from(updates) / f64::from(rate),
            );
            let computed = wait(time as f32);
            assert_eq!(
                computed.div_ceil(step),
                updates.into(),
                "{time} s at {rate} Hz"
            );
            for bound in [computed, wait_ticks(time)] {
                assert_eq!(
                    latest(bound) / step,
                    updates.into(),
                    "{time} s at {rate} Hz"
                );
            }
        }
    }

    #[test]
    fn a_clock_nears_a_wait_just_before_it_ends() {
        for bits in (0..LONGEST_WAIT.to_bits()).step_by(9_973) {
            let (seconds, ticks) = (f32::from_bits(bits), wait(f32::from_bits(bits)));
            assert!(nears(ticks, seconds), "{seconds}");
            assert!(
                ticks < 720 || !nears(ticks / 100 * 99, seconds),
                "{seconds}"
            );
        }
        assert!(nears(0_u32, f32::NAN) && nears(0_u32, -1.0));
    }

    #[test]
    fn odd_waits_and_timers_stay_in_range() {
        assert_eq!([-1.0, f32::NAN, 4e7].map(wait), [0, 0, u64::MAX]);
        let timers = [-1.0, f32::NAN, 0.1, 100.125, f32::INFINITY].map(Timer::new);
        assert_eq!(timers.map(Timer::seconds), [0.0, 0.0, 0.1, 100.125, 5e3]);
    }

    #[test]
    fn longer_waits_pass_within_a_thousandth() {
        for rate in 1..=240 {
            let updates = 86_400 * rate;
            assert!(
                passes_on(rate, updates).abs_diff(updates.into()) * 1000 <= updates.into(),
                "{rate} Hz"
            );
        }
    }

    #[test]
    fn bad_steps_count_as_nothing_and_huge_ones_saturate() {
        for dt in [0.0, -0.0, -1e-9, -1.0, f32::NAN, f32::NEG_INFINITY] {
            assert_eq!((ticks(dt), wide_ticks(dt)), (0, 0), "{dt}");
        }
        assert_eq!(
            (ticks(f32::INFINITY), wide_ticks(f32::INFINITY)),
            (u32::MAX, 1 << 52)
        );
        assert_eq!(wide_ticks(600.0), 600 * 720_000);
    }
}

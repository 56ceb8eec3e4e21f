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

macro_rules! conversion {
    ($name:ident, $clock:ty) => {
        /// `dt` in ticks, saturating. At rates that do not divide the unit it is rounded up, so
        /// that a wait never takes an extra update. Negative and NaN give 0.
        #[inline(always)]
        #[must_use]
        pub fn $name(dt: f32) -> $clock {
            if dt < LONG {
                (dt as f64 * (PER_SECOND - NOISE) + ALMOST_ONE) as $clock
            } else {
                (dt as f64 * PER_SECOND + 0.5) as $clock
            }
        }
    };
}

conversion!(ticks, u32);
conversion!(wide_ticks, u64);

/// A wait in ticks, rounded down beyond the noise of an `f64`.
#[must_use]
pub fn wait_ticks(seconds: f64) -> u64 {
    (seconds * PER_SECOND * (1.0 + 4.0 * f64::EPSILON)) as u64
}

/// A clock in seconds.
#[inline]
#[must_use]
pub fn seconds(ticks: impl Into<u64>) -> f32 {
    (ticks.into() as f64 / PER_SECOND) as f32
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
            (u32::MAX, u64::MAX)
        );
        assert_eq!(wide_ticks(600.0), 600 * 720_000);
    }
}

//! Seconds and ticks.

use fsm_runtime::internal::{TICKS_PER_SECOND, wide_ticks};

/// So wide that no clock is ever full.
pub type Ticks = u128;

/// A wait that no clock reaches, and that no cooldown runs down.
const NEVER: Ticks = Ticks::MAX / 2;

const LONGEST_WAIT: f64 = 366.0 * 24.0 * 3600.0;

pub fn elapsed(dt: f32) -> Ticks {
    wide_ticks(dt).into()
}

pub fn seconds(ticks: Ticks) -> f32 {
    (ticks as f64 / f64::from(TICKS_PER_SECOND)) as f32
}

pub fn fixed_wait(seconds: f64) -> Ticks {
    fsm_runtime::internal::wait_ticks(seconds).into()
}

/// The roundest number of ticks that the `f32` may stand for.
pub fn computed_wait(seconds: f32) -> Ticks {
    if seconds.is_nan() || seconds <= 0.0 {
        return 0;
    }
    if f64::from(seconds) > LONGEST_WAIT {
        return NEVER;
    }
    let exact = f64::from(seconds) * f64::from(TICKS_PER_SECOND);
    let error = 2.0 * f64::from(f32::EPSILON);
    let low = (exact * (1.0 - error)).ceil() as Ticks;
    let high = (exact * (1.0 + error)).floor() as Ticks;
    let mut round = [9000, 10]
        .into_iter()
        .map(|unit| low.next_multiple_of(unit));
    round
        .find(|&ticks| ticks <= high)
        .unwrap_or(low.min(exact as Ticks))
}

/// An upper bound has slack for the rounding up of `dt`.
pub fn is_within(clock: Ticks, bound: Ticks) -> bool {
    clock <= bound + bound.div_ceil(3000).min(2400)
}

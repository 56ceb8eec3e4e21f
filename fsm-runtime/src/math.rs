//! The operations of expressions that Rust lacks, has only in `std`, or leaves open for a NaN or a
//! tie. None can fail, and each gives the same bits on every platform.

pub use core::hint::select_unpredictable as pick;

/// A `lookup` without a branch: the entry with this number, counting from 1, or else the nearest.
#[inline(always)]
#[must_use]
pub fn nth<T: Copy, const N: usize>(number: i32, entries: [T; N]) -> T {
    entries[(number.max(1) as usize).min(N) - 1]
}

/// The smaller. It ignores a NaN, and gives `a` for a tie.
#[inline(always)]
#[must_use]
pub const fn min(a: f32, b: f32) -> f32 {
    if b < a || a.is_nan() { b } else { a }
}

/// The larger, likewise.
#[inline(always)]
#[must_use]
pub const fn max(a: f32, b: f32) -> f32 {
    if b > a || a.is_nan() { b } else { a }
}

/// The smaller, in a `const fn`.
#[inline(always)]
#[must_use]
pub const fn min_int(a: i32, b: i32) -> i32 {
    if b < a { b } else { a }
}

/// The larger, in a `const fn`.
#[inline(always)]
#[must_use]
pub const fn max_int(a: i32, b: i32) -> i32 {
    if b > a { b } else { a }
}

/// The remainder, with the sign of `b`. It is 0 if `b` is.
#[inline]
#[must_use]
pub const fn modulo(a: i32, b: i32) -> i32 {
    match a.checked_rem(b) {
        Some(rest) if rest != 0 && (rest < 0) != (b < 0) => rest + b,
        Some(rest) => rest,
        None => 0,
    }
}

/// An int as the nearest float.
#[inline(always)]
#[must_use]
pub const fn float(int: i32) -> f32 {
    int as f32
}

/// The int at or below `x`, saturating. NaN gives 0.
#[inline]
#[must_use]
pub const fn floor(x: f32) -> i32 {
    let toward_zero = x as i32;
    toward_zero.saturating_sub((toward_zero as f64 > x as f64) as i32)
}

/// The nearest int, saturating. Halves round away from 0, and NaN gives 0.
#[inline]
#[must_use]
pub const fn round(x: f32) -> i32 {
    (x as f64 + 0.5_f64.copysign(x as f64)) as i32
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn floor_and_round_agree_with_the_standard_library() {
        let mut random = fastrand::Rng::with_seed(1);
        let near_halves = (-9..9).flat_map(|halves| {
            let x = halves as f32 / 2.0;
            [x.next_down(), x, x.next_up()]
        });
        for x in near_halves.chain((0..100_000).map(|_| f32::from_bits(random.u32(..)))) {
            assert_eq!(
                (floor(x), round(x)),
                (x.floor() as i32, x.round() as i32),
                "{x}"
            );
        }
    }

    #[test]
    fn a_remainder_has_the_sign_of_its_divisor() {
        let pairs = [(-7, 3), (7, -3), (-6, 3), (5, 0), (i32::MIN, -1)];
        assert_eq!(pairs.map(|(a, b)| modulo(a, b)), [2, -2, 0, 0, 0]);
    }
}

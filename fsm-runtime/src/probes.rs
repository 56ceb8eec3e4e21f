//! The prefilter of a large machine, which is a table.

/// Whether all the probes of any way in a row hold. A probe is the number of an input, the start of
/// a range that may wrap around, and the distance to its end.
#[inline(always)]
#[must_use]
pub fn any_way_holds<const WAYS: usize, const PROBES: usize, const INPUTS: usize>(
    rows: &[[[[u32; 3]; PROBES]; WAYS]],
    row: u32,
    inputs: &[u32; INPUTS],
) -> bool {
    let holds = |&[input, first, span]: &[u32; 3]| {
        inputs[input as usize % INPUTS].wrapping_sub(first) <= span
    };
    let all_hold = |way: &[_; PROBES]| way.iter().fold(true, |all, probe| all & holds(probe));
    let ways = rows.get(row as usize);
    ways.is_none_or(|ways| ways.iter().fold(false, |any, way| any | all_hold(way)))
}

/// A wide clock as a probe's input.
#[inline(always)]
#[must_use]
pub fn narrow(ticks: u64) -> u32 {
    u32::try_from(ticks).unwrap_or(u32::MAX)
}

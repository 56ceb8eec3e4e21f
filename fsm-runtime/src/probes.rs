//! The prefilter of a large machine, which is a table.

/// Names one of the numbers that probes look at. An enum, so that it needs no bounds check.
pub trait Input: Copy {
    /// Its place among them.
    fn index(self) -> usize;
}

/// The ways in which one state may act. A way is open if all its probes hold, and a probe holds if
/// an input is in a range, which may wrap around.
///
/// Ways lie side by side, and ranges are shifted for a signed comparison, as vector instructions
/// need them.
#[derive(Debug)]
#[repr(C, align(16))]
pub struct Row<I, const WAYS: usize, const PROBES: usize> {
    firsts: [[u32; WAYS]; PROBES],
    spans: [[i32; WAYS]; PROBES],
    inputs: [[I; WAYS]; PROBES],
}

const SIGN: u32 = 1 << 31;

impl<I: Input, const WAYS: usize, const PROBES: usize> Row<I, WAYS, PROBES> {
    /// A probe is an input, with the first and last number of its range.
    pub const fn new(ways: [[(I, u32, u32); PROBES]; WAYS]) -> Self {
        let mut row = Self {
            firsts: [[0; WAYS]; PROBES],
            spans: [[0; WAYS]; PROBES],
            inputs: [[ways[0][0].0; WAYS]; PROBES],
        };
        let mut done = 0;
        while done < WAYS * PROBES {
            let (way, probe) = (done / PROBES, done % PROBES);
            let (input, first, last) = ways[way][probe];
            row.firsts[probe][way] = first ^ SIGN;
            row.spans[probe][way] = (last.wrapping_sub(first) ^ SIGN).cast_signed();
            row.inputs[probe][way] = input;
            done += 1;
        }
        row
    }

    /// Whether any way is open.
    #[inline(always)]
    pub fn is_open(&self, inputs: &[u32]) -> bool {
        let mut is_shut = [0_i32; WAYS];
        for probe in 0..PROBES {
            for (way, is_shut) in is_shut.iter_mut().enumerate() {
                let (_, offset, span) = self.probe(way, probe, inputs);
                *is_shut |= -i32::from(offset > span);
            }
        }
        is_shut.into_iter().fold(-1, |all, it| all & it) == 0
    }

    /// The place of a probe's input, then how far that input is from the start of the range, and
    /// how far the end is. The distances count from `i32::MIN`.
    #[inline(always)]
    pub fn probe(&self, way: usize, probe: usize, inputs: &[u32]) -> (usize, i32, i32) {
        let input = self.inputs[probe][way].index();
        let offset = inputs[input].wrapping_sub(self.firsts[probe][way]);
        (input, offset.cast_signed(), self.spans[probe][way])
    }
}

/// A wide clock as a probe's input.
#[inline(always)]
#[must_use]
pub fn narrow(ticks: u64) -> u32 {
    u32::try_from(ticks).unwrap_or(u32::MAX)
}

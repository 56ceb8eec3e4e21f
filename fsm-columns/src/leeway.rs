//! The prefilter of a crowd whose machine is too large to make every test for every agent.
//!
//! Looking up an agent's row in the table is work for one agent at a time. So a lookup also notes
//! the agent's *leeway*: for each input, the range within which the answer stays no. Vector
//! instructions then find the few agents that have left theirs, at a cost that does not depend on
//! the number of states. Clocks are inputs like any other.

use std::hint::select_unpredictable;

use crate::{Block, WIDTH};

/// Shifts a distance so that it counts from `i32::MIN`. Most processors compare only signed vectors.
const SIGN: u32 = 1 << 31;

/// For the agents of one block, a range for each of `N` inputs. A range may wrap around.
#[derive(Clone)]
#[repr(align(64))]
pub struct Leeway<const N: usize>([Ranges; N]);

#[derive(Clone, Copy)]
struct Ranges {
    firsts: Block<u32>,
    spans: Block<i32>,
}

impl<const N: usize> Default for Leeway<N> {
    fn default() -> Self {
        let (firsts, spans) = ([0; WIDTH], [0; WIDTH]);
        Self([Ranges { firsts, spans }; N])
    }
}

impl<const N: usize> Leeway<N> {
    /// Whether one input of one agent has left its range.
    #[inline(always)]
    pub fn excludes(&self, input: usize, agent: usize, value: u32) -> bool {
        let Ranges { firsts, spans } = &self.0[input];
        value.wrapping_sub(firsts[agent]).cast_signed() > spans[agent]
    }

    /// Notes how far the first `N` inputs of an agent may move.
    #[inline(always)]
    pub fn note<const INPUTS: usize>(&mut self, agent: usize, inputs: &[u32], room: &Room<INPUTS>) {
        for (input, ranges) in self.0.iter_mut().enumerate() {
            let (below, above) = (room.below[input], room.above[input]);
            ranges.firsts[agent] = inputs[input].wrapping_sub(below) ^ SIGN;
            ranges.spans[agent] = (below.saturating_add(above) ^ SIGN).cast_signed();
        }
    }
}

/// How far each input of one agent can fall and rise before a way might open.
pub struct Room<const INPUTS: usize> {
    below: [u32; INPUTS],
    above: [u32; INPUTS],
}

impl<const INPUTS: usize> Room<INPUTS> {
    /// With no way to keep shut.
    #[inline(always)]
    pub fn around(_inputs: &[u32; INPUTS]) -> Self {
        Self {
            below: [u32::MAX; INPUTS],
            above: [u32::MAX; INPUTS],
        }
    }

    /// Shrinks until a way stays shut, and returns true if it is open already. A probe is the place
    /// of an input, and the shifted distances from the start of a range to that input and to its end.
    #[inline(always)]
    pub fn keep_shut<const PROBES: usize>(&mut self, way: [(usize, i32, i32); PROBES]) -> bool {
        // One probe that goes on failing is enough.
        let (mut input, mut offset, mut span) = way[PROBES - 1];
        for earlier in way[..PROBES - 1].iter().rev() {
            let fails = earlier.1 > earlier.2;
            input = select_unpredictable(fails, earlier.0, input);
            offset = select_unpredictable(fails, earlier.1, offset);
            span = select_unpredictable(fails, earlier.2, span);
        }
        let past_end = offset.wrapping_sub(span).cast_unsigned();
        self.below[input] = self.below[input].min(past_end.wrapping_sub(1));
        self.above[input] = self.above[input].min(!(offset.cast_unsigned() ^ SIGN));
        offset <= span
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leeway_ends_just_where_a_way_may_open() {
        let inputs = [20, 7];
        let probe = |input: usize, first: u32, last: u32| {
            let shifted = |to: u32| (to.wrapping_sub(first) ^ SIGN).cast_signed();
            (input, shifted(inputs[input]), shifted(last))
        };
        let (mut room, mut leeway) = (Room::around(&inputs), Leeway::<2>::default());
        assert!(!room.keep_shut([probe(0, u32::MAX - 1, 9)]));
        assert!(!room.keep_shut([probe(1, 7, 7), probe(0, 30, 35)]));
        leeway.note(3, &inputs, &room);
        let excluded = |input, value| leeway.excludes(input, 3, value);
        assert_eq!(
            [9, 10, 29, 30].map(|it| excluded(0, it)),
            [true, false, false, true]
        );
        assert!(!excluded(1, 0) && !excluded(1, u32::MAX));
        assert!(room.keep_shut([probe(1, 7, 7), probe(0, 20, 35)]));
    }
}

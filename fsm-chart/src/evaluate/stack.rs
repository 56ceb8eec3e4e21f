//! Stacks of paused states, in registers.

use crate::{Stack, StateId};

impl Stack {
    /// How many states are paused.
    #[inline]
    pub fn depth(self, registers: &[u64]) -> usize {
        registers[self.slot.index()].min(self.capacity.into()) as usize
    }

    /// The paused states and their clocks, oldest first.
    pub fn entries(self, registers: &[u64]) -> impl DoubleEndedIterator<Item = (StateId, u64)> {
        let (pairs, _) = registers[self.slot.index() + 1..].as_chunks();
        pairs[..self.depth(registers)]
            .iter()
            .map(|&[state, clock]| (StateId(state as u32), clock))
    }

    /// The frozen clock of `state`, if it is paused here.
    pub fn clock_of(self, registers: &[u64], state: StateId) -> Option<u64> {
        self.entries(registers)
            .find(|&(paused, _)| paused == state)
            .map(|(_, clock)| clock)
    }

    /// Adds an entry. Lowering leaves room for every push that a machine can make.
    pub fn push(self, registers: &mut [u64], state: StateId, clock: u64) {
        let depth = self.depth(registers);
        if depth < self.capacity as usize {
            let entry = self.slot.index() + 1 + 2 * depth;
            registers[entry..entry + 2].copy_from_slice(&[state.0.into(), clock]);
            registers[self.slot.index()] = depth as u64 + 1;
        }
    }

    /// Removes the newest entry.
    pub fn pop(self, registers: &mut [u64]) -> Option<(StateId, u64)> {
        let newest = self.entries(registers).next_back()?;
        let depth = self.depth(registers) - 1;
        registers[self.slot.index() + 1 + 2 * depth..][..2].fill(0);
        registers[self.slot.index()] = depth as u64;
        Some(newest)
    }
}

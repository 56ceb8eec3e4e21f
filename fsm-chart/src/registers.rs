//! How an agent's data is laid out in `u64` registers.
//!
//! A float is its bits, an int is its bits as a `u32`, a flag is 0 or 1, a state is its number and
//! a clock is its ticks.

use crate::StateId;

/// The unit of clocks. It equals the runtime's, and is part of the stored formats.
pub const TICKS_PER_SECOND: u32 = 720_000;

/// The number of a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub u32);

impl Slot {
    /// As an index into the registers.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The state that this register holds.
    #[inline]
    pub fn state(self, registers: &[u64]) -> StateId {
        StateId(registers[self.index()] as u32)
    }

    /// The float that this register holds.
    #[inline]
    pub fn float(self, registers: &[u64]) -> f32 {
        f32::from_bits(registers[self.index()] as u32)
    }

    /// The int that this register holds.
    #[inline]
    pub fn int(self, registers: &[u64]) -> i32 {
        registers[self.index()] as i32
    }
}

/// The paused children of a state: a length, then a state and a clock for each, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    /// The register that holds the length.
    pub slot: Slot,
    /// The most entries that it can hold.
    pub capacity: u32,
}

impl Stack {
    /// How many registers it takes.
    pub fn size(self) -> u64 {
        1 + 2 * u64::from(self.capacity)
    }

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

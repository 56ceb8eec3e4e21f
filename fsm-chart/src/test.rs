//! The questions that a guard can ask of the registers.

use crate::{Slot, Stack, StateId};

/// A comparison operator. Its bits are the outcomes that satisfy it: less, equal, greater, NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `<`
    Less = 0b0001,
    /// `<=`
    LessOrEqual = 0b0011,
    /// `>`
    Greater = 0b0100,
    /// `>=`
    GreaterOrEqual = 0b0110,
    /// `==`
    Equal = 0b0010,
    /// `!=`
    NotEqual = 0b1101,
}

impl Comparison {
    #[inline(always)]
    fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        // Without a branch on the operator, which an interpreter would mispredict.
        let outcome =
            3 - 3 * u8::from(left < right) - 2 * u8::from(left == right) - u8::from(left > right);
        (self as u8 >> outcome) & 1 != 0
    }
}

/// One question with a yes-or-no answer. A trailing `bool` is the answer that passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// Never passes.
    Never,
    /// A flag is set.
    Flag(Slot, bool),
    /// A float against the float with these bits.
    Float(Slot, Comparison, u32),
    /// An int against a constant.
    Int(Slot, Comparison, i32),
    /// Two floats.
    Floats(Slot, Comparison, Slot),
    /// Two ints, or two flags.
    Ints(Slot, Comparison, Slot),
    /// A clock has counted up to this many ticks.
    Reached(Slot, u64),
    /// A clock has counted down to zero.
    Expired(Slot),
    /// A register holds this state.
    Holds(Slot, StateId, bool),
    /// A register holds a final state.
    Final(Slot, bool),
    /// This state is not in the stack.
    NotPaused(Stack, StateId),
    /// The stack is not empty.
    AnyPaused(Stack),
}

impl Test {
    /// Whether it passes.
    #[inline(always)]
    pub fn passes(self, registers: &[u64], is_final: impl FnOnce(StateId) -> bool) -> bool {
        match self {
            Self::Never => false,
            Self::Flag(slot, expected) => (registers[slot.index()] != 0) == expected,
            Self::Float(slot, comparison, bits) => {
                comparison.holds(slot.float(registers), f32::from_bits(bits))
            }
            Self::Int(slot, comparison, value) => comparison.holds(slot.int(registers), value),
            Self::Floats(left, comparison, right) => {
                comparison.holds(left.float(registers), right.float(registers))
            }
            Self::Ints(left, comparison, right) => {
                comparison.holds(left.int(registers), right.int(registers))
            }
            Self::Reached(slot, ticks) => registers[slot.index()] >= ticks,
            Self::Expired(slot) => registers[slot.index()] == 0,
            Self::Holds(slot, state, expected) => (slot.state(registers) == state) == expected,
            Self::Final(slot, expected) => is_final(slot.state(registers)) == expected,
            Self::NotPaused(stack, state) => stack.clock_of(registers, state).is_none(),
            Self::AnyPaused(stack) => stack.depth(registers) > 0,
        }
    }
}

//! How one part of a plan refers to another.

use core::marker::PhantomData;

use super::{Event, Expr, Formula, Register, Routine, Rule, State};
use crate::format::Stored;

/// The number of one part of a plan.
pub trait Id: Copy {
    /// What it stands for.
    type Part: Stored;

    /// Its position among parts of its kind.
    fn number(self) -> u32;
    /// The id at that position.
    fn from_number(number: u32) -> Self;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident: $part:ty;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl $id {
            /// As an index into a slice.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Id for $id {
            type Part = $part;

            #[inline(always)]
            fn number(self) -> u32 {
                self.0
            }

            fn from_number(number: u32) -> Self {
                Self(number)
            }
        }
    )*};
}

ids! {
    /// The number of a register.
    Slot: Register;
    /// States are numbered in written order, parents first.
    StateId: State;
    /// Transitions come first, in the order of checking, and then reactions.
    RuleId: Rule;
    /// Events are numbered in written order.
    EventId: Event;
    /// Formulas are numbered in written order.
    FormulaId: Formula;
    /// An expression comes after its operands.
    ExprId: Expr;
    /// A routine comes after those that it calls.
    RoutineId: Routine;
}

impl StateId {
    /// The machine itself, as the outermost state.
    pub const ROOT: Self = Self(0);
    /// What an empty register holds. The root is never in one.
    pub const NONE: Self = Self(0);
}

/// Consecutive parts of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct List<T> {
    /// The number of the first.
    pub start: u32,
    /// How many there are.
    pub len: u32,
    part: PhantomData<T>,
}

impl<T> List<T> {
    /// The list without entries.
    pub const EMPTY: Self = Self::new(0, 0);

    /// `len` parts, from number `start` on.
    #[inline(always)]
    pub const fn new(start: u32, len: u32) -> Self {
        Self {
            start,
            len,
            part: PhantomData,
        }
    }

    /// Whether it has no entries.
    pub const fn is_empty(self) -> bool
    where
        T: Copy,
    {
        self.len == 0
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// A stretch of the plan's texts, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextId {
    /// Where it starts.
    pub start: u32,
    /// How long it is.
    pub len: u32,
}

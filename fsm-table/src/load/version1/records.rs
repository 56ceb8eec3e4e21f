//! The records of version 1. The tags and the order of fields here are the format.

use fsm_chart::{
    Cause, Comparison, EventId, Hook, Kind, Purpose, RuleId, Seat, Shape, Slot, Stack, StateId,
    TextId,
};

type Words<'a> = core::slice::Iter<'a, [u8; 4]>;

/// Something that is stored as words.
pub(super) trait Record: Sized {
    fn read(words: &mut Words) -> Option<Self>;
}

impl Record for u32 {
    fn read(words: &mut Words) -> Option<Self> {
        words.next().copied().map(Self::from_le_bytes)
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    fn read(words: &mut Words) -> Option<Self> {
        Some((A::read(words)?, B::read(words)?))
    }
}

impl<T: Record> Record for Option<T> {
    fn read(words: &mut Words) -> Option<Self> {
        if bool::read(words)? {
            T::read(words).map(Some)
        } else {
            Some(None)
        }
    }
}

/// Reads types that are stored as another one.
macro_rules! converted {
    ($($type:ty: |$raw:tt: $stored:ty| $value:expr;)*) => {$(
        impl Record for $type {
            fn read(words: &mut Words) -> Option<Self> {
                <$stored>::read(words).map(|$raw| $value)
            }
        }
    )*};
}

converted! {
    bool: |word: u32| word != 0;
    u64: |(low, high): (u32, u32)| u64::from(low) | u64::from(high) << 32;
    Slot: |number: u32| Self(number);
    StateId: |number: u32| Self(number);
    RuleId: |number: u32| Self(number);
    EventId: |number: u32| Self(number);
    Address: |number: u32| Self(number as usize);
    TextId: |(start, len): (u32, u32)| Self { start, len };
    Stack: |(slot, capacity): (_, _)| Self { slot, capacity };
    Seat: |((occupant, lane), (clock, stack)): (_, _)| Self { occupant, lane, clock, stack };
}

/// Declares structs whose fields are stored in order.
macro_rules! structs {
    ($($type:ident { $($field:ident: $stored:ty),* $(,)? })*) => {$(
        #[derive(Clone, Copy)]
        pub(super) struct $type {
            $(pub(super) $field: $stored,)*
        }

        impl Record for $type {
            fn read(words: &mut Words) -> Option<Self> {
                Some(Self { $($field: Record::read(words)?),* })
            }
        }
    )*};
}

structs! {
    Summary {
        name: TextId, states: u32, params: u32, rules: u32, registers: u32, started: Slot,
        random: Option<Slot>, clock_limit: u64, entries: Entries,
    }
    Entries {
        start: Address, timers: Option<Address>, choose: Address, claim: Address, take: Address,
        run: Address, force: Address, push: Address, pop: Address, clear: Address, stop: Address,
    }
    State {
        name: TextId, key: TextId, parent: StateId, end: u32, shape: Shape, seat: Seat,
        history: Option<Slot>, pushed: bool,
    }
    Param { name: TextId, key: TextId, kind: Kind }
    Rule {
        name: TextId, place: TextId, owner: StateId, any_state: bool, first_check: u32,
        checks: u32, memory: Option<Memory>,
    }
    Memory {
        route: TextId, detail: TextId, held: Option<Slot>, cooldown: Option<Slot>,
        cooldown_length: u64, spent: Option<Slot>,
    }
    Check { text: TextId, purpose: Purpose, test: Test }
}

/// The number of an instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address(pub(super) usize);

/// A state or a rule. Where a second state is given, it stands in for a missing one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    State(StateId),
    Argument,
    Target,
    Rule,
    Stored(Slot, StateId),
    Newest(Stack, StateId),
    Oldest(Stack, StateId),
}

/// A question about registers. A trailing `bool` is the answer that passes.
#[derive(Clone, Copy)]
pub(super) enum Test {
    Never,
    Flag(Slot, bool),
    /// Against the float with these bits.
    Float(Slot, Comparison, u32),
    /// Against the int with these bits.
    Int(Slot, Comparison, u32),
    Floats(Slot, Comparison, Slot),
    /// Two ints, or two flags.
    Ints(Slot, Comparison, Slot),
    Reached(Slot, u64),
    Expired(Slot),
    Holds(Slot, StateId, bool),
    Final(Slot, bool),
    NotPaused(Stack, StateId),
    AnyPaused(Stack),
}

/// An instruction. Those without a comment do what the statement of the same name does.
#[derive(Clone, Copy)]
pub(super) enum Op {
    /// Returns false.
    Return,
    /// Returns true.
    Succeed,
    /// Returns true if one of the calls before it did.
    ReturnIfAny,
    /// Jumps.
    Jump(Address),
    /// Jumps unless the test passes.
    Unless(Address, Test),
    /// Jumps if the operand is this number.
    JumpIf(Address, u32, Operand),
    /// Jumps unless more than this many states are in the stack.
    UnlessDeeper(Address, Stack, u32),
    /// With a first number and a count: follows the `Jump` at the operand's offset from the first,
    /// among the count that come next, or else goes on after them.
    Switch(u32, u32, Operand),
    /// The same, for the state in this lane.
    SwitchLane(u32, u32, Slot),
    Call(Address, Operand),
    EachPaused(Address, Stack),
    Bind(Slot),
    /// Puts a state in a register.
    Store(Slot, Operand),
    /// Puts a number in a register.
    Set(Slot, u64),
    /// Adds the update's ticks to a clock.
    Gain(Slot),
    /// Subtracts them.
    Lose(Slot),
    Stow(Stack, Slot),
    Unstow(Stack, Slot, Slot),
    /// The source of the `Choose` or `Log` that comes next.
    Source(Operand),
    /// Chooses a rule, with its event and its target.
    Choose(RuleId, Option<EventId>, Operand),
    Claim(StateId),
    /// Draws a number for the `Aim`s that come next.
    Draw,
    /// If the number is at most this, makes this state the target and jumps past the other `Aim`s.
    Aim(Address, u32, StateId),
    Callback(Hook, Operand),
    Announce,
    /// Logs a change to this state.
    Log(Cause, Operand),
}

/// Reads enums: a tag, then the variant's fields. Fields that are not needed come last.
macro_rules! enums {
    ($($type:ty { $($tag:literal $variant:ident $(($($field:ident),*))?),* $(,)? })*) => {$(
        impl Record for $type {
            fn read(words: &mut Words) -> Option<Self> {
                match u32::read(words)? {
                    $($tag => {
                        $($(let $field = Record::read(words)?;)*)?
                        Some(Self::$variant $(($($field),*))?)
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

enums! {
    Shape { 0 Leaf, 1 Final, 2 Exclusive(initial), 3 Parallel }
    Kind { 0 Float, 1 Int, 2 Bool, 3 Trigger }
    Purpose { 0 Written, 1 Implied, 2 Vacancy }
    Comparison { 1 Less, 2 Equal, 3 LessOrEqual, 4 Greater, 6 GreaterOrEqual, 13 NotEqual }
    Hook { 0 Enter, 1 Exit, 2 Pause, 3 Resume, 4 Update, 5 WhilePaused }
    Cause { 0 Rule(rule), 1 Start, 2 Force, 3 Push, 4 Pop, 5 Clear, 6 Stop }
    Operand {
        0 State(state), 1 Argument, 2 Target, 3 Rule, 4 Stored(slot, fallback),
        5 Newest(stack, fallback), 6 Oldest(stack, fallback),
    }
    Test {
        0 Never, 1 Flag(slot, expected), 2 Float(slot, comparison, bits),
        3 Int(slot, comparison, bits), 4 Floats(left, comparison, right),
        5 Ints(left, comparison, right), 6 Reached(clock, ticks), 7 Expired(clock),
        8 Holds(slot, state, expected), 9 Final(slot, expected), 10 NotPaused(stack, state),
        11 AnyPaused(stack),
    }
    Op {
        0 Return, 1 Succeed, 2 ReturnIfAny, 3 Jump(to), 4 Unless(to, test),
        5 JumpIf(to, number, operand), 6 UnlessDeeper(to, stack, depth),
        7 Switch(first, count, operand), 8 SwitchLane(first, count, lane),
        9 Call(routine, argument), 10 EachPaused(routine, stack), 11 Bind(lane),
        12 Store(slot, state), 13 Set(slot, number), 14 Gain(clock), 15 Lose(clock),
        16 Stow(stack, clock), 17 Unstow(stack, lane, clock), 18 Source(state),
        19 Choose(rule, event, target), 20 Claim(level), 21 Draw, 22 Aim(to, bound, state),
        23 Callback(hook, state), 24 Announce, 25 Log(cause, to),
    }
}

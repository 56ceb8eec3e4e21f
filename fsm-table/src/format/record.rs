//! Typed records to and from words. The tags and the order of fields here are the format.

use fsm_chart::{
    Cause, Check, Comparison, Hook, Kind, Memory, Param, Purpose, Rule, RuleId, Seat, Shape, Slot,
    Stack, State, StateId, Summary, Test,
};

use super::writer::Writer;
use super::{Address, Entries, Op, Operand, Probe};

/// How many of each thing there are to refer to.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) registers: u32,
    pub(crate) states: u32,
    pub(crate) rules: u32,
    pub(crate) code: u32,
}

/// Reads one record.
pub(crate) struct Reader<'a> {
    pub(crate) words: &'a [u32],
    pub(crate) names: &'a [u8],
    /// Given while a file is validated. After that, indices are known to be good.
    pub(crate) bounds: Option<Bounds>,
}

/// Something that is stored as words.
pub(crate) trait Record<'a>: Sized {
    fn write(self, writer: &mut Writer<'a>);
    fn read(reader: &mut Reader<'a>) -> Option<Self>;
}

impl<'a> Record<'a> for u32 {
    fn write(self, writer: &mut Writer<'a>) {
        writer.word(self);
    }

    #[inline(always)]
    fn read(reader: &mut Reader<'a>) -> Option<Self> {
        let (&word, rest) = reader.words.split_first()?;
        reader.words = rest;
        Some(word)
    }
}

/// Implements `Record` for types that are stored as another one.
macro_rules! stored_as {
    ($(
        $type:ty: $value:pat => $stored:expr, |$raw:tt: $as:ty, $reader:pat_param| $back:expr;
    )*) => {$(
        impl<'a> Record<'a> for $type {
            fn write(self, writer: &mut Writer<'a>) {
                let $value = self;
                $stored.write(writer);
            }

            #[inline(always)]
            fn read(reader: &mut Reader<'a>) -> Option<Self> {
                let $raw: $as = Record::read(reader)?;
                let $reader = reader;
                $back
            }
        }
    )*};
}

stored_as! {
    bool: flag => u32::from(flag), |word: u32, _| Some(word != 0);
    i32: value => value.cast_unsigned(), |word: u32, _| Some(word.cast_signed());
    u64: value => (value as u32, (value >> 32) as u32),
        |(low, high): (u32, u32), _| Some(u64::from(low) | u64::from(high) << 32);
    Slot: Slot(index) => index,
        |index: u32, reader| reader.within(index, |all| all.registers).map(Slot);
    StateId: StateId(id) => id, |id: u32, reader| reader.within(id, |all| all.states).map(StateId);
    RuleId: RuleId(id) => id, |id: u32, reader| reader.within(id, |all| all.rules).map(RuleId);
    Address: Address(at) => at, |at: u32, reader| reader.within(at, |all| all.code).map(Address);
    Probe: Probe([a, b, c, d]) => ((a, b), (c, d)),
        |((a, b), (c, d)): ((u32, u32), (u32, u32)), _| Some(Probe([a, b, c, d]));
    Stack: Stack { slot, capacity } => (slot, capacity), |(slot, capacity): (Slot, u32), reader| {
        let stack = Stack { slot, capacity };
        let fits = |all: Bounds| u64::from(stack.slot.0) + stack.size() <= all.registers.into();
        reader.bounds.is_none_or(fits).then_some(stack)
    };
}

impl<'a> Reader<'a> {
    /// For a validated record that has no names in it.
    #[inline(always)]
    pub(crate) fn trusted(words: &'a [u32]) -> Self {
        Self {
            words,
            names: &[],
            bounds: None,
        }
    }

    #[inline(always)]
    fn within(&self, index: u32, count: fn(Bounds) -> u32) -> Option<u32> {
        self.bounds
            .is_none_or(|bounds| index < count(bounds))
            .then_some(index)
    }
}

impl<'a> Record<'a> for &'a str {
    fn write(self, writer: &mut Writer<'a>) {
        (writer.name(self), self.len() as u32).write(writer);
    }

    fn read(reader: &mut Reader<'a>) -> Option<Self> {
        let (start, length): (u32, u32) = Record::read(reader)?;
        str::from_utf8(reader.names.get(start as usize..)?.get(..length as usize)?).ok()
    }
}

impl<'a, A: Record<'a>, B: Record<'a>> Record<'a> for (A, B) {
    fn write(self, writer: &mut Writer<'a>) {
        self.0.write(writer);
        self.1.write(writer);
    }

    #[inline(always)]
    fn read(reader: &mut Reader<'a>) -> Option<Self> {
        Some((A::read(reader)?, B::read(reader)?))
    }
}

impl<'a, T: Record<'a>> Record<'a> for Option<T> {
    fn write(self, writer: &mut Writer<'a>) {
        self.is_some().write(writer);
        if let Some(value) = self {
            value.write(writer);
        }
    }

    #[inline(always)]
    fn read(reader: &mut Reader<'a>) -> Option<Self> {
        if bool::read(reader)? {
            T::read(reader).map(Some)
        } else {
            Some(None)
        }
    }
}

macro_rules! structs {
    ($($type:ty { $($field:ident),* })*) => {$(
        impl<'a> Record<'a> for $type {
            fn write(self, writer: &mut Writer<'a>) {
                $(self.$field.write(writer);)*
            }

            fn read(reader: &mut Reader<'a>) -> Option<Self> {
                Some(Self { $($field: Record::read(reader)?),* })
            }
        }
    )*};
}

structs! {
    Summary<'a> { name, states, params, rules, registers, started, random, clock_limit }
    Entries { start, timers, choose, claim, take, run, force, push, pop, clear, stop }
    State<'a> { name, key, parent, end, shape, seat, history, pushed }
    Seat { occupant, lane, clock, stack }
    Param<'a> { name, key, kind, default }
    Rule<'a> { name, place, owner, any_state, first_check, checks, memory }
    Memory<'a> { route, detail, held, cooldown, cooldown_length, spent }
    Check<'a> { text, purpose, test }
}

macro_rules! enums {
    ($($type:ty { $($tag:literal $variant:ident $(($($field:ident),*))?),* $(,)? })*) => {$(
        impl<'a> Record<'a> for $type {
            fn write(self, writer: &mut Writer<'a>) {
                match self {$(
                    Self::$variant $(($($field),*))? => {
                        writer.word($tag);
                        $($($field.write(writer);)*)?
                    }
                )*}
            }

            // Without optimisation, inlining would only swell the interpreter's stack frames.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(reader: &mut Reader<'a>) -> Option<Self> {
                match u32::read(reader)? {
                    $($tag => {
                        $($(let $field = Record::read(reader)?;)*)?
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
        0 State(state), 1 Subject, 2 Target, 3 Rule, 4 Stored(slot, fallback),
        5 Newest(stack, fallback), 6 Oldest(stack, fallback),
    }
    Test {
        0 Never,
        1 Flag(slot, expected),
        2 Float(slot, comparison, bits),
        3 Int(slot, comparison, value),
        4 Floats(left, comparison, right),
        5 Ints(left, comparison, right),
        6 Reached(clock, ticks),
        7 Expired(clock),
        8 Holds(slot, state, expected),
        9 Final(slot, expected),
        10 NotPaused(stack, state),
        11 AnyPaused(stack),
    }
    Op {
        0 Return,
        1 Succeed,
        2 ReturnIfAny,
        3 Jump(to),
        4 Unless(to, test),
        5 JumpIf(to, number, operand),
        6 UnlessDeeper(to, stack, depth),
        7 Switch(first, count, operand),
        8 SwitchLane(first, count, lane),
        9 Call(routine, subject),
        10 EachPaused(routine, stack),
        11 Bind(lane),
        12 Store(slot, state),
        13 Set(slot, number),
        14 Gain(clock),
        15 Lose(clock),
        16 Stow(stack, clock),
        17 Unstow(stack, lane, clock),
        18 Source(state),
        19 Choose(rule, event, target),
        20 Claim(start, end),
        21 Draw(random),
        22 Aim(to, bound, state),
        23 Hook(hook, state),
        24 Announce,
        25 Log(cause, to),
    }
}

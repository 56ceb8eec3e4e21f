//! The unit of a recording. Files hold these, so change them only with a new version.

use fsm_chart::{Cue, Order, Slot, StateId};

/// An [`Item`] in eight bytes: from the lowest bit, a tag of 4, a register of 28 and a value of 32.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record(pub(crate) u64);

/// One thing that came from outside the machine. A step is its inputs, its cue, then its replies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    /// Before the next step, this register was given this value.
    Input(Slot, u32),
    /// The upper half of that value, if it is not 0.
    Upper(Slot, u32),
    Cue(Cue),
    /// The replies that follow are from the callback with this number. Until one, that is 0.
    Callback(u32),
    /// A reply: the callback gave this register this value.
    Answer(Slot, u32),
    /// A reply: it called `go_to`.
    Request(StateId),
}

impl Item {
    pub(crate) fn is_reply(self) -> bool {
        matches!(
            self,
            Self::Callback(_) | Self::Answer(..) | Self::Request(_)
        )
    }
}

impl From<Item> for Record {
    #[inline(always)]
    fn from(item: Item) -> Self {
        let (tag, slot, value): (u64, u32, u32) = match item {
            Item::Input(slot, value) => (0, slot.0, value),
            Item::Upper(slot, value) => (1, slot.0, value),
            Item::Cue(Cue::Update(dt)) => (2, 0, dt.to_bits()),
            Item::Cue(Cue::Settle(dt)) => (3, 0, dt.to_bits()),
            Item::Cue(Cue::Order(Order::Force(state))) => (4, 0, state.0),
            Item::Cue(Cue::Order(Order::Push(state))) => (5, 0, state.0),
            Item::Cue(Cue::Order(Order::Pop(state))) => (6, 0, state.0),
            Item::Cue(Cue::Order(Order::Clear)) => (7, 0, 0),
            Item::Cue(Cue::Order(Order::Stop)) => (8, 0, 0),
            Item::Callback(number) => (9, 0, number),
            Item::Answer(slot, value) => (10, slot.0, value),
            Item::Request(state) => (11, 0, state.0),
        };
        Self(tag | u64::from(slot) << 4 | u64::from(value) << 32)
    }
}

impl Record {
    /// `None` for an unknown tag, which only a file can have.
    pub(crate) fn item(self) -> Option<Item> {
        let (slot, value) = (Slot(self.0 as u32 >> 4), (self.0 >> 32) as u32);
        let order = |order| Item::Cue(Cue::Order(order));
        Some(match self.0 & 15 {
            0 => Item::Input(slot, value),
            1 => Item::Upper(slot, value),
            2 => Item::Cue(Cue::Update(f32::from_bits(value))),
            3 => Item::Cue(Cue::Settle(f32::from_bits(value))),
            4 => order(Order::Force(StateId(value))),
            5 => order(Order::Push(StateId(value))),
            6 => order(Order::Pop(StateId(value))),
            7 => order(Order::Clear),
            8 => order(Order::Stop),
            9 => Item::Callback(value),
            10 => Item::Answer(slot, value),
            11 => Item::Request(StateId(value)),
            _ => return None,
        })
    }
}

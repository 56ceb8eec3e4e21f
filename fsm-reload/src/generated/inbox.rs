//! What the game has written since the interpreter last ran.

use std::fmt::{self, Debug, Formatter};

use fsm_chart::{Kind, Param};
use fsm_runtime::Value;
use fsm_runtime::internal::{Register, max, max_int, min, min_int};

/// A field of the compiled machine, where a `const` setter can reach it. Each parameter goes by its
/// number in the built plan. Only its last write counts, so one place for each is enough.
#[derive(Clone, Copy)]
pub struct Inbox<Places: ?Sized = [Place]> {
    /// While a callback runs, where to find the interpreted agent.
    pub(super) loan: Option<u64>,
    places: Places,
}

/// The inbox for this many parameters.
pub type InboxOf<const PARAMS: usize> = Inbox<[Place; PARAMS]>;

/// The inbox's place for one parameter.
#[derive(Clone, Copy)]
pub struct Place {
    write: Option<Write>,
    /// The bits of the edited `min` and `max`, so that `params()` is right straight after a write.
    bounds: Option<[Option<u32>; 2]>,
}

#[derive(Clone, Copy)]
enum Write {
    /// The compiled machine has what was written.
    Shown,
    /// It may have clamped or rounded this.
    Float(f32),
    Int(i32),
}

impl Place {
    const fn note_f32(&mut self, mut value: f32) -> Option<f32> {
        self.write = Some(Write::Float(value));
        let Some([low, high]) = self.bounds else {
            return None;
        };
        if let Some(low) = low {
            value = max(value, f32::from_bits(low));
        }
        if let Some(high) = high {
            value = min(value, f32::from_bits(high));
        }
        Some(value)
    }

    const fn note_i32(&mut self, mut value: i32) -> Option<i32> {
        self.write = Some(Write::Int(value));
        let Some([low, high]) = self.bounds else {
            return None;
        };
        if let Some(low) = low {
            value = max_int(value, low.cast_signed());
        }
        if let Some(high) = high {
            value = min_int(value, high.cast_signed());
        }
        Some(value)
    }
}

impl<const PARAMS: usize> InboxOf<PARAMS> {
    /// Nothing written, and nothing edited.
    pub const EMPTY: Self = Self {
        loan: None,
        places: [Place {
            write: None,
            bounds: None,
        }; PARAMS],
    };

    /// Notes a write, and returns what the edited bounds make of it, if there has been an edit.
    pub const fn note_f32(&mut self, param: usize, value: f32) -> Option<f32> {
        self.places[param].note_f32(value)
    }

    /// Likewise.
    pub const fn note_i32(&mut self, param: usize, value: i32) -> Option<i32> {
        self.places[param].note_i32(value)
    }

    /// Notes a write of what the compiled machine now shows.
    pub const fn touch(&mut self, param: usize) {
        self.places[param].write = Some(Write::Shown);
    }
}

impl Inbox {
    /// Notes a write, and returns the register that the edited bounds make of it.
    pub(super) fn note(&mut self, param: usize, value: Value) -> Option<u64> {
        let place = &mut self.places[param];
        let bits = match value {
            Value::Float(value) => place.note_f32(value).map(f32::to_bits),
            Value::Int(value) => place.note_i32(value).map(i32::cast_unsigned),
            _ => {
                place.write = Some(Write::Shown);
                None
            }
        };
        bits.map(u64::from)
    }

    /// Notes that the edited machine is to get what the compiled one shows, unless there is news.
    pub(super) fn resend(&mut self, param: usize) {
        self.places[param].write.get_or_insert(Write::Shown);
    }

    /// The value that was written to `param`, if any was.
    pub(super) fn written(&self, param: usize, shown: Value) -> Option<Value> {
        Some(match self.places[param].write? {
            Write::Shown => shown,
            Write::Float(value) => value.into(),
            Write::Int(value) => value.into(),
        })
    }

    pub(super) fn clear(&mut self) {
        for place in &mut self.places {
            place.write = None;
        }
    }

    pub(super) fn bound(&mut self, param: usize, edited: Param) {
        let bounds = [edited.min, edited.max].map(|it| it.map(|bits| bits as u32));
        self.places[param].bounds =
            matches!(edited.kind, Kind::Float | Kind::Int).then_some(bounds);
    }
}

impl<const PARAMS: usize> Default for InboxOf<PARAMS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// It is no part of what an agent is, so it is not saved, compared or printed.
impl<const PARAMS: usize> Register for InboxOf<PARAMS> {
    fn write(self, _: &mut [u64]) {}

    fn read(_: &[u64]) -> Self {
        Self::EMPTY
    }
}

impl<const PARAMS: usize> PartialEq for InboxOf<PARAMS> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<const PARAMS: usize> Debug for InboxOf<PARAMS> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

//! Parameters: their bounds, timers, and triggers with their buffers and carried values.

use std::collections::BTreeSet;
use std::hash::Hash;

use fsm_compiler::model::{Arithmetic, Combine, Kind, Machine, ParameterId};

use super::time::{Ticks, computed_wait, fixed_wait, is_within, seconds};
use crate::agent::Input;
use crate::expression::calculate;
use crate::value::Value;

const LONGEST_TIMER: f32 = 5000.0;

#[derive(Clone)]
pub struct Parameters<'m> {
    machine: &'m Machine,
    slots: Vec<Slot>,
    /// Those that a trigger has carried a value to since the last step 4.
    carried: BTreeSet<ParameterId>,
    /// The triggers that were fired since this was last emptied, even if they were fired already.
    pub firings: BTreeSet<ParameterId>,
}

#[derive(Clone)]
enum Slot {
    Plain(Value),
    Timer(Ticks),
    Trigger { is_fired: bool, buffer: Buffer },
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Buffer {
    Empty,
    /// No step 2 has come since the firing.
    Fresh,
    Aged(Ticks),
}

/// Only transitions see into a trigger's buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Transition,
    Other,
}

impl<'m> Parameters<'m> {
    pub fn new(machine: &'m Machine) -> Self {
        let slots = machine.parameters.iter().map(|it| match it.kind {
            Kind::Trigger => Slot::Trigger {
                is_fired: false,
                buffer: Buffer::Empty,
            },
            Kind::Timer => timer(it.default.into()),
            _ => Slot::Plain(it.default.into()),
        });
        Self {
            machine,
            slots: slots.collect(),
            carried: BTreeSet::new(),
            firings: BTreeSet::new(),
        }
    }

    pub fn read(&self, id: ParameterId, reader: Reader) -> Value {
        match self.slots[id.0] {
            Slot::Plain(value) => value,
            Slot::Timer(left) => Value::Float(seconds(left)),
            Slot::Trigger { is_fired, buffer } => {
                Value::Bool(is_fired || (reader == Reader::Transition && buffer != Buffer::Empty))
            }
        }
    }

    /// As the game sees them.
    pub fn all(&self) -> Vec<Value> {
        let ids = self.machine.parameter_ids();
        ids.map(|id| self.read(id, Reader::Other)).collect()
    }

    /// All that they hold between two updates.
    pub fn likeness(&self) -> impl Hash {
        Vec::from_iter(self.slots.iter().map(|slot| match *slot {
            Slot::Plain(value) => (value.rank().to_bits().into(), Buffer::Empty),
            Slot::Timer(left) => (left, Buffer::Empty),
            Slot::Trigger { is_fired, buffer } => (is_fired.into(), buffer),
        }))
    }

    pub fn fired(&self) -> BTreeSet<ParameterId> {
        let is_fired =
            |id: &ParameterId| matches!(self.slots[id.0], Slot::Trigger { is_fired: true, .. });
        self.machine.parameter_ids().filter(is_fired).collect()
    }

    pub fn is_only_buffered(&self, id: ParameterId) -> bool {
        self.read(id, Reader::Transition) != self.read(id, Reader::Other)
    }

    pub fn write(&mut self, id: ParameterId, value: Value) {
        let parameter = &self.machine[id];
        self.slots[id.0] = match parameter.kind {
            Kind::Timer => timer(value),
            Kind::Trigger => {
                assert!(value.bool(), "a trigger can only be fired");
                self.firings.insert(id);
                Slot::Trigger {
                    is_fired: true,
                    buffer: parameter.buffer.map_or(Buffer::Empty, |_| Buffer::Fresh),
                }
            }
            _ => {
                let value = parameter.min.map_or(value, |low| value.max(low.into()));
                Slot::Plain(parameter.max.map_or(value, |high| value.min(high.into())))
            }
        };
    }

    pub fn receive(&mut self, input: Input) {
        match input {
            Input::Set(id, value) => self.write(id, value),
            Input::Fire(trigger) => self.write(trigger, Value::Bool(true)),
            Input::FireWith(trigger, value) => {
                let (id, combine) = self.machine[trigger].carries.expect("it carries a value");
                let is_first = self.carried.insert(id);
                let earlier = self.read(id, Reader::Other);
                let combined = match combine {
                    _ if is_first => value,
                    Combine::Last => value,
                    Combine::Max => earlier.max(value),
                    Combine::Min => earlier.min(value),
                    Combine::Sum => calculate(earlier, Arithmetic::Add, value),
                };
                self.write(id, combined);
                self.write(trigger, Value::Bool(true));
            }
        }
    }

    /// Step 2, for timers and buffers.
    pub fn advance(&mut self, dt: Ticks) {
        for (slot, parameter) in self.slots.iter_mut().zip(&self.machine.parameters) {
            match (slot, parameter.buffer.map(fixed_wait)) {
                (Slot::Timer(left), _) => *left = left.saturating_sub(dt),
                (Slot::Trigger { buffer, .. }, Some(limit)) => {
                    *buffer = match *buffer {
                        Buffer::Fresh => Buffer::Aged(0),
                        Buffer::Aged(age) if is_within(age + dt, limit) => Buffer::Aged(age + dt),
                        _ => Buffer::Empty,
                    }
                }
                _ => {}
            }
        }
    }

    /// Step 4. A buffer is emptied only if its trigger `is_used`.
    pub fn clear_triggers(&mut self, is_used: impl Fn(ParameterId) -> bool) {
        self.carried.clear();
        for (id, slot) in self.machine.parameter_ids().zip(&mut self.slots) {
            if let Slot::Trigger { is_fired, buffer } = slot {
                *is_fired = false;
                if is_used(id) {
                    *buffer = Buffer::Empty;
                }
            }
        }
    }
}

fn timer(value: Value) -> Slot {
    Slot::Timer(computed_wait(value.float().clamp(0.0, LONGEST_TIMER)))
}

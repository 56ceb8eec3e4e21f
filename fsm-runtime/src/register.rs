//! A generated machine's fields as the registers of its plan.

use fsm_chart::{Library, StateId};

use crate::random::{self, Random};
use crate::stack::Stack;
use crate::{Timer, math, time};

const _: () = assert!(fsm_chart::TICKS_PER_SECOND == time::TICKS_PER_SECOND);

/// What generated code calls, for the evaluator to call too.
pub static LIBRARY: Library = Library {
    min: math::min,
    max: math::max,
    modulo: math::modulo,
    floor: math::floor,
    round: math::round,
    wait: time::wait,
    latest: time::latest,
    timer: |seconds| Timer::new(seconds).0,
    seconds: time::seconds,
    seed: |seed| Random::new(seed).0,
    draw: |register| {
        let mut random = Random(*register);
        let drawn = random.draw();
        *register = random.0;
        drawn
    },
    fraction: random::fraction,
    uniform: random::uniform,
    between: random::between,
};

/// A generated `State` enum.
pub trait Numbered: Copy + PartialEq + 'static {
    /// Every state, in written order.
    const ALL: &'static [Self];
    /// Its number in the plan, which counts from 1.
    fn id(self) -> StateId;
}

/// A field, which takes the first few of the registers that it is given.
pub trait Register {
    /// Writes it.
    fn write(self, registers: &mut [u64]);
    /// Reads it.
    fn read(registers: &[u64]) -> Self;
}

macro_rules! scalars {
    ($($type:ty: $value:ident => $register:expr, $back:expr;)*) => {$(
        impl Register for $type {
            #[inline]
            fn write(self, registers: &mut [u64]) {
                let $value = self;
                registers[0] = $register.into();
            }

            fn read(registers: &[u64]) -> Self {
                let $value = registers[0];
                $back
            }
        }
    )*};
}

scalars! {
    bool: it => it, it != 0;
    u32: it => it, it as u32;
    u64: it => it, it;
    i32: it => it.cast_unsigned(), it as i32;
    f32: it => it.to_bits(), f32::from_bits(it as u32);
    Random: it => it.0, Random(it);
    Timer: it => it.0, Timer(it as u32);
}

impl<S: Numbered> Register for Option<S> {
    fn write(self, registers: &mut [u64]) {
        registers[0] = self.map_or(StateId::NONE, S::id).0.into();
    }

    fn read(registers: &[u64]) -> Self {
        S::ALL.get((registers[0] as usize).checked_sub(1)?).copied()
    }
}

impl<S: Numbered> Register for S {
    fn write(self, registers: &mut [u64]) {
        Some(self).write(registers);
    }

    fn read(registers: &[u64]) -> Self {
        Option::read(registers).unwrap_or(S::ALL[0])
    }
}

impl<S: Numbered, C: Register + Copy + Default, const N: usize> Register for Stack<S, C, N> {
    fn write(self, registers: &mut [u64]) {
        registers[0] = self.depth() as u64;
        for ((state, clock), entry) in self.entries().zip(registers[1..].chunks_mut(2)) {
            state.write(entry);
            clock.write(&mut entry[1..]);
        }
    }

    fn read(registers: &[u64]) -> Self {
        let mut stack = Self::new(C::default());
        for entry in registers[1..].chunks(2).take(registers[0] as usize) {
            stack.push(S::read(entry), C::read(&entry[1..]));
        }
        stack
    }
}

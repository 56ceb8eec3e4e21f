//! A generated machine's fields as the registers of a chart.

use fsm_chart::StateId;

use crate::random::Random;
use crate::stack::Stack;

const _: () = assert!(fsm_chart::TICKS_PER_SECOND == crate::time::TICKS_PER_SECOND);

/// A generated `State` enum.
pub trait Numbered: Copy + PartialEq + 'static {
    /// Every state, in written order.
    const ALL: &'static [Self];
    /// Its number in the chart, which counts from 1.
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

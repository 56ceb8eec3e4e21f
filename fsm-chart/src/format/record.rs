//! Values to and from bytes.
//!
//! Records are read inline, but not in a debug build, where that would only swell the frames of the
//! evaluator's recursion.

use super::Section;
use crate::{List, Plan, TextId};

/// Something that is stored in a fixed number of bytes. Each method gets at least that many.
pub trait Record: Copy {
    /// How many.
    const SIZE: usize;

    /// Writes it over zeroes.
    fn write(self, bytes: &mut [u8]);
    /// Reads it. What is not valid reads as something else.
    fn read(bytes: &[u8]) -> Self;
    /// Whether its tags are known, and all that it refers to is in `plan`.
    fn is_valid(bytes: &[u8], plan: &Plan) -> bool;
}

/// A record that has a section of its own.
pub trait Stored: Record {
    /// Which.
    const SECTION: Section;
}

impl Record for u32 {
    const SIZE: usize = 4;

    fn write(self, bytes: &mut [u8]) {
        bytes[..4].copy_from_slice(&self.to_le_bytes());
    }

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        Self::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
    }

    fn is_valid(_: &[u8], _: &Plan) -> bool {
        true
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    const SIZE: usize = A::SIZE + B::SIZE;

    fn write(self, bytes: &mut [u8]) {
        self.0.write(bytes);
        self.1.write(&mut bytes[A::SIZE..]);
    }

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        (A::read(bytes), B::read(&bytes[A::SIZE..]))
    }

    fn is_valid(bytes: &[u8], plan: &Plan) -> bool {
        A::is_valid(bytes, plan) && B::is_valid(&bytes[A::SIZE..], plan)
    }
}

impl<T: Record> Record for Option<T> {
    const SIZE: usize = 4 + T::SIZE;

    fn write(self, bytes: &mut [u8]) {
        if let Some(value) = self {
            (true, value).write(bytes);
        }
    }

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        bool::read(bytes).then(|| T::read(&bytes[4..]))
    }

    fn is_valid(bytes: &[u8], plan: &Plan) -> bool {
        !bool::read(bytes) || T::is_valid(&bytes[4..], plan)
    }
}

/// Implements `Record` for a type that is stored as another one.
macro_rules! stored_as {
    (
        $(for<$generic:ident>)? impl $type:ty as $stored:ty;
        write |$value:pat_param| $to:expr;
        read |$raw:pat_param| $back:expr;
        valid |$checked:pat_param, $plan:pat_param| $is_valid:expr;
    ) => {
        impl$(<$generic: Stored>)? Record for $type {
            const SIZE: usize = <$stored>::SIZE;

            fn write(self, bytes: &mut [u8]) {
                let $value = self;
                <$stored>::write($to, bytes);
            }

            #[inline(always)]
            fn read(bytes: &[u8]) -> Self {
                let $raw = <$stored>::read(bytes);
                $back
            }

            fn is_valid(bytes: &[u8], plan: &Plan) -> bool {
                let ($checked, $plan) = (Self::read(bytes), plan);
                $is_valid
            }
        }
    };
}
pub(super) use stored_as;

stored_as! {
    impl bool as u32;
    write |flag| flag.into();
    read |word| word != 0;
    valid |_, _| true;
}

stored_as! {
    impl u64 as (u32, u32);
    write |number| (number as u32, (number >> 32) as u32);
    read |(low, high)| u64::from(low) | u64::from(high) << 32;
    valid |_, _| true;
}

stored_as! {
    impl TextId as (u32, u32);
    write |text| (text.start, text.len);
    read |(start, len)| Self { start, len };
    valid |text, plan| {
        let rest = plan.section(Section::Texts).get(text.start as usize..);
        rest.is_some_and(|rest| text.len as usize <= rest.len())
    };
}

stored_as! {
    for<T> impl List<T> as (u32, u32);
    write |list| (list.start, list.len);
    read |(start, len)| Self::new(start, len);
    valid |list, plan| u64::from(list.start) + u64::from(list.len) <= plan.count::<T>().into();
}

/// Implements `Record` for structs, whose fields are stored in the order given.
macro_rules! structs {
    ($($type:ident { $($field:ident: $stored:ty),* $(,)? })*) => {$(
        impl Record for $type {
            const SIZE: usize = 0 $(+ <$stored>::SIZE)*;

            fn write(self, mut bytes: &mut [u8]) {
                $(put(&mut bytes, self.$field);)*
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(mut bytes: &[u8]) -> Self {
                Self { $($field: take::<$stored>(&mut bytes)),* }
            }

            fn is_valid(mut bytes: &[u8], plan: &Plan) -> bool {
                $(accept::<$stored>(&mut bytes, plan))&&*
            }
        }
    )*};
}
pub(super) use structs;

/// Implements `Record` for enums: a tag, then the variant's fields, then padding. An unknown tag
/// reads as the variant after `else`.
macro_rules! enums {
    ($($type:ident else $unknown:ident $(($($filler:expr),*))? {
        $($tag:literal $variant:ident $(($($field:ident: $stored:ty),*))?),* $(,)?
    })*) => {$(
        impl Record for $type {
            const SIZE: usize = 4 + largest(&[$(0 $($(+ <$stored>::SIZE)*)?),*]);

            fn write(self, mut bytes: &mut [u8]) {
                match self {$(
                    Self::$variant $(($($field),*))? => {
                        put::<u32>(&mut bytes, $tag);
                        $($(put(&mut bytes, $field);)*)?
                    }
                )*}
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(mut bytes: &[u8]) -> Self {
                match take::<u32>(&mut bytes) {
                    $($tag => Self::$variant $(($(take::<$stored>(&mut bytes)),*))?,)*
                    _ => Self::$unknown $(($($filler),*))?,
                }
            }

            fn is_valid(mut bytes: &[u8], _plan: &Plan) -> bool {
                match take::<u32>(&mut bytes) {
                    $($tag => true $($(&& accept::<$stored>(&mut bytes, _plan))*)?,)*
                    _ => false,
                }
            }
        }
    )*};
}
pub(super) use enums;

pub(super) fn put<T: Record>(bytes: &mut &mut [u8], value: T) {
    let (field, rest) = core::mem::take(bytes).split_at_mut(T::SIZE);
    value.write(field);
    *bytes = rest;
}

#[inline(always)]
pub(super) fn take<T: Record>(bytes: &mut &[u8]) -> T {
    let value = T::read(bytes);
    *bytes = &bytes[T::SIZE..];
    value
}

pub(super) fn accept<T: Record>(bytes: &mut &[u8], plan: &Plan) -> bool {
    let is_valid = T::is_valid(bytes, plan);
    *bytes = &bytes[T::SIZE..];
    is_valid
}

pub(super) const fn largest(sizes: &[usize]) -> usize {
    match *sizes {
        [] => 0,
        [first, ref rest @ ..] => {
            let other = largest(rest);
            if first > other { first } else { other }
        }
    }
}

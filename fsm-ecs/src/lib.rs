//! What `fsm-bevy` needs of a generated machine beyond its API. You do not need this crate: its
//! items change without notice.
//!
//! Only the module that declares a type can read its fields and implement Bevy's traits for it. So
//! each generated module calls [`outline!`], in a build that has `fsm-bevy`.

#![doc(hidden)]
#![cfg_attr(not(feature = "reflect"), no_std)]

#[cfg(feature = "reflect")]
pub mod reflect;
#[cfg(feature = "serde")]
pub mod serde;

#[cfg(not(feature = "reflect"))]
use core::marker::Sized as Reflected;

#[cfg(feature = "reflect")]
use reflect::Reflected;

/// Tells what has become of a machine that anyone may have stepped or overwritten.
///
/// These are not methods, so that they hide none of a game's own.
pub trait Outline: Reflected {
    /// Whether its initial states have been entered.
    fn is_under_way(machine: &Self) -> bool;
    /// True only if both have started or neither has, with the same active and paused states.
    /// Under hot reload, a move of `other` whose callbacks are still to come does not count.
    fn have_same_states(one: &Self, other: &Self) -> bool;
    /// Whether an update has changed nothing but states and clocks.
    fn have_same_values(before: &Self, after: &Self) -> bool;
    /// The counter of its random generator, if it has one.
    fn generator_of(machine: &Self) -> Option<u64>;
    /// The machine after an update, if it is quick to see that nothing happens in that.
    fn rested(_machine: &Self, _dt: f32) -> Option<Self> {
        None
    }
}

/// Equality under which a NaN that stays a NaN is no change.
#[inline(always)]
#[expect(clippy::eq_op, reason = "that is how any type is tested for NaN")]
pub fn is_same<T: PartialEq>(one: T, other: T) -> bool {
    (one == other) | ((one != one) & (other != other))
}

/// An enum without fields.
pub trait Variants: Copy + 'static {
    /// Each variant with its name in Rust, in order.
    const VARIANTS: &[(&str, Self)];

    /// The variant with this name.
    fn named(name: &str) -> Option<Self> {
        let found = Self::VARIANTS.iter().find(|(known, _)| *known == name);
        found.map(|&(_, variant)| variant)
    }
}

/// Implements this crate's traits in a generated module, given its fields by what they hold.
#[macro_export]
macro_rules! outline {
    (
        started: $started:ident, generator: {$($generator:ident)?},
        states: {$($state:ident),* $(,)?},
        values: {$($value:ident),* $(,)?},
        params: {$($param:ident),* $(,)?},
        enums: {$($name:ident in $type:path {$($variant:ident),* $(,)?}),* $(,)?},
    ) => {
        impl $crate::Outline for Machine {
            #[inline(always)]
            fn is_under_way(machine: &Self) -> bool { machine.$started }
            #[inline(always)]
            fn have_same_states(one: &Self, other: &Self) -> bool {
                (one.$started == other.$started) $(& (one.$state == other.$state))*
            }
            #[inline(always)]
            fn have_same_values(_before: &Self, _after: &Self) -> bool {
                true $(& $crate::is_same(_before.$value, _after.$value))*
            }
            #[inline]
            fn generator_of(_machine: &Self) -> Option<u64> {
                None $(.or(Some(_machine.$generator.0)))?
            }
            #[inline(always)]
            fn rested(machine: &Self, dt: f32) -> Option<Self> { rt::rested(*machine, dt) }
        }

        $(
            impl $crate::Variants for $type {
                const VARIANTS: &'static [(&'static str, Self)] =
                    &[$((::core::stringify!($variant), Self::$variant)),*];
            }

            $crate::serde_enum! { $type }
            $crate::reflect_enum! { $name in $type }
        )*
        $crate::reflect_params! { $($param),* }
        $crate::reflect_machine! {}
    };
}

/// Defines macros that drop their input, in place of those of a feature that is off.
#[rustfmt::skip]
macro_rules! absent {
    ($dollar:tt $feature:literal: $($name:ident),*) => {$(
        #[cfg(not(feature = $feature))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name { ($dollar ($dollar code:tt)*) => {}; }
    )*};
}

absent!($ "serde": serde_enum);
absent!($ "reflect": reflect_enum, reflect_params, reflect_machine);

//! Generated enums as the names of their variants, which a reordering does not change.

extern crate alloc;

use alloc::string::String;

use ::serde::de::Error;
pub use ::serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Variants;

/// Reads the name of a variant.
pub fn variant<'de, T: Variants, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let (name, of) = (
        String::deserialize(deserializer)?,
        core::any::type_name::<T>(),
    );
    let unknown = || D::Error::custom(format_args!("`{of}` has no variant {name:?}"));
    T::named(&name).ok_or_else(unknown)
}

/// Implements `Serialize` and `Deserialize` for an enum.
#[macro_export]
macro_rules! serde_enum {
    ($type:path) => {
        impl $crate::serde::Serialize for $type {
            fn serialize<S: $crate::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(<Self as $crate::Variants>::VARIANTS[*self as usize].0)
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $type {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::serde::variant(from)
            }
        }
    };
}

//! `State`, and the enums of parameters.

use bevy_reflect::enums::{Enum, EnumInfo, UnitVariantInfo, VariantInfo};
use bevy_reflect::{ApplyError, PartialReflect, TypeInfo, TypePath};

use crate::Variants;

/// Describes an enum.
pub fn enum_info<T: Variants + Enum + TypePath>() -> TypeInfo {
    let unit = |&(name, _): &(&'static str, T)| VariantInfo::Unit(UnitVariantInfo::new(name));
    let variants: Vec<_> = T::VARIANTS.iter().map(unit).collect();
    TypeInfo::Enum(EnumInfo::new::<T>(&variants))
}

/// The variant with the name that `value` has.
pub fn variant_of<T: Variants + TypePath>(value: &dyn PartialReflect) -> Result<T, ApplyError> {
    let name = value.reflect_ref().as_enum()?.variant_name();
    T::named(name).ok_or_else(|| ApplyError::UnknownVariant {
        enum_name: T::type_path().into(),
        variant_name: name.into(),
    })
}

/// Implements Bevy's traits for an enum.
#[macro_export]
macro_rules! reflect_enum {
    ($name:ident in $type:path) => {
        const _: () = {
            use $crate::reflect::*;

            $crate::reflect_path! { $name in $type }

            $crate::reflect_as! { Enum; impl<> for $type {
                fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
                    variant_of(value).map(|variant| *self = variant)
                }
                fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> { Ok(Box::new(*self)) }
                fn reflect_partial_eq(&self, value: &dyn PartialReflect) -> Option<bool> { enum_partial_eq(self, value) }
                fn reflect_hash(&self) -> Option<u64> { enum_hash(self) }
            }}

            impl Enum for $type {
                fn field(&self, _: &str) -> Option<&dyn PartialReflect> { None }
                fn field_at(&self, _: usize) -> Option<&dyn PartialReflect> { None }
                fn field_mut(&mut self, _: &str) -> Option<&mut dyn PartialReflect> { None }
                fn field_at_mut(&mut self, _: usize) -> Option<&mut dyn PartialReflect> { None }
                fn index_of(&self, _: &str) -> Option<usize> { None }
                fn name_at(&self, _: usize) -> Option<&str> { None }
                fn iter_fields(&self) -> VariantFieldIter<'_> { VariantFieldIter::new(self) }
                fn field_len(&self) -> usize { 0 }
                fn variant_name(&self) -> &str { <Self as $crate::Variants>::VARIANTS[*self as usize].0 }
                fn variant_index(&self) -> usize { *self as usize }
                fn variant_type(&self) -> VariantType { VariantType::Unit }
            }

            impl Typed for $type {
                fn type_info() -> &'static TypeInfo {
                    static CELL: NonGenericTypeInfoCell = NonGenericTypeInfoCell::new();
                    CELL.get_or_set(enum_info::<Self>)
                }
            }

            impl FromReflect for $type {
                fn from_reflect(value: &dyn PartialReflect) -> Option<Self> { variant_of(value).ok() }
            }

            impl GetTypeRegistration for $type {
                fn get_type_registration() -> TypeRegistration { registration::<Self>() }
            }
        };
    };
}

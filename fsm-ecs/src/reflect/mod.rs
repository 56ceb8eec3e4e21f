//! Bevy's reflection for generated types.
//!
//! Its derive macros look for Bevy in the game's manifest, and allow lints that a game may forbid.
//! So these macros implement its traits instead.

mod enums;
mod structs;

pub use bevy_reflect::enums::{Enum, VariantFieldIter, VariantType, enum_hash, enum_partial_eq};
pub use bevy_reflect::structs::{FieldIter, Struct, StructInfo, struct_partial_eq};
pub use bevy_reflect::utility::{NonGenericTypeCell, NonGenericTypeInfoCell, TypePathComponent};
pub use bevy_reflect::{
    ApplyError, FromReflect, GetTypeRegistration, NamedField, PartialReflect, Reflect,
    ReflectCloneError, ReflectFromPtr, ReflectFromReflect, ReflectMut, ReflectOwned, ReflectRef,
    Reflectable, TypeInfo, TypePath, TypeRegistration, TypeRegistry, Typed,
};
pub use enums::{enum_info, variant_of};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use structs::{Field, Values, apply_fields};
// A game may be `no_std`.
pub use std::{any::Any, boxed::Box, format, string::String, vec::Vec};

/// A machine as an inspector sees it.
pub trait Reflected: Sized + Serialize + DeserializeOwned {
    /// Its `State`.
    type Leaf: Reflectable + FromReflect + Clone + PartialEq;
    /// Its `Params`.
    type Inputs: Reflectable + FromReflect + Clone;

    /// The full path of this type.
    fn path_of_type() -> String;
    /// Its `state()` and its `params()`.
    fn shown(machine: &Self) -> (Self::Leaf, Self::Inputs);
    /// Sets the parameters that differ, and then forces the state if that differs.
    fn conform(machine: &mut Self, leaf: &Self::Leaf, inputs: &Self::Inputs);
}

/// The module that a game sees. Hot reload moves types one level down, and a scene that names them
/// must open in a release build too.
pub fn public_module(module_path: &'static str) -> &'static str {
    let path = module_path.strip_suffix("::compiled::reloading");
    (path.or(module_path.strip_suffix("::compiled"))).unwrap_or(module_path)
}

/// The full path of the type `name`, which is worked out once.
pub fn path(cell: &'static PathCell, module: &str, name: &str) -> &'static str {
    cell.get_or_set(|| format!("{module}::{name}"))
}

/// Where a path is kept.
pub type PathCell = NonGenericTypeCell<TypePathComponent>;

/// What a derive would register.
pub fn registration<T: Reflectable + FromReflect>() -> TypeRegistration {
    let mut registration = TypeRegistration::of::<T>();
    registration.register_type_data::<ReflectFromPtr, T>();
    registration.register_type_data::<ReflectFromReflect, T>();
    registration
}

/// Implements [`Reflected`] for `Machine`.
#[macro_export]
macro_rules! reflect_machine {
    () => {
        impl $crate::reflect::Reflected for Machine {
            type Leaf = State;
            type Inputs = Params;

            fn path_of_type() -> $crate::reflect::String {
                let module = $crate::reflect::public_module(::core::module_path!());
                $crate::reflect::format!("{}::Machine", module)
            }
            fn shown(machine: &Self) -> (State, Params) {
                (machine.state(), machine.params())
            }
            fn conform(machine: &mut Self, leaf: &State, inputs: &Params) {
                let values = $crate::reflect::Values::<runtime::Value>::values(inputs);
                for (&param, value) in Param::ALL.iter().zip(values) {
                    if machine.get(param) != value {
                        _ = machine.set(param, value);
                    }
                }
                if machine.state() != *leaf {
                    machine.force_state(*leaf, &mut ());
                }
            }
        }
    };
}

/// Implements `TypePath` for the type `name`, which is at `path` from this module.
#[macro_export]
macro_rules! reflect_path {
    ($name:ident in $type:path) => {
        impl TypePath for $type {
            fn type_path() -> &'static str {
                static CELL: PathCell = PathCell::new();
                path(
                    &CELL,
                    public_module(::core::module_path!()),
                    ::core::stringify!($type),
                )
            }
            fn short_type_path() -> &'static str {
                ::core::stringify!($name)
            }
            fn type_ident() -> Option<&'static str> {
                Some(::core::stringify!($name))
            }
            fn crate_name() -> Option<&'static str> {
                ::core::module_path!().split("::").next()
            }
            fn module_path() -> Option<&'static str> {
                Some(Self::type_path().rsplit_once("::")?.0)
            }
        }
    };
}

/// Implements `Reflect`, and the part of `PartialReflect` that is alike for every `Struct` or `Enum`.
/// It needs the contents of [`reflect`](crate::reflect) in scope.
#[macro_export]
macro_rules! reflect_as {
    ($kind:ident; impl<$($generic:ident: $bound:path)?> for $type:ty { $($method:tt)* }) => {
        impl<$($generic: $bound)?> PartialReflect for $type {
            fn get_represented_type_info(&self) -> Option<&'static TypeInfo> { Some(Self::type_info()) }
            fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> { self }
            fn as_partial_reflect(&self) -> &dyn PartialReflect { self }
            fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect { self }
            fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> { Ok(self) }
            fn try_as_reflect(&self) -> Option<&dyn Reflect> { Some(self) }
            fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> { Some(self) }
            fn reflect_ref(&self) -> ReflectRef<'_> { ReflectRef::$kind(self) }
            fn reflect_mut(&mut self) -> ReflectMut<'_> { ReflectMut::$kind(self) }
            fn reflect_owned(self: Box<Self>) -> ReflectOwned { ReflectOwned::$kind(self) }
            $($method)*
        }

        impl<$($generic: $bound)?> Reflect for $type {
            fn into_any(self: Box<Self>) -> Box<dyn Any> { self }
            fn as_any(&self) -> &dyn Any { self }
            fn as_any_mut(&mut self) -> &mut dyn Any { self }
            fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> { self }
            fn as_reflect(&self) -> &dyn Reflect { self }
            fn as_reflect_mut(&mut self) -> &mut dyn Reflect { self }
            fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
                *self = value.take()?;
                Ok(())
            }
        }
    };
}

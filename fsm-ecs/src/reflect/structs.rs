//! `Params`.

use bevy_reflect::structs::Struct;
use bevy_reflect::{ApplyError, NamedField, PartialReflect, Reflectable, TypeRegistry};

/// A struct whose fields each convert to a `V`.
pub trait Values<V> {
    /// Its fields, in order.
    fn values(&self) -> Vec<V>;
}

/// What is known of a field without a value of it.
pub struct Field {
    /// Its name and type.
    pub info: NamedField,
    /// Registers that type.
    pub register: fn(&mut TypeRegistry),
}

impl Field {
    /// The field that `_access` reaches.
    pub fn new<S, T: Reflectable>(name: &'static str, _access: fn(&S) -> &T) -> Self {
        Self {
            info: NamedField::new::<T>(name),
            register: TypeRegistry::register::<T>,
        }
    }
}

/// Applies each field of `value` to the field of that name, if there is one.
pub fn apply_fields(to: &mut dyn Struct, value: &dyn PartialReflect) -> Result<(), ApplyError> {
    for (name, value) in value.reflect_ref().as_struct()? {
        if let Some(field) = to.field_mut(name) {
            field.try_apply(value)?;
        }
    }
    Ok(())
}

/// The methods of `Struct` that follow from `field_at`, `field_at_mut` and the fields' names.
#[macro_export]
macro_rules! fields_by_name {
    ($names:expr) => {
        fn field(&self, name: &str) -> Option<&dyn PartialReflect> {
            self.field_at(self.index_of_name(name)?)
        }
        fn field_mut(&mut self, name: &str) -> Option<&mut dyn PartialReflect> {
            self.field_at_mut(self.index_of_name(name)?)
        }
        fn name_at(&self, index: usize) -> Option<&str> {
            $names.get(index).copied()
        }
        fn index_of_name(&self, name: &str) -> Option<usize> {
            $names.iter().position(|&it| it == name)
        }
        fn field_len(&self) -> usize {
            $names.len()
        }
        fn iter_fields(&self) -> FieldIter<'_> {
            FieldIter::new(self)
        }
    };
}

/// Implements Bevy's traits for `Params`, which has these fields.
#[macro_export]
macro_rules! reflect_params {
    ($($field:ident),*) => {
        const _: () = {
            use $crate::reflect::*;

            const NAMES: &[&str] = &[$(::core::stringify!($field)),*];

            fn fields() -> Vec<Field> {
                Vec::from([$(Field::new(::core::stringify!($field), |it: &Params| &it.$field)),*])
            }

            $crate::reflect_path! { Params in Params }

            $crate::reflect_as! { Struct; impl<> for Params {
                fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> { apply_fields(self, value) }
                fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> { Ok(Box::new(*self)) }
                fn reflect_partial_eq(&self, value: &dyn PartialReflect) -> Option<bool> { struct_partial_eq(self, value) }
            }}

            impl Struct for Params {
                fn field_at(&self, index: usize) -> Option<&dyn PartialReflect> {
                    let fields: [&dyn PartialReflect; NAMES.len()] = [$(&self.$field),*];
                    fields.get(index).copied()
                }
                fn field_at_mut(&mut self, index: usize) -> Option<&mut dyn PartialReflect> {
                    let fields: [&mut dyn PartialReflect; NAMES.len()] = [$(&mut self.$field),*];
                    IntoIterator::into_iter(fields).nth(index)
                }
                $crate::fields_by_name! { NAMES }
            }

            impl Typed for Params {
                fn type_info() -> &'static TypeInfo {
                    static CELL: NonGenericTypeInfoCell = NonGenericTypeInfoCell::new();
                    CELL.get_or_set(|| {
                        let fields: Vec<_> = fields().into_iter().map(|it| it.info).collect();
                        TypeInfo::Struct(StructInfo::new::<Self>(&fields))
                    })
                }
            }

            impl FromReflect for Params {
                fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
                    let mut params = Machine::new().params();
                    params.try_apply(value).ok().map(|()| params)
                }
            }

            impl GetTypeRegistration for Params {
                fn get_type_registration() -> TypeRegistration { registration::<Self>() }
                fn register_type_dependencies(registry: &mut TypeRegistry) {
                    fields().iter().for_each(|field| (field.register)(registry));
                }
            }

            impl Values<runtime::Value> for Params {
                fn values(&self) -> Vec<runtime::Value> { Vec::from([$(self.$field.into()),*]) }
            }
        };
    };
}

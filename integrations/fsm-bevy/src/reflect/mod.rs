//! An agent is reflected as a struct of `state` and `params`. A scene saves all of it, through serde.

mod mirror;

use bevy_ecs::reflect::ReflectComponent;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::utility::{GenericTypeInfoCell, GenericTypePathCell};
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use fsm_ecs::reflect::*;
pub(crate) use mirror::Mirror;

use crate::agent::{Agent, Steppable};

const FIELDS: [&str; 2] = ["state", "params"];

impl<M: Steppable> TypePath for Agent<M> {
    fn type_path() -> &'static str {
        static CELL: GenericTypePathCell = GenericTypePathCell::new();
        CELL.get_or_insert::<Self, _>(|| format!("fsm_bevy::Agent<{}>", M::path_of_type()))
    }

    /// With the machine's module, as in `Agent<guard::Machine>`.
    fn short_type_path() -> &'static str {
        static CELL: GenericTypePathCell = GenericTypePathCell::new();
        CELL.get_or_insert::<Self, _>(|| {
            let path = M::path_of_type();
            let start = path.rmatch_indices("::").nth(1).map_or(0, |(at, _)| at + 2);
            format!("Agent<{}>", &path[start..])
        })
    }

    fn type_ident() -> Option<&'static str> {
        Some("Agent")
    }

    fn crate_name() -> Option<&'static str> {
        Some("fsm_bevy")
    }

    fn module_path() -> Option<&'static str> {
        Some("fsm_bevy")
    }
}

impl<M: Steppable> Typed for Agent<M> {
    fn type_info() -> &'static TypeInfo {
        static CELL: GenericTypeInfoCell = GenericTypeInfoCell::new();
        CELL.get_or_insert::<Self, _>(|| {
            let [state, params] = FIELDS;
            let fields = [
                NamedField::new::<M::Leaf>(state),
                NamedField::new::<M::Inputs>(params),
            ];
            TypeInfo::Struct(StructInfo::new::<Self>(&fields))
        })
    }
}

fsm_ecs::reflect_as! { Struct; impl<M: Steppable> for Agent<M> {
    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        match value.try_downcast_ref::<Self>() {
            Some(agent) => self.clone_from(agent),
            None => apply_fields(self, value)?,
        }
        Ok(())
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }

    /// The two fields alone would lose its clocks, its history and its generator.
    fn to_dynamic(&self) -> Result<Box<dyn PartialReflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }
}}

impl<M: Steppable> Struct for Agent<M> {
    fn field_at(&self, index: usize) -> Option<&dyn PartialReflect> {
        let image = self.mirror.show(self);
        let fields: [&dyn PartialReflect; 2] = [&image.state, &image.params];
        fields.get(index).copied()
    }

    fn field_at_mut(&mut self, index: usize) -> Option<&mut dyn PartialReflect> {
        let (machine, mirror) = self.with_mirror();
        let image = mirror.lend(machine);
        let fields: [&mut dyn PartialReflect; 2] = [&mut image.state, &mut image.params];
        fields.into_iter().nth(index)
    }

    fsm_ecs::fields_by_name! { FIELDS }
}

impl<M: Steppable> FromReflect for Agent<M> {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        let mut agent = Self::default();
        agent.try_apply(value).ok().map(|()| agent)
    }
}

impl<M: Steppable> GetTypeRegistration for Agent<M> {
    fn get_type_registration() -> TypeRegistration {
        let mut registration = registration::<Self>();
        registration.register_type_data::<ReflectComponent, Self>();
        registration.register_type_data::<ReflectDefault, Self>();
        registration.register_type_data::<ReflectSerialize, Self>();
        registration.register_type_data::<ReflectDeserialize, Self>();
        registration
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<M::Leaf>();
        registry.register::<M::Inputs>();
    }
}

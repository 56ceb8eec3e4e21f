//! The `Machine` struct.

use fsm_chart::{Register, Role, Slot, Type, Width};

use super::Emitter;
use super::text::{each, parameter};

impl Emitter<'_> {
    pub(super) fn machine(&self) -> String {
        let fields = each(self.fields(), |(slot, register)| {
            let docs = match (register.role, register.ty) {
                (Role::Lane, Type::State) => "/// The active top-level state.\n",
                (Role::Lane, _) => "/// The active child of a nested state.\n",
                (Role::Stack, _) => "/// Paused children, oldest first.\n",
                _ => "",
            };
            format!(
                "{docs}{}: {},\n",
                self.field(slot),
                self.type_name(register.ty)
            )
        }) + &self.inbox_field();
        let clock = match self.summary.clock {
            Width::Narrow => "u32",
            Width::Wide => "u64",
        };
        format!(
            "/// One agent. The definition is in the code, so any number of agents share it.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct Machine {{\n{fields}}}

            type Clock = {clock};\n"
        )
    }

    /// The methods that make a `Machine`.
    pub(super) fn constructors(&self) -> String {
        let values = each(self.fields(), |(slot, it)| {
            format!(
                "{}: {},\n",
                self.field(slot),
                self.constant(it.ty, it.initial)
            )
        }) + &each(&self.inbox, |(name, ty)| {
            format!("{name}: <{ty}>::EMPTY,\n")
        });
        let reseed = each(self.summary.random, |it| {
            format!(" self.{} = rt::Random::new(seed); ", self.field(it))
        });
        let seed = parameter("seed", "u64", &reseed);
        format!(
            "/// An agent whose random draws, if it makes any, follow from a seed.
            #[must_use]
            pub const fn with_seed({seed}) -> Self {{
                Self {{\n{values}}}
            }}

            /// Restarts the random draws from a seed.
            pub const fn reseed(&mut self, {seed}) {{{reseed}}}\n"
        )
    }

    /// The registers that are fields of `Machine`. A stack is one field.
    pub(super) fn fields(&self) -> impl Iterator<Item = (Slot, Register)> {
        let registers = self
            .plan
            .ids()
            .map(|slot: Slot| (slot, self.plan.get(slot)));
        registers.filter(|(_, it)| !matches!(it.role, Role::Paused | Role::Local))
    }
}

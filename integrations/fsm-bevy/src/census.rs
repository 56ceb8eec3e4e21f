//! Numbers and seeds.

use std::collections::HashSet;

use bevy_ecs::prelude::*;
use fsm_runtime::internal::Random;

use crate::agent::{Agent, Origin, Steppable};

/// Counts the agents of all types, in the order of insertion.
///
/// Unlike an entity's id or its place in a query, that order does not depend on threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Number(pub(crate) u64);

/// How many agents have been inserted, from which the next one's seed follows.
///
/// Save it with your agents, and those that are spawned after loading get the seeds that they would
/// have got in the unbroken game. All machines share it, so that no two draw alike.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Resource, Clone)
)]
#[cfg_attr(feature = "reflect", type_path = "fsm_bevy")]
pub struct Census {
    count: u64,
}

/// The generators that live agents have brought along, which no new agent may be given.
#[derive(Resource, Default)]
pub(crate) struct Brought(HashSet<Stretch>);

/// Four billion draws in a row, of the one sequence that all generators run through.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stretch(u32);

impl Stretch {
    fn of(generator: u64) -> Self {
        Self((Random(generator).position() >> 32) as u32)
    }

    /// An agent may have drawn its way into the next.
    fn and_neighbours(self) -> [Self; 3] {
        [self.0.wrapping_sub(1), self.0, self.0.wrapping_add(1)].map(Self)
    }
}

impl Brought {
    fn has(&self, seed: u64) -> bool {
        let around = Stretch::of(Random::new(seed).0).and_neighbours();
        !self.0.is_empty() && around.iter().any(|it| self.0.contains(it))
    }

    pub(crate) fn add<M: Steppable>(&mut self, agent: &Agent<M>) {
        let generator = M::generator_of(agent).filter(|_| agent.particulars.origin != Origin::New);
        self.0.extend(generator.map(Stretch::of));
    }

    pub(crate) fn remove<M: Steppable>(&mut self, agent: &Agent<M>) {
        let stretches = M::generator_of(agent).map(|it| Stretch::of(it).and_neighbours());
        for stretch in stretches.iter().flatten() {
            self.0.remove(stretch);
        }
    }
}

impl Census {
    /// Gives `agent` what it lacks of a number and a seed.
    pub(crate) fn enrol<M: Steppable>(
        &mut self,
        agent: &mut Agent<M>,
        seed: u64,
        brought: &Brought,
    ) {
        // The rotation keeps neighbouring seeds of the plugin from sharing their agents' seeds.
        let seed_of = |number: u64| seed.rotate_left(32).wrapping_add(number);
        let (machine, particulars) = agent.parts();
        match particulars.origin {
            Origin::New => {
                self.count = self.count.wrapping_add(1);
                while brought.has(seed_of(self.count)) {
                    self.count = self.count.wrapping_add(1);
                }
                machine.reseed(seed_of(self.count));
            }
            Origin::Seeded => self.count = self.count.wrapping_add(1),
            #[cfg(feature = "serde")]
            Origin::Saved => {
                // A clone that is inserted elsewhere is another agent.
                particulars.origin = Origin::Seeded;
                self.count = self.count.max(particulars.number.0);
                return;
            }
        }
        particulars.number = Number(self.count);
    }
}

//! A loop that only reads and writes the bytes of a crowd of guards, and decides nothing. It gets
//! the same inputs and the same vector instructions.

use fsm_runtime::internal::crowd::{Level, dispatch};

use crate::contest::Contestant;
use crate::workload::Senses;

pub struct SameBytes {
    distances: Vec<f32>,
    healths: Vec<f32>,
    clocks: Vec<u32>,
    sights: Vec<bool>,
    states: Vec<bool>,
    triggers: Vec<bool>,
}

impl SameBytes {
    #[inline(always)]
    fn write(&mut self, news: impl Iterator<Item = (usize, Senses)>) {
        let (distances, healths) = (&mut self.distances[..], &mut self.healths[..]);
        let (sights, triggers) = (&mut self.sights[..], &mut self.triggers[..]);
        for (agent, senses) in news {
            distances[agent] = senses.distance;
            sights[agent] = senses.sees_foe;
            healths[agent] = senses.health;
            triggers[agent] |= senses.was_hit;
        }
    }
}

impl Contestant for SameBytes {
    const HAS_STATES: bool = false;

    fn new(agents: usize) -> Self {
        Self {
            distances: vec![1.0; agents],
            healths: vec![1.0; agents],
            clocks: vec![1; agents],
            sights: vec![true; agents],
            states: vec![true; agents],
            triggers: vec![true; agents],
        }
    }

    fn sense(&mut self, news: &[(u32, Senses)]) {
        self.write(news.iter().map(|&(agent, senses)| (agent as usize, senses)));
    }

    fn sense_all(&mut self, senses: &[Senses]) {
        self.write(senses.iter().copied().enumerate());
    }

    #[inline(never)]
    fn update(&mut self, _: f32) {
        dispatch!(Level::new(), _simd => {
            let words = self.distances.iter().zip(&self.healths);
            for (clock, (distance, health)) in self.clocks.iter_mut().zip(words) {
                *clock ^= distance.to_bits() ^ health.to_bits();
            }
            let bytes = self.sights.iter().zip(&self.states);
            for (trigger, (sight, state)) in self.triggers.iter_mut().zip(bytes) {
                *trigger ^= sight ^ state;
            }
        });
    }

    fn leaves(&self) -> Vec<&str> {
        Vec::new()
    }
}

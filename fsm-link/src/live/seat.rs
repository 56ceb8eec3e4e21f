//! One agent: its recording, and what the studio wants of it.

use std::sync::{PoisonError, Weak};

use fsm_chart::{Order, Recordable, Tape};
use fsm_recorder::{Recorder, StandIn};
use fsm_table::Instance;

use super::hub::Hub;
use super::spy::{Glimpse, Spy};
use crate::Linkable;
use crate::tripwire::{Holding, Stride};
use crate::wire::{Act, AgentId, Hit, Setting};

/// Bytes of recording.
pub const ROOMY: usize = 256 << 10;
pub const CRAMPED: usize = 4 << 10;
/// An agent that is never updated must not collect them without end.
const MOST_ACTS: usize = 256;

pub struct Seat {
    hub: Weak<Hub>,
    pub id: AgentId,
    pub name: String,
    pub recorder: Recorder,
    /// The recorder's, while nobody watches.
    capacity: usize,
    pub glimpse: Glimpse,
    overrides: Vec<(String, Setting)>,
    acts: Vec<Act>,
    holding: Holding,
}

impl Seat {
    pub fn new(hub: Weak<Hub>, id: AgentId, name: String, capacity: usize) -> Self {
        Self {
            hub,
            id,
            name,
            recorder: Recorder::with_capacity(capacity),
            capacity,
            glimpse: Glimpse::default(),
            overrides: Vec::new(),
            acts: Vec::new(),
            holding: Holding::default(),
        }
    }

    pub fn set_watched(&mut self, is_watched: bool) {
        (self.recorder).resize(if is_watched { ROOMY } else { self.capacity });
    }

    pub fn set_overrides(&mut self, overrides: &[(String, Setting)]) {
        self.overrides = overrides.to_vec();
    }

    pub fn queue(&mut self, act: &Act) {
        (self.acts).extend((self.acts.len() < MOST_ACTS).then(|| act.clone()));
    }

    pub fn release(&mut self) {
        self.set_watched(false);
        (self.overrides, self.acts) = Default::default();
    }

    pub fn update<A, B, K>(&mut self, agent: &mut A, dt: f32, behavior: &mut B) -> A::Taken
    where
        A: Linkable<B, K>,
        B: ?Sized,
    {
        self.prepare(agent, |seat, agent, path| seat.force(agent, path, behavior));
        let taken = agent.update_on(&mut self.tape(), dt, behavior);
        self.judge(A::rules_taken(&taken));
        taken
    }

    pub fn settle<A, B, K>(&mut self, agent: &mut A, dt: f32, behavior: &mut B) -> A::Settled
    where
        A: Linkable<B, K>,
        B: ?Sized,
    {
        self.prepare(agent, |seat, agent, path| seat.force(agent, path, behavior));
        let taken = agent.settle_on(&mut self.tape(), dt, behavior);
        self.judge(A::rules_settled(&taken));
        taken
    }

    pub fn follow<A, B, K>(&mut self, agent: &mut A, dt: f32, behavior: &mut B)
    where
        A: Linkable<B, K>,
        B: ?Sized,
    {
        self.prepare(agent, |seat, agent, path| {
            seat.with_copy(agent, |seat, copy, nobody| seat.force(copy, path, nobody));
            if let Some(state) = agent.target(path) {
                agent.obey_on(&mut (), Order::Force(state), behavior);
            }
        });
        self.with_copy(agent, |seat, copy, nobody| {
            let taken = copy.update_on(&mut seat.tape(), dt, nobody);
            seat.judge(taken.iter().map(|it| it.index()));
        });
    }

    /// The copy is interpreted, since only then can its steps be kept out of the log.
    fn with_copy<A: Linkable<B, K>, B: ?Sized, K>(
        &mut self,
        agent: &A,
        step: impl FnOnce(&mut Self, &mut Instance, &mut StandIn),
    ) {
        let Some(hub) = self.hub.upgrade() else {
            return;
        };
        agent.inspect(|agent| {
            let machine = hub.machine_for(agent.plan);
            let definition = machine.definition();
            let copy = &mut Instance::from_registers(definition, agent.registers);
            step(self, copy, &mut StandIn::new(definition));
        });
    }

    /// Does what the studio has asked for.
    fn prepare<A: Linkable<B, K>, B: ?Sized, K>(
        &mut self,
        agent: &mut A,
        mut force: impl FnMut(&mut Self, &mut A, &str),
    ) {
        for act in std::mem::take(&mut self.acts) {
            match &act {
                Act::Fire(trigger, None) => agent.write(trigger, true.into()),
                Act::Fire(trigger, Some(value)) => agent.carry(trigger, value.into()),
                Act::Force(path) => force(self, agent, path),
            }
        }
        for (param, value) in &self.overrides {
            agent.write(param, value.into());
        }
    }

    fn force<A, B, K>(&mut self, agent: &mut A, path: &str, behavior: &mut B)
    where
        A: Linkable<B, K>,
        B: ?Sized,
    {
        if let Some(state) = agent.target(path) {
            agent.obey_on(&mut self.tape(), Order::Force(state), behavior);
            self.judge([]);
        }
    }

    fn tape(&mut self) -> impl Tape {
        Spy {
            reel: self.recorder.tape().expect("a seat's recorder is on"),
            glimpse: &mut self.glimpse,
            hub: &self.hub,
            overrides: &self.overrides,
        }
    }

    /// Pauses the game if the latest step has hit a breakpoint.
    fn judge(&mut self, taken: impl IntoIterator<Item = usize>) {
        let Some((machine, [before, after])) = self.glimpse.agents() else {
            return;
        };
        let stride = Stride {
            name: &self.name,
            before,
            after,
            taken: &Vec::from_iter(taken),
        };
        let wires = machine.wires.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(breakpoint) = self.holding.judge(&wires, &stride)
            && let Some(hub) = self.hub.upgrade()
        {
            hub.brake().hit(Hit {
                breakpoint,
                agent: self.id,
                update: self.glimpse.updates,
            });
        }
    }
}

//! An agent with no game.

use fsm_chart::Plan;
use fsm_link::tripwire::{Holding, Stride, Tripwire};
use fsm_link::wire::{Act, BreakpointId, Setting, Trap};
use fsm_recorder::{Recorder, Recording, StandIn};
use fsm_table::{Definition, Instance};

use crate::Answer;

const DT: f32 = 1.0 / 60.0;
/// Bytes of recording.
const CAPACITY: usize = 8 << 20;

pub struct Simulator {
    pub seed: u32,
    agent: Instance,
    recorder: Recorder,
    holding: Holding,
}

impl Simulator {
    pub fn new(definition: &Definition, seed: u32) -> Self {
        Self {
            seed,
            agent: Instance::with_seed(definition, seed.into()),
            recorder: Recorder::with_capacity(CAPACITY),
            holding: Holding::default(),
        }
    }

    pub fn agent(&self) -> &Instance {
        &self.agent
    }

    pub fn recording(&self) -> Recording {
        self.recorder.recording()
    }

    /// Takes up an edit, as hot reload would. An agent that is still untouched gets the new defaults.
    pub fn migrate(&mut self, definition: &Definition) {
        let new = |definition| Instance::with_seed(definition, self.seed.into());
        if self.agent == new(self.agent.definition()) {
            self.agent = new(definition);
        }
        self.agent.migrate(definition);
    }

    pub fn set(&mut self, param: &str, value: &Setting) -> Answer<()> {
        let param = self.agent.definition().param(param);
        let outcome = param.and_then(|it| self.agent.set(it, value));
        outcome.map_err(|error| error.to_string())
    }

    pub fn act(&mut self, act: &Act) -> Answer<()> {
        let (definition, agent) = (self.agent.definition().clone(), &mut self.agent);
        let outcome = match act {
            Act::Fire(trigger, value) => definition.param(trigger).and_then(|it| match value {
                Some(value) => agent.fire_with(it, value),
                None => agent.fire(it),
            }),
            Act::Force(path) => (definition.state(path))
                .map(|state| _ = self.recorder.force_state(agent, state, &mut ())),
        };
        outcome.map_err(|error| error.to_string())
    }

    /// Makes `count` updates, or stops at the first that hits one of the traps.
    pub fn advance(
        &mut self,
        count: u32,
        traps: impl FnOnce(&Plan) -> Vec<Trap>,
    ) -> Option<BreakpointId> {
        let definition = self.agent.definition().clone();
        let (plan, traps) = (definition.plan(), traps(definition.plan()).into_iter());
        let wires = Vec::from_iter(traps.filter_map(|it| Tripwire::new(it, plan)));
        (0..count).find_map(|_| {
            let before = self.agent.clone();
            let taken = self.recorder.update(&mut self.agent, DT, &mut ());
            let stride = Stride {
                name: "",
                before: before.agent(),
                after: self.agent.agent(),
                taken: &Vec::from_iter(taken.iter().map(|it| it.index())),
            };
            self.holding.judge(&wires, &stride)
        })
    }

    /// Goes back to just after `update`, and returns whether that is earlier than the present.
    pub fn rewind(&mut self, update: u64) -> bool {
        let (recording, definition) = (self.recording(), self.agent.definition().clone());
        if update >= recording.updates().end - 1 {
            return false;
        }
        *self = Self::new(&definition, self.seed);
        for moment in recording.moments().take_while(|it| it.update() <= update) {
            self.agent = moment.before().clone();
            let mut nobody = StandIn::new(moment.before().definition());
            nobody.take(&mut self.recorder, &mut self.agent, moment.step());
        }
        self.agent.migrate(&definition);
        true
    }
}

//! The semantics, as the manual words them.

mod choose;
mod entry;
mod parameters;
mod steps;
mod take;
mod tally;
mod time;
mod tree;
mod update;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use fsm_compiler::model::{Effects, EventId, Expr, Machine, ROOT, Shape, StateId};
use fsm_runtime::internal::Random;

use crate::agent::{Agent, Answers, Command, Outcome};
use crate::expression::{World, draws_needed, evaluate};
use crate::game::{Call, Game, Occasion};
use crate::value::Value;
use entry::{Entry, Memory};
use parameters::{Parameters, Reader};
pub use tally::Tally;
use time::{Ticks, seconds};
use tree::Entered;

/// An agent that works everything out from the model, each time.
#[derive(Clone)]
pub struct Oracle<'m> {
    machine: &'m Machine,
    /// Until the start, this has the initial states, since questions answer with those.
    root: Entered,
    is_started: bool,
    parameters: Parameters<'m>,
    /// The child that each state would go back to.
    history: BTreeMap<StateId, StateId>,
    memories: BTreeMap<Entry, Memory>,
    random: Random,
    /// What has happened so far.
    pub tally: Tally,
}

impl<'m> Oracle<'m> {
    /// An agent that has not started, with seed 0.
    pub fn new(machine: &'m Machine) -> Self {
        let entries = machine
            .state_ids()
            .flat_map(|state| Entry::all_of(machine, state));
        Self {
            machine,
            root: Entered::initial(machine, ROOT),
            is_started: false,
            parameters: Parameters::new(machine),
            history: BTreeMap::new(),
            memories: entries.map(|entry| (entry, Memory::default())).collect(),
            random: Random::new(0),
            tally: Tally::default(),
        }
    }

    /// The same for agents that differ only in their generators, and in clocks that are past
    /// `longest` seconds. A search can tell by it where it has been.
    pub fn likeness(&self, longest: f64) -> u64 {
        let (longest, hasher) = (time::fixed_wait(longest), &mut DefaultHasher::new());
        for node in self.root.all_entered() {
            (
                node.state,
                self.root.is_active(node.state),
                node.clock.min(longest),
            )
                .hash(hasher);
        }
        for memory in self.memories.values() {
            memory.held_at_most(longest).hash(hasher);
        }
        (self.is_started, &self.history, self.parameters.likeness()).hash(hasher);
        hasher.finish()
    }

    fn is_finished(&self) -> bool {
        self.is_done(&self.root)
    }

    fn is_done(&self, node: &Entered) -> bool {
        match self.machine[node.state].shape {
            Shape::Leaf | Shape::Final => false,
            Shape::Exclusive { .. } => self.machine[node.active[0].state].shape == Shape::Final,
            Shape::Parallel => node.active.iter().all(|region| self.is_done(region)),
        }
    }

    fn value(&self, expr: &Expr, draws: &[u32], reader: Reader) -> Value {
        let world = World {
            machine: self.machine,
            read: &|parameter| self.parameters.read(parameter, reader),
            is_active: &|state| self.root.is_active(state),
        };
        evaluate(expr, draws, &world)
    }

    /// The value of an expression that can have neither a trigger nor a draw.
    fn number(&self, expr: &Expr) -> f32 {
        self.value(expr, &[], Reader::Other).float()
    }

    fn draw_for(&mut self, expr: &Expr) -> Vec<u32> {
        (0..draws_needed(expr))
            .map(|_| self.random.draw())
            .collect()
    }

    /// `set` runs just before the callback of its occasion, and `emit` just after.
    fn perform(&mut self, effects: &Effects, occasion: Occasion, clock: Ticks, game: &mut Game) {
        self.set(effects);
        self.call(occasion, clock, game);
        self.emit(effects.emit, clock, game);
    }

    fn set(&mut self, effects: &Effects) {
        for assignment in &effects.set {
            let draws = self.draw_for(&assignment.value);
            let value = self.value(&assignment.value, &draws, Reader::Other);
            self.parameters.write(assignment.parameter, value);
            self.tally.count_expression(&assignment.value);
        }
    }

    fn emit(&mut self, event: Option<EventId>, clock: Ticks, game: &mut Game) {
        if let Some(event) = event {
            self.call(Occasion::Emit(event), clock, game);
        }
    }

    /// Runs a callback, and returns the target of its last `go_to`.
    fn call(&mut self, occasion: Occasion, clock: Ticks, game: &mut Game) -> Option<StateId> {
        let meddling = game.hear(Call {
            occasion,
            time: seconds(clock),
            parameters: self.parameters.all(),
        });
        if let Some(input) = meddling.input {
            self.parameters.receive(input);
            self.tally.count("write from a callback");
        }
        meddling.requests.last().copied()
    }
}

impl Agent for Oracle<'_> {
    fn apply(&mut self, command: Command, game: &mut Game) -> Outcome {
        match command {
            Command::Update(dt) => return Outcome::Taken(self.update(dt, game)),
            Command::Settle(dt) => return Outcome::Taken(self.settle(dt, game)),
            Command::Push(state) => return Outcome::Possible(self.push_state(state, game)),
            Command::Pop(state) => return Outcome::Possible(self.pop_state(state, game)),
            Command::Input(input) => self.parameters.receive(input),
            Command::Force(state) => self.force_state(state, game),
            Command::Clear => self.clear_paused(ROOT, game),
            Command::Stop => self.stop(game),
            Command::Seed(seed) => self.random = Random::new(seed),
        }
        Outcome::Nothing
    }

    fn answers(&self, machine: &Machine) -> Answers {
        let root = &self.root;
        let states = || machine.state_ids().skip(1);
        let time = |state| Some((state, seconds(root.find(state)?.clock)));
        Answers {
            leaf: root.leaf().state,
            time_in_leaf: seconds(root.leaf().clock),
            is_finished: self.is_finished(),
            active: states().filter(|&state| root.is_active(state)).collect(),
            paused: states().filter(|&state| root.is_paused(state)).collect(),
            times: states().filter_map(time).collect(),
            tour: root.children().flat_map(Entered::tour).collect(),
            parameters: self.parameters.all(),
        }
    }
}

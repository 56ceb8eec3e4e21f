//! What an agent's callbacks see, in terms of the checked machine.

use std::collections::{HashMap, HashSet};

use fsm_compiler::model::{
    Assignment, EventId, Machine, ParameterId, ReactionId, Requirements, StateId, TransitionId,
    Type,
};
use fsm_table::{Behavior, Context, Definition, Event, Param, State, Transition, Value};

/// One callback, with the `set` before it and the `emit` after it.
pub struct Occasion {
    pub call: Call,
    /// What its conditions read, as far as that can still be seen.
    pub compared: Vec<Reading>,
    pub written: Vec<Reading>,
    pub event: Option<EventId>,
}

pub type Reading = (ParameterId, Value);

#[derive(Clone, Copy)]
pub enum Call {
    State(Verb, StateId),
    Transition(Taken),
    Reaction(ReactionId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Exit,
    Pause,
    Enter,
    Resume,
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Exit => "exit",
            Self::Pause => "pause",
            Self::Enter => "enter",
            Self::Resume => "resume",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Taken {
    pub id: TransitionId,
    pub source: StateId,
    pub target: StateId,
}

pub struct Recorder<'a> {
    machine: &'a Machine,
    states: HashMap<State, StateId>,
    events: HashMap<Event, EventId>,
    /// In written order, like the machine's.
    pub params: Vec<Param>,
    pub occasions: Vec<Occasion>,
    /// Parameters that may have been written since conditions were last tested.
    overwritten: HashSet<ParameterId>,
}

impl<'a> Recorder<'a> {
    pub fn new(machine: &'a Machine, definition: &Definition) -> Self {
        let states = definition.states().zip(machine.state_ids().skip(1));
        Self {
            machine,
            states: states.collect(),
            events: definition.events().zip(machine.event_ids()).collect(),
            params: definition.params().collect(),
            occasions: Vec::new(),
            overwritten: HashSet::new(),
        }
    }

    pub fn clear(&mut self) {
        self.occasions.clear();
        self.overwritten.clear();
    }

    fn record_state(&mut self, verb: Verb, state: State, cx: &Context) {
        let (machine, state) = (self.machine, self.states[&state]);
        let set: &[Assignment] = match verb {
            Verb::Enter => &machine[state].on_enter.set,
            Verb::Exit => &machine[state].on_exit.set,
            Verb::Pause | Verb::Resume => &[],
        };
        self.record(Call::State(verb, state), &Requirements::default(), set, cx);
    }

    fn record(&mut self, call: Call, needs: &Requirements, set: &[Assignment], cx: &Context) {
        let machine = self.machine;
        let written = set.iter().map(|it| it.parameter);
        self.overwritten.extend(written.clone());

        let conditions = needs.conditions.iter();
        let mut compared: Vec<_> = conditions
            .flat_map(|it| machine.parameters_in(it))
            .collect();
        // A flag's value is plain from its condition.
        compared.retain(|id| machine.type_of(*id) != Type::Bool && !self.overwritten.contains(id));
        compared.sort_unstable();
        compared.dedup();

        let read = |id: ParameterId| Some((id, cx.get(self.params[id.0]).ok()?));
        self.occasions.push(Occasion {
            call,
            compared: compared.into_iter().filter_map(read).collect(),
            written: written.filter_map(read).collect(),
            event: None,
        });
    }
}

impl Behavior for Recorder<'_> {
    fn transition(&mut self, transition: Transition, cx: &mut Context) {
        let taken = Taken {
            id: TransitionId(transition.rule() as usize),
            source: self.states[&transition.source()],
            target: self.states[&transition.target()],
        };
        let (call, it) = (Call::Transition(taken), &self.machine[taken.id]);
        self.record(call, &it.requirements, &it.effects.set, cx);
    }

    fn react(&mut self, rule: u32, cx: &Context) {
        let id = ReactionId(rule as usize - self.machine.transitions.len());
        let it = &self.machine[id];
        // A reaction runs as soon as it is tested, and whatever follows it is tested afterwards.
        self.overwritten.clear();
        self.record(Call::Reaction(id), &it.requirements, &it.effects.set, cx);
        self.overwritten.clear();
    }

    fn emit(&mut self, event: Event, _: &mut Context) {
        if let Some(occasion) = self.occasions.last_mut() {
            occasion.event = Some(self.events[&event]);
        }
    }

    fn enter(&mut self, state: State, cx: &mut Context) {
        self.record_state(Verb::Enter, state, cx);
    }

    fn exit(&mut self, state: State, cx: &mut Context) {
        self.record_state(Verb::Exit, state, cx);
    }

    fn pause(&mut self, state: State, cx: &mut Context) {
        self.record_state(Verb::Pause, state, cx);
    }

    fn resume(&mut self, state: State, cx: &mut Context) {
        self.record_state(Verb::Resume, state, cx);
    }
}

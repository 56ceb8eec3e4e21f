//! The interpreter as an `Agent`.

use fsm_compiler::model::{EventId, Machine, StateId};
use fsm_oracle::{Agent, Answers, Call, Command, Game, Input, Occasion, Outcome, Route, Value};
use fsm_table::{
    Behavior, Context, Definition, Event, Instance, Param, Snapshot, State, Transition,
    UpdateContext,
};

use crate::agent::{Executor, carried, private, public, state_id};

pub struct Interpreted {
    instance: Instance,
    handles: Handles,
}

/// In written order.
struct Handles {
    states: Vec<State>,
    params: Vec<Param>,
    events: Vec<Event>,
}

impl Interpreted {
    pub fn new(definition: &Definition) -> Self {
        Self {
            instance: Instance::new(definition),
            handles: Handles {
                states: definition.states().collect(),
                params: definition.params().collect(),
                events: definition.events().collect(),
            },
        }
    }
}

impl Handles {
    fn state(&self, id: StateId) -> State {
        self.states[id.0 - 1]
    }

    fn route(&self, transition: Transition) -> Route {
        Route {
            source: state_id(&self.states, transition.source()),
            target: state_id(&self.states, transition.target()),
        }
    }

    fn values(&self, machine: &Machine, get: impl Fn(Param) -> fsm_runtime::Value) -> Vec<Value> {
        let ids = machine.parameter_ids();
        ids.map(|id| private(machine, id, get(self.params[id.0])))
            .collect()
    }
}

struct Listener<'a, 'm>(&'a Handles, &'a mut Game<'m>);

impl Listener<'_, '_> {
    /// Returns the targets for `go_to`.
    fn hear(&mut self, occasion: Occasion, cx: &mut Context) -> Vec<StateId> {
        let Self(handles, game) = self;
        let meddling = game.hear(Call {
            occasion,
            time: cx.time_in_state(),
            parameters: handles.values(game.machine, |param| cx.get(param).unwrap()),
        });
        match meddling.input {
            Some(Input::Set(id, value)) => {
                cx.set(handles.params[id.0], public(game.machine, id, value))
                    .unwrap();
            }
            Some(Input::Fire(id)) => cx.fire(handles.params[id.0]).unwrap(),
            other => assert_eq!(other, None),
        }
        meddling.requests
    }

    fn id(&self, state: State) -> StateId {
        state_id(&self.0.states, state)
    }
}

impl Behavior for Listener<'_, '_> {
    fn before_update(&mut self, cx: &mut Context, _: f32) {
        self.hear(Occasion::BeforeUpdate, cx);
    }

    fn transition(&mut self, transition: Transition, cx: &mut Context) {
        self.hear(Occasion::Transition(self.0.route(transition)), cx);
    }

    fn emit(&mut self, event: Event, cx: &mut Context) {
        let position = self.0.events.iter().position(|&it| it == event);
        self.hear(Occasion::Emit(EventId(position.unwrap())), cx);
    }

    fn enter(&mut self, state: State, cx: &mut Context) {
        self.hear(Occasion::Enter(self.id(state)), cx);
    }

    fn exit(&mut self, state: State, cx: &mut Context) {
        self.hear(Occasion::Exit(self.id(state)), cx);
    }

    fn pause(&mut self, state: State, cx: &mut Context) {
        self.hear(Occasion::Pause(self.id(state)), cx);
    }

    fn resume(&mut self, state: State, cx: &mut Context) {
        self.hear(Occasion::Resume(self.id(state)), cx);
    }

    fn while_paused(&mut self, state: State, cx: &mut Context, _: f32) {
        self.hear(Occasion::WhilePaused(self.id(state)), cx);
    }

    fn update(&mut self, state: State, cx: &mut UpdateContext, _: f32) {
        for target in self.hear(Occasion::Update(self.id(state)), cx) {
            cx.go_to(self.0.state(target));
        }
    }
}

impl Agent for Interpreted {
    fn apply(&mut self, command: Command, game: &mut Game) -> Outcome {
        let (agent, handles, machine) = (&mut self.instance, &self.handles, game.machine);
        let behavior: &mut dyn Behavior = match game.is_absent() {
            true => &mut (),
            false => &mut Listener(handles, game),
        };
        let state = |id| handles.state(id);
        let taken =
            |all: Vec<_>| Outcome::Taken(all.into_iter().map(|it| handles.route(it)).collect());
        match command {
            Command::Update(dt) => return taken(agent.update(dt, behavior)),
            Command::Settle(dt) => return taken(agent.settle(dt, behavior)),
            Command::Push(id) => return Outcome::Possible(agent.push_state(state(id), behavior)),
            Command::Pop(id) => return Outcome::Possible(agent.pop_state(state(id), behavior)),
            Command::Force(id) => agent.force_state(state(id), behavior).unwrap(),
            Command::Clear => agent.clear_paused(behavior),
            Command::Stop => agent.stop(behavior),
            Command::Seed(seed) => agent.reseed(seed),
            Command::Input(Input::Set(id, value)) => {
                agent
                    .set(handles.params[id.0], public(machine, id, value))
                    .unwrap();
            }
            Command::Input(Input::Fire(id)) => assert!(agent.send(&machine[id].name.value)),
            Command::Input(Input::FireWith(id, value)) => {
                agent
                    .fire_with(handles.params[id.0], carried(machine, id, value))
                    .unwrap();
            }
        }
        Outcome::Nothing
    }

    fn answers(&self, machine: &Machine) -> Answers {
        let (agent, handles) = (&self.instance, &self.handles);
        let parameters = handles.values(machine, |param| agent.get(param).unwrap());
        answers!(agent, &handles.states, parameters)
    }
}

impl Executor for Interpreted {
    fn explanation(&self) -> String {
        self.instance.explain().to_string()
    }

    fn save(&self) -> Snapshot {
        self.instance.snapshot()
    }

    fn load(&mut self, snapshot: &Snapshot) {
        self.instance = Instance::restore(self.instance.definition(), snapshot).unwrap();
    }
}

//! Generated code as an `Agent`, and what all executors have in common.

use fsm_compiler::model::{EventId, Machine, ParameterId, StateId};
use fsm_oracle::{Agent, Command, Game, Input, Outcome, Route, Value};
use fsm_runtime::{Snapshot, StateMachine, Step};

include!(concat!(env!("OUT_DIR"), "/contexts.rs"));

/// An agent that the product runs.
pub trait Executor: Agent {
    fn explanation(&self) -> String;
    fn save(&self) -> Snapshot;
    fn load(&mut self, snapshot: &Snapshot);
}

/// A generated `Machine`.
pub trait Generated: StateMachine + Executor {
    fn route(transition: Self::Transition) -> Route;
    fn event_id(event: Self::Event) -> EventId;
}

/// A value of `parameter`, as the product takes it.
pub fn public(machine: &Machine, parameter: ParameterId, value: Value) -> fsm_runtime::Value {
    match value {
        Value::Float(value) => value.into(),
        Value::Int(value) => value.into(),
        Value::Bool(value) => value.into(),
        Value::Enum(_) => machine[parameter].values[value.position()]
            .value
            .as_str()
            .into(),
    }
}

/// The reverse of [`public`].
pub fn private(machine: &Machine, parameter: ParameterId, value: fsm_runtime::Value) -> Value {
    match value {
        fsm_runtime::Value::Float(value) => Value::Float(value),
        fsm_runtime::Value::Int(value) => Value::Int(value),
        fsm_runtime::Value::Bool(value) => Value::Bool(value),
        _ => {
            let mut all = (0..=u8::MAX)
                .map(Value::Enum)
                .take(machine[parameter].values.len());
            all.find(|&it| public(machine, parameter, it) == value)
                .unwrap()
        }
    }
}

/// The value that `trigger` carries, as the product takes it.
pub fn carried(machine: &Machine, trigger: ParameterId, value: Value) -> fsm_runtime::Value {
    public(machine, machine[trigger].carries.unwrap().0, value)
}

/// The model counts the machine itself as state 0.
pub fn state_id<S: PartialEq>(states: &[S], state: S) -> StateId {
    StateId(1 + states.iter().position(|it| *it == state).unwrap())
}

pub fn route<M: StateMachine>(source: M::State, target: M::State) -> Route {
    Route {
        source: state_id(M::STATES, source),
        target: state_id(M::STATES, target),
    }
}

/// The `Answers` of `$agent`, given a slice of its states and the values of its parameters.
macro_rules! answers {
    ($agent:expr, $states:expr, $parameters:expr) => {{
        let id = |state| $crate::agent::state_id($states, state);
        let states = || $states.iter().copied();
        let active = Vec::from_iter(states().filter(|&it| $agent.is_in(it)));
        assert_eq!(active, Vec::from_iter($agent.active()));
        let tour = std::cell::RefCell::new(Vec::new());
        let pass = |state| tour.borrow_mut().push(id(state));
        $agent.visit(pass, pass);
        fsm_oracle::Answers {
            leaf: id($agent.state()),
            time_in_leaf: $agent.time_in_state(),
            is_finished: $agent.is_finished(),
            active: active.into_iter().map(id).collect(),
            paused: states()
                .filter(|&it| $agent.is_paused(it))
                .map(id)
                .collect(),
            times: states()
                .filter_map(|it| Some((id(it), $agent.time_in(it)?)))
                .collect(),
            tour: tour.into_inner(),
            parameters: $parameters,
        }
    }};
}

pub fn parameters<M: StateMachine>(agent: &M, machine: &Machine) -> Vec<Value> {
    let value = |id: ParameterId| private(machine, id, agent.get(M::PARAMS[id.0]));
    machine.parameter_ids().map(value).collect()
}

pub fn apply<'m, M>(agent: &mut M, command: Command, game: &mut Game<'m>) -> Outcome
where
    M: Generated + Step<Game<'m>> + Step<()>,
{
    let machine = game.machine;
    let state = |id: StateId| M::STATES[id.0 - 1];
    let taken = |all: &[M::Transition]| Outcome::Taken(all.iter().copied().map(M::route).collect());
    match command {
        Command::Update(dt) if game.is_absent() => return taken(&agent.update(dt, &mut ())),
        Command::Settle(dt) if game.is_absent() => return taken(&agent.settle(dt, &mut ())),
        Command::Update(dt) => return taken(&agent.update(dt, game)),
        Command::Settle(dt) => return taken(&agent.settle(dt, game)),
        Command::Push(id) => return Outcome::Possible(agent.push_state(state(id), game)),
        Command::Pop(id) => return Outcome::Possible(agent.pop_state(state(id), game)),
        Command::Force(id) => agent.force_state(state(id), game),
        Command::Clear => agent.clear_paused(game),
        Command::Stop => agent.stop(game),
        Command::Seed(seed) => agent.reseed(seed),
        Command::Input(Input::Set(id, value)) => {
            agent
                .set(M::PARAMS[id.0], public(machine, id, value))
                .unwrap();
        }
        Command::Input(Input::Fire(id)) => assert!(agent.send(&machine[id].name.value)),
        Command::Input(Input::FireWith(id, value)) => {
            agent
                .fire_with(M::PARAMS[id.0], carried(machine, id, value))
                .unwrap();
        }
    }
    Outcome::Nothing
}

/// Makes the `Machine` of a generated module an `Agent`, and a `Game` its `Behavior`.
macro_rules! generated_agent {
    ($module:ident) => {
        const _: () = {
            use fsm_compiler::model::{self, EventId, StateId};
            use fsm_oracle::{Agent, Answers, Call, Command, Game, Occasion, Outcome, Route};
            use $crate::agent::{self, Executor, Generated};
            use $module::{Behavior, Context, Event, Machine, State, Transition, UpdateContext};

            context_of!($module);

            fn id(state: State) -> StateId {
                agent::state_id(&State::ALL, state)
            }

            /// Returns the targets for `go_to`.
            fn hear(game: &mut Game, occasion: Occasion, cx: &mut Context) -> Vec<StateId> {
                let meddling = game.hear(Call {
                    occasion,
                    time: cx.time_in_state(),
                    parameters: read(cx),
                });
                if let Some(input) = meddling.input {
                    write(cx, input);
                }
                meddling.requests
            }

            impl Behavior for Game<'_> {
                fn before_update(&mut self, cx: &mut Context, _: f32) {
                    hear(self, Occasion::BeforeUpdate, cx);
                }
                fn transition(&mut self, transition: Transition, cx: &mut Context) {
                    hear(self, Occasion::Transition(Machine::route(transition)), cx);
                }
                fn emit(&mut self, event: Event, cx: &mut Context) {
                    hear(self, Occasion::Emit(Machine::event_id(event)), cx);
                }
                fn enter(&mut self, state: State, cx: &mut Context) {
                    hear(self, Occasion::Enter(id(state)), cx);
                }
                fn exit(&mut self, state: State, cx: &mut Context) {
                    hear(self, Occasion::Exit(id(state)), cx);
                }
                fn pause(&mut self, state: State, cx: &mut Context) {
                    hear(self, Occasion::Pause(id(state)), cx);
                }
                fn resume(&mut self, state: State, cx: &mut Context) {
                    hear(self, Occasion::Resume(id(state)), cx);
                }
                fn while_paused(&mut self, state: State, cx: &mut Context, _: f32) {
                    hear(self, Occasion::WhilePaused(id(state)), cx);
                }
                fn update(&mut self, state: State, cx: &mut UpdateContext, _: f32) {
                    for target in hear(self, Occasion::Update(id(state)), cx) {
                        cx.go_to(State::ALL[target.0 - 1]);
                    }
                }
            }

            impl Generated for Machine {
                fn route(transition: Transition) -> Route {
                    agent::route::<Self>(transition.source(), transition.target())
                }

                fn event_id(event: Event) -> EventId {
                    EventId(Event::ALL.iter().position(|&it| it == event).unwrap())
                }
            }

            impl Agent for Machine {
                fn apply(&mut self, command: Command, game: &mut Game) -> Outcome {
                    agent::apply(self, command, game)
                }

                fn answers(&self, machine: &model::Machine) -> Answers {
                    answers!(self, &State::ALL, agent::parameters(self, machine))
                }
            }

            impl Executor for Machine {
                fn explanation(&self) -> String {
                    self.explain().to_string()
                }

                fn save(&self) -> fsm_runtime::Snapshot {
                    self.snapshot()
                }

                fn load(&mut self, snapshot: &fsm_runtime::Snapshot) {
                    *self = Self::restore(snapshot).unwrap();
                }
            }
        };
    };
}

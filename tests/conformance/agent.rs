//! Any executor, behind names.

use fsm_runtime::Snapshot;

use crate::scenario::Command;

/// One callback, or the result of a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub verb: &'static str,
    pub name: String,
    pub time: f32,
}

/// Records callbacks. With a generator it also meddles, through `go_to`.
#[derive(Clone, Default)]
pub struct Recorder {
    pub calls: Vec<Call>,
    pub meddler: Option<fastrand::Rng>,
}

impl Recorder {
    pub fn meddling(seed: u64) -> Self {
        Self {
            calls: Vec::new(),
            meddler: Some(fastrand::Rng::with_seed(seed)),
        }
    }

    pub fn record(&mut self, verb: &'static str, name: impl ToString, time: f32) {
        self.calls.push(Call {
            verb,
            name: name.to_string(),
            time,
        });
    }

    /// Now and then, the index of a state to go to.
    pub fn request(&mut self, states: usize) -> Option<usize> {
        let random = self.meddler.as_mut()?;
        (random.u8(..40) == 0).then(|| random.usize(..states))
    }
}

/// The answers to every question.
#[derive(Clone, Debug, PartialEq)]
pub struct Answers {
    pub leaf: String,
    pub time_in_leaf: f32,
    pub is_finished: bool,
    pub active: Vec<String>,
    pub paused: Vec<String>,
    pub times: Vec<Option<f32>>,
    /// `visit`, with `)` after the insides of each state.
    pub tour: Vec<String>,
}

pub trait Agent {
    fn apply(&mut self, command: &Command, recorder: &mut Recorder);
    fn answers(&self) -> Answers;
    fn explanation(&self) -> String;
    fn save(&self) -> Snapshot;
    fn load(&mut self, snapshot: &Snapshot);
}

/// The `answers` of `$machine`, given its states and a way to name one.
macro_rules! answers {
    ($machine:expr, $states:expr, $name:expr) => {{
        let tour = std::cell::RefCell::new(Vec::new());
        $machine.visit(
            |state| tour.borrow_mut().push($name(state)),
            |_| tour.borrow_mut().push(")".to_owned()),
        );
        $crate::agent::Answers {
            leaf: $name($machine.state()),
            time_in_leaf: $machine.time_in_state(),
            is_finished: $machine.is_finished(),
            active: $machine.active().map($name).collect(),
            paused: $states
                .filter(|&state| $machine.is_paused(state))
                .map($name)
                .collect(),
            times: $states.map(|state| $machine.time_in(state)).collect(),
            tour: tour.into_inner(),
        }
    }};
}

/// Implements `Agent` for the `Machine` of a generated module.
macro_rules! generated_agent {
    ($module:ident) => {
        const _: () = {
            use $crate::agent::{Agent, Answers, Recorder};
            use $crate::scenario::Command;
            use $module::{
                Behavior, Context, Event, Machine, Param, State, Transition, UpdateContext,
            };

            fn route(transition: Transition) -> String {
                format!(
                    "{} -> {}",
                    transition.source().name(),
                    transition.target().name()
                )
            }

            impl Behavior for Recorder {
                fn before_update(&mut self, cx: &mut Context, dt: f32) {
                    self.record("before_update", dt, cx.time_in_state());
                }
                fn transition(&mut self, transition: Transition, cx: &mut Context) {
                    self.record("transition", route(transition), cx.time_in_state());
                }
                fn emit(&mut self, event: Event, cx: &mut Context) {
                    self.record("emit", Event::name(event), cx.time_in_state());
                }
                fn enter(&mut self, state: State, cx: &mut Context) {
                    self.record("enter", state.name(), cx.time_in_state());
                }
                fn exit(&mut self, state: State, cx: &mut Context) {
                    self.record("exit", state.name(), cx.time_in_state());
                }
                fn pause(&mut self, state: State, cx: &mut Context) {
                    self.record("pause", state.name(), cx.time_in_state());
                }
                fn resume(&mut self, state: State, cx: &mut Context) {
                    self.record("resume", state.name(), cx.time_in_state());
                }
                fn while_paused(&mut self, state: State, cx: &mut Context, _: f32) {
                    self.record("while_paused", state.name(), cx.time_in_state());
                }
                fn update(&mut self, state: State, cx: &mut UpdateContext, _: f32) {
                    self.record("update", state.name(), cx.time_in_state());
                    if let Some(target) = self.request(State::ALL.len()) {
                        cx.go_to(State::ALL[target]);
                    }
                }
            }

            impl Agent for Machine {
                fn apply(&mut self, command: &Command, recorder: &mut Recorder) {
                    let state = |name| State::from_name(name).unwrap();
                    let mut taken = Vec::new();
                    let mut answer = true;
                    match *command {
                        Command::Set(ref name, value) => {
                            Param::from_name(name)
                                .map(|param| self.set(param, value))
                                .unwrap()
                                .unwrap();
                        }
                        Command::Fire(ref name) => answer = self.send(name),
                        Command::Update(dt) => {
                            // An update without callbacks goes its own way, to the same end.
                            let mut silent = *self;
                            let unheard = silent.update(dt, &mut ());
                            taken = self.update(dt, recorder).to_vec();
                            assert_eq!(*unheard, taken);
                            if recorder.meddler.is_none() && silent != *self {
                                assert_eq!(silent.snapshot(), self.snapshot());
                            }
                        }
                        Command::Settle(dt) => taken = self.settle(dt, recorder).to_vec(),
                        Command::Force(ref name) => self.force_state(state(name), recorder),
                        Command::Push(ref name) => answer = self.push_state(state(name), recorder),
                        Command::Pop(ref name) => answer = self.pop_state(state(name), recorder),
                        Command::Clear => self.clear_paused(recorder),
                        Command::Stop => self.stop(recorder),
                        Command::Seed(seed) => self.reseed(seed),
                        Command::Expect(ref name) => {
                            assert!(self.is_in(state(name)), "{}", self.explain())
                        }
                    }
                    let taken: Vec<String> = taken.into_iter().map(route).collect();
                    recorder.record("result", format!("{answer} {taken:?}"), 0.0);
                }

                fn answers(&self) -> Answers {
                    answers!(self, State::ALL.into_iter(), |state: State| state
                        .name()
                        .to_owned())
                }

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

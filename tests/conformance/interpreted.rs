//! The interpreter as an `Agent`.

use fsm_table::{
    Behavior, Context, Definition, Event, Instance, Snapshot, State, Transition, UpdateContext,
};

use crate::agent::{Agent, Answers, Recorder};
use crate::scenario::Command;

struct Named<'a>(&'a Definition, &'a mut Recorder);

impl Named<'_> {
    fn record(&mut self, verb: &'static str, state: State, cx: &Context) {
        self.1
            .record(verb, self.0.state_name(state).unwrap(), cx.time_in_state());
    }

    fn route(&self, transition: Transition) -> String {
        let [source, target] = [transition.source(), transition.target()]
            .map(|state| self.0.state_name(state).unwrap());
        format!("{source} -> {target}")
    }
}

impl Behavior for Named<'_> {
    fn before_update(&mut self, cx: &mut Context, dt: f32) {
        self.1.record("before_update", dt, cx.time_in_state());
    }

    fn transition(&mut self, transition: Transition, cx: &mut Context) {
        self.1
            .record("transition", self.route(transition), cx.time_in_state());
    }

    fn emit(&mut self, event: Event, cx: &mut Context) {
        self.1.record(
            "emit",
            self.0.event_name(event).unwrap(),
            cx.time_in_state(),
        );
    }

    fn enter(&mut self, state: State, cx: &mut Context) {
        self.record("enter", state, cx);
    }

    fn exit(&mut self, state: State, cx: &mut Context) {
        self.record("exit", state, cx);
    }

    fn pause(&mut self, state: State, cx: &mut Context) {
        self.record("pause", state, cx);
    }

    fn resume(&mut self, state: State, cx: &mut Context) {
        self.record("resume", state, cx);
    }

    fn while_paused(&mut self, state: State, cx: &mut Context, _: f32) {
        self.record("while_paused", state, cx);
    }

    fn update(&mut self, state: State, cx: &mut UpdateContext, _: f32) {
        self.record("update", state, cx);
        if let Some(target) = self.1.request(self.0.states().count()) {
            cx.go_to(self.0.states().nth(target).unwrap());
        }
    }
}

impl Agent for Instance {
    fn apply(&mut self, command: &Command, recorder: &mut Recorder) {
        let definition = self.definition().clone();
        let state = |name| definition.state(name).unwrap();
        let behavior = &mut Named(&definition, recorder);
        let mut taken = Vec::new();
        let mut answer = true;
        match *command {
            Command::Set(ref name, value) => {
                self.set(definition.param(name).unwrap(), value).unwrap()
            }
            Command::Fire(ref name) => answer = self.send(name),
            Command::Update(dt) => taken = self.update(dt, behavior),
            Command::Settle(dt) => taken = self.settle(dt, behavior),
            Command::Force(ref name) => self.force_state(state(name), behavior).unwrap(),
            Command::Push(ref name) => answer = self.push_state(state(name), behavior),
            Command::Pop(ref name) => answer = self.pop_state(state(name), behavior),
            Command::Clear => self.clear_paused(behavior),
            Command::Stop => self.stop(behavior),
            Command::Seed(seed) => self.reseed(seed),
            Command::Expect(ref name) => assert!(self.is_in(state(name)), "{}", self.explain()),
        }
        let taken: Vec<String> = taken
            .into_iter()
            .map(|transition| behavior.route(transition))
            .collect();
        recorder.record("result", format!("{answer} {taken:?}"), 0.0);
    }

    fn answers(&self) -> Answers {
        let definition = self.definition();
        answers!(self, definition.states(), |state| definition
            .state_name(state)
            .unwrap()
            .to_owned())
    }

    fn explanation(&self) -> String {
        self.explain().to_string()
    }

    fn save(&self) -> Snapshot {
        self.snapshot()
    }

    fn load(&mut self, snapshot: &Snapshot) {
        *self = Self::restore(self.definition(), snapshot).unwrap();
    }
}

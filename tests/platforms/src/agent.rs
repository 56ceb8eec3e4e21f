//! Generated code, crowds and the interpreter, by way of the public API alone.

use fsm_runtime::Snapshot;
use fsm_table::{Behavior, Context, Definition, Event, Instance, State};

use crate::command::Command;

/// Callbacks, in the words of a trace.
pub type Calls = Vec<(&'static str, String)>;

pub trait Agent {
    fn obey(&mut self, command: Command) -> Calls;
    /// Its save, its time in its state, and its explanation.
    fn portrait(&self) -> (Snapshot, f32, String);
}

pub trait Crowd {
    fn tell(&mut self, agent: usize, command: Command);
    /// Returns the changes, as text.
    fn advance(&mut self, dt: f32) -> String;
}

/// Implements both for a generated module.
macro_rules! drive {
    ($module:ident) => {
        impl Agent for $module::Machine {
            fn obey(&mut self, command: Command) -> Calls {
                let mut calls = Calls::new();
                let mut record = |notice: Notice<Self>| {
                    let (verb, name) = match notice {
                        Notice::Enter(state) => ("enter", state.name()),
                        Notice::Exit(state) => ("exit", state.name()),
                        Notice::Pause(state) => ("pause", state.name()),
                        Notice::Resume(state) => ("resume", state.name()),
                        Notice::Emit(event) => ("emit", $module::Event::name(event)),
                        _ => return,
                    };
                    calls.push((verb, name.to_owned()));
                };
                let observer = &mut Observer::new(&mut record);
                let state = |name| $module::State::from_name(name).unwrap();
                match command {
                    Command::Set(name, value) => {
                        let param = $module::Param::from_name(name);
                        param.map(|it| self.set(it, value)).unwrap().unwrap();
                    }
                    Command::Fire(name) => assert!(self.send(name)),
                    Command::FireWith(name, value) => {
                        let trigger = $module::Param::from_name(name);
                        let fire = |it| fsm_runtime::StateMachine::fire_with(self, it, value);
                        trigger.map(fire).unwrap().unwrap();
                    }
                    Command::Update(dt) => _ = self.update(dt, observer),
                    Command::Settle(dt) => _ = self.settle(dt, observer),
                    Command::Force(name) => self.force_state(state(name), observer),
                    Command::Clear => self.clear_paused(observer),
                    Command::Seed(seed) => self.reseed(seed),
                    Command::Expect(name) => assert!(self.is_in(state(name))),
                }
                calls
            }

            fn portrait(&self) -> (Snapshot, f32, String) {
                let explanation = self.explain().to_string();
                (self.snapshot(), self.time_in_state(), explanation)
            }
        }

        impl Crowd for $module::Crowd {
            fn tell(&mut self, agent: usize, command: Command) {
                self.edit(agent, |machine| machine.obey(command));
            }

            fn advance(&mut self, dt: f32) -> String {
                self.update(dt);
                let changes = self.changes().iter();
                let changes = changes.map(|it| format!(" {}:{}", it.agent, it.to.name()));
                changes.collect()
            }
        }
    };
}

struct Listener(Definition, Calls);

macro_rules! state_callbacks {
    ($($verb:ident)*) => {$(
        fn $verb(&mut self, state: State, _: &mut Context) {
            let name = self.0.state_name(state).unwrap();
            self.1.push((stringify!($verb), name.to_owned()));
        }
    )*};
}

impl Behavior for Listener {
    state_callbacks!(enter exit pause resume);

    fn emit(&mut self, event: Event, _: &mut Context) {
        let name = self.0.event_name(event).unwrap();
        self.1.push(("emit", name.to_owned()));
    }
}

impl Agent for Instance {
    fn obey(&mut self, command: Command) -> Calls {
        let names = self.definition().clone();
        let mut listener = Listener(names.clone(), Calls::new());
        match command {
            Command::Set(name, value) => self.set(names.param(name).unwrap(), value).unwrap(),
            Command::Fire(name) => assert!(self.send(name)),
            Command::FireWith(name, value) => {
                self.fire_with(names.param(name).unwrap(), value).unwrap();
            }
            Command::Update(dt) => _ = self.update(dt, &mut listener),
            Command::Settle(dt) => _ = self.settle(dt, &mut listener),
            Command::Force(name) => {
                let state = names.state(name).unwrap();
                self.force_state(state, &mut listener).unwrap();
            }
            Command::Clear => self.clear_paused(&mut listener),
            Command::Seed(seed) => self.reseed(seed),
            Command::Expect(name) => assert!(self.is_in(names.state(name).unwrap())),
        }
        listener.1
    }

    fn portrait(&self) -> (Snapshot, f32, String) {
        let explanation = self.explain().to_string();
        (self.snapshot(), self.time_in_state(), explanation)
    }
}

//! Callbacks that set parameters and call `go_to` at random.

use fastrand::Rng;
use fsm_compiler::model::{Machine, StateId};
use fsm_oracle::{Command, Input, script};
use fsm_table::Definition;

use crate::subject::Source;

pub struct Game<'m> {
    pub machine: &'m Machine,
    pub definition: &'m Definition,
    /// A line for each enter, exit, pause, resume and event.
    pub trace: Vec<String>,
    inputs: Vec<Input>,
    rng: Rng,
}

impl<'m> Game<'m> {
    pub fn new(source: &'m Source, seed: u64) -> Self {
        let (machine, definition) = (&source.machine, &source.definition);
        let inputs = script(machine, !seed, 100)
            .into_iter()
            .filter_map(|it| match it {
                Command::Input(input) => Some(input),
                _ => None,
            });
        Self {
            machine,
            definition,
            trace: Vec::new(),
            inputs: inputs.collect(),
            rng: Rng::with_seed(seed),
        }
    }

    /// What a callback is to write, which is mostly nothing.
    pub fn writes(&mut self) -> Vec<Input> {
        let count = self.rng.u8(..16).saturating_sub(12);
        let pick = |_| self.rng.choice(&self.inputs).copied();
        (0..count).filter_map(pick).collect()
    }

    pub fn request(&mut self) -> Option<StateId> {
        (self.rng.u8(..25) == 0).then(|| StateId(self.rng.usize(1..self.machine.states.len())))
    }
}

/// Makes a `Game` the `Behavior` of a module or of `fsm_table`. Where it is called, there have to be
/// the functions `meddle`, `state_name`, `event_name` and `target`.
macro_rules! meddling {
    ($module:ident) => {
        impl $module::Behavior for Game<'_> {
            fn before_update(&mut self, cx: &mut $module::Context, _: f32) {
                meddle(self, cx);
            }
            fn transition(&mut self, _: $module::Transition, cx: &mut $module::Context) {
                meddle(self, cx);
            }
            fn while_paused(&mut self, _: $module::State, cx: &mut $module::Context, _: f32) {
                meddle(self, cx);
            }
            fn emit(&mut self, event: $module::Event, cx: &mut $module::Context) {
                self.trace.push(format!("emit {}", event_name(self, event)));
                meddle(self, cx);
            }
            fn update(&mut self, _: $module::State, cx: &mut $module::UpdateContext, _: f32) {
                meddle(self, cx);
                if let Some(state) = self.request() {
                    cx.go_to(target(self, state));
                }
            }
            $crate::game::meddling!($module: enter, exit, pause, resume);
        }
    };
    ($module:ident: $($verb:ident),*) => {$(
        fn $verb(&mut self, state: $module::State, cx: &mut $module::Context) {
            self.trace.push(format!("{} {}", stringify!($verb), state_name(self, state)));
            meddle(self, cx);
        }
    )*};
}

pub(crate) use meddling;

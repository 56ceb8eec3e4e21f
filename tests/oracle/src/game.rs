//! The game's side of the callbacks.

use fastrand::Rng;
use fsm_compiler::model::{EventId, Machine, StateId};

use crate::agent::{Input, Route};
use crate::script::{any_state, input_from_callback};
use crate::value::Value;

/// Which callback runs, and about what.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named after a method of `Behavior`")]
pub enum Occasion {
    BeforeUpdate,
    Enter(StateId),
    Exit(StateId),
    Pause(StateId),
    Resume(StateId),
    Update(StateId),
    WhilePaused(StateId),
    Transition(Route),
    Emit(EventId),
}

/// One callback, with all that it saw.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Which.
    pub occasion: Occasion,
    /// Its context's `time_in_state`.
    pub time: f32,
    /// Its context's parameters.
    pub parameters: Vec<Value>,
}

/// What a callback does in return.
#[derive(Clone, Debug, Default)]
pub struct Meddling {
    /// A write, which is never an [`Input::FireWith`].
    pub input: Option<Input>,
    /// The targets of `go_to`, which only an update callback has.
    pub requests: Vec<StateId>,
}

/// Records callbacks, and may meddle from them. Clones that hear the same calls meddle alike.
#[derive(Clone)]
pub struct Game<'m> {
    /// The machine that it runs.
    pub machine: &'m Machine,
    /// What it has heard.
    pub calls: Vec<Call>,
    hearing: Hearing,
    meddler: Option<Rng>,
}

#[derive(Clone, Copy, PartialEq)]
enum Hearing {
    Everything,
    Changes,
    Nothing,
}

impl<'m> Game<'m> {
    /// One that only records.
    pub fn watching(machine: &'m Machine) -> Self {
        Self {
            machine,
            calls: Vec::new(),
            hearing: Hearing::Everything,
            meddler: None,
        }
    }

    /// One that also sets parameters, fires triggers and calls `go_to`.
    pub fn meddling(machine: &'m Machine, seed: u64) -> Self {
        Self {
            meddler: Some(Rng::with_seed(seed)),
            ..Self::watching(machine)
        }
    }

    /// One without callbacks, for which an executor is to update with `&mut ()`.
    pub fn absent(machine: &'m Machine) -> Self {
        Self {
            hearing: Hearing::Nothing,
            ..Self::watching(machine)
        }
    }

    /// The same without the update callbacks, which a crowd does not run.
    pub fn of_crowd(self) -> Self {
        Self {
            hearing: Hearing::Changes,
            ..self
        }
    }

    /// Whether it was made by [`Game::absent`].
    pub fn is_absent(&self) -> bool {
        self.hearing == Hearing::Nothing
    }

    /// Is the body of every callback.
    pub fn hear(&mut self, call: Call) -> Meddling {
        use Occasion::{BeforeUpdate, Update, WhilePaused};
        let occasion = call.occasion;
        match (self.hearing, occasion) {
            (Hearing::Nothing, _)
            | (Hearing::Changes, BeforeUpdate | Update(_) | WhilePaused(_)) => {
                return Meddling::default();
            }
            _ => self.calls.push(call),
        }
        let mut meddling = Meddling::default();
        if let Some(rng) = &mut self.meddler {
            if rng.u8(..8) == 0 {
                meddling.input = input_from_callback(self.machine, rng);
            }
            if matches!(occasion, Update(_)) && rng.u8(..30) == 0 {
                meddling.requests = (0..rng.u8(1..=2))
                    .map(|_| any_state(self.machine, rng))
                    .collect();
            }
        }
        meddling
    }
}

impl Occasion {
    /// As in `enter Combat.Strafe`.
    pub fn text(self, machine: &Machine) -> String {
        let about = |verb: &str, state: StateId| format!("{verb} {}", machine[state].path);
        match self {
            Self::BeforeUpdate => "before_update".to_owned(),
            Self::Enter(state) => about("enter", state),
            Self::Exit(state) => about("exit", state),
            Self::Pause(state) => about("pause", state),
            Self::Resume(state) => about("resume", state),
            Self::Update(state) => about("update", state),
            Self::WhilePaused(state) => about("while_paused", state),
            Self::Transition(Route { source, target }) => {
                about("transition", source) + &about(" ->", target)
            }
            Self::Emit(event) => format!("emit {}", machine[event].name.value),
        }
    }
}

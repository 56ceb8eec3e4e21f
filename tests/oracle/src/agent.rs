//! What can be done to an agent, and what can be asked of it, however it is run.

use fsm_compiler::model::{Expr, Machine, ParameterId, StateId};

use crate::expression::{World, evaluate};
use crate::game::Game;
use crate::value::Value;

/// One agent of some machine.
pub trait Agent {
    /// Carries out `command`, with `game` for its callbacks.
    fn apply(&mut self, command: Command, game: &mut Game) -> Outcome;
    /// Answers every question.
    fn answers(&self, machine: &Machine) -> Answers;
}

/// One call of a game to its agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// A write to a parameter.
    Input(Input),
    /// `update`.
    Update(f32),
    /// `settle`.
    Settle(f32),
    /// `force_state`.
    Force(StateId),
    /// `push_state`.
    Push(StateId),
    /// `pop_state`.
    Pop(StateId),
    /// `clear_paused`.
    Clear,
    /// `stop`.
    Stop,
    /// `reseed`.
    Seed(u64),
}

/// A game's write to a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// Sets it, or with `true` fires it.
    Set(ParameterId, Value),
    /// Fires a trigger.
    Fire(ParameterId),
    /// Fires a trigger, with the value that it carries.
    FireWith(ParameterId, Value),
}

/// What a command returned.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Outcome {
    /// It has no result.
    #[default]
    Nothing,
    /// Whether a push or a pop was possible.
    Possible(bool),
    /// The transitions of an update.
    Taken(Vec<Route>),
}

/// A transition that was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    /// The state that lists it, or for `anyState` its one active child, if it has one.
    pub source: StateId,
    /// The state that was named, drawn or resumed.
    pub target: StateId,
}

/// The answers to every question. No list has the machine itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Answers {
    /// `state`.
    pub leaf: StateId,
    /// `time_in_state`.
    pub time_in_leaf: f32,
    /// `is_finished`.
    pub is_finished: bool,
    /// Those for which `is_in` holds, in written order.
    pub active: Vec<StateId>,
    /// Those for which `is_paused` holds, in written order.
    pub paused: Vec<StateId>,
    /// `time_in`, for those that have one, in written order.
    pub times: Vec<(StateId, f32)>,
    /// `visit`, which names each state before its insides and again after them.
    pub tour: Vec<StateId>,
    /// `get`, for each parameter.
    pub parameters: Vec<Value>,
}

impl Answers {
    /// Whether `condition` is true of the agent that gave these answers.
    pub fn satisfy(&self, machine: &Machine, condition: &Expr) -> bool {
        let world = World {
            machine,
            read: &|parameter| self.parameters[parameter.0],
            is_active: &|state| self.active.contains(&state),
        };
        evaluate(condition, &[], &world).bool()
    }
}

//! A machine with its semantics decided: fields, and routines of guards and simple operations.
//!
//! A back end translates each operation on its own, and never works out a rule from the tree.

mod code;
mod labels;

use std::collections::BTreeMap;

pub use code::{Block, Guard, Job, Operand, Routine, Stmt};
pub use fsm_chart::{
    Cause, Comparison, Hook, Kind, Purpose, RuleId, Seat, Shape, Slot, Stack, StateId, Test,
};
pub use labels::{Label, Labels, RuleLabel};

/// A lowered machine.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What it does.
    pub program: Program,
    /// What its parts are called, and where they were written.
    pub labels: Labels,
}

/// All of a plan that does not depend on spelling or positions.
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    /// What an agent stores.
    pub layout: Layout,
    /// By number, starting with the root.
    pub states: Vec<State>,
    /// By number.
    pub rules: Vec<Rule>,
    /// The checks of all rules, one rule after another.
    pub checks: Vec<(Purpose, Test)>,
    /// The code. No routine calls itself, however indirectly.
    pub routines: BTreeMap<Routine, Block>,
    /// The most transitions that can be chosen at once. At least 1.
    pub most_chosen: usize,
    /// The most states that can be active at once.
    pub most_active: usize,
}

/// What an agent stores.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Each field by its first register. Parameters come first.
    pub fields: BTreeMap<Slot, Field>,
    /// How many registers the fields take.
    pub registers: u32,
    /// The width of every clock.
    pub clock: Width,
    /// The flag that the first update sets.
    pub started: Slot,
    /// The generator, if anything is drawn.
    pub random: Option<Slot>,
}

/// One field of an agent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// What it is for.
    pub role: Role,
    /// Its register in a new agent.
    pub initial: u64,
}

/// What a field is for. Lanes, clocks and stacks are numbered, since states that are never entered
/// together share them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A parameter.
    Param(Kind),
    /// Whether the initial states have been entered.
    Started,
    /// The generator.
    Random,
    /// The active child of a state. Lane 0 is the root's, and is never empty.
    Lane(usize),
    /// The clock of the state in the lane with this number.
    Clock(usize),
    /// Paused children.
    Stack(usize, Stack),
    /// The child that this state last exited.
    History(StateId),
    /// How long this transition's conditions have held.
    Held(RuleId),
    /// What remains of this transition's cooldown.
    Cooldown(RuleId),
    /// Whether this `once` transition has been taken.
    Spent(RuleId),
}

/// The width of a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// A `u32`, which lasts 99 minutes.
    Narrow,
    /// A `u64`, for machines with a longer wait.
    Wide,
}

/// A state's place in the tree and in the registers. See [`fsm_chart::State`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    /// The root is its own parent.
    pub parent: StateId,
    /// The number after the last state inside it.
    pub end: u32,
    /// What it does with its children.
    pub shape: Shape,
    /// Where it is while entered.
    pub seat: Seat,
    /// Where it remembers the child that it last exited.
    pub history: Option<Slot>,
    /// Whether it can cover a sibling.
    pub pushed: bool,
}

/// A transition's checks and registers. See [`fsm_chart::Rule`].
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The state whose list it stands in.
    pub owner: StateId,
    /// Whether that list is `anyState`.
    pub any_state: bool,
    /// Its part of [`Program::checks`].
    pub checks: std::ops::Range<u32>,
    /// The registers that it owns.
    pub timers: Timers,
    /// The number of the event that it announces.
    pub event: Option<u32>,
}

/// The registers that a transition owns. A clock comes with its wait, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timers {
    /// For `heldFor`.
    pub held: Option<(Slot, u64)>,
    /// For `cooldown`.
    pub cooldown: Option<(Slot, u64)>,
    /// For `once`.
    pub spent: Option<Slot>,
}

impl Layout {
    /// The parameters and their types, in written order.
    pub fn params(&self) -> impl Iterator<Item = (Slot, Kind)> + Clone {
        self.fields
            .iter()
            .map_while(|(&slot, field)| match field.role {
                Role::Param(kind) => Some((slot, kind)),
                _ => None,
            })
    }

    /// The parameters that are triggers.
    pub fn triggers(&self) -> impl Iterator<Item = Slot> + Clone {
        self.params()
            .filter(|&(_, kind)| kind == Kind::Trigger)
            .map(|(slot, _)| slot)
    }
}

impl Program {
    /// Every state but the root, in written order.
    pub fn state_ids(&self) -> impl Iterator<Item = StateId> + Clone + use<> {
        (1..self.states.len() as u32).map(StateId)
    }

    /// One state.
    pub fn state(&self, id: StateId) -> &State {
        &self.states[id.0 as usize]
    }

    /// One transition.
    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.rules[id.0 as usize]
    }
}

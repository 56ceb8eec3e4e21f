//! The prover behind `fsm test`. You do not need this crate: its items change without notice.
//!
//! 1. `step` runs the plan's evaluator on a *set* of agents, splitting it wherever a test could go
//!    either way. It may add agents that cannot exist, but never loses one.
//! 2. `graph` repeats that until nothing new turns up. What is not in the graph cannot happen.
//! 3. What is in the graph may still be impossible, so `witness` looks for a run of the real
//!    interpreter, with the graph for a map.
//! 4. If there is none, `prover` has the sets keep track of more registers, and starts again.
//!
//! That an agent can *always* get somewhere needs more than the graph, and `escape` shows it.

#![doc(hidden)]

mod budget;
mod claim;
mod escape;
mod graph;
mod math;
mod prover;
mod range;
mod set;
mod step;
mod survey;
mod witness;
mod zone;

use fsm_chart::{ExprId, Slot};

pub use budget::Budget;
pub use claim::Claim;
pub use prover::prove;
pub use witness::{Input, Move};

/// For the test that a step of a set loses none of its agents.
pub mod parts {
    pub use crate::budget::Meter;
    pub use crate::range::Range;
    pub use crate::set::{AgentSet, Focus};
    pub use crate::step::{End, Need, Stepper, Time, Trail};
    pub use crate::survey::{Flow, Survey};
    pub use crate::witness::{Player, Stage};
}

/// A claim, and what the game may do.
#[derive(Clone, Debug)]
pub struct Question {
    /// What is to be shown.
    pub claim: Claim,
    /// Holds before each update, once the game has given its inputs.
    pub assume: Option<ExprId>,
    /// Parameters that the game sets although the machine writes them too.
    pub inputs: Vec<Slot>,
    /// The longest update, in seconds.
    pub max_dt: f32,
}

/// What came of a question.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Whether the claim is true.
    pub verdict: Verdict,
    /// A run of the interpreter that refutes the claim, or that proves a [`Claim::CanReach`].
    pub run: Option<Vec<Move>>,
    /// How long a [`Claim::LeadsTo`] can take.
    pub worst: Option<Worst>,
    /// The parameters that only the machine was taken to write.
    pub kept: Vec<Slot>,
    /// Whether some run may come to a point where no input satisfies the assumption.
    pub has_dead_end: bool,
    /// How much of the budget it took.
    pub steps: u64,
}

/// Whether a claim is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is.
    Proved,
    /// It is not.
    Refuted,
    /// No inputs for a first update were found that satisfy the assumption.
    Unsatisfiable,
    /// The budget's steps ran out.
    OutOfSteps,
    /// The budget's memory ran out.
    OutOfMemory,
    /// It depends on these registers more exactly than the prover can follow them.
    Imprecise(Vec<Slot>),
}

/// The longest time from `whenever` to `leadsTo`, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worst {
    /// No run takes longer.
    AtMost(u64),
    /// Some run takes this long.
    AtLeast(u64),
}

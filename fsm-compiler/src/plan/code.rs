//! The operations that routines are made of.
//!
//! A routine may have a *subject*: a state that its caller passed, or that it bound itself. While a
//! transition is being claimed or taken, its rule, source and target are at hand too.

use super::{Cause, Hook, RuleId, Slot, Stack, StateId, Test};

/// Statements, run in order.
pub type Block = Vec<Stmt>;

/// Tests that must all pass.
pub type Guard = Vec<Test>;

/// A routine: a job, done for the children of one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Routine {
    /// What it does.
    pub job: Job,
    /// Where.
    pub within: StateId,
}

/// What a routine does. Back ends start from the root's routines for [`Job::ENTRIES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Job {
    /// Step 1: enters the initial states.
    Start,
    /// Step 2: runs the clocks.
    Advance,
    /// Step 3: chooses transitions, and answers whether it chose any.
    Choose,
    /// Works out the level of a chosen transition.
    Claim,
    /// Step 5: takes a chosen transition.
    Take,
    /// Step 6: runs the update callbacks.
    Run,
    /// `force_state` for a subject that is not active.
    Force,
    /// `push_state`. Answers whether it was possible.
    Push,
    /// `pop_state`. Answers whether it was possible.
    Pop,
    /// `clear_paused`.
    Clear,
    /// `stop`, for an agent that has started.
    Stop,
    /// Enters down to the subject.
    Enter,
    /// Enters the subject, a remembered child, and whatever that remembers.
    Recall,
    /// Exits the active child.
    Exit,
    /// Pauses the active child.
    Pause,
    /// Resumes the child that was paused last.
    Resume,
    /// Runs `while_paused` for the subject, a paused child.
    Rest,
}

impl Job {
    /// The jobs that back ends call directly.
    pub const ENTRIES: [Self; 11] = [
        Self::Start,
        Self::Advance,
        Self::Choose,
        Self::Claim,
        Self::Take,
        Self::Run,
        Self::Force,
        Self::Push,
        Self::Pop,
        Self::Clear,
        Self::Stop,
    ];

    /// This job for the children of `within`.
    pub fn within(self, within: StateId) -> Routine {
        Routine { job: self, within }
    }
}

/// A state, known now or at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// This one.
    State(StateId),
    /// The routine's subject.
    Subject,
    /// The target of the transition at hand.
    Target,
    /// The state in this register or, if it is empty, the other.
    Stored(Slot, StateId),
    /// The state paused most recently or, if there is none, the other.
    Newest(Stack, StateId),
    /// The state paused first or, if there is none, the other.
    Oldest(Stack, StateId),
}

/// One operation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stmt {
    /// Runs the first block whose guard passes, or else the last one.
    If(Vec<(Guard, Block)>, Block),
    /// Runs the block that lists the state in this lane, if one does.
    MatchLane(Slot, Vec<(Vec<StateId>, Block)>),
    /// Runs the block that lists this state, or else the last one.
    Match(Operand, Vec<(Vec<StateId>, Block)>, Block),
    /// Runs the block that lists the rule at hand, if one does.
    MatchRule(Vec<(Vec<RuleId>, Block)>),
    /// Runs another routine, with a subject if it takes one.
    Call(Routine, Option<Operand>),
    /// Makes the state in this lane the subject, or returns if there is none.
    Bind(Slot),
    /// Returns true.
    Succeed,

    /// Puts a state in a register.
    Store(Slot, Operand),
    /// Empties, zeroes or clears a register.
    Reset(Slot),
    /// Sets a flag.
    Raise(Slot),
    /// Sets a clock to this many ticks.
    Wind(Slot, u64),
    /// Adds the update's ticks to a clock, saturating.
    Gain(Slot),
    /// Subtracts the update's ticks from a clock, saturating.
    Lose(Slot),

    /// Pushes the subject and this clock.
    Stow(Stack, Slot),
    /// Pops into this lane and this clock.
    Unstow(Stack, Slot, Slot),
    /// Repeats the block while more than this many states are in the stack.
    Drain(Stack, u32, Block),
    /// Calls the routine with each state in the stack, oldest first.
    EachPaused(Stack, Routine),

    /// Chooses this rule with this source and target, and returns true.
    Choose(RuleId, Operand, Operand),
    /// Calls all these routines, and returns true if any did.
    Regions(Vec<Routine>),
    /// Widens the level of the transition at hand to this state.
    Claim(StateId),
    /// Draws a number from this generator, and makes the target the first state whose bound is at
    /// least that.
    Draw(Slot, Vec<(u32, StateId)>),

    /// Runs a callback. The state's clock is in this register, unless it is paused.
    Hook(Hook, Operand, Option<Slot>),
    /// Logs the transition at hand, then runs the `transition` and `emit` callbacks.
    Announce,
    /// Logs a change that no transition caused, from one state to another.
    Log(Cause, Operand, Operand),
}

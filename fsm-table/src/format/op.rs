//! The interpreter's instructions: the plan's operations, with jumps in place of blocks.

use fsm_chart::{Cause, Hook, RuleId, Slot, Stack, StateId, Test};

/// The number of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub u32);

/// Where each of the plan's public routines begins.
#[derive(Clone, Copy, Debug)]
pub struct Entries {
    /// Enters the initial states.
    pub start: Address,
    /// Runs the clocks of `heldFor` and `cooldown`, if there are any.
    pub timers: Option<Address>,
    /// Chooses transitions.
    pub choose: Address,
    /// Works out the level of the transition at hand.
    pub claim: Address,
    /// Takes the transition at hand.
    pub take: Address,
    /// Runs the update callbacks.
    pub run: Address,
    /// `force_state`, for a subject that is not active.
    pub force: Address,
    /// `push_state`.
    pub push: Address,
    /// `pop_state`.
    pub pop: Address,
    /// `clear_paused`.
    pub clear: Address,
    /// `stop`, for an agent that has started.
    pub stop: Address,
}

/// A state or, for a switch, a rule. The plan's operands lack the rule, as their `match` is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// This state.
    State(StateId),
    /// The routine's subject.
    Subject,
    /// The target of the transition at hand.
    Target,
    /// The number of the rule at hand.
    Rule,
    /// The state in this register or, if it is empty, the other.
    Stored(Slot, StateId),
    /// The state paused last or, if there is none, the other.
    Newest(Stack, StateId),
    /// The state paused first or, if there is none, the other.
    Oldest(Stack, StateId),
}

/// One instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// Returns true if a call in this routine did.
    Return,
    /// Returns true.
    Succeed,
    /// Returns true if a call in this routine did, and otherwise goes on.
    ReturnIfAny,
    /// Jumps.
    Jump(Address),
    /// Jumps unless the test passes.
    Unless(Address, Test),
    /// Jumps if the operand is this number.
    JumpIf(Address, u32, Operand),
    /// Jumps unless more than this many states are in the stack.
    UnlessDeeper(Address, Stack, u32),
    /// With a first number and a count: follows the `Jump` at the operand's offset from the first,
    /// among the count that come next, or else goes on after them.
    Switch(u32, u32, Operand),
    /// The same, for the state in this lane.
    SwitchLane(u32, u32, Slot),
    /// Calls a routine with this subject.
    Call(Address, Operand),
    /// Calls a routine with each state in the stack, oldest first.
    EachPaused(Address, Stack),
    /// Makes the state in this lane the subject, or returns if there is none.
    Bind(Slot),
    /// Puts a state in a register.
    Store(Slot, Operand),
    /// Puts a number in a register.
    Set(Slot, u64),
    /// Adds the update's ticks to a clock.
    Gain(Slot),
    /// Subtracts the update's ticks from a clock.
    Lose(Slot),
    /// Pushes the subject and this clock.
    Stow(Stack, Slot),
    /// Pops into this lane and this clock.
    Unstow(Stack, Slot, Slot),
    /// Sets the source for the next `Choose` or `Log`.
    Source(Operand),
    /// Chooses a rule, with its event and its target, and returns true.
    Choose(RuleId, Option<u32>, Operand),
    /// Widens the level at hand to the states from the first number up to the second.
    Claim(u32, u32),
    /// Draws a number from this generator.
    Draw(Slot),
    /// If the number drawn is at most this, makes this state the target and jumps.
    Aim(Address, u32, StateId),
    /// Runs a callback.
    Hook(Hook, Operand),
    /// Logs the transition at hand, and runs the `transition` and `emit` callbacks.
    Announce,
    /// Logs a change from the source to this state.
    Log(Cause, Operand),
}

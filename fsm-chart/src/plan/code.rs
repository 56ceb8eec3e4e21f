//! The operations that routines are made of.
//!
//! A routine may have an *argument*: a value that its caller passed, or a state that it bound
//! itself. While a chosen transition is being worked on, its rule and target are *at hand*.

use super::{EventId, ExprId, FormulaId, List, RoutineId, RuleId, Slot, StateId};

/// The type of a register or an expression, and how a `u64` holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    /// 0 or 1.
    Bool,
    /// The bits of an `i32`, as a `u32`.
    Int,
    /// The bits of an `f32`.
    Float,
    /// The position of one of the values of this parameter.
    Enum(Slot),
    /// The ticks that a timer has left.
    Timer,
    /// A clock, or a wait.
    Ticks,
    /// The number of a state.
    State,
    /// The same, or [`StateId::NONE`].
    MaybeState,
    /// A `u32` from the generator.
    Draw,
    /// The generator itself.
    Random,
    /// The length of a stack with this capacity.
    Stack(u32),
}

/// A value. Working it out changes nothing, and cannot fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// This one.
    Const(Type, u64),
    /// What a register holds.
    Register(Slot),
    /// The routine's argument.
    Argument(Type),
    /// What a formula stands for.
    Formula(FormulaId),
    /// The seconds that this step is given.
    Dt,
    /// The same in ticks.
    Ticks,
    /// The number of the rule at hand.
    Rule,
    /// The target at hand.
    Target,

    /// The opposite.
    Not(ExprId),
    /// Whether all are true.
    All(List<ExprId>),
    /// Whether any is true.
    Any(List<ExprId>),
    /// Compares two values of this type.
    Compare(Comparison, Type, ExprId, ExprId),
    /// Combines two values of this type. What a timer loses is ticks.
    Arithmetic(Arithmetic, Type, ExprId, ExprId),
    /// A function of one value.
    Apply(Function, ExprId),
    /// The second value if the first is true, or else the third.
    Select(ExprId, ExprId, ExprId),
    /// The entry for an enum's value, or that nearest to an int which counts from 1.
    Lookup(ExprId, List<ExprId>),
    /// The int or float that a draw picks, from a lowest to a highest.
    Between(Type, ExprId, ExprId, ExprId),

    /// A state that may be missing or, if it is, this one.
    OrElse(ExprId, StateId),
    /// Whether a state, which may be missing, is final.
    IsFinal(ExprId),
    /// A question about the stack in this register.
    Stack(Slot, Query),
}

/// A comparison operator. With a NaN, only `NotEqual` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

/// An operation on two numbers. Whole numbers saturate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`, for floats.
    Divide,
    /// `%`, with the sign of the right side, and 0 if that is 0.
    Modulo,
    /// The smaller. It ignores a NaN, and gives the first for a tie.
    Min,
    /// The larger, likewise.
    Max,
}

/// A function of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    /// The negative of an int.
    NegateInt,
    /// The negative of a float.
    NegateFloat,
    /// The magnitude of an int.
    AbsInt,
    /// The magnitude of a float.
    AbsFloat,
    /// An int as a float.
    ToFloat,
    /// The int at or below a float.
    Floor,
    /// The int nearest to a float.
    Round,
    /// Seconds as a wait.
    Wait,
    /// The last tick that an upper bound includes.
    Latest,
    /// Seconds as a timer.
    ToTimer,
    /// A timer as seconds.
    Seconds,
    /// A draw as a float, from 0 up to but not including 1.
    Fraction,
}

impl Function {
    /// What it gives.
    pub const fn result(self) -> Type {
        match self {
            Self::NegateInt | Self::AbsInt | Self::Floor | Self::Round => Type::Int,
            Self::NegateFloat | Self::AbsFloat | Self::ToFloat | Self::Seconds | Self::Fraction => {
                Type::Float
            }
            Self::Wait | Self::Latest => Type::Ticks,
            Self::ToTimer => Type::Timer,
        }
    }
}

/// A question about a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    /// Whether any state is paused.
    HasAny,
    /// Whether this state is paused.
    Has(StateId),
    /// The state that was paused last, if any.
    Newest,
    /// The state that was paused first, if any.
    Oldest,
}

/// Statements, run in order. It comes before any statement that holds it.
pub type Block = List<Stmt>;

/// One operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stmt {
    /// Puts a value in a register.
    Assign(Slot, ExprId),
    /// Puts the generator's next number in a register.
    Draw(Slot),
    /// Runs the first arm whose condition holds, or else the block.
    If(List<Arm>, Block),
    /// Runs the case for a state or for the rule at hand, or else the block. Cases are in order.
    Switch(ExprId, List<Case>, Block),
    /// Runs another routine, with an argument if it takes one.
    Call(RoutineId, Option<ExprId>),
    /// Makes the state in this lane the argument, or returns if there is none.
    Bind(Slot),
    /// Returns this answer. A routine that runs to its end answers false.
    Return(bool),

    /// Pushes the argument and this clock onto this stack.
    Stow(Slot, Slot),
    /// Pops from this stack into this lane and this clock.
    Unstow(Slot, Slot, Slot),
    /// Repeats the block while more than this many states are in this stack.
    Drain(Slot, u32, Block),
    /// Calls the routine with each state in this stack, oldest first.
    EachPaused(Slot, RoutineId),

    /// Adds this rule to those chosen, with a source and a target, and returns true.
    Choose(RuleId, ExprId, ExprId),
    /// Calls all these routines, and returns true if any did.
    Regions(List<RoutineId>),
    /// Drops each chosen transition that this `settle` has taken before, or whose claim overlaps
    /// that of an earlier one which was kept. The routine makes the claims.
    Arbitrate(Option<RoutineId>),
    /// Widens the claim of the transition at hand to this state and all inside it.
    Claim(StateId),
    /// Calls the routine with each chosen transition at hand.
    EachChosen(RoutineId),
    /// Changes the target at hand.
    Aim(ExprId),

    /// Says that what follows tests this reaction.
    Consider(RuleId),
    /// Runs a callback for a state.
    Callback(Hook, ExprId),
    /// Logs the transition at hand, then runs the `transition` callback and, for its event, `emit`.
    Announce,
    /// Runs `emit` with the clock of this state, for which the root stands for the first leaf.
    Emit(EventId, StateId),
    /// Logs something other than a transition, with the states before and after it.
    Log(Cause, ExprId, ExprId),
}

/// One branch of an [`If`](Stmt::If).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arm {
    /// When it runs.
    pub condition: ExprId,
    /// What runs.
    pub body: Block,
}

/// One branch of a [`Switch`](Stmt::Switch).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    /// The number of a state or a rule.
    pub key: u32,
    /// What runs.
    pub body: Block,
}

/// A callback about one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "each is named after its method")]
pub enum Hook {
    Enter,
    Exit,
    Pause,
    Resume,
    Update,
    WhilePaused,
}

/// What a line of the log is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// This transition was taken, or this reaction ran.
    Rule(RuleId),
    /// The first update.
    Start,
    /// `force_state`, or a `go_to`.
    Force,
    /// `push_state`.
    Push,
    /// `pop_state`.
    Pop,
    /// `clear_paused`.
    Clear,
    /// `stop`.
    Stop,
}

/// A block that can be called. No routine calls itself, however indirectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routine {
    /// What it does. This names it, and has no effect on how it runs.
    pub job: Job,
    /// The state for whose children it does that.
    pub within: StateId,
    /// Its statements.
    pub body: Block,
}

/// What a routine does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Job {
    /// Step 3: chooses transitions, and answers whether it chose any.
    Choose,
    /// Runs the reactions.
    React,
    /// Steps 2 to 5, after `Tick`. An update has one round, and a `settle` several.
    Round,
    /// The part of step 2 that moves clocks by `dt`, in assignments that ask about no parameter.
    Tick,
    /// The rest of step 2.
    Advance,
    /// Notes the firings of triggers, for buffers and for chance.
    Notice,
    /// Finds the winner of each `best`.
    Rank,
    /// Works out what a chosen transition would disturb.
    Claim,
    /// Step 4, for a transition that is sure to be taken: draws its target, and uses its buffers.
    Commit,
    /// Step 4, in assignments of constants.
    ClearTriggers,
    /// Step 5: takes a chosen transition.
    Take,
    /// Step 6: runs the update callbacks.
    Run,
    /// Runs `while_paused` for the argument, a paused child.
    RunPaused,
    /// Step 1, for an agent that has not started.
    Start,
    /// Enters down to the argument.
    Enter,
    /// Enters the argument, a remembered child, and whatever that remembers.
    Recall,
    /// Exits the active child.
    Exit,
    /// Pauses the active child.
    Pause,
    /// Resumes the child that was paused last.
    Resume,
    /// `force_state`, for an argument that is not active.
    Force,
    /// `push_state`. Answers whether it was possible.
    Push,
    /// `pop_state`. Answers whether it was possible.
    Pop,
    /// `clear_paused`.
    ClearPaused,
    /// `stop`, for an agent that has started.
    Stop,
    /// Brings parameters that were written directly back within their bounds, in assignments.
    Clamp,
    /// Sets this parameter to the argument.
    Write(Slot),
    /// Fires this trigger, carrying the argument.
    Carry(Slot),
}

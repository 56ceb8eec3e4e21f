//! The parts of a machine: what they are called, and which registers hold them.

use super::{EventId, ExprId, List, RoutineId, Slot, StateId, TextId, Type};

/// Facts about a whole machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The flag that the first update sets.
    pub started: Slot,
    /// The generator, if anything is drawn.
    pub random: Option<Slot>,
    /// How many registers last from one step to the next. The rest are [`Role::Local`].
    pub lasting: u32,
    /// The width of every clock.
    pub clock: Width,
    /// The most transitions that can be chosen at once. At least 1.
    pub most_chosen: u32,
    /// The most states that can be active at once.
    pub most_active: u32,
    /// What is saved about the machine as a whole.
    pub memories: List<Memory>,
    /// The routines that are called from outside.
    pub entries: Entries,
}

/// The routines that the runtime's driver calls. Each is named after its [`Job`](super::Job).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the jobs have the docs")]
pub struct Entries {
    pub start: RoutineId,
    pub tick: RoutineId,
    pub round: RoutineId,
    pub clear_triggers: RoutineId,
    pub run: RoutineId,
    pub force: RoutineId,
    pub push: RoutineId,
    pub pop: RoutineId,
    pub clear_paused: RoutineId,
    pub stop: RoutineId,
    pub clamp: RoutineId,
}

/// The width of a clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// A `u32`, which lasts 99 minutes.
    Narrow,
    /// A `u64`.
    Wide,
}

impl Width {
    /// Where a clock stops.
    #[inline(always)]
    pub const fn limit(self) -> u64 {
        match self {
            Self::Narrow => u32::MAX as u64,
            Self::Wide => u64::MAX,
        }
    }
}

/// One `u64` of an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// Its field in generated code.
    pub name: TextId,
    /// What it holds.
    pub ty: Type,
    /// What it is for.
    pub role: Role,
    /// Its value in a new agent.
    pub initial: u64,
}

impl Register {
    /// Whether it is part of which states are entered. A paused state's clock stands still, and counts.
    pub fn holds_states(self) -> bool {
        matches!(self.role, Role::Lane | Role::Stack | Role::Paused)
    }

    /// Whether it lasts, and holds neither that nor a time.
    pub fn holds_value(self) -> bool {
        matches!(self.role, Role::Param | Role::Random | Role::Memory)
            && !matches!(self.ty, Type::Ticks | Type::Timer)
    }
}

/// What a register is for. States that are never entered together share registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A parameter.
    Param,
    /// Whether the initial states have been entered.
    Started,
    /// The generator.
    Random,
    /// The active child of a state. The root's is never empty.
    Lane,
    /// The clock of the state in the lane before it.
    Clock,
    /// The length of a [`Stack`].
    Stack,
    /// Part of the stack before it.
    Paused,
    /// The child that a state last exited.
    History,
    /// Something that a [`Memory`] describes.
    Memory,
    /// A value that lasts for one step, such as one `update`, and is 0 when that begins.
    Local,
}

/// What something is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// As written. For a state, its full path.
    pub name: TextId,
    /// The same in Rust's spelling, by which snapshots know it.
    pub key: TextId,
    /// Its description.
    pub docs: TextId,
    /// The keys that it had in earlier versions of the machine.
    pub formerly: List<TextId>,
}

/// A state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// The root's has the machine's name.
    pub label: Label,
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

/// What a state does with its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It has none.
    Leaf,
    /// It has none, and marks its parent as done.
    Final,
    /// One is active at a time, starting with this one.
    Exclusive(StateId),
    /// All are active at once.
    Parallel,
}

/// Where a state is while it is entered. Siblings have the same registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    /// The state itself or, since regions take no room, the parallel state that stands for it.
    pub occupant: StateId,
    /// Holds the occupant while it is active.
    pub lane: Slot,
    /// Its clock while it is active.
    pub clock: Slot,
    /// Holds both while it is paused.
    pub stack: Option<Stack>,
}

/// The paused children of a state: a length, then a state and a clock for each, oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    /// The register that holds the length.
    pub slot: Slot,
    /// The most entries that it can hold.
    pub capacity: u32,
}

/// A parameter. Its default is its register's initial value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param {
    /// What it is called.
    pub label: Label,
    /// Its type.
    pub kind: Kind,
    /// An enum's values.
    pub values: List<Label>,
    /// The least that it can be, as its register would hold that.
    pub min: Option<u64>,
    /// The most that it can be.
    pub max: Option<u64>,
    /// What to run in place of storing a value.
    pub write: Option<RoutineId>,
    /// The parameter that this trigger carries, and the routine that fires it with a value.
    pub carries: Option<(Slot, RoutineId)>,
    /// What is saved along with its value.
    pub memories: List<Memory>,
}

/// The type of a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An `f32`.
    Float,
    /// An `i32`.
    Int,
    /// A `bool`.
    Bool,
    /// A flag that clears itself.
    Trigger,
    /// One of a list of names.
    Enum,
    /// Ticks that run down, which are set and read as seconds.
    Timer,
}

/// An event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// What it is called.
    pub label: Label,
}

/// A named expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Formula {
    /// What it is called.
    pub label: Label,
    /// What it gives.
    pub ty: Type,
    /// What it stands for.
    pub value: ExprId,
}

/// A transition or a reaction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Where it leads from and to: `Patrol -> Chase`.
    pub name: TextId,
    /// Its file and line.
    pub place: TextId,
    /// Its description.
    pub docs: TextId,
    /// The state whose list it stands in.
    pub owner: StateId,
    /// Which list.
    pub kind: RuleKind,
    /// The event that it announces.
    pub event: Option<EventId>,
    /// What it tests.
    pub checks: List<Check>,
    /// Its list and targets, by which a snapshot finds it again.
    pub route: TextId,
    /// Its requirements, which tell apart rules with the same route.
    pub detail: TextId,
    /// What it keeps between steps.
    pub memories: List<Memory>,
}

/// The list that a rule stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// `anyState`
    AnyState,
    /// `transitions`
    Transition,
    /// `reactions`
    Reaction,
}

/// A register that a rule, a parameter or the machine keeps, and how it is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    /// What it is among its keeper's, such as `cooldown`. Snapshots hold this.
    pub key: TextId,
    /// Where it is.
    pub slot: Slot,
    /// For how long it means something.
    pub lifetime: Lifetime,
    /// The most that it can hold. A saved value is cut to this.
    pub most: u64,
}

/// For how long a [`Memory`] means something. At other times it is 0, or another rule's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// As long as the agent exists.
    Always,
    /// From the start until `stop`.
    WhileStarted,
    /// While the rule's owner is entered.
    WhileEntered,
}

/// One test that a rule makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    /// What it asks for, in words.
    pub text: TextId,
    /// Why it is made.
    pub purpose: Purpose,
    /// What is tested.
    pub test: ExprId,
    /// The values that it depends on.
    pub readings: List<Reading>,
}

/// Why a check is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The designer wrote it.
    Written,
    /// The rule's action needs it.
    Implied,
    /// If it alone fails, this `anyState` entry does nothing and silences the rest of its list.
    Vacancy,
}

/// A live value to show beside a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// What it is.
    pub words: TextId,
    /// How those words go with the value.
    pub style: Style,
    /// The value.
    pub value: ExprId,
}

/// How a [`Reading`] is put into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `health is 20`
    Named,
    /// `wasHit is not fired`
    Trigger,
    /// `1.25 s so far`
    Measured,
}

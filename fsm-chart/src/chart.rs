//! The description itself.

use crate::{Slot, Stack, Test};

/// The number of a state, in written order with parents first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub u32);

impl StateId {
    /// The machine itself, as the outermost state.
    pub const ROOT: Self = Self(0);
    /// What an empty register holds. The root is never in one.
    pub const NONE: Self = Self(0);
}

/// The number of a transition, in the order of checking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub u32);

/// A machine's parts. Asking for one past the counts in its [`Summary`] may panic.
pub trait Chart {
    /// Facts about the whole.
    fn summary(&self) -> Summary<'_>;
    /// One state.
    fn state(&self, id: StateId) -> State<'_>;
    /// The parameter in this register. Parameters take the first ones, in written order.
    fn param(&self, slot: Slot) -> Param<'_>;
    /// One transition.
    fn rule(&self, id: RuleId) -> Rule<'_>;
    /// One of the checks that transitions refer to.
    fn check(&self, index: u32) -> Check<'_>;
}

/// Facts about a whole machine.
#[derive(Clone, Copy, Debug)]
pub struct Summary<'a> {
    /// The machine's name.
    pub name: &'a str,
    /// How many states it has, the root included.
    pub states: u32,
    /// How many parameters.
    pub params: u32,
    /// How many transitions.
    pub rules: u32,
    /// How many registers an agent takes.
    pub registers: u32,
    /// The flag that the first update sets.
    pub started: Slot,
    /// The generator, if anything is drawn.
    pub random: Option<Slot>,
    /// Where clocks saturate.
    pub clock_limit: u64,
}

/// A state.
#[derive(Clone, Copy, Debug)]
pub struct State<'a> {
    /// Its full path as written.
    pub name: &'a str,
    /// Its full path in Rust's spelling, by which snapshots know it.
    pub key: &'a str,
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

/// A parameter.
#[derive(Clone, Copy, Debug)]
pub struct Param<'a> {
    /// As written.
    pub name: &'a str,
    /// In Rust's spelling, by which snapshots know it.
    pub key: &'a str,
    /// Its type.
    pub kind: Kind,
    /// The register that it starts with.
    pub default: u64,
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
}

/// A transition.
#[derive(Clone, Copy, Debug)]
pub struct Rule<'a> {
    /// Where it leads from and to: `Patrol -> Chase`.
    pub name: &'a str,
    /// Its file and line.
    pub place: &'a str,
    /// The state whose list it stands in.
    pub owner: StateId,
    /// Whether that list is `anyState`.
    pub any_state: bool,
    /// Its first check.
    pub first_check: u32,
    /// How many checks it has.
    pub checks: u32,
    /// What it keeps between updates, if anything.
    pub memory: Option<Memory<'a>>,
}

/// What a transition keeps between updates, and how a snapshot finds it again.
#[derive(Clone, Copy, Debug)]
pub struct Memory<'a> {
    /// Its list and targets, in Rust's spelling.
    pub route: &'a str,
    /// Its requirements, which tell apart transitions with the same route.
    pub detail: &'a str,
    /// Its `heldFor` clock.
    pub held: Option<Slot>,
    /// What remains of its cooldown.
    pub cooldown: Option<Slot>,
    /// The whole cooldown, in ticks.
    pub cooldown_length: u64,
    /// Set when a `once` has been taken.
    pub spent: Option<Slot>,
}

/// One test that a transition makes.
#[derive(Clone, Copy, Debug)]
pub struct Check<'a> {
    /// What it asks for, in words.
    pub text: &'a str,
    /// Why it is made.
    pub purpose: Purpose,
    /// What is tested.
    pub test: Test,
}

/// Why a check is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The designer wrote it.
    Written,
    /// A `push` or a `pop` needs it.
    Implied,
    /// If it alone fails, this `anyState` entry does nothing and silences the rest of its list.
    Vacancy,
}

/// A chart in constant tables, as generated code has it.
#[derive(Clone, Copy, Debug)]
pub struct Tables {
    /// Facts about the whole.
    pub summary: Summary<'static>,
    /// The states.
    pub states: &'static [State<'static>],
    /// The parameters.
    pub params: &'static [Param<'static>],
    /// The transitions.
    pub rules: &'static [Rule<'static>],
    /// Their checks.
    pub checks: &'static [Check<'static>],
}

impl Chart for Tables {
    fn summary(&self) -> Summary<'_> {
        self.summary
    }

    fn state(&self, id: StateId) -> State<'_> {
        self.states[id.0 as usize]
    }

    fn param(&self, slot: Slot) -> Param<'_> {
        self.params[slot.index()]
    }

    fn rule(&self, id: RuleId) -> Rule<'_> {
        self.rules[id.0 as usize]
    }

    fn check(&self, index: u32) -> Check<'_> {
        self.checks[index as usize]
    }
}

/// The states directly inside `parent`, in written order.
pub fn children(chart: &dyn Chart, parent: StateId) -> impl Iterator<Item = StateId> {
    let end = chart.state(parent).end;
    let before_end = move |id: u32| (id < end).then_some(StateId(id));
    core::iter::successors(before_end(parent.0 + 1), move |&child| {
        before_end(chart.state(child).end)
    })
}

/// The checks of `rule`, in order.
pub fn checks<'a>(
    chart: &'a dyn Chart,
    rule: &Rule,
) -> impl Iterator<Item = Check<'a>> + Clone + use<'a> {
    (rule.first_check..rule.first_check + rule.checks).map(|index| chart.check(index))
}

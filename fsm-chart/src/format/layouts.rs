//! How each part of a plan is stored. The tags and the order of fields here are the format.

use super::record::{accept, enums, largest, put, stored_as, structs, take};
use super::{Record, Stored};
use crate::plan::*;

macro_rules! sections {
    ($($tag:literal $section:ident: $part:ty, $words:literal;)*) => {
        /// The tag of a section.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(missing_docs, reason = "each is named after its records")]
        pub enum Section {
            Texts = 0,
            $($section = $tag,)*
        }

        impl Section {
            /// By tag.
            pub const ALL: &[Self] = &[Self::Texts, $(Self::$section),*];
        }

        $(impl Stored for $part {
            const SECTION: Section = Section::$section;
        })*

        impl Plan {
            /// What the first section is about in which a record is cut short, has an unknown tag
            /// or refers to something that is missing.
            pub fn first_broken_section(&self) -> Option<&'static str> {
                $(if !self.has_valid::<$part>() {
                    return Some($words);
                })*
                None
            }
        }
    };
}

sections! {
    1 Summary: Summary, "header";
    2 Registers: Register, "registers";
    3 States: State, "states";
    4 Params: Param, "parameters";
    5 EnumValues: Label, "parameters";
    6 FormerKeys: TextId, "names";
    7 Events: Event, "events";
    8 Formulas: Formula, "formulas";
    9 Rules: Rule, "transitions";
    10 Memories: Memory, "transitions";
    11 Checks: Check, "conditions";
    12 Readings: Reading, "conditions";
    13 Exprs: Expr, "expressions";
    14 Operands: ExprId, "expressions";
    15 Routines: Routine, "code";
    16 Regions: RoutineId, "code";
    17 Stmts: Stmt, "code";
    18 Arms: Arm, "code";
    19 Cases: Case, "code";
}

impl Plan {
    fn has_valid<T: Stored>(&self) -> bool {
        let mut records = self.section(T::SECTION).chunks_exact(T::SIZE);
        records.remainder().is_empty() && records.all(|bytes| T::is_valid(bytes, self))
    }
}

macro_rules! ids {
    ($($id:ident),*) => {$(
        stored_as! {
            impl $id as u32;
            write |id| id.0;
            read |number| Self(number);
            valid |id, plan| id.0 < plan.count::<<$id as Id>::Part>();
        }
    )*};
}

ids!(Slot, StateId, RuleId, EventId, FormulaId, ExprId, RoutineId);

stored_as! {
    impl Stack as (Slot, u32);
    write |stack| (stack.slot, stack.capacity);
    read |(slot, capacity)| Self { slot, capacity };
    valid |stack, plan| {
        u64::from(stack.slot.0) + 2 * u64::from(stack.capacity) < plan.count::<Register>().into()
    };
}

structs! {
    Summary {
        started: Slot, random: Option<Slot>, lasting: u32, clock: Width, most_chosen: u32,
        most_active: u32, memories: List<Memory>, entries: Entries,
    }
    Entries {
        start: RoutineId, tick: RoutineId, round: RoutineId, clear_triggers: RoutineId,
        run: RoutineId, force: RoutineId, push: RoutineId, pop: RoutineId,
        clear_paused: RoutineId, stop: RoutineId, clamp: RoutineId,
    }
    Register { name: TextId, ty: Type, role: Role, initial: u64 }
    Label { name: TextId, key: TextId, docs: TextId, formerly: List<TextId> }
    State {
        label: Label, parent: StateId, end: u32, shape: Shape, seat: Seat, history: Option<Slot>,
        pushed: bool,
    }
    Seat { occupant: StateId, lane: Slot, clock: Slot, stack: Option<Stack> }
    Param {
        label: Label, kind: Kind, values: List<Label>, min: Option<u64>, max: Option<u64>,
        write: Option<RoutineId>, carries: Option<(Slot, RoutineId)>, memories: List<Memory>,
    }
    Event { label: Label }
    Formula { label: Label, ty: Type, value: ExprId }
    Rule {
        name: TextId, place: TextId, docs: TextId, owner: StateId, kind: RuleKind,
        event: Option<EventId>, checks: List<Check>, route: TextId, detail: TextId,
        memories: List<Memory>,
    }
    Memory { key: TextId, slot: Slot, lifetime: Lifetime, most: u64 }
    Check { text: TextId, purpose: Purpose, test: ExprId, readings: List<Reading> }
    Reading { words: TextId, style: Style, value: ExprId }
    Routine { job: Job, within: StateId, body: Block }
    Arm { condition: ExprId, body: Block }
    Case { key: u32, body: Block }
}

enums! {
    Width else Wide { 0 Narrow, 1 Wide }
    Role else Local {
        0 Param, 1 Started, 2 Random, 3 Lane, 4 Clock, 5 Stack, 6 Paused, 7 History, 8 Memory,
        9 Local,
    }
    Shape else Parallel { 0 Leaf, 1 Final, 2 Exclusive(initial: StateId), 3 Parallel }
    Kind else Timer { 0 Float, 1 Int, 2 Bool, 3 Trigger, 4 Enum, 5 Timer }
    RuleKind else Reaction { 0 AnyState, 1 Transition, 2 Reaction }
    Lifetime else WhileEntered { 0 Always, 1 WhileStarted, 2 WhileEntered }
    Purpose else Vacancy { 0 Written, 1 Implied, 2 Vacancy }
    Style else Measured { 0 Named, 1 Trigger, 2 Measured }
    Type else Bool {
        0 Bool, 1 Int, 2 Float, 3 Enum(param: Slot), 4 Timer, 5 Ticks, 6 State, 7 MaybeState,
        8 Draw, 9 Random, 10 Stack(capacity: u32),
    }
    Comparison else NotEqual {
        0 Less, 1 LessOrEqual, 2 Greater, 3 GreaterOrEqual, 4 Equal, 5 NotEqual,
    }
    Arithmetic else Max { 0 Add, 1 Subtract, 2 Multiply, 3 Divide, 4 Modulo, 5 Min, 6 Max }
    Function else Fraction {
        0 NegateInt, 1 NegateFloat, 2 AbsInt, 3 AbsFloat, 4 ToFloat, 5 Floor, 6 Round, 7 Wait,
        8 Latest, 9 ToTimer, 10 Seconds, 11 Fraction,
    }
    Query else Oldest { 0 HasAny, 1 Has(state: StateId), 2 Newest, 3 Oldest }
    Hook else WhilePaused { 0 Enter, 1 Exit, 2 Pause, 3 Resume, 4 Update, 5 WhilePaused }
    Cause else Stop { 0 Rule(rule: RuleId), 1 Start, 2 Force, 3 Push, 4 Pop, 5 Clear, 6 Stop }
    Job else Choose {
        0 Choose, 1 React, 2 Round, 3 Tick, 4 Advance, 5 Notice, 6 Rank, 7 Claim, 8 Commit,
        9 ClearTriggers, 10 Take, 11 Run, 12 RunPaused, 13 Start, 14 Enter, 15 Recall, 16 Exit,
        17 Pause, 18 Resume, 19 Force, 20 Push, 21 Pop, 22 ClearPaused, 23 Stop, 24 Clamp,
        25 Write(param: Slot), 26 Carry(trigger: Slot),
    }
    Expr else Dt {
        0 Const(ty: Type, value: u64),
        1 Register(slot: Slot),
        2 Argument(ty: Type),
        3 Formula(formula: FormulaId),
        4 Dt,
        5 Ticks,
        6 Rule,
        7 Target,
        8 Not(operand: ExprId),
        9 All(operands: List<ExprId>),
        10 Any(operands: List<ExprId>),
        11 Compare(comparison: Comparison, ty: Type, left: ExprId, right: ExprId),
        12 Arithmetic(arithmetic: Arithmetic, ty: Type, left: ExprId, right: ExprId),
        13 Apply(function: Function, operand: ExprId),
        14 Select(condition: ExprId, yes: ExprId, no: ExprId),
        15 Lookup(key: ExprId, entries: List<ExprId>),
        16 Between(ty: Type, draw: ExprId, low: ExprId, high: ExprId),
        17 OrElse(state: ExprId, fallback: StateId),
        18 IsFinal(state: ExprId),
        19 Stack(stack: Slot, query: Query),
    }
    Stmt else Return(false) {
        0 Assign(slot: Slot, value: ExprId),
        1 Draw(slot: Slot),
        2 If(arms: List<Arm>, otherwise: Block),
        3 Switch(key: ExprId, cases: List<Case>, otherwise: Block),
        4 Call(routine: RoutineId, argument: Option<ExprId>),
        5 Bind(lane: Slot),
        6 Return(answer: bool),
        7 Stow(stack: Slot, clock: Slot),
        8 Unstow(stack: Slot, lane: Slot, clock: Slot),
        9 Drain(stack: Slot, keep: u32, body: Block),
        10 EachPaused(stack: Slot, routine: RoutineId),
        11 Choose(rule: RuleId, source: ExprId, target: ExprId),
        12 Regions(routines: List<RoutineId>),
        13 Arbitrate(claim: Option<RoutineId>),
        14 Claim(level: StateId),
        15 EachChosen(routine: RoutineId),
        16 Aim(target: ExprId),
        17 Consider(rule: RuleId),
        18 Callback(hook: Hook, state: ExprId),
        19 Announce,
        20 Emit(event: EventId, about: StateId),
        21 Log(cause: Cause, from: ExprId, to: ExprId),
    }
}

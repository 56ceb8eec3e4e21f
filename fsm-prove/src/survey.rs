//! What the plan shows of each register, before anything runs.

use std::collections::{BTreeSet, HashMap, HashSet};

use fsm_chart::{
    Arithmetic, Block, Expr, ExprId, Job, Kind, List, Param, Plan, Role, RuleId, Slot, Stmt,
    TICKS_PER_SECOND, Type,
};
use fsm_runtime::internal::{LIBRARY, wide_ticks};

use crate::math::Math;
use crate::range::{EQUAL, GREATER, LESS, Range, Scale};
use crate::{Claim, Question};

/// A set of kept registers. Past 64 they share bits, which costs only effort.
pub type Blame = u64;

/// Which way a register moves as time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Up,
    Down,
}

/// A register that holds data from one update to the next.
pub struct Kept {
    pub slot: Slot,
    pub bit: Blame,
    /// All that it can ever hold.
    pub range: Range,
    pub flow: Option<Flow>,
    /// The longest wait that it is compared with, in ticks.
    pub ceiling: i64,
    /// The places of the numbers that it is compared with or set to, in order.
    pub landmarks: Vec<i64>,
}

pub struct Survey<'a> {
    pub plan: &'a Plan,
    pub question: &'a Question,
    pub math: Math<'a>,
    /// The registers that hold states, and so are always known exactly.
    pub control: Vec<Slot>,
    pub kept: Vec<Kept>,
    /// The parameters that the game sets, with their bounds.
    pub inputs: Vec<(Slot, Range)>,
    pub triggers: Vec<(Slot, Param)>,
    /// One more register than the plan has: how long a `LeadsTo` has waited.
    pub stopwatch: Slot,
    /// Where clocks stop.
    pub limit: i64,
    pub max_ticks: i64,
}

impl<'a> Survey<'a> {
    pub fn new(plan: &'a Plan, question: &'a Question) -> Self {
        let limit = Range::up_to(plan.summary().clock.limit());
        let is_trigger = |(_, param): &(Slot, Param)| param.kind == Kind::Trigger;
        let mut survey = Self {
            plan,
            question,
            math: Math::new(plan),
            control: Vec::new(),
            kept: Vec::new(),
            inputs: Vec::new(),
            triggers: plan.params().filter(is_trigger).collect(),
            stopwatch: Slot(plan.ids::<Slot>().count() as u32),
            limit: limit.high,
            max_ticks: wide_ticks(question.max_dt) as i64,
        };
        let (written, ranges) = (written(plan), ranges(plan));
        for slot in plan.ids::<Slot>() {
            let (register, range) = (plan.get(slot), ranges[slot.index()]);
            let is_trigger = || plan.param(slot).kind == Kind::Trigger;
            match (register.role, register.ty) {
                (Role::Local | Role::Random, _) => {}
                (Role::Started, _) | (_, Type::State | Type::MaybeState | Type::Stack(_)) => {
                    survey.control.push(slot);
                }
                (Role::Param, _) if is_trigger() && !written.contains(&slot) => {}
                (Role::Param, _)
                    if !is_trigger()
                        && (!written.contains(&slot) || question.inputs.contains(&slot)) =>
                {
                    survey.inputs.push((slot, range));
                }
                _ => survey.keep(slot, range, Some(register.initial)),
            }
        }
        survey.study(&ranges);
        if let Claim::LeadsTo { within, .. } = question.claim {
            survey.keep(survey.stopwatch, limit, None);
            let stopwatch = survey.kept.last_mut().expect("it was just added");
            (stopwatch.flow, stopwatch.ceiling) = (Some(Flow::Up), within as i64);
        }
        survey
    }

    /// The position of a register among the kept ones.
    pub fn position(&self, slot: Slot) -> Option<usize> {
        self.kept.binary_search_by_key(&slot, |it| it.slot).ok()
    }

    fn keep(&mut self, slot: Slot, range: Range, initial: Option<u64>) {
        let full = Range::full(range.scale);
        let bounds = [range.low, range.high].into_iter();
        let bounds = bounds.filter(|&it| it != full.low && it != full.high);
        let initial = initial.map(|bits| Range::point(range.scale, bits).low);
        self.kept.push(Kept {
            slot,
            bit: 1 << (self.kept.len() % 64),
            range,
            flow: None,
            ceiling: 0,
            landmarks: bounds.chain(initial).collect(),
        });
    }

    fn study(&mut self, ranges: &[Range]) {
        /// For a wait that the plan does not bound.
        const USUAL_CEILING: i64 = 60 * TICKS_PER_SECOND as i64;
        let (plan, mut known) = (self.plan, HashMap::new());
        for expr in plan.ids::<ExprId>() {
            match plan.get(expr) {
                Expr::Compare(_, Type::Ticks, clock, wait) => {
                    let longest = self.bounds(wait, ranges, &mut known).high;
                    let is_bounded = longest < self.limit;
                    if let Some(clock) = self.kept_in(clock) {
                        let longest = if is_bounded { longest } else { USUAL_CEILING };
                        clock.ceiling = clock.ceiling.max(longest);
                    }
                }
                Expr::Compare(_, Type::Int | Type::Float, ..) => self.add_landmarks(None, expr),
                Expr::Arithmetic(arithmetic, _, clock, by) if plan.get(by) == Expr::Ticks => {
                    if let Some(clock) = self.kept_in(clock) {
                        clock.flow = Some(match arithmetic {
                            Arithmetic::Subtract => Flow::Down,
                            _ => Flow::Up,
                        });
                    }
                }
                _ => {}
            }
        }
        for statement in plan.list(List::<Stmt>::new(0, plan.count::<Stmt>())) {
            match statement {
                Stmt::Assign(slot, value) => self.add_landmarks(Some(slot), value),
                Stmt::Call(routine, Some(value)) => {
                    if let Job::Write(slot) = plan.get(routine).job {
                        self.add_landmarks(Some(slot), value);
                    }
                }
                _ => {}
            }
        }
        let highest = self.kept.iter().map(|it| it.ceiling).max().unwrap_or(0);
        for kept in &mut self.kept {
            kept.landmarks.sort_unstable();
            kept.landmarks.dedup();
            if plan.get(kept.slot).role == Role::Paused {
                kept.ceiling = highest;
            }
        }
    }

    fn kept_in(&mut self, expr: ExprId) -> Option<&mut Kept> {
        let Expr::Register(slot) = self.plan.get(expr) else {
            return None;
        };
        self.position(slot).map(|it| &mut self.kept[it])
    }

    /// Gives the numbers in `expr` to `target`, or else to each register in `expr`.
    fn add_landmarks(&mut self, target: Option<Slot>, expr: ExprId) {
        let (mut slots, mut numbers) = (Vec::from_iter(target), Vec::new());
        let (mut pending, mut seen) = (vec![expr], HashSet::new());
        while let Some(part) = pending.pop() {
            match self.plan.get(part) {
                Expr::Register(slot) if target.is_none() => slots.push(slot),
                Expr::Const(ty @ (Type::Int | Type::Float), bits) => {
                    let point = Range::point(Scale::of(ty), bits);
                    numbers.extend((!point.has_nan).then(|| point.scale.number(point.low)));
                }
                _ => (self.plan).operands(part, |it| pending.extend(seen.insert(it).then_some(it))),
            }
        }
        for slot in slots {
            if let Some(kept) = self.position(slot).map(|it| &mut self.kept[it]) {
                let scale = kept.range.scale;
                (kept.landmarks).extend(numbers.iter().map(|&number| scale.place(number)));
            }
        }
    }

    /// All that `expr` can give, whatever the registers hold.
    fn bounds(&self, expr: ExprId, ranges: &[Range], known: &mut HashMap<ExprId, Range>) -> Range {
        if let Some(&range) = known.get(&expr) {
            return range;
        }
        let (plan, math) = (self.plan, self.math);
        let scale = Scale::of(plan.type_of(expr));
        let mut of = |operand| self.bounds(operand, ranges, known);
        let range = match plan.get(expr) {
            Expr::Const(_, bits) => Range::point(scale, bits),
            Expr::Register(slot) => ranges[slot.index()],
            Expr::Formula(formula) => of(plan.get(formula).value),
            Expr::Arithmetic(arithmetic, ty, a, b) => math.combine(arithmetic, ty, of(a), of(b)),
            Expr::Apply(function, operand) => math.apply(function, of(operand)),
            Expr::Between(_, draw, low, high) => math.between(of(draw), of(low), of(high)),
            Expr::Select(_, yes, no) => of(yes).hull(of(no)),
            Expr::Lookup(_, list) => {
                (plan.list(list).map(of)).fold(Range::empty(scale), Range::hull)
            }
            _ => Range::full(scale),
        };
        known.insert(expr, range);
        range
    }
}

/// The registers to which an update can give a value, other than by ticking or clearing a trigger.
fn written(plan: &Plan) -> BTreeSet<Slot> {
    let entries = plan.summary().entries;
    let (mut written, mut seen) = (BTreeSet::new(), HashSet::<Block>::new());
    let mut pending = vec![plan.get(entries.start).body, plan.get(entries.round).body];
    while let Some(block) = pending.pop() {
        for statement in plan.list(block) {
            if let Stmt::Assign(slot, value) = statement {
                let is_trigger =
                    plan.get(slot).role == Role::Param && plan.param(slot).kind == Kind::Trigger;
                if !is_trigger || !matches!(plan.get(value), Expr::Const(_, 0)) {
                    written.insert(slot);
                }
            }
            plan.blocks_in(statement, |it| {
                pending.extend(seen.insert(it).then_some(it))
            });
        }
    }
    written
}

/// All that each register can hold.
fn ranges(plan: &Plan) -> Vec<Range> {
    let of_type = |slot: Slot| match plan.get(slot).ty {
        Type::Bool => Range::up_to(1),
        Type::Enum(param) => Range::up_to((plan.param(param).values.len - 1).into()),
        Type::Timer => Range::up_to((LIBRARY.timer)(f32::INFINITY).into()),
        Type::Ticks => Range::up_to(plan.summary().clock.limit()),
        Type::Draw => Range::up_to(u32::MAX.into()),
        ty => Range::full(Scale::of(ty)),
    };
    let mut ranges: Vec<Range> = plan.ids().map(of_type).collect();
    for (slot, param) in plan.params() {
        let range = &mut ranges[slot.index()];
        let initial = Range::point(range.scale, plan.get(slot).initial);
        for (bound, side) in [(param.min, GREATER), (param.max, LESS)] {
            if let Some(bits) = bound {
                *range = range.narrowed(side | EQUAL, Range::point(range.scale, bits));
            }
        }
        *range = range.hull(initial);
    }
    let memories = (plan.ids::<RuleId>()).flat_map(|rule| plan.list(plan.get(rule).memories));
    let mut most: HashMap<Slot, u64> = HashMap::new();
    for memory in memories.filter(|it| plan.get(it.slot).ty == Type::Ticks) {
        let most = most.entry(memory.slot).or_default();
        *most = memory.most.max(*most);
    }
    for (slot, most) in most {
        ranges[slot.index()] = Range::up_to(most);
    }
    ranges
}

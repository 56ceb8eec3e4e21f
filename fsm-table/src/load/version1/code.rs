//! Jumps back into blocks. It knows only the shapes that the compiler wrote, and refuses the rest.
//!
//! In each shape, a `Jump` to a `Return` was written as a `Return`. What follows it is then read as
//! coming after the branch and not as its other arm, which means the same.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use fsm_chart::{
    Arithmetic, Arm, Block, Case, Comparison, EventId, Job, Routine, RoutineId, RuleId, Slot,
    StateId, Stmt,
};

use super::records::{Address, Op, Operand};
use super::values::Values;

/// Levels of blocks and calls. The compiler wrote a few for each level of states.
const DEEPEST: u32 = 160;

pub(super) struct Code<'a> {
    values: &'a mut Values,
    ops: &'a [Op],
    /// The local that holds a draw.
    drawn: Slot,
    /// No instruction is read twice, which rules out cycles and keeps the work linear.
    is_read: Vec<bool>,
    routines: BTreeMap<Address, RoutineId>,
    /// That of the entry which is being read. The routines that it calls are named after it.
    job: Job,
    depth: u32,
    pub(super) events: BTreeMap<RuleId, EventId>,
}

/// The instructions of a block that are yet to be read.
type Rest = Range<usize>;

impl<'a> Code<'a> {
    pub(super) fn new(values: &'a mut Values, ops: &'a [Op], drawn: Slot) -> Self {
        Self {
            values,
            ops,
            drawn,
            is_read: vec![false; ops.len()],
            routines: BTreeMap::new(),
            job: Job::Start,
            depth: 0,
            events: BTreeMap::new(),
        }
    }

    pub(super) fn entry(&mut self, job: Job, address: Address) -> Option<RoutineId> {
        self.job = job;
        self.routine(address)
    }

    /// The statements of the routine at `address`.
    pub(super) fn body(&mut self, address: Address) -> Option<Vec<Stmt>> {
        let mut body = self.statements(address.0..self.ops.len())?;
        body.pop_if(|last| *last == Stmt::Return(false));
        Some(body)
    }

    fn routine(&mut self, address: Address) -> Option<RoutineId> {
        if !self.routines.contains_key(&address) {
            let body = self.body(address)?;
            let routine = add_routine(self.values, self.job, body);
            self.routines.insert(address, routine);
        }
        self.routines.get(&address).copied()
    }

    fn block(&mut self, ops: Rest) -> Option<Block> {
        let statements = self.statements(ops)?;
        Some(self.values.plan.add_all(statements))
    }

    fn statements(&mut self, mut rest: Rest) -> Option<Vec<Stmt>> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= DEEPEST)?;
        let mut body = Vec::new();
        while !rest.is_empty() && !matches!(body.last(), Some(Stmt::Return(_) | Stmt::Choose(..))) {
            let statement = match self.peek(&rest)? {
                Op::Unless(..) => self.branch(&mut rest)?,
                Op::Switch(..) | Op::SwitchLane(..) | Op::JumpIf(..) => self.switch(&mut rest)?,
                Op::Aim(..) => self.aim(&mut rest)?,
                Op::Jump(to) if to.0 == rest.end && rest.len() == 1 => break,
                Op::ReturnIfAny => self.take(&mut rest).map(|_| self.regions(&mut body))?,
                _ => self.simple(&mut rest)?,
            };
            body.push(statement);
        }
        self.depth -= 1;
        Some(body)
    }

    fn peek(&self, rest: &Rest) -> Option<Op> {
        self.ops.get(rest.clone())?.first().copied()
    }

    fn take(&mut self, rest: &mut Rest) -> Option<Op> {
        let (op, at) = (self.peek(rest)?, rest.next()?);
        (!core::mem::replace(&mut self.is_read[at], true)).then_some(op)
    }

    fn simple(&mut self, rest: &mut Rest) -> Option<Stmt> {
        let op = self.take(rest)?;
        let values = &mut *self.values;
        Some(match op {
            Op::Return => Stmt::Return(false),
            Op::Succeed => Stmt::Return(true),
            Op::Bind(lane) => Stmt::Bind(lane),
            Op::Store(slot, state) => Stmt::Assign(slot, values.operand(state)),
            Op::Set(slot, value) => values.set(slot, value),
            Op::Gain(clock) => Stmt::Assign(clock, values.moved(clock, Arithmetic::Add)),
            Op::Lose(clock) => Stmt::Assign(clock, values.moved(clock, Arithmetic::Subtract)),
            Op::Stow(stack, clock) => Stmt::Stow(stack.slot, clock),
            Op::Unstow(stack, lane, clock) => Stmt::Unstow(stack.slot, lane, clock),
            Op::Claim(level) => Stmt::Claim(level),
            Op::Draw => Stmt::Draw(self.drawn),
            Op::Callback(hook, state) => Stmt::Callback(hook, values.operand(state)),
            Op::Announce => Stmt::Announce,
            Op::Call(routine, argument) => {
                let argument = values.operand(argument);
                Stmt::Call(self.routine(routine)?, Some(argument))
            }
            Op::EachPaused(routine, stack) => Stmt::EachPaused(stack.slot, self.routine(routine)?),
            Op::UnlessDeeper(end, stack, keep) => {
                // The body ends with a jump back.
                let body = split(rest, end.0)?;
                Stmt::Drain(stack.slot, keep, self.block(body.start..body.end - 1)?)
            }
            Op::Source(source) => {
                let source = values.operand(source);
                match self.take(rest)? {
                    Op::Log(cause, to) => Stmt::Log(cause, source, self.values.operand(to)),
                    Op::Choose(rule, event, target) => {
                        self.events.extend(event.map(|event| (rule, event)));
                        Stmt::Choose(rule, source, self.values.operand(target))
                    }
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// Turns the calls at the end of `body` into one statement.
    fn regions(&mut self, body: &mut Vec<Stmt>) -> Stmt {
        let mut regions = Vec::new();
        while let Some(&Stmt::Call(region, _)) = body.last() {
            regions.push(region);
            body.pop();
        }
        Stmt::Regions(self.values.plan.add_all(regions.into_iter().rev()))
    }

    fn aim(&mut self, rest: &mut Rest) -> Option<Stmt> {
        let mut arms = Vec::new();
        while let Some(Op::Aim(end, bound, state)) = self.peek(rest) {
            self.take(rest).filter(|_| end.0 <= rest.end)?;
            let values = &mut *self.values;
            let aim = Stmt::Aim(values.operand(Operand::State(state)));
            arms.push(Arm {
                condition: values.compare(self.drawn, Comparison::LessOrEqual, bound.into()),
                body: values.plan.add_all([aim]),
            });
        }
        Some(Stmt::If(self.values.plan.add_all(arms), Block::EMPTY))
    }

    /// Each arm is its tests, which jump to the next, then its body and a jump to the end.
    fn branch(&mut self, rest: &mut Rest) -> Option<Stmt> {
        let (_, end) = self.arm_at(rest)?;
        let mut whole = split(rest, end)?;
        let mut arms = Vec::new();
        while let Some((next, _)) = self.arm_at(&whole).filter(|&(_, its)| its == end) {
            let (mut arm, mut tests) = (split(&mut whole, next)?, Vec::new());
            while let Some(Op::Unless(to, test)) = self.peek(&arm)
                && to.0 == next
            {
                self.take(&mut arm)?;
                tests.push(test);
            }
            arm.end -= usize::from(next != end);
            arms.push(Arm {
                condition: self.values.all(&tests),
                body: self.block(arm)?,
            });
        }
        let otherwise = self.block(whole)?;
        Some(Stmt::If(self.values.plan.add_all(arms), otherwise))
    }

    /// If an arm comes next: where it ends, and where its whole branch does.
    fn arm_at(&self, rest: &Rest) -> Option<(usize, usize)> {
        let Op::Unless(Address(next), _) = self.peek(rest)? else {
            return None;
        };
        match self.ops.get(next.checked_sub(1)?)? {
            Op::Jump(end) => Some((next, end.0.max(next))),
            _ => Some((next, next)),
        }
    }

    /// The jumps, then the block for other keys. A jump to the end comes before each case.
    fn switch(&mut self, rest: &mut Rest) -> Option<Stmt> {
        let (key, targets) = self.jumps(rest)?;
        let default = rest.start;
        let starts = targets.values().flatten().filter(|&&at| at != default);
        let mut bodies: BTreeMap<usize, Block> = starts.map(|&at| (at, Block::EMPTY)).collect();
        let end = match bodies.keys().next() {
            None => default,
            Some(first) => match self.ops.get(first.checked_sub(1)?)? {
                Op::Jump(end) => end.0,
                _ => rest.end,
            },
        };
        if end > rest.end {
            return None;
        }
        rest.start = end;
        let mut until = end;
        for (&start, body) in bodies.iter_mut().rev() {
            *body = self.block((default < start && start <= until).then_some(start..until)?)?;
            until = start - usize::from(matches!(self.ops[start - 1], Op::Jump(_)));
        }
        let otherwise = self.block(default..until)?;

        let (key, plan) = (self.values.operand(key), &mut self.values.plan);
        let mut case = |(key, target): (u32, Option<usize>)| {
            let body = match target {
                Some(start) => *bodies.get(&start)?,
                None => plan.add_all([Stmt::Return(false)]),
            };
            Some(Case { key, body })
        };
        let cases: Vec<_> = targets.into_iter().filter_map(&mut case).collect();
        Some(Stmt::Switch(key, plan.add_all(cases), otherwise))
    }

    /// What a switch looks at, and where it goes for each key: to an address, or else out.
    fn jumps(&mut self, rest: &mut Rest) -> Option<(Operand, BTreeMap<u32, Option<usize>>)> {
        let mut targets = BTreeMap::new();
        let (first, count, operand) = match self.take(rest)? {
            Op::Switch(first, count, operand) => (first, count, operand),
            Op::SwitchLane(first, count, lane) => {
                (first, count, Operand::Stored(lane, StateId::NONE))
            }
            Op::JumpIf(to, key, operand) => {
                targets.insert(key, Some(to.0));
                while let Some(Op::JumpIf(to, key, same)) = self.peek(rest)
                    && same == operand
                {
                    self.take(rest)?;
                    targets.entry(key).or_insert(Some(to.0));
                }
                return Some((operand, targets));
            }
            _ => return None,
        };
        for key in first..first.checked_add(count)? {
            let target = match self.take(rest)? {
                Op::Jump(to) => Some(to.0),
                Op::Return => None,
                _ => return None,
            };
            targets.insert(key, target);
        }
        Some((operand, targets))
    }
}

/// Takes the instructions before `at` out of `rest`. There must be some.
fn split(rest: &mut Rest, at: usize) -> Option<Rest> {
    let is_inside = rest.start < at && at <= rest.end;
    is_inside.then(|| core::mem::replace(&mut rest.start, at)..at)
}

pub(super) fn add_routine(values: &mut Values, job: Job, body: Vec<Stmt>) -> RoutineId {
    let (within, body) = (StateId::ROOT, values.plan.add_all(body));
    values.plan.add(Routine { job, within, body })
}

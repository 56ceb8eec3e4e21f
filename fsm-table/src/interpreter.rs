//! Runs a definition's instructions.
//!
//! Loading has checked every index that an instruction holds. What it cannot check is bounded here:
//! a forged loop runs out of fuel, and a forged state number is ignored.

use alloc::vec::Vec;

use fsm_chart::{Cause, Hook, RuleId, StateId, is_final, log_change};
use fsm_runtime::internal::{Level, Random};

use crate::behavior::Clock;
use crate::format::{Address, Op, Operand, Reader, Record, Section};
use crate::handle::Handle;
use crate::table::Table;
use crate::{Behavior, Context, Event, State, Transition, UpdateContext};

type Code = [[u32; Section::Code.width()]];

/// Lowering nests at most two calls per level of states.
const DEEPEST_CALL: u32 = 64;

/// A chosen transition.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub(crate) rule: RuleId,
    pub(crate) source: StateId,
    target: StateId,
    event: Option<u32>,
}

/// Everything that one step of one agent works with.
pub(crate) struct Interpreter<'a, B: ?Sized> {
    pub(crate) table: &'a Table,
    pub(crate) registers: &'a mut [u64],
    pub(crate) behavior: &'a mut B,
    pub(crate) dt: f32,
    pub(crate) ticks: u64,
    pub(crate) chosen: Vec<Choice>,
    pub(crate) requests: Vec<(StateId, StateId)>,
    pub(crate) at_hand: Choice,
    pub(crate) level: Level,
    pub(crate) source_clock: u64,
    /// The state that the next `Choose` or `Log` starts from.
    source: StateId,
    drawn: u32,
    /// Calls and loops so far in this routine.
    effort: u32,
    depth: u32,
}

/// A routine in progress.
struct Frame {
    next: usize,
    subject: StateId,
    succeeded: bool,
}

#[inline(always)]
fn fetch(code: &Code, at: usize) -> Option<Op> {
    Op::read(&mut Reader::trusted(code.get(at)?))
}

/// Where a switch whose jumps begin at `table` goes for `number`.
#[inline(always)]
fn switch(code: &Code, table: usize, first: u32, count: u32, number: u32) -> usize {
    let offset = number.wrapping_sub(first);
    let at = table.saturating_add(offset.min(count) as usize);
    // Following the jump here saves a trip round the loop.
    if let Some(Op::Jump(to)) = fetch(code, at).filter(|_| offset < count) {
        (to.0 as usize).max(table)
    } else {
        at
    }
}

impl<'a, B: Behavior + ?Sized> Interpreter<'a, B> {
    #[inline(always)]
    pub(crate) fn new(table: &'a Table, registers: &'a mut [u64], behavior: &'a mut B) -> Self {
        Self {
            table,
            registers,
            behavior,
            dt: 0.0,
            ticks: 0,
            chosen: Vec::new(),
            requests: Vec::new(),
            at_hand: Choice {
                rule: RuleId(0),
                source: StateId::NONE,
                target: StateId::NONE,
                event: None,
            },
            level: Level::NONE,
            source_clock: 0,
            source: StateId::NONE,
            drawn: 0,
            effort: 0,
            depth: 0,
        }
    }

    /// Runs one of the definition's entries, and returns its answer.
    #[inline(always)]
    pub(crate) fn enter(&mut self, routine: Address, subject: StateId) -> bool {
        self.effort = 0;
        self.run(routine, subject)
    }

    /// Whether there is fuel for another call or loop. A real routine needs a few per state.
    fn spend(&mut self) -> bool {
        self.effort = self.effort.saturating_add(1);
        self.effort / 8 <= self.table.block.count(Section::States)
    }

    fn call(&mut self, routine: Address, subject: StateId) -> bool {
        self.depth += 1;
        let succeeded = self.depth <= DEEPEST_CALL && self.spend() && self.run(routine, subject);
        self.depth -= 1;
        succeeded
    }

    /// The commonest instructions. The rest are kept out of this loop.
    fn run(&mut self, routine: Address, subject: StateId) -> bool {
        let table = self.table;
        let code = table.block.rows(Section::Code);
        let mut frame = Frame {
            next: routine.0 as usize,
            subject,
            succeeded: false,
        };
        let mut next = frame.next;
        loop {
            let at = next;
            next += 1;
            match fetch(code, at) {
                None | Some(Op::Return) => return frame.succeeded,
                Some(Op::Unless(to, test)) => {
                    if !test.passes(self.registers, |state| is_final(table, state)) {
                        next = next.max(to.0 as usize);
                    }
                }
                Some(Op::SwitchLane(first, count, lane)) => {
                    next = switch(code, next, first, count, lane.state(self.registers).0);
                }
                Some(Op::Gain(clock)) => table.gain(self.registers, clock, self.ticks),
                Some(_) => {
                    frame.next = next;
                    if !self.execute(code, at, &mut frame) {
                        return frame.succeeded;
                    }
                    next = frame.next;
                }
            }
        }
    }

    /// Runs the instruction `at`, and returns whether the routine goes on.
    #[inline(never)]
    fn execute(&mut self, code: &Code, at: usize, frame: &mut Frame) -> bool {
        // Only `Jump` can go backward, and it pays for that.
        let mut skip_if = |condition: bool, to: Address, next: usize| {
            frame.next = if condition {
                next.max(to.0 as usize)
            } else {
                next
            };
        };
        let (next, subject) = (at + 1, frame.subject);
        match fetch(code, at).unwrap_or(Op::Return) {
            Op::Return | Op::Unless(..) | Op::SwitchLane(..) | Op::Gain(_) => return false,
            Op::Succeed => {
                frame.succeeded = true;
                return false;
            }
            Op::ReturnIfAny => return !frame.succeeded,
            Op::Jump(to) => {
                frame.next = to.0 as usize;
                return frame.next > at || self.spend();
            }
            Op::JumpIf(to, number, operand) => {
                skip_if(self.value(operand, subject).0 == number, to, next)
            }
            Op::UnlessDeeper(to, stack, depth) => {
                skip_if(stack.depth(self.registers) <= depth as usize, to, next)
            }
            Op::Aim(to, bound, state) => {
                if self.drawn <= bound {
                    self.at_hand.target = state;
                }
                skip_if(self.drawn <= bound, to, next);
            }
            Op::Switch(first, count, operand) => {
                frame.next = switch(code, next, first, count, self.value(operand, subject).0)
            }
            Op::Call(routine, operand) => {
                frame.succeeded |= self.call(routine, self.value(operand, subject))
            }
            Op::EachPaused(routine, stack) => {
                for position in 0..stack.depth(self.registers) {
                    let paused = stack.entries(self.registers).nth(position);
                    self.call(routine, paused.map_or(StateId::NONE, |(state, _)| state));
                }
            }
            Op::Bind(lane) => {
                frame.subject = lane.state(self.registers);
                return frame.subject != StateId::NONE;
            }
            Op::Store(slot, state) => {
                self.registers[slot.index()] = self.value(state, subject).0.into()
            }
            Op::Set(slot, number) => self.registers[slot.index()] = number,
            Op::Lose(clock) => {
                self.registers[clock.index()] =
                    self.registers[clock.index()].saturating_sub(self.ticks)
            }
            Op::Stow(stack, clock) => {
                stack.push(self.registers, subject, self.registers[clock.index()])
            }
            Op::Unstow(stack, lane, clock) => {
                if let Some((state, ticks)) = stack.pop(self.registers) {
                    (self.registers[lane.index()], self.registers[clock.index()]) =
                        (state.0.into(), ticks);
                }
            }
            Op::Source(state) => self.source = self.known(self.value(state, subject)),
            Op::Choose(rule, event, target) => {
                let target = self.known(self.value(target, subject));
                self.chosen.push(Choice {
                    rule,
                    source: self.source,
                    target,
                    event,
                });
                frame.succeeded = true;
                return false;
            }
            Op::Claim(start, end) => self.level.widen(start, end),
            Op::Draw(slot) => {
                let mut random = Random(self.registers[slot.index()]);
                self.drawn = random.draw();
                self.registers[slot.index()] = random.0;
            }
            Op::Hook(hook, state) => self.hook(hook, self.value(state, subject)),
            Op::Announce => self.announce(),
            Op::Log(cause, to) => self.log(cause, self.source, self.value(to, subject)),
        }
        true
    }

    fn value(&self, operand: Operand, subject: StateId) -> StateId {
        let or =
            |entry: Option<(StateId, u64)>, fallback| entry.map_or(fallback, |(state, _)| state);
        match operand {
            Operand::State(state) => state,
            Operand::Subject => subject,
            Operand::Target => self.at_hand.target,
            Operand::Rule => StateId(self.at_hand.rule.0),
            Operand::Stored(slot, fallback) => Some(slot.state(self.registers))
                .filter(|&state| state != StateId::NONE)
                .unwrap_or(fallback),
            Operand::Newest(stack, fallback) => {
                or(stack.entries(self.registers).next_back(), fallback)
            }
            Operand::Oldest(stack, fallback) => or(stack.entries(self.registers).next(), fallback),
        }
    }

    fn known(&self, state: StateId) -> StateId {
        if state.0 < self.table.block.count(Section::States) {
            state
        } else {
            StateId::NONE
        }
    }

    #[inline(always)]
    pub(crate) fn context(&mut self, clock: Clock) -> (&mut B, Context<'_>) {
        (
            self.behavior,
            Context {
                table: self.table,
                registers: self.registers,
                clock,
            },
        )
    }

    fn hook(&mut self, hook: Hook, id: StateId) {
        let (table, dt) = (self.table, self.dt);
        let Some(state) = table.state_handle(id) else {
            return;
        };
        let (behavior, mut cx) = self.context(Clock::Of(id));
        match hook {
            Hook::Enter => behavior.enter(state, &mut cx),
            Hook::Exit => behavior.exit(state, &mut cx),
            Hook::Pause => behavior.pause(state, &mut cx),
            Hook::Resume => behavior.resume(state, &mut cx),
            Hook::WhilePaused => behavior.while_paused(state, &mut cx, dt),
            Hook::Update => {
                let mut cx = UpdateContext {
                    context: cx,
                    request: None,
                };
                behavior.update(state, &mut cx, dt);
                let target = cx.request.and_then(|target| table.state_id(target));
                self.requests.extend(target.map(|target| (id, target)));
            }
        }
    }

    /// The transition at hand.
    pub(crate) fn transition(&self) -> Transition {
        let Choice {
            rule,
            source,
            target,
            event,
        } = self.at_hand;
        let state = |id: StateId| {
            self.table.state_handle(id).unwrap_or(State(Handle {
                index: id.0,
                key: 0,
            }))
        };
        let event = event
            .and_then(|event| self.table.handle(Section::EventKeys, event))
            .map(Event);
        Transition {
            rule,
            source: state(source),
            target: state(target),
            event,
        }
    }

    fn announce(&mut self) {
        let Choice {
            rule,
            source,
            target,
            ..
        } = self.at_hand;
        if rule.0 < self.table.block.count(Section::Rules) {
            self.log(Cause::Rule(rule), source, target);
        }
        let transition = self.transition();
        let (behavior, mut cx) = self.context(Clock::Stopped(self.source_clock));
        behavior.transition(transition, &mut cx);
        if let Some(event) = transition.event {
            behavior.emit(event, &mut cx);
        }
    }

    fn log(&self, cause: Cause, from: StateId, to: StateId) {
        log_change(self.table, || self.behavior.agent_name(), cause, from, to);
    }
}

//! From what an executor shows of its work to facts. Nothing here knows which transition wins.

use super::{
    Cause, Change, Draw, DrawnFor, Entry, Fact, Move, Quantity, Trial, Verb, Write, Writer,
};
use crate::{
    Agent, Choice, Effect, Expr, ExprId, Hook, Job, Kind, Param, Plan, Role, RuleId, RuleKind,
    Scope, Sight, Slot, StateId, Type,
};

/// Whether an account has a [`Fact::Tried`] for each entry, which is the costly part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// It has.
    Trials,
    /// It has not.
    Outcomes,
}

/// Follows one agent, whose registers fit in an `R`.
#[derive(Clone, Debug)]
pub struct Witness<R> {
    detail: Detail,
    phase: Phase,
    /// The agent when the latest entries were checked.
    tested: R,
    /// In the register of a buffer, what it held when the round began. In that of a trigger,
    /// whether the round has used it.
    notes: R,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Advancing,
    /// This reaction is being checked. Whatever is done next shows that it has passed.
    Considering(RuleId),
    /// Transitions are chosen, and none has been taken.
    Committing,
    /// A transition is being taken. In a version 1 definition, its target is yet to be drawn.
    Departing,
    Acting,
}

type Tell<'a> = &'a mut dyn FnMut(Fact<'_>);

impl<R: AsRef<[u64]> + AsMut<[u64]> + Clone> Witness<R> {
    /// `room` is as long as the agent's registers.
    pub fn new(room: R, detail: Detail) -> Self {
        Self {
            detail,
            phase: Phase::Acting,
            tested: room.clone(),
            notes: room,
        }
    }

    /// Tells what `sight` means.
    pub fn see(&mut self, sight: Sight, scope: &Scope, tell: Tell) {
        let plan = scope.agent.plan;
        match sight {
            Sight::Calling(Job::Round) => self.begin_round(scope.agent),
            Sight::Calling(Job::Rank | Job::Choose) => self.pass_over(scope, tell),
            Sight::WorkingOn(Job::Take) => self.phase = Phase::Departing,
            Sight::Calling(_) | Sight::WorkingOn(_) => {}
            Sight::Considering(reaction) => {
                self.pass_over(scope, tell);
                self.tested.as_mut().copy_from_slice(scope.agent.registers);
                self.phase = Phase::Considering(reaction);
            }
            Sight::Arbitrated { kept, dropped } => self.arbitrated(kept, dropped, scope, tell),
            Sight::Assigned(slot) => self.assigned(slot, scope, tell),
            Sight::Drawn(slot) => tell(Fact::Drew(Draw {
                fraction: (scope.library.fraction)(scope.agent.registers[slot.index()] as u32),
                purpose: self.purpose(slot, scope),
            })),
            Sight::Effect(effect) => {
                self.open_change(scope, tell);
                self.effect(effect, plan, tell);
            }
        }
    }

    fn begin_round(&mut self, Agent { plan, registers }: Agent) {
        self.notes.as_mut().copy_from_slice(registers);
        triggers(plan).for_each(|(slot, _)| self.notes.as_mut()[slot.index()] = 0);
        self.phase = Phase::Advancing;
    }

    /// Ends the trial of a reaction that has done nothing.
    fn pass_over(&mut self, scope: &Scope, tell: Tell) {
        if let Phase::Considering(reaction) = self.phase {
            self.phase = Phase::Acting;
            if self.detail == Detail::Trials {
                tell(Fact::Tried(Trial::idle(reaction, self.as_tested(scope))));
            }
        }
    }

    fn arbitrated(&mut self, kept: &[Choice], dropped: &[Choice], scope: &Scope, tell: Tell) {
        let Agent { plan, registers } = scope.agent;
        self.pass_over(scope, tell);
        self.tested.as_mut().copy_from_slice(registers);
        self.phase = Phase::Committing;
        if self.detail == Detail::Trials && !scope.agent.is_finished() {
            let is_checked = |&id: &RuleId| {
                let rule = plan.get(id);
                rule.kind != RuleKind::Reaction && scope.agent.is_in(rule.owner)
            };
            for id in plan.ids().filter(is_checked) {
                tell(Fact::Tried(Trial::judged(id, kept, dropped, *scope)));
            }
        }
        kept.iter().for_each(|it| self.use_triggers(plan, it.rule));
        for (slot, trigger) in triggers(plan) {
            let holds = |registers: &[u64], slot: Slot| registers[slot.index()] != 0;
            let (notes, name) = (self.notes.as_ref(), || plan.text(trigger.label.name));
            match buffer_of(plan, trigger) {
                Some(it) if holds(notes, it) && !holds(registers, it) => {
                    tell(Fact::Expired(name()))
                }
                None if holds(registers, slot) && !holds(notes, slot) => tell(Fact::Unused(name())),
                _ => {}
            }
        }
    }

    fn assigned(&mut self, slot: Slot, scope: &Scope, tell: Tell) {
        let is_param = scope.agent.plan.get(slot).role == Role::Param;
        if is_param || self.phase != Phase::Departing {
            self.open_change(scope, tell);
        }
        match self.phase {
            Phase::Advancing if is_param => tell(written(slot, Writer::Rate, scope)),
            Phase::Acting if is_param => tell(written(slot, Writer::Set, scope)),
            _ => {}
        }
    }

    /// Tells of the reaction or the transition that is at work, unless that has been done.
    fn open_change(&mut self, scope: &Scope, tell: Tell) {
        let plan = scope.agent.plan;
        let (cause, from, to) = match self.phase {
            Phase::Considering(reaction) => {
                self.use_triggers(plan, reaction);
                let trial = Trial::passed(reaction, self.as_tested(scope));
                if self.detail == Detail::Trials {
                    tell(Fact::Tried(trial));
                }
                let owner = plan.get(reaction).owner;
                (Cause::Reaction(trial), owner, owner)
            }
            Phase::Departing => {
                let choice = scope.at_hand;
                let trial = Trial::passed(choice.rule, self.as_tested(scope));
                (Cause::Transition(trial), choice.source, choice.target)
            }
            _ => return,
        };
        tell(changed(plan, cause, from, to));
        self.phase = Phase::Acting;
    }

    fn effect(&mut self, effect: Effect, plan: &Plan, tell: Tell) {
        let emitted =
            |event| Fact::Emitted(plan.text(plan.get::<crate::EventId>(event).label.name));
        let fact = match effect {
            Effect::Callback(hook, state) => moved(plan, hook, state),
            Effect::Announce(choice, _) => plan.get(choice.rule).event.map(emitted),
            Effect::Emit(event, _) => Some(emitted(event)),
            Effect::Log(cause, from, to) => {
                self.phase = Phase::Acting;
                commanded(plan, cause, from, to)
            }
        };
        fact.into_iter().for_each(tell);
    }

    fn purpose<'a>(&self, slot: Slot, scope: &Scope<'a>) -> DrawnFor<'a> {
        let plan = scope.agent.plan;
        let entry = |id| Entry { plan, id };
        if self.phase == Phase::Committing && scope.at_hand.rule.0 < plan.count::<crate::Rule>() {
            return DrawnFor::Target(entry(scope.at_hand.rule));
        }
        // States that are never entered together share the register.
        let keeper = |id: RuleId| {
            let rule = plan.get(id);
            let memory = plan.list(rule.memories).find(|it| it.slot == slot)?;
            scope.agent.clock_of(rule.owner)?;
            Some(match plan.text(memory.key) {
                "chance" => DrawnFor::Chance(entry(id)),
                _ => DrawnFor::Wait(entry(id)),
            })
        };
        plan.ids().find_map(keeper).unwrap_or(DrawnFor::Other)
    }

    /// Notes the fired triggers that `rule` tests.
    fn use_triggers(&mut self, plan: &Plan, rule: RuleId) {
        let (tested, notes) = (self.tested.as_ref(), self.notes.as_mut());
        for (slot, _) in triggers(plan).filter(|(slot, _)| tested[slot.index()] != 0) {
            let mut checks = plan.list(plan.get(rule).checks);
            notes[slot.index()] |= u64::from(checks.any(|check| {
                let mut values = plan.list(check.readings).map(|it| it.value);
                reads(plan, check.test, slot) || values.any(|value| reads(plan, value, slot))
            }));
        }
    }

    fn as_tested<'a>(&'a self, scope: &Scope<'a>) -> Scope<'a> {
        let (plan, registers) = (scope.agent.plan, self.tested.as_ref());
        Scope::new(Agent { plan, registers }, scope.library)
    }
}

/// The fact for a change that no entry has caused.
pub(crate) fn commanded(
    plan: &Plan,
    cause: crate::Cause,
    from: StateId,
    to: StateId,
) -> Option<Fact<'_>> {
    let cause = match cause {
        crate::Cause::Rule(_) => return None,
        crate::Cause::Start => Cause::Start,
        crate::Cause::Force => Cause::Force,
        crate::Cause::Push => Cause::Push,
        crate::Cause::Pop => Cause::Pop,
        crate::Cause::Clear => Cause::Clear,
        crate::Cause::Stop => Cause::Stop,
    };
    Some(changed(plan, cause, from, to))
}

fn changed<'a>(plan: &'a Plan, cause: Cause<'a>, from: StateId, to: StateId) -> Fact<'a> {
    let [from, to] = [from, to].map(|state| plan.state_name(state));
    Fact::Changed(Change { cause, from, to })
}

fn moved(plan: &Plan, hook: Hook, state: StateId) -> Option<Fact<'_>> {
    Some(Fact::Moved(Move {
        verb: match hook {
            Hook::Exit => Verb::Exit,
            Hook::Pause => Verb::Pause,
            Hook::Enter => Verb::Enter,
            Hook::Resume => Verb::Resume,
            Hook::Update | Hook::WhilePaused => return None,
        },
        state: plan.state_name(state),
        is_leaf: plan.get(state).end == state.0 + 1,
    }))
}

/// The fact that a parameter has been written.
pub fn written<'a>(slot: Slot, by: Writer, scope: &Scope<'a>) -> Fact<'a> {
    let Agent { plan, registers } = scope.agent;
    let (param, bits) = (plan.param(slot), registers[slot.index()]);
    let value = match plan.get(slot).ty {
        _ if param.kind == Kind::Trigger => Quantity::Trigger(bits != 0),
        Type::Timer => Quantity::Float((scope.library.seconds)(bits)),
        ty => Quantity::new(plan, ty, bits),
    };
    let param = plan.text(param.label.name);
    Fact::Wrote(Write { param, value, by })
}

fn triggers(plan: &Plan) -> impl Iterator<Item = (Slot, Param)> {
    plan.params().filter(|(_, it)| it.kind == Kind::Trigger)
}

fn buffer_of(plan: &Plan, trigger: Param) -> Option<Slot> {
    let mut memories = plan.list(trigger.memories);
    Some(memories.find(|it| plan.text(it.key) == "buffer")?.slot)
}

fn reads(plan: &Plan, expr: ExprId, slot: Slot) -> bool {
    let mut is_read = plan.get(expr) == Expr::Register(slot);
    plan.operands(expr, |operand| {
        is_read = is_read || reads(plan, operand, slot)
    });
    is_read
}

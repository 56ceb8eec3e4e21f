//! "Why is this agent stuck?"
//!
//! The answer comes from running the plan's next round on a copy of the agent, with no time passing
//! and no callbacks. So nothing here knows which transition wins.

use core::fmt::{self, Display, Formatter};

use crate::{
    Agent, Check, Choice, Evaluator, Host, Library, Plan, Purpose, Reading, Rule, RuleId, RuleKind,
    Scope, Slot, StateId, Style, TICKS_PER_SECOND, Text, Type,
};

/// The rules that an agent is checking, with live values and what blocks each.
pub struct Explanation<'a, R, C> {
    /// The machine.
    pub plan: &'a Plan,
    /// The runtime's arithmetic.
    pub library: &'a Library,
    /// The agent, with its locals at 0.
    pub registers: R,
    /// Room for the most transitions that can be chosen.
    pub room: C,
    /// How many statements may run.
    pub fuel: u64,
}

impl<R, C> Display for Explanation<'_, R, C>
where
    R: AsMut<[u64]> + Clone,
    C: AsMut<[Choice]> + Clone,
{
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (plan, mut registers, mut room) =
            (self.plan, self.registers.clone(), self.room.clone());
        let (registers, room) = (registers.as_mut(), room.as_mut());
        let agent = Agent { plan, registers };
        write_states(f, agent)?;
        if agent.is_finished() {
            return f.write_str("\n  finished: no transition is checked");
        }
        let (entries, has_started) = (plan.summary().entries, agent.has_started());
        let mut narrator = Narrator { f, result: Ok(()) };
        let mut evaluator = Evaluator::new(plan, self.library, registers, &mut narrator, room);
        evaluator.fuel = self.fuel;
        if !has_started {
            evaluator.call(entries.start, 0);
        }
        evaluator.call(entries.round, 0);
        narrator.result
    }
}

fn write_states(f: &mut Formatter, agent: Agent) -> fmt::Result {
    let plan = agent.plan;
    write!(f, "{} is", Text(plan.name()))?;
    let mut separator = " ";
    for id in plan.states().filter(|&id| plan.get(id).end == id.0 + 1) {
        if let Some(clock) = agent.clock_of(id) {
            let note = if agent.is_in(id) { "" } else { ", paused" };
            let (name, clock) = (Text(plan.state_name(id)), Seconds(clock));
            write!(f, "{separator}in {name} ({clock}{note})")?;
            separator = ", ";
        }
    }
    Ok(())
}

/// Writes down what a round does.
struct Narrator<'a, 'f> {
    f: &'a mut Formatter<'f>,
    result: fmt::Result,
}

/// What becomes of a rule whose checks all hold.
enum Fate {
    Taken,
    LosesTo(RuleId),
    DroppedFor(RuleId),
    Silenced,
}

impl Host for Narrator<'_, '_> {
    fn considering(&mut self, reaction: RuleId, scope: &Scope) {
        self.write(reaction, Fate::Taken, scope);
    }

    fn arbitrated(&mut self, kept: &[Choice], dropped: &[Choice], scope: &Scope) {
        let plan = scope.agent.plan;
        let is_checked = |&id: &RuleId| {
            let rule = plan.get(id);
            rule.kind != RuleKind::Reaction && scope.agent.is_in(rule.owner)
        };
        let mut checked = plan.ids().filter(is_checked).peekable();
        if checked.peek().is_none() {
            let none = self.f.write_str("\n  no transition leads out of here");
            self.result = self.result.and(none);
        }
        for id in checked {
            self.write(id, fate(plan, id, kept, dropped), scope);
        }
    }
}

fn fate(plan: &Plan, id: RuleId, kept: &[Choice], dropped: &[Choice]) -> Fate {
    if kept.iter().any(|choice| choice.rule == id) {
        return Fate::Taken;
    }
    if let Some(&choice) = dropped.iter().find(|choice| choice.rule == id) {
        let winner = kept.iter().find(|other| other.clashes_with(choice));
        return winner.map_or(Fate::Silenced, |winner| Fate::DroppedFor(winner.rule));
    }
    // Rules are numbered in the order of checking, and those of separate regions do not compete.
    let owner = plan.get(id).owner;
    let is_rival = |&other: &RuleId| {
        let theirs = plan.get(other).owner;
        other < id && (plan.contains(owner, theirs) || plan.contains(theirs, owner))
    };
    let mut chosen = kept.iter().chain(dropped).map(|choice| choice.rule);
    chosen.find(is_rival).map_or(Fate::Silenced, Fate::LosesTo)
}

impl Narrator<'_, '_> {
    fn write(&mut self, id: RuleId, fate: Fate, scope: &Scope) {
        let rule = scope.agent.plan.get(id);
        self.result = (self.result).and_then(|()| write_rule(self.f, rule, fate, scope));
    }
}

fn write_rule(f: &mut Formatter, rule: Rule, fate: Fate, scope: &Scope) -> fmt::Result {
    let plan = scope.agent.plan;
    let cited = |rule: Rule| {
        let (name, place) = (Text(plan.text(rule.name)), Text(plan.text(rule.place)));
        fmt::from_fn(move |f| write!(f, "{name} ({place})"))
    };
    write!(f, "\n  {}: ", cited(rule))?;
    let checks = plan.list(rule.checks);
    match (checks.clone().find(|check| !scope.holds(check.test)), fate) {
        (Some(check), _) if check.purpose == Purpose::Vacancy => {
            f.write_str("passes, but its target is already entered")
        }
        (Some(check), _) => write!(f, "blocked, needs {}", Text(plan.text(check.text))),
        (None, Fate::Taken) => f.write_str("passes"),
        (None, Fate::LosesTo(winner)) => write!(f, "loses to {}", cited(plan.get(winner))),
        (None, Fate::DroppedFor(winner)) => {
            write!(f, "dropped, since it overlaps {}", cited(plan.get(winner)))
        }
        (None, Fate::Silenced) => f.write_str("silenced by an entry above"),
    }?;
    checks
        .filter(|check| check.purpose != Purpose::Vacancy)
        .try_for_each(|check| write_check(f, check, scope))
}

fn write_check(f: &mut Formatter, check: Check, scope: &Scope) -> fmt::Result {
    let plan = scope.agent.plan;
    let mark = if scope.holds(check.test) { 'x' } else { ' ' };
    write!(f, "\n    [{mark}] {}", Text(plan.text(check.text)))?;
    let mut separator = " (";
    for reading in plan.list(check.readings) {
        f.write_str(separator)?;
        write_reading(f, reading, scope)?;
        separator = ", ";
    }
    f.write_str(if check.readings.is_empty() { "" } else { ")" })
}

fn write_reading(f: &mut Formatter, reading: Reading, scope: &Scope) -> fmt::Result {
    let plan = scope.agent.plan;
    let (words, value) = (Text(plan.text(reading.words)), scope.value(reading.value));
    let shown = Shown(plan, plan.type_of(reading.value), value);
    match reading.style {
        Style::Named => write!(f, "{words} is {shown}"),
        Style::Trigger if value == 0 => write!(f, "{words} is not fired"),
        Style::Trigger => write!(f, "{words} is fired"),
        Style::Measured => write!(f, "{shown} {words}"),
    }
}

/// A value of some type, in words.
struct Shown<'a>(&'a Plan, Type, u64);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(plan, ty, value) = *self;
        let name = match ty {
            Type::Bool => return (value != 0).fmt(f),
            Type::Int => return (value as i32).fmt(f),
            Type::Float => return f32::from_bits(value as u32).fmt(f),
            Type::Timer | Type::Ticks => return Seconds(value).fmt(f),
            Type::Enum(param) => value_name(plan, param, value),
            Type::State | Type::MaybeState => {
                let state = plan.states().find(|state| u64::from(state.0) == value);
                state.map(|state: StateId| plan.state_name(state))
            }
            Type::Draw | Type::Random | Type::Stack(_) => return value.fmt(f),
        };
        Text(name.unwrap_or("none")).fmt(f)
    }
}

fn value_name(plan: &Plan, slot: Slot, position: u64) -> Option<&str> {
    let (_, param) = plan.params().nth(slot.index())?;
    let label = plan.list(param.values).nth(position as usize)?;
    Some(plan.text(label.name))
}

struct Seconds(u64);

impl Display for Seconds {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{:.2} s", self.0 as f64 / f64::from(TICKS_PER_SECOND))
    }
}

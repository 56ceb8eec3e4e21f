//! What an entry needed and found, and what became of it.

use core::fmt::{self, Debug, Display, Formatter};

use super::{Entry, Quantity, Reading};
use crate::{Check, Choice, Comparison, Expr, ExprId, Purpose, RuleId, Scope, Text, Type};

/// More values than this on one line would hide its point.
const MOST_COMPARED: usize = 32;

/// One entry, as it was checked.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    id: RuleId,
    verdict: Verdict<'a>,
    scope: Scope<'a>,
}

/// What became of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict<'a> {
    /// The transition is taken, or the reaction runs.
    Passes,
    /// One of its needs is not met.
    Blocked,
    /// Its needs are met, but it is an `anyState` entry whose target is entered already.
    TargetEntered,
    /// Its needs are met, but this transition is checked first.
    LosesTo(Entry<'a>),
    /// It was chosen, but would disturb the same states as this one of an earlier region.
    DroppedFor(Entry<'a>),
    /// Its needs are met, but an entry above it is `TargetEntered`, which ends the list.
    Silenced,
    /// Its needs are met, but it has had its turn in this `settle`.
    Repeated,
}

/// One thing that an entry asks for. It prints as `[ ] health < 20 (health is 100)`.
#[derive(Clone, Copy)]
pub struct Need<'a> {
    check: Check,
    scope: Scope<'a>,
}

impl<'a> Trial<'a> {
    /// An entry that is known to have passed.
    pub(super) fn passed(id: RuleId, scope: Scope<'a>) -> Self {
        let verdict = Verdict::Passes;
        Self { id, verdict, scope }
    }

    /// A reaction that did not run.
    pub(super) fn idle(id: RuleId, scope: Scope<'a>) -> Self {
        let verdict = obstacle(id, &scope).unwrap_or(Verdict::Repeated);
        Self { id, verdict, scope }
    }

    /// A transition, given what the round has chosen.
    pub(super) fn judged(
        id: RuleId,
        kept: &[Choice],
        dropped: &[Choice],
        scope: Scope<'a>,
    ) -> Self {
        let verdict = obstacle(id, &scope).unwrap_or_else(|| fate(id, kept, dropped, &scope));
        Self { id, verdict, scope }
    }

    /// Which entry it is.
    #[must_use]
    pub fn entry(self) -> Entry<'a> {
        entry(self.id, &self.scope)
    }

    /// What became of it.
    #[must_use]
    pub fn verdict(self) -> Verdict<'a> {
        self.verdict
    }

    /// All that it asks for, met or not.
    pub fn needs(self) -> impl Iterator<Item = Need<'a>> + Clone {
        let scope = self.scope;
        let checks = scope.agent.plan.list(self.entry().rule().checks);
        let asked = checks.filter(|check| check.purpose != Purpose::Vacancy);
        asked.map(move |check| Need { check, scope })
    }

    /// The values that it compared, once each, without those that are plain from its having passed:
    /// a flag that is a condition by itself, or a clock at 0. There are at most 32.
    pub fn compared(self) -> impl Iterator<Item = Reading<'a>> {
        let plan = self.scope.agent.plan;
        let is_lone_flag = |need: &Need| {
            let mut readings = plan.list(need.check.readings);
            readings.len() == 1 && readings.all(|it| plan.type_of(it.value) == Type::Bool)
        };
        let telling = self.needs().filter(move |need| !is_lone_flag(need));
        let all = (telling.flat_map(|need| plan.list(need.check.readings))).take(MOST_COMPARED);
        let (earlier, all) = (all.clone(), all.enumerate());
        all.filter(move |&(position, it)| earlier.clone().take(position).all(|other| other != it))
            .map(move |(_, it)| Reading::new(it, &self.scope))
            .filter(|reading| reading.value != Quantity::Seconds(0.0))
    }
}

fn entry<'a>(id: RuleId, scope: &Scope<'a>) -> Entry<'a> {
    let plan = scope.agent.plan;
    Entry { plan, id }
}

fn obstacle<'a>(id: RuleId, scope: &Scope) -> Option<Verdict<'a>> {
    let plan = scope.agent.plan;
    let mut checks = plan.list(plan.get(id).checks);
    Some(match checks.find(|it| !scope.holds(it.test))?.purpose {
        Purpose::Vacancy => Verdict::TargetEntered,
        Purpose::Written | Purpose::Implied => Verdict::Blocked,
    })
}

/// What becomes of a transition whose checks all hold.
fn fate<'a>(id: RuleId, kept: &[Choice], dropped: &[Choice], scope: &Scope<'a>) -> Verdict<'a> {
    if kept.iter().any(|choice| choice.rule == id) {
        return Verdict::Passes;
    }
    if let Some(&choice) = dropped.iter().find(|choice| choice.rule == id) {
        let winner = kept.iter().find(|other| other.clashes_with(choice));
        return winner.map_or(Verdict::Repeated, |it| {
            Verdict::DroppedFor(entry(it.rule, scope))
        });
    }
    // Rules are numbered in the order of checking, and those of separate regions do not compete.
    let plan = scope.agent.plan;
    let owner = plan.get(id).owner;
    let is_rival = |&other: &RuleId| {
        let theirs = plan.get(other).owner;
        other < id && (plan.contains(owner, theirs) || plan.contains(theirs, owner))
    };
    let mut chosen = kept.iter().chain(dropped).map(|choice| choice.rule);
    let rival = chosen.find(is_rival);
    rival.map_or(Verdict::Silenced, |it| Verdict::LosesTo(entry(it, scope)))
}

impl<'a> Need<'a> {
    /// What it is, in words: `health < 20`, `3 s in state`.
    #[must_use]
    pub fn text(self) -> &'a str {
        self.scope.agent.plan.text(self.check.text)
    }

    /// Whether it holds.
    #[must_use]
    pub fn is_met(self) -> bool {
        self.scope.holds(self.check.test)
    }

    /// The values that it depends on.
    pub fn readings(self) -> impl Iterator<Item = Reading<'a>> {
        let readings = self.scope.agent.plan.list(self.check.readings);
        readings.map(move |reading| Reading::new(reading, &self.scope))
    }

    /// For a minimum time or a `heldFor`, how much of it has gone by, from 0 to 1.
    #[must_use]
    pub fn progress(self) -> Option<f32> {
        let [clock, wait] = self.race(self.check.test)?.map(|it| self.scope.value(it));
        Some(if clock < wait {
            (clock as f64 / wait as f64) as f32
        } else {
            1.0
        })
    }

    /// The clock in `test`, and the wait that it has to reach.
    fn race(self, test: ExprId) -> Option<[ExprId; 2]> {
        let plan = self.scope.agent.plan;
        match plan.get(test) {
            Expr::Compare(Comparison::GreaterOrEqual, Type::Ticks, clock, wait) => {
                Some([clock, wait])
            }
            Expr::All(tests) => self.race(plan.list(tests).next()?),
            _ => None,
        }
    }
}

impl Display for Trial<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}: ", self.entry())?;
        match self.verdict {
            Verdict::Passes => f.write_str("passes"),
            Verdict::Blocked => {
                let unmet = self.needs().find(|need| !need.is_met());
                write!(f, "blocked, needs {}", Text(unmet.map_or("", Need::text)))
            }
            Verdict::TargetEntered => {
                f.write_str("does nothing, since its target is already entered")
            }
            Verdict::LosesTo(winner) => write!(f, "loses to {winner}"),
            Verdict::DroppedFor(winner) => write!(f, "dropped, since it overlaps {winner}"),
            Verdict::Silenced => f.write_str("silenced by an entry above"),
            Verdict::Repeated => f.write_str("has had its turn in this settle"),
        }
    }
}

impl Display for Need<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mark = if self.is_met() { 'x' } else { ' ' };
        write!(f, "[{mark}] {}", Text(self.text()))?;
        let mut separator = " (";
        for reading in self.readings() {
            write!(f, "{separator}{reading}")?;
            separator = ", ";
        }
        f.write_str(if separator == ", " { ")" } else { "" })
    }
}

impl Debug for Trial<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Debug for Need<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

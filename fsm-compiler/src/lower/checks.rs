//! What must hold for an entry to pass, with the words that `explain()` has for it.

use fsm_chart::{
    Comparison, Expr, ExprId, Function, Purpose, Query, RuleKind, Slot, Style, Type, Width,
};

use super::Lowering;
use super::entry::{Entry, Wait};
use super::expressions::Site;
use crate::model::{
    self, Action, Amount, IfEntered, Kind, Moment, Node, Once, ROOT, Shape, StateId, Target,
    Transition, TransitionId,
};

/// More values than this beside one check would hide it.
const MOST_READINGS: usize = 8;

pub(super) struct Check {
    pub(super) purpose: Purpose,
    pub(super) test: ExprId,
    pub(super) text: String,
    pub(super) readings: Vec<(String, Style, ExprId)>,
}

impl Check {
    fn new(purpose: Purpose, test: ExprId, text: impl Into<String>) -> Self {
        let (text, readings) = (text.into(), Vec::new());
        Self {
            purpose,
            test,
            text,
            readings,
        }
    }

    fn written(test: ExprId, text: impl Into<String>) -> Self {
        Self::new(Purpose::Written, test, text)
    }

    fn showing(mut self, words: &str, style: Style, value: ExprId) -> Self {
        let is_new = self.readings.iter().all(|(other, ..)| other != words);
        if is_new && self.readings.len() < MOST_READINGS {
            self.readings.push((words.to_owned(), style, value));
        }
        self
    }
}

impl Lowering<'_> {
    /// Whether `entry` passes, and whether it then does something.
    pub(super) fn guards(&self, entry: &Entry) -> (ExprId, ExprId) {
        let checks = self.checks(entry);
        let all = |is_vacancy: bool| {
            let checks = checks
                .iter()
                .filter(|it| (it.purpose == Purpose::Vacancy) == is_vacancy);
            self.code.all(checks.map(|check| check.test))
        };
        (all(false), all(true))
    }

    /// Everything that `entry` tests.
    pub(super) fn checks(&self, entry: &Entry) -> Vec<Check> {
        let (code, kept) = (&self.code, &self.memories.entries[entry.id.index()]);
        let conditions = entry.requirements.conditions.iter();
        let mut checks: Vec<Check> = conditions.map(|it| self.condition(entry, it)).collect();
        checks.extend(
            entry
                .waits()
                .map(|(wait, amount)| self.wait_check(entry, wait, amount)),
        );
        if let (Some(clock), Some(amount)) = (kept.cooldown, entry.cooldown()) {
            let text = format!("{} cooldown over", self.seconds_text(amount));
            let check = Check::written(code.holds(clock, 0), text);
            checks.push(check.showing("left", Style::Measured, code.register(clock)));
        }
        if let Some(spent) = kept.spent {
            let text = match entry.requirements.once {
                Some(Once::PerEntry) => "not taken since entering",
                _ => "not taken before",
            };
            checks.push(Check::written(code.not(code.register(spent)), text));
        }
        if let (Some(draw), Some(chance)) = (kept.chance, &entry.requirements.chance) {
            let drawn = code.apply(Function::Fraction, code.register(draw));
            let test = code.compare(Comparison::Less, Type::Float, drawn, self.value(chance));
            let check = Check::written(
                test,
                format!("a draw below {}", self.machine.expr_text(chance)),
            );
            let check = check.showing("drawn", Style::Measured, drawn);
            checks.push(self.showing_names(check, entry, chance));
        }
        if let Some(transition) = entry.transition {
            if transition.when_done.is_some() {
                self.add_done_checks(entry.owner, &mut checks);
            }
            checks.extend(self.action_check(entry, transition));
            checks.extend(self.vacancy_checks(entry, transition));
        }
        checks
    }

    fn condition(&self, entry: &Entry, condition: &model::Expr) -> Check {
        let text = match (&condition.node, self.machine.expr_text(condition)) {
            // The log joins checks with `and`.
            (Node::Any(_), text) => format!("({text})"),
            (_, text) => text,
        };
        let check = Check::written(self.expr(condition, &mut Site::of(entry)), text);
        self.showing_names(check, entry, condition)
    }

    /// Adds a reading for each parameter and formula that `expr` names.
    fn showing_names(&self, check: Check, entry: &Entry, expr: &model::Expr) -> Check {
        let (machine, mut parts) = (self.machine, Vec::new());
        expr.walk(&mut |part| parts.push(part));
        parts.into_iter().fold(check, |check, part| {
            let (name, style) = match part.node {
                Node::Parameter(id) if machine[id].kind == Kind::Trigger => {
                    (&machine[id].name, Style::Trigger)
                }
                Node::Parameter(id) => (&machine[id].name, Style::Named),
                Node::Formula(id) => (&machine[id].name, Style::Named),
                _ => return check,
            };
            check.showing(&name.value, style, self.expr(part, &mut Site::of(entry)))
        })
    }

    fn wait_check(&self, entry: &Entry, wait: Wait, amount: &Amount) -> Check {
        let (code, kept) = (&self.code, &self.memories.entries[entry.id.index()]);
        let (ticks, time) = (self.wait(entry, wait, amount), self.seconds_text(amount));
        let is_periodic = matches!(entry.requirements.moment, Some(Moment::Every(_)));
        let clock = match wait {
            Wait::Held => kept.held,
            Wait::Moment if is_periodic => kept.moment,
            _ => None,
        };
        let clock = clock.unwrap_or_else(|| self.clock(entry));
        let check = match wait {
            Wait::Minimum => {
                Check::written(self.has_reached(clock, ticks), format!("{time} in state"))
            }
            Wait::Held => {
                Check::written(self.has_reached(clock, ticks), format!("held for {time}"))
            }
            Wait::Maximum => {
                let latest = code.apply(Function::Latest, ticks);
                let test = code.compare(
                    Comparison::LessOrEqual,
                    Type::Ticks,
                    code.register(clock),
                    latest,
                );
                Check::written(test, format!("at most {time} in state"))
            }
            Wait::Moment => {
                let word = if is_periodic { "every" } else { "at" };
                Check::written(
                    code.register(self.due(entry)),
                    format!("the moment {word} {time}"),
                )
            }
        };
        let check = check.showing("so far", Style::Measured, code.register(clock));
        match amount {
            Amount::Fixed(_) => check,
            Amount::Computed(_) => check.showing("in all", Style::Measured, ticks),
        }
    }

    fn seconds_text(&self, amount: &Amount) -> String {
        let text = self.machine.amount_text(amount);
        match amount {
            Amount::Computed(expr) if matches!(expr.node, Node::Arithmetic(..)) => {
                format!("({text}) s")
            }
            _ => format!("{text} s"),
        }
    }

    /// The clock that the waits of `entry` read.
    pub(super) fn clock(&self, entry: &Entry) -> Slot {
        match (entry.kind, self.memories.machine_clock) {
            (RuleKind::Reaction, Some(clock)) if entry.owner == ROOT => clock,
            (RuleKind::AnyState, _) if self.machine.is_exclusive(entry.owner) => {
                self.layout.level(entry.owner).clock
            }
            _ => self.layout.seat(self.machine, entry.owner).clock,
        }
    }

    pub(super) fn has_reached(&self, clock: Slot, ticks: ExprId) -> ExprId {
        let code = &self.code;
        let compare = |comparison, left, right| code.compare(comparison, Type::Ticks, left, right);
        let has_reached = compare(Comparison::GreaterOrEqual, code.register(clock), ticks);
        if self.width == Width::Narrow || matches!(code.get(ticks), Expr::Const(..)) {
            return has_reached;
        }
        // A wide clock saturates at the number that stands for a wait without end.
        let endless = code.constant(Type::Ticks, u64::MAX);
        code.all([has_reached, compare(Comparison::Less, ticks, endless)])
    }

    /// A parallel state is done when each of its regions is.
    fn add_done_checks(&self, state: StateId, checks: &mut Vec<Check>) {
        let written = &self.machine[state];
        if written.shape == Shape::Parallel {
            let regions = written.children.iter();
            return regions.for_each(|&region| self.add_done_checks(region, checks));
        }
        let name = if state == ROOT {
            self.machine.name()
        } else {
            &written.path
        };
        checks.push(Check::written(self.is_done(state), format!("{name} done")));
    }

    fn action_check(&self, entry: &Entry, transition: &Transition) -> Option<Check> {
        let code = &self.code;
        let (test, text, targets): (ExprId, String, &[Target]) = match &transition.action {
            &Action::Push(target) => {
                let text = format!("{} not paused", self.machine[target].path);
                (code.not(self.is_paused(target)), text, &[])
            }
            &Action::Pop(covering) => (
                self.can_pop(covering),
                "a paused state to resume".to_owned(),
                &[],
            ),
            Action::To(targets) => {
                let weighs = |target: &Target| match &target.weight {
                    Amount::Fixed(_) => code.bool(true),
                    Amount::Computed(weight) => code.is_positive(self.value(weight)),
                };
                (
                    code.any(targets.iter().map(weighs)),
                    "a weight above 0".to_owned(),
                    targets,
                )
            }
            Action::Best(targets, _) => {
                let text = "a winner that is not entered".to_owned();
                (code.not(code.holds(self.winner(entry), 0)), text, targets)
            }
        };
        let show = |check: Check, target: &Target| {
            check.showing(
                &self.machine[target.state].path,
                Style::Named,
                self.amount(&target.weight),
            )
        };
        (test != code.bool(true)).then(|| {
            targets
                .iter()
                .fold(Check::new(Purpose::Implied, test, text), show)
        })
    }

    fn vacancy_checks(&self, entry: &Entry, transition: &Transition) -> Vec<Check> {
        if self.machine.if_entered(TransitionId(entry.id.index())) != IfEntered::HoldsList {
            return Vec::new();
        }
        let vacant = |target: StateId| {
            let tests =
                [self.is_active(target), self.is_paused(target)].map(|it| self.code.not(it));
            let text = format!("{} not entered", self.machine[target].path);
            Check::new(Purpose::Vacancy, self.code.all(tests), text)
        };
        transition
            .action
            .targets()
            .into_iter()
            .map(vacant)
            .collect()
    }

    pub(super) fn can_pop(&self, covering: StateId) -> ExprId {
        match self.layout.level(self.parent(covering)).covered {
            Some(stack) => self.code.expr(Expr::Stack(stack.slot, Query::HasAny)),
            None => self.code.bool(false),
        }
    }
}

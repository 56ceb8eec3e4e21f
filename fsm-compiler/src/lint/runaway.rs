//! Reactions whose effect depends on the frame rate.

use super::entry::{Entry, lasts};
use super::reactions::plain;
use super::{Lint, Linter};
use crate::diagnostic::{Diagnostic, quoted};
use crate::model::{Arithmetic, Assignment, Constant, Expr, Machine, Node, Operator, ParameterId};

impl Linter<'_> {
    pub(super) fn runaway_reactions(&mut self) {
        let (machine, lint) = (self.machine, Lint::RunawayReaction);
        for reaction in self.entries.reactions() {
            let needs = reaction.requirements;
            let is_paced = reaction.needs_trigger
                || needs.moment.is_some()
                || needs.once.is_some()
                || lasts(&needs.held_for)
                || lasts(&needs.cooldown);
            if is_paced || !self.examine(reaction) || self.entry_allows(lint, reaction) {
                continue;
            }
            let growing = reaction
                .effects
                .set
                .iter()
                .find(|it| accumulates(machine, it));
            let (deed, help) = match (reaction.effects.emit, growing) {
                (Some(event), _) => (
                    format!("emits {}", quoted(&machine[event].name.value)),
                    "give it `once`, `every`, a `cooldown` or a trigger, or have it set what makes its conditions false",
                ),
                (None, Some(assignment)) => (
                    format!("changes {}", self.name(assignment.parameter)),
                    "for a change per second use `rates`; for a change in steps, give it `every` or a trigger",
                ),
                (None, None) => continue,
            };
            if self.runs_again(reaction) {
                let when = match reaction.conditions.is_empty() {
                    true => "",
                    false => " for as long as its conditions hold",
                };
                let message = format!("this reaction {deed} on every update{when}");
                self.warnings
                    .push(Diagnostic::warning(lint, reaction.span, message).help(help));
            }
        }
    }

    /// Whether `reaction` can still pass after its own writes, with its owner staying active.
    pub(super) fn runs_again(&mut self, reaction: &Entry) -> bool {
        let machine = self.machine;
        let mut writes = reaction.effects.set.clone();
        writes.retain(|it| !creeps(machine, it, &reaction.requirements.conditions));
        let mut goals = vec![
            self.enabled(reaction),
            self.guard_after(&writes, reaction, false),
        ];
        for &id in self
            .solver
            .budget
            .limit(&machine[reaction.owner].transitions)
        {
            let (exit, is_loop) = (
                self.entry(id),
                machine[id].action.targets() == [reaction.owner],
            );
            if self.is_immediate(id) && !is_loop {
                goals.push(!self.guard_after(&writes, exit, false));
            }
        }
        self.solver.admits(goals)
    }
}

/// Whether assigning again gives yet another value, as `n + 1` does and `max(n, x)` does not.
pub(super) fn accumulates(machine: &Machine, assignment: &Assignment) -> bool {
    let mut found = false;
    assignment.value.walk(&mut |part| {
        found = found
            || matches!(
                plain(machine, part),
                Node::Arithmetic(..) | Node::Negate(_) | Node::Not(_)
            ) && machine.parameters_in(part).contains(&assignment.parameter);
    });
    found
}

/// Whether `assignment` takes such small steps that `conditions` stay true for many of them. So
/// `hp + 1` creeps while `hp < 100`, and `xp - 100` does not while `xp >= 100`.
fn creeps(machine: &Machine, assignment: &Assignment, conditions: &[Expr]) -> bool {
    let parameter = assignment.parameter;
    let Node::Arithmetic(left, Arithmetic::Add | Arithmetic::Subtract, right) =
        &assignment.value.node
    else {
        return false;
    };
    let Some(step) = size_beside(machine, parameter, [left, right]) else {
        return false;
    };
    let mut tests = conditions
        .iter()
        .filter(|it| machine.parameters_in(it).contains(&parameter));
    tests.all(|test| match plain(machine, test) {
        Node::Compare(left, operator, right) if *operator != Operator::Equal => {
            let limit = size_beside(machine, parameter, [left, right]);
            limit.is_some_and(|limit| step < limit || limit == 0.0 && step <= 1.0)
        }
        _ => false,
    })
}

/// The size of the constant on the right, if `parameter` is on the left.
fn size_beside(machine: &Machine, parameter: ParameterId, sides: [&Expr; 2]) -> Option<f64> {
    match sides.map(|it| plain(machine, it)) {
        [left, _] if *left != Node::Parameter(parameter) => None,
        [_, &Node::Constant(Constant::Float(number))] => Some(f64::from(number).abs()),
        [_, &Node::Constant(Constant::Int(number))] => Some(f64::from(number).abs()),
        _ => None,
    }
}

//! Where a transition leads.

use std::collections::HashMap;

use super::Checker;
use super::expr::{Place, plain_number};
use super::literals::shown;
use super::scope::Spelling;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::model::{Action, Amount, List, StateId, Target};
use crate::syntax::{self, Name, Reading, Span, Spanned};

impl Checker {
    pub(super) fn action(
        &mut self,
        owner: StateId,
        list: List,
        scope: StateId,
        written: &syntax::Transition,
    ) -> Option<Action> {
        let action = match written.actions.as_slice() {
            [action] => action,
            [] if written.reading == Reading::Damaged => return None,
            [] => {
                let help = "add `to = \"SomeState\"`, `push = \"SomeState\"` or `pop = true`";
                self.error(
                    written.span,
                    "this transition does not say where to go",
                    help,
                );
                return None;
            }
            [first, second, ..] => {
                self.errors.push(
                    Diagnostic::error(
                        second.span,
                        "a transition has only one of `to`, `best`, `push` and `pop`",
                    )
                    .related(first.span, "it already has this one")
                    .help("remove one of them"),
                );
                return None;
            }
        };
        if let Some(inertia) = &written.inertia
            && !matches!(action.value, syntax::Action::Best(_))
        {
            self.error(
                inertia.span,
                "`inertia` is only for `best`",
                "remove it, or choose by score with `best`",
            );
        }
        match &action.value {
            syntax::Action::To(name) => Some(Action::To(vec![Target {
                state: self.resolve_state(scope, name, Spelling::Declared)?,
                weight: Amount::Fixed(1.0),
            }])),
            syntax::Action::Weighted(choices) => self.weighted(scope, action.span, choices),
            syntax::Action::Best(choices) => self.best(scope, action.span, choices, written),
            syntax::Action::Push(name) => {
                let target = self.resolve_state(scope, name, Spelling::Declared)?;
                self.push(owner, list, target, name.span)
            }
            // Which state it leaves is known only when every `push` has been seen.
            syntax::Action::Pop => Some(Action::Pop(owner)),
        }
    }

    fn weighted(
        &mut self,
        scope: StateId,
        span: Span,
        choices: &[(Name, syntax::Expr)],
    ) -> Option<Action> {
        let is_zero = |weight| plain_number(weight).is_some_and(|it| it.value == 0.0);
        if choices.iter().all(|(_, weight)| is_zero(weight)) {
            self.error(
                span,
                "there is no state to draw",
                "give at least one state a weight above 0",
            );
        }
        let mut targets = self.targets(scope, choices, "weights", Self::weight);
        targets.retain(|target| target.weight != Amount::Fixed(0.0));
        (!targets.is_empty()).then_some(Action::To(targets))
    }

    fn best(
        &mut self,
        scope: StateId,
        span: Span,
        choices: &[(Name, syntax::Expr)],
        written: &syntax::Transition,
    ) -> Option<Action> {
        if choices.is_empty() {
            self.error(
                span,
                "`best` has no state to choose",
                "give at least one state a score",
            );
        }
        if let Some(reenter) = written.reenter {
            self.error(
                reenter,
                "`best` cannot have `reenter`",
                "remove it: `best` passes only if its winner is not entered",
            );
        }
        let targets = self.targets(scope, choices, "scores", Self::score);
        let inertia = written
            .inertia
            .as_ref()
            .and_then(|it| self.float(scope, Place::Number, it));
        (!targets.is_empty()).then_some(Action::Best(targets, inertia))
    }

    /// The states of `choices`, each with one of its `amounts`.
    fn targets(
        &mut self,
        scope: StateId,
        choices: &[(Name, syntax::Expr)],
        amounts: &str,
        amount: fn(&mut Self, StateId, &syntax::Expr) -> Option<Amount>,
    ) -> Vec<Target> {
        let mut targets = Vec::new();
        let mut seen = HashMap::new();
        for (name, written) in choices {
            let weight = amount(self, scope, written);
            let Some(state) = self.resolve_state(scope, name, Spelling::Declared) else {
                continue;
            };
            if let Some(first) = seen.insert(state, name.span) {
                self.errors.push(
                    Diagnostic::error(
                        name.span,
                        format!("{} has two {amounts}", self.subject(state)),
                    )
                    .related(first, "the other one is here")
                    .help("add them up and keep one"),
                );
            }
            targets.extend(weight.map(|weight| Target { state, weight }));
        }
        targets
    }

    fn weight(&mut self, scope: StateId, written: &syntax::Expr) -> Option<Amount> {
        match plain_number(written) {
            None => self
                .float(scope, Place::Number, written)
                .map(Amount::Computed),
            Some(Spanned { value, .. }) if value.is_finite() && value >= 0.0 => {
                Some(Amount::Fixed(value))
            }
            Some(Spanned { value, span }) => self.refuse(
                span,
                format!("a weight cannot be {}", shown(value)),
                "use a finite number of 0 or more, such as 70",
            ),
        }
    }

    fn score(&mut self, scope: StateId, written: &syntax::Expr) -> Option<Amount> {
        let score = self.float(scope, Place::Number, written)?;
        Some(plain_number(written).map_or(Amount::Computed(score), |it| Amount::Fixed(it.value)))
    }

    pub(super) fn max_in_a_row(&mut self, written: &syntax::Transition) -> Option<u32> {
        let Spanned { value, span } = written.max_in_a_row?;
        let key = self.dialect.pick("`maxInARow`", "`max_in_a_row`");
        if let [action] = written.actions.as_slice()
            && !matches!(action.value, syntax::Action::Weighted(_))
        {
            let example = self
                .dialect
                .pick("to = { Slash = 2, Leap = 1 }", "-> { Slash: 2, Leap: 1 }");
            return self.refuse(
                span,
                format!("{key} needs states to draw from"),
                format!("remove it, or give weights, as in `{example}`"),
            );
        }
        let count = value as u32;
        if f64::from(count) != value || !(1..=limits::IN_A_ROW).contains(&count) {
            let help = format!("write a whole number from 1 to {}", limits::IN_A_ROW);
            return self.refuse(span, format!("{key} cannot be {}", shown(value)), help);
        }
        Some(count)
    }
}

//! Transitions: what they do, and what they wait for.

use std::collections::HashMap;

use super::Checker;
use crate::diagnostic::{Diagnostic, quoted, suggest};
use crate::limits;
use crate::model::{
    Action, Amount, Effects, EventId, Expr, Kind, List, ROOT, Requirements, StateId, Target,
    Transition, TransitionId,
};
use crate::syntax::{self, Name, Reading, Span, Spanned};

impl Checker<'_> {
    pub(super) fn check_transitions(&mut self) {
        self.check_inside(ROOT);
    }

    fn check_inside(&mut self, owner: StateId) {
        let written = self.written[owner.0];
        self.machine.states[owner.0].any_state =
            self.list(owner, List::AnyState, &written.any_state);
        for child in self.machine[owner].children.clone() {
            self.check_inside(child);
        }
        self.machine.states[owner.0].transitions =
            self.list(owner, List::Transitions, &written.transitions);
    }

    fn list(
        &mut self,
        owner: StateId,
        list: List,
        written: &[syntax::Transition],
    ) -> Vec<TransitionId> {
        let first = self.machine.transitions.len();
        for written in written {
            match self.transition(owner, list, written) {
                Some(transition) => self.machine.transitions.push(transition),
                None => self.reading = Reading::Damaged,
            }
        }
        (first..self.machine.transitions.len())
            .map(TransitionId)
            .collect()
    }

    fn transition(
        &mut self,
        owner: StateId,
        list: List,
        written: &syntax::Transition,
    ) -> Option<Transition> {
        let scope = match list {
            List::AnyState => owner,
            List::Transitions => self.machine[owner].parent.unwrap_or(ROOT),
        };
        let action = self.action(owner, list, scope, written);
        let required = &written.requirements;
        let conditions = required.conditions.iter();
        let conditions: Vec<_> = conditions
            .filter_map(|it| self.condition(scope, it))
            .collect();
        self.check_held_for(written, &conditions);
        self.check_flags(owner, list, written);
        let [minimum_time, held_for, cooldown] = [
            &required.minimum_time,
            &required.held_for,
            &required.cooldown,
        ]
        .map(|seconds| self.seconds(plain(seconds.as_ref()?)?).map(Amount::Fixed));
        let emit = written
            .effects
            .emit
            .as_ref()
            .and_then(|name| self.event(name));
        let allow = self.allowed(&written.allow);
        Some(Transition {
            span: written.span,
            owner,
            list,
            action: action.filter(|_| written.reading == Reading::Whole)?,
            docs: written.docs.clone(),
            requirements: Requirements {
                conditions,
                minimum_time,
                held_for,
                cooldown,
                once: required.once.map(|once| once.value),
                ..Requirements::default()
            },
            when_done: written.when_done,
            reenter: written.reenter.is_some(),
            max_in_a_row: None,
            effects: Effects {
                set: Vec::new(),
                emit,
            },
            allow,
        })
    }

    fn action(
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
                        "a transition has only one of `to`, `push` and `pop`",
                    )
                    .related(first.span, "it already has this one")
                    .help("remove one of them"),
                );
                return None;
            }
        };
        match &action.value {
            syntax::Action::To(name) => Some(Action::To(vec![Target {
                state: self.resolve_state(scope, name)?,
                weight: Amount::Fixed(1.0),
            }])),
            syntax::Action::Weighted(choices) => self.weighted(scope, action.span, choices),
            syntax::Action::Best(_) => None,
            syntax::Action::Push(name) => {
                let target = self.resolve_state(scope, name)?;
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
        let mut targets = Vec::new();
        let mut seen = HashMap::new();
        for (name, weight) in choices {
            let weight = plain(weight)?;
            if !(weight.value.is_finite() && weight.value >= 0.0) {
                let message = format!("a weight cannot be {}", weight.value);
                self.error(
                    weight.span,
                    message,
                    "use a finite number of 0 or more, such as 70",
                );
            }
            let Some(state) = self.resolve_state(scope, name) else {
                continue;
            };
            if let Some(first) = seen.insert(state, name.span) {
                self.errors.push(
                    Diagnostic::error(
                        name.span,
                        format!("{} has two weights", self.subject(state)),
                    )
                    .related(first, "the other one is here")
                    .help("add them up and keep one"),
                );
            }
            if weight.value > 0.0 {
                targets.push(Target {
                    state,
                    weight: Amount::Fixed(weight.value),
                });
            }
        }
        if choices
            .iter()
            .all(|(_, weight)| plain(weight).is_some_and(|it| it.value == 0.0))
        {
            self.error(
                span,
                "there is no state to draw",
                "give at least one state a weight above 0",
            );
        }
        (!targets.is_empty()).then_some(Action::To(targets))
    }

    fn seconds(&mut self, seconds: Spanned<f64>) -> Option<f64> {
        let problem = match seconds.value {
            0.0..=limits::SECONDS => return Some(seconds.value),
            ..0.0 => "negative",
            value if value.is_nan() => "NaN (not a number)",
            _ => "longer than a year",
        };
        self.error(
            seconds.span,
            format!("a time cannot be {problem}"),
            "times are in seconds, from 0 up to one year",
        );
        None
    }

    fn event(&mut self, name: &Name) -> Option<EventId> {
        let event = self.events.get(name.value.as_str()).copied();
        if event.is_none() {
            self.unknown("event", name, |checker| {
                match checker.source.events.as_slice() {
                    [] => format!("add {} to the machine's `events`", quoted(&name.value)),
                    events => suggest(
                        &name.value,
                        "events",
                        events.iter().map(|event| event.name.value.as_str()),
                    ),
                }
            });
        }
        event
    }

    fn check_held_for(&mut self, written: &syntax::Transition, conditions: &[Expr]) {
        let Some(held_for) = &written.requirements.held_for else {
            return;
        };
        let key = self.dialect.pick("`heldFor`", "`for`");
        if written.requirements.conditions.is_empty() && written.reading == Reading::Whole {
            let plain_wait = self.dialect.pick("`minimumTimeInState`", "`after`");
            self.error(
                held_for.span,
                format!("{key} needs a condition to hold"),
                format!("to just wait, use {plain_wait}"),
            );
        }
        if let Some(trigger) = conditions.iter().find(|condition| {
            self.machine
                .parameters_in(condition)
                .iter()
                .any(|&it| self.machine[it].kind == Kind::Trigger)
        }) {
            self.errors.push(
                Diagnostic::error(held_for.span, format!("{key} cannot wait on a trigger"))
                    .related(trigger.span, "a trigger lasts for one update only")
                    .help("make the parameter a bool"),
            );
        }
    }

    fn check_flags(&mut self, owner: StateId, list: List, written: &syntax::Transition) {
        if let Some(span) = written.reenter
            && list == List::Transitions
        {
            let any_state = self.dialect.pick("`anyState`", "`any`");
            let help = "remove it: a state's own transition always restarts its target";
            self.error(span, format!("`reenter` is only for {any_state}"), help);
        }
        if let Some(span) = written.when_done
            && self.machine[owner].children.is_empty()
            && self.written[owner.0].reading == Reading::Whole
        {
            let message = format!(
                "{} has no states inside, so it is never done",
                self.subject(owner)
            );
            let help = "a state is done when its active child is final; \
                        move this transition to the parent";
            self.error(span, message, help);
        }
    }
}

fn plain(expr: &syntax::Expr) -> Option<Spanned<f64>> {
    match expr.value {
        syntax::Node::Plain(syntax::Literal::Number(value)) => Some(Spanned {
            value,
            span: expr.span,
        }),
        _ => None,
    }
}

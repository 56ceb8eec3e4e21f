//! Counts of what runs did, by which tests know that random ones were worth running.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use fsm_compiler::model::{
    Action, Amount, Expr, List, Moment, Node, Once, Requirements, Transition,
};

use super::choose::Choice;

/// How often each thing happened. A key of an entry counts when the entry is taken.
#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<String, usize>);

impl Tally {
    /// How often `what` happened.
    pub fn of(&self, what: &str) -> usize {
        self.0.get(what).copied().unwrap_or(0)
    }

    pub(super) fn count(&mut self, what: &str) {
        *self.0.entry(what.to_owned()).or_default() += 1;
    }

    pub(super) fn count_if(&mut self, happened: bool, what: &str) {
        if happened {
            self.count(what);
        }
    }

    pub(super) fn count_choices(&mut self, kept: &[Choice]) {
        if kept.len() > 1 {
            let is_weighted = kept.iter().any(|choice| choice.candidates.len() > 1);
            self.count("several at once");
            self.count_if(is_weighted, "weighted beside another");
        }
    }

    pub(super) fn count_transition(&mut self, transition: &Transition) {
        self.count(match &transition.action {
            Action::To(targets) if targets.iter().any(|it| is_computed(&it.weight)) => {
                "computed weights"
            }
            Action::To(targets) if targets.len() > 1 => "weights",
            Action::To(_) => "to",
            Action::Best(_, Some(_)) => "inertia",
            Action::Best(_, None) => "best",
            Action::Push(_) => "push",
            Action::Pop(_) => "pop",
        });
        self.count_if(transition.list == List::AnyState, "anyState");
        self.count_if(transition.when_done.is_some(), "whenDone");
        self.count_if(transition.reenter, "reenter");
        self.count_if(transition.max_in_a_row.is_some(), "maxInARow");
        self.count_if(!transition.effects.set.is_empty(), "set");
        self.count_if(transition.effects.emit.is_some(), "emit");
    }

    pub(super) fn count_requirements(&mut self, needs: &Requirements) {
        let (at, every) = match &needs.moment {
            Some(Moment::At(wait)) => (Some(wait), None),
            Some(Moment::Every(wait)) => (None, Some(wait)),
            None => (None, None),
        };
        for (key, wait) in [
            ("minimumTimeInState", needs.minimum_time.as_ref()),
            ("maximumTimeInState", needs.maximum_time.as_ref()),
            ("heldFor", needs.held_for.as_ref()),
            ("cooldown", needs.cooldown.as_ref()),
            ("at", at),
            ("every", every),
        ] {
            self.count_if(wait.is_some(), key);
            if let Some(Amount::Computed(expr)) = wait {
                self.count(&format!("computed {key}"));
                self.count_expression(expr);
            }
        }
        self.count_if(needs.once == Some(Once::Ever), "once");
        self.count_if(needs.once == Some(Once::PerEntry), "perEntry");
        self.count_if(needs.chance.is_some(), "chance");
        needs
            .conditions
            .iter()
            .for_each(|it| self.count_expression(it));
    }

    pub(super) fn count_expression(&mut self, expr: &Expr) {
        expr.walk(&mut |part| match &part.node {
            Node::Call(function, _) => self.count(&format!("{function:?}")),
            Node::Arithmetic(_, operator, _) => self.count(&format!("{operator:?}")),
            Node::Formula(_) => self.count("formulas"),
            Node::InState(_) => self.count("inState"),
            _ => {}
        });
    }
}

fn is_computed(amount: &Amount) -> bool {
    matches!(amount, Amount::Computed(_))
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        for (what, times) in other.0 {
            *self.0.entry(what).or_default() += times;
        }
    }
}

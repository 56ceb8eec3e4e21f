//! Entries as the passes see them that know only simple conditions and fixed amounts.

use super::{
    Amount, Constant, EventId, Expr, Kind, Machine, Node, Operator, ParameterId, StateId, Target,
    Transition,
};
use crate::syntax::Spanned;

/// A condition without arithmetic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// A bool or a trigger has this value.
    Flag(ParameterId, bool),
    /// A float against a constant that is not NaN.
    Float(ParameterId, Operator, f32),
    /// An int against a constant.
    Int(ParameterId, Operator, i32),
    /// Two parameters of one type.
    Pair(ParameterId, Operator, ParameterId),
    /// Whether a state is active (`true`) or not (`false`).
    Active(StateId, bool),
}

fn simple(expr: &Expr, wanted: bool) -> Option<Condition> {
    Some(match &expr.node {
        Node::Not(inner) => simple(inner, !wanted)?,
        &Node::Parameter(flag) => Condition::Flag(flag, wanted),
        &Node::InState(state) => Condition::Active(state, wanted),
        &Node::Compare(ref left, operator, ref right) if wanted => {
            let Node::Parameter(left) = left.node else {
                return None;
            };
            match right.node {
                Node::Constant(Constant::Float(right)) => Condition::Float(left, operator, right),
                Node::Constant(Constant::Int(right)) => Condition::Int(left, operator, right),
                Node::Parameter(right) => Condition::Pair(left, operator, right),
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn fixed(amount: Option<&Amount>) -> Option<f64> {
    match amount? {
        Amount::Fixed(number) => Some(*number),
        Amount::Computed(_) => None,
    }
}

impl Transition {
    /// Its simple conditions.
    pub fn conditions(&self) -> Vec<Spanned<Condition>> {
        let spanned = |expr: &Expr| {
            let span = expr.span;
            simple(expr, true).map(|value| Spanned { value, span })
        };
        self.requirements
            .conditions
            .iter()
            .filter_map(spanned)
            .collect()
    }

    /// A fixed `minimumTimeInState`.
    pub fn minimum_time(&self) -> Option<f64> {
        fixed(self.requirements.minimum_time.as_ref())
    }

    /// A fixed `heldFor`.
    pub fn held_for(&self) -> Option<f64> {
        fixed(self.requirements.held_for.as_ref())
    }

    /// A fixed `cooldown`.
    pub fn cooldown(&self) -> Option<f64> {
        fixed(self.requirements.cooldown.as_ref())
    }

    /// Whether it has a `once`.
    pub fn once(&self) -> bool {
        self.requirements.once.is_some()
    }

    /// Its event.
    pub fn emit(&self) -> Option<EventId> {
        self.effects.emit
    }
}

impl Target {
    /// A fixed weight, or else 1.
    pub fn weight(&self) -> f64 {
        fixed(Some(&self.weight)).unwrap_or(1.0)
    }
}

impl From<Constant> for fsm_runtime::Value {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Float(number) => number.into(),
            Constant::Int(number) => number.into(),
            Constant::Bool(flag) => flag.into(),
            Constant::Enum(position) => i32::from(position).into(),
        }
    }
}

impl Machine {
    /// A condition as one would read it aloud: `health < 20`, `not canSeePlayer`, `in Combat`.
    pub fn condition_text(&self, condition: Condition) -> String {
        let name = |parameter: ParameterId| &self[parameter].name.value;
        match condition {
            Condition::Flag(flag, true) => name(flag).clone(),
            Condition::Flag(flag, false) => format!("not {}", name(flag)),
            Condition::Float(left, operator, right) => {
                format!("{} {} {right}", name(left), operator.symbol(self.dialect))
            }
            Condition::Int(left, operator, right) => {
                format!("{} {} {right}", name(left), operator.symbol(self.dialect))
            }
            Condition::Pair(left, operator, right) => {
                format!(
                    "{} {} {}",
                    name(left),
                    operator.symbol(self.dialect),
                    name(right)
                )
            }
            Condition::Active(state, true) => format!("in {}", self[state].path),
            Condition::Active(state, false) => format!("not in {}", self[state].path),
        }
    }

    /// The trigger that `condition` waits for, if it waits for one.
    pub fn trigger_of(&self, condition: Condition) -> Option<ParameterId> {
        match condition {
            Condition::Flag(flag, _) if self[flag].kind == Kind::Trigger => Some(flag),
            _ => None,
        }
    }
}

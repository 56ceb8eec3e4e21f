//! What an expression may use where it stands, and how large it may be.

use crate::check::{Checker, too_deep};
use crate::diagnostic::{Diagnostic, quoted};
use crate::limits;
use crate::model::{Expr, Function, Kind, Node, ParameterId};
use crate::syntax::Span;

/// What a whole expression is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum Place {
    Condition,
    /// Any wait but a cooldown.
    Wait,
    Cooldown,
    Set,
    /// A weight, a score, `inertia`, `chance` or a rate.
    Number,
    /// What it uses is judged again wherever the formula is used.
    Formula,
}

/// What an expression comes to, with its formulas written out.
#[derive(Clone, Copy, Default)]
pub(in crate::check) struct Measure {
    size: usize,
    depth: usize,
    tests_a_state: bool,
    /// The first trigger that it names.
    trigger: Option<ParameterId>,
    /// The first trigger that it names outside every `not`.
    pub awaited: Option<ParameterId>,
}

impl Checker {
    /// Formulas remember their measures, so this takes time only for what is written in `expr`.
    pub(in crate::check) fn measure(&self, expr: &Expr) -> Measure {
        let mut measure = Measure::default();
        match expr.node {
            Node::Formula(id) => measure = self.formulas.measure(id).unwrap_or_default(),
            Node::InState(_) => measure.tests_a_state = true,
            Node::Parameter(id) if self.machine[id].kind == Kind::Trigger => {
                (measure.trigger, measure.awaited) = (Some(id), Some(id));
            }
            _ => {}
        }
        for operand in expr.operands() {
            let inner = self.measure(operand);
            measure.size = measure.size.saturating_add(inner.size);
            measure.depth = measure.depth.max(inner.depth);
            measure.tests_a_state |= inner.tests_a_state;
            measure.trigger = measure.trigger.or(inner.trigger);
            measure.awaited = measure.awaited.or(inner.awaited);
        }
        Measure {
            size: measure.size.saturating_add(1),
            depth: measure.depth + 1,
            awaited: measure
                .awaited
                .filter(|_| !matches!(expr.node, Node::Not(_))),
            ..measure
        }
    }

    /// The whole expression `expr`, if it is within the limits and may stand in `place`.
    pub(in crate::check) fn admit(&mut self, place: Place, expr: Expr) -> Option<Expr> {
        let before = self.errors.len();
        expr.walk(&mut |part| self.errors.extend(self.misplaced(place, part)));
        self.check_size(self.measure(&expr), expr.span);
        (self.errors.len() == before).then_some(expr)
    }

    fn check_size(&mut self, measure: Measure, span: Span) {
        const HELP: &str =
            "a formula counts again for each use; keep a result that is used often in a parameter";
        let too_large = |subject: &str, limit: usize| {
            let message =
                format!("{subject} can have at most {limit} parts, once formulas are written out");
            Diagnostic::error(span, message).help(HELP)
        };
        let room = limits::TOTAL_EXPRESSION_SIZE.checked_sub(self.expression_size);
        if measure.depth > limits::EXPRESSION_DEPTH {
            self.errors.push(too_deep(span));
        } else if measure.size > limits::EXPRESSION_SIZE {
            self.errors
                .push(too_large("an expression", limits::EXPRESSION_SIZE));
        } else if let Some(room) = room {
            self.expression_size += measure.size;
            if measure.size > room {
                self.errors.push(too_large(
                    "a machine's expressions",
                    limits::TOTAL_EXPRESSION_SIZE,
                ));
            }
        }
    }

    /// Why `part` itself, whatever its operands, cannot be used in `place`.
    fn misplaced(&self, place: Place, part: &Expr) -> Option<Diagnostic> {
        let error =
            |message: String, help: &str| Some(Diagnostic::error(part.span, message).help(help));
        let (uses, through) = match part.node {
            Node::Call(function @ (Function::Random | Function::RandomInt), _) => {
                let help = match place {
                    Place::Wait | Place::Cooldown | Place::Set => return None,
                    Place::Condition => {
                        "it would draw on every update; use `chance`, or `set` a parameter and test that"
                    }
                    Place::Number | Place::Formula => {
                        "`set` a parameter to the draw, and use that here"
                    }
                };
                return error(
                    format!(
                        "`{}` can only be used in `set` and in waits",
                        function.name(self.dialect)
                    ),
                    help,
                );
            }
            Node::Formula(id) => (
                self.measure(part),
                format!(", and {} uses it", quoted(&self.machine[id].name.value)),
            ),
            Node::Parameter(_) | Node::InState(_) => (self.measure(part), String::new()),
            _ => return None,
        };
        if let Some(trigger) = uses
            .trigger
            .filter(|_| !matches!(place, Place::Condition | Place::Formula))
        {
            let name = quoted(&self.machine[trigger].name.value);
            return error(
                format!("the trigger {name} can only be used in conditions{through}"),
                "let a reaction wait for it and `set` a parameter, and use that here",
            );
        }
        let key = match place {
            Place::Set if uses.tests_a_state => "set",
            Place::Cooldown if uses.tests_a_state => "cooldown",
            _ => return None,
        };
        error(
            format!(
                "{} cannot be used in `{key}`{through}",
                self.dialect.pick("`inState`", "`in`")
            ),
            "this may be worked out between two states; test the state in the conditions instead",
        )
    }
}

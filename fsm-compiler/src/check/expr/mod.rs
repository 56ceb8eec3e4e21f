//! Expressions: their names, their types, and where each may stand. Both front ends share this.
//!
//! A function here gives `None` for an expression with an error in it. What is around that is then
//! not checked against it, so that one mistake draws one message.

mod calls;
mod formulas;
mod operators;
mod places;
mod vocabulary;
mod wording;

pub(super) use self::formulas::Formulas;
pub(super) use self::places::Place;
pub(super) use self::vocabulary::Vocabulary;
use super::literals::{FLOAT_RANGE, float, shown};
use super::scope::Spelling;
use super::{Checker, too_deep};
use crate::diagnostic::quoted;
use crate::limits;
use crate::model::{Constant, Expr, Node, ParameterId, ROOT, StateId, Type};
use crate::syntax::{self, Literal, Reading, Span, Spanned};

/// The enum whose values a name may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    NoEnum,
    Enum(ParameterId),
    /// That depends on something with an error, so an unknown name is no further one.
    Unknown,
}

impl From<Type> for Expected {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Enum(parameter) => Self::Enum(parameter),
            _ => Self::NoEnum,
        }
    }
}

/// The number that stands in place of an expression, if one does.
pub(super) fn plain_number(written: &syntax::Expr) -> Option<Spanned<f64>> {
    match written.value {
        syntax::Node::Plain(Literal::Number(value)) => Some(Spanned {
            value,
            span: written.span,
        }),
        _ => None,
    }
}

impl Checker {
    /// A whole expression that gives a float, or an int that becomes one.
    pub(super) fn float(
        &mut self,
        scope: StateId,
        place: Place,
        written: &syntax::Expr,
    ) -> Option<Expr> {
        let number = match plain_number(written) {
            Some(number) => self.float_literal(number.value, number.span)?,
            None => self.number(scope, written)?,
        };
        self.admit(place, widened(number, Type::Float))
    }

    /// A whole expression that is assigned to `parameter`.
    pub(super) fn assigned(
        &mut self,
        parameter: ParameterId,
        written: &syntax::Expr,
    ) -> Option<Expr> {
        let wanted = self.machine.type_of(parameter);
        let value = widened(self.expr(ROOT, wanted.into(), written)?, wanted);
        if value.ty == wanted {
            return self.admit(Place::Set, value);
        }
        let declared = &self.machine[parameter];
        let (name, kind) = (quoted(&declared.name.value), self.kind_text(declared.kind));
        let message = format!("{name} is {kind}, but this is {}", self.type_text(value.ty));
        self.refuse(value.span, message, self.conversion(&value, wanted))
    }

    /// Part of an expression that must be a bool.
    pub(super) fn boolean(&mut self, scope: StateId, written: &syntax::Expr) -> Option<Expr> {
        let value = self.expr(scope, Expected::NoEnum, written)?;
        self.require(value, Type::Bool)
    }

    /// Part of an expression that must be an int or a float.
    fn number(&mut self, scope: StateId, written: &syntax::Expr) -> Option<Expr> {
        let value = self.expr(scope, Expected::NoEnum, written)?;
        match value.ty {
            Type::Int | Type::Float => Some(value),
            _ => self.mismatch(&value, "a number", Type::Float),
        }
    }

    /// Part of an expression that must be an int.
    fn int(&mut self, scope: StateId, written: &syntax::Expr) -> Option<Expr> {
        let value = self.expr(scope, Expected::NoEnum, written)?;
        self.require(value, Type::Int)
    }

    fn require(&mut self, value: Expr, wanted: Type) -> Option<Expr> {
        if value.ty == wanted {
            return Some(value);
        }
        self.mismatch(&value, &self.type_text(wanted), wanted)
    }

    fn mismatch(&mut self, value: &Expr, noun: &str, wanted: Type) -> Option<Expr> {
        let message = format!("expected {noun}, but {}", self.description(value));
        self.refuse(value.span, message, self.conversion(value, wanted))
    }

    /// `scope` is where the names of states are looked up first.
    fn expr(&mut self, scope: StateId, expected: Expected, written: &syntax::Expr) -> Option<Expr> {
        self.deeper(written.span, |checker| {
            checker.operation(scope, expected, written)
        })
    }

    /// Runs `check` one level down. Formulas are checked where they are first used, so this bounds
    /// the stack for them too.
    fn deeper<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth == limits::EXPRESSION_DEPTH {
            let error = too_deep(self.outermost_formula().unwrap_or(span));
            if self.errors.last() != Some(&error) {
                self.errors.push(error);
            }
            return None;
        }
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        checked
    }

    fn operation(
        &mut self,
        scope: StateId,
        expected: Expected,
        written: &syntax::Expr,
    ) -> Option<Expr> {
        use syntax::Node as Written;
        let span = written.span;
        let (node, ty) = match &written.value {
            &Written::Plain(Literal::Number(number)) if f64::from(number as i32) == number => {
                return self.int_literal(number, span);
            }
            &Written::Int(number) => return self.int_literal(number, span),
            &Written::Float(number) | &Written::Plain(Literal::Number(number)) => {
                return self.float_literal(number, span);
            }
            &Written::Bool(flag) | &Written::Plain(Literal::Bool(flag)) => {
                (Node::Constant(Constant::Bool(flag)), Type::Bool)
            }
            Written::Name(name) => self.name(expected, name, span)?,
            Written::InState(name) => (
                Node::InState(self.resolve_state(scope, name, Spelling::InExpression)?),
                Type::Bool,
            ),
            Written::Not(flag) => (Node::Not(Box::new(self.boolean(scope, flag)?)), Type::Bool),
            Written::Negate(number) => return self.negation(scope, number, span),
            Written::All(parts) => (
                Node::All(self.each(scope, parts, Self::boolean)?),
                Type::Bool,
            ),
            Written::Any(parts) => (
                Node::Any(self.each(scope, parts, Self::boolean)?),
                Type::Bool,
            ),
            Written::Compare(left, operator, right) => {
                (self.comparison(scope, left, *operator, right)?, Type::Bool)
            }
            Written::Arithmetic(left, operator, right) => {
                self.arithmetic(scope, left, operator.value, right)?
            }
            Written::Call(name, arguments) => self.call(scope, expected, name, arguments)?,
            Written::Unreadable => {
                self.reading = Reading::Damaged;
                return None;
            }
        };
        Some(Expr { node, ty, span })
    }

    /// Checks all of `written`, even after an error.
    fn each<'a>(
        &mut self,
        scope: StateId,
        written: impl IntoIterator<Item = &'a syntax::Expr>,
        mut check: impl FnMut(&mut Self, StateId, &syntax::Expr) -> Option<Expr>,
    ) -> Option<Vec<Expr>> {
        let checked: Vec<_> = written
            .into_iter()
            .map(|part| check(self, scope, part))
            .collect();
        checked.into_iter().collect()
    }

    fn int_literal(&mut self, number: f64, span: Span) -> Option<Expr> {
        if f64::from(number as i32) != number {
            let message = format!(
                "{} cannot hold {}",
                self.type_text(Type::Int),
                shown(number)
            );
            return self.refuse(
                span,
                message,
                "it holds whole numbers from -2147483648 to 2147483647; for a float, add `.0`",
            );
        }
        Some(Expr {
            node: Node::Constant(Constant::Int(number as i32)),
            ty: Type::Int,
            span,
        })
    }

    fn float_literal(&mut self, number: f64, span: Span) -> Option<Expr> {
        match float(number) {
            Some(rounded) => Some(Expr {
                node: Node::Constant(Constant::Float(rounded)),
                ty: Type::Float,
                span,
            }),
            None if number.is_nan() => self.refuse(
                span,
                "this is not a number (NaN)",
                "look for a division of 0 by 0",
            ),
            None => self.refuse(
                span,
                format!("{} cannot hold {number:e}", self.type_text(Type::Float)),
                FLOAT_RANGE,
            ),
        }
    }
}

/// `value` as a float, if it is an int and a float is `wanted`.
fn widened(value: Expr, wanted: Type) -> Expr {
    if (value.ty, wanted) != (Type::Int, Type::Float) {
        return value;
    }
    let span = value.span;
    let node = match value.node {
        Node::Constant(Constant::Int(number)) => Node::Constant(Constant::Float(number as f32)),
        _ => Node::ToFloat(Box::new(value)),
    };
    Expr {
        node,
        ty: Type::Float,
        span,
    }
}

/// The type that values of both types can take: a float, for mixed numbers.
fn shared_type(one: Type, other: Type) -> Option<Type> {
    match (one, other) {
        (Type::Int, Type::Float) | (Type::Float, Type::Int) => Some(Type::Float),
        _ => (one == other).then_some(one),
    }
}

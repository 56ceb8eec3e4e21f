//! Comparisons and arithmetic.

use super::{Expected, shared_type, widened};
use crate::check::Checker;
use crate::model::{Arithmetic, Expr, Node, Operator, StateId, Type};
use crate::syntax::{self, Span, Spanned};

impl Checker {
    pub(super) fn negation(
        &mut self,
        scope: StateId,
        written: &syntax::Expr,
        span: Span,
    ) -> Option<Expr> {
        match written.value {
            syntax::Node::Int(number) => self.int_literal(-number, span),
            syntax::Node::Float(number) => self.float_literal(-number, span),
            _ => {
                let number = self.number(scope, written)?;
                Some(Expr {
                    ty: number.ty,
                    node: Node::Negate(Box::new(number)),
                    span,
                })
            }
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        scope: StateId,
        left: &syntax::Expr,
        operator: Arithmetic,
        right: &syntax::Expr,
    ) -> Option<(Node, Type)> {
        let [left, right] = [left, right].map(|side| match operator {
            Arithmetic::Modulo => self.int(scope, side),
            _ => self.number(scope, side),
        });
        let (left, right) = (left?, right?);
        let ty = match operator {
            Arithmetic::Divide => Type::Float,
            _ => shared_type(left.ty, right.ty)?,
        };
        let [left, right] = [left, right].map(|side| Box::new(widened(side, ty)));
        Some((Node::Arithmetic(left, operator, right), ty))
    }

    pub(super) fn comparison(
        &mut self,
        scope: StateId,
        left: &syntax::Expr,
        operator: Spanned<Operator>,
        right: &syntax::Expr,
    ) -> Option<Node> {
        if self.negates_a_number(left) {
            let (not, example) = self
                .dialect
                .pick(("not", "not (health < 20)"), ("!", "!(health < 20.0)"));
            let help = format!("put the comparison in parentheses, as in `{example}`");
            return self.refuse(
                left.span,
                format!("`{not}` applies only to the name after it, which is not a bool"),
                help,
            );
        }
        let expected = match self.enum_of(left) {
            Expected::NoEnum => match self.enum_of(right) {
                // A misspelt enum would make its value seem to be a mistake too.
                Expected::NoEnum if self.is_undeclared(left) && self.is_value(right) => {
                    [Expected::NoEnum, Expected::Unknown]
                }
                beside => [beside, Expected::NoEnum],
            },
            beside => [Expected::NoEnum, beside],
        };
        let (left, right) = (
            self.expr(scope, expected[0], left),
            self.expr(scope, expected[1], right),
        );
        let (left, right) = (left?, right?);
        let symbol = operator.value.symbol(self.dialect);
        let Some(ty) = shared_type(left.ty, right.ty) else {
            let [one, other] = [left.ty, right.ty].map(|ty| self.type_text(ty));
            let help = "compare two numbers, two bools, or two values of one enum";
            return self.refuse(
                operator.span,
                format!("`{symbol}` cannot compare {one} with {other}"),
                help,
            );
        };
        if ty == Type::Bool && !matches!(operator.value, Operator::Equal | Operator::NotEqual) {
            let help = format!("use `==` or `{}`", Operator::NotEqual.symbol(self.dialect));
            return self.refuse(
                operator.span,
                format!("bools cannot be compared with `{symbol}`"),
                help,
            );
        }
        let [left, right] = [left, right].map(|side| Box::new(widened(side, ty)));
        Some(Node::Compare(left, operator.value, right))
    }

    /// Whether `left` is the `not health` of `not health < 20`.
    fn negates_a_number(&self, left: &syntax::Expr) -> bool {
        matches!(&left.value, syntax::Node::Not(inner)
            if matches!(&inner.value, syntax::Node::Name(name)
                if self.vocabulary.parameter(name).is_some_and(|id| self.machine.type_of(id) != Type::Bool)))
    }
}

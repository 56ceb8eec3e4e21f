//! What an expression reads, through its formulas too.

use std::collections::HashSet;

use super::{Expr, FormulaId, Kind, Machine, Node, ParameterId, Type};

impl Machine {
    /// Each parameter that `expr` reads, once, in the order of first mention.
    pub fn parameters_in(&self, expr: &Expr) -> Vec<ParameterId> {
        let (mut seen, mut parameters) = (HashSet::new(), Vec::new());
        self.walk_through(expr, &mut |part| {
            if let Node::Parameter(parameter) = part.node
                && seen.insert(parameter)
            {
                parameters.push(parameter);
            }
        });
        parameters
    }

    /// Like [`Expr::walk`], but goes into each formula where it is first mentioned.
    pub fn walk_through<'a>(&'a self, expr: &'a Expr, visit: &mut impl FnMut(&'a Expr)) {
        let mut seen = HashSet::<FormulaId>::new();
        let mut pending = vec![expr];
        while let Some(part) = pending.pop() {
            visit(part);
            match part.node {
                Node::Formula(formula) if seen.insert(formula) => {
                    pending.push(&self[formula].value);
                }
                _ => pending.extend(part.operands().into_iter().rev()),
            }
        }
    }

    /// What `parameter` gives in an expression.
    pub fn type_of(&self, parameter: ParameterId) -> Type {
        match self[parameter].kind {
            Kind::Float | Kind::Timer => Type::Float,
            Kind::Int => Type::Int,
            Kind::Bool | Kind::Trigger => Type::Bool,
            Kind::Enum => Type::Enum(parameter),
        }
    }
}

//! Typed expressions.
//!
//! Operands have exactly the types that their operation takes: where an int stands for a float, the
//! checker has made a literal a float, and wrapped anything else in [`Node::ToFloat`].

use super::{Arithmetic, FormulaId, Operator, ParameterId, StateId};
use crate::syntax::Span;

/// An expression without errors.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    /// What it works out.
    pub node: Node,
    /// What it gives.
    pub ty: Type,
    /// Where it is written.
    pub span: Span,
}

/// The type of an expression. A trigger reads as a bool, and a timer as a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// True or false.
    Bool,
    /// An `i32`.
    Int,
    /// An `f32`.
    Float,
    /// One of the values of this parameter.
    Enum(ParameterId),
}

/// A value that is known when the machine is built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// Never NaN.
    Float(f32),
    /// Of an int.
    Int(i32),
    /// Of a bool or a trigger.
    Bool(bool),
    /// The position of an enum's value, counting from 0.
    Enum(u8),
}

/// One operation.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// A literal, or an enum's value. A minus sign before a number is part of the literal.
    Constant(Constant),
    /// The value of a parameter.
    Parameter(ParameterId),
    /// The value of a formula.
    Formula(FormulaId),
    /// Whether a state is active.
    InState(StateId),
    /// `not`.
    Not(Box<Expr>),
    /// A unary `-`.
    Negate(Box<Expr>),
    /// An int, where a float is needed.
    ToFloat(Box<Expr>),
    /// Two or more bools, joined by `and`.
    All(Vec<Expr>),
    /// Two or more bools, joined by `or`.
    Any(Vec<Expr>),
    /// Two values of one type.
    Compare(Box<Expr>, Operator, Box<Expr>),
    /// Two numbers of the result's type.
    Arithmetic(Box<Expr>, Arithmetic, Box<Expr>),
    /// A function, with the right number of arguments.
    Call(Function, Vec<Expr>),
}

/// A built-in function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    /// `min(a, b)`
    Min,
    /// `max(a, b)`
    Max,
    /// `abs(a)`
    Abs,
    /// `clamp(x, low, high)`
    Clamp,
    /// `floor(x)`, of a float or an int.
    Floor,
    /// `round(x)`, of a float or an int.
    Round,
    /// `if(condition, a, b)`
    If,
    /// `lookup(key, ...)`. For an enum, the entries are in the order of its values.
    Lookup,
    /// `random(low, high)`, of floats.
    Random,
    /// `randomInt(low, high)`
    RandomInt,
}

impl Expr {
    /// Its operands, from left to right. A formula has none.
    pub fn operands(&self) -> Vec<&Self> {
        match &self.node {
            Node::Constant(_) | Node::Parameter(_) | Node::Formula(_) | Node::InState(_) => {
                Vec::new()
            }
            Node::Not(only) | Node::Negate(only) | Node::ToFloat(only) => vec![only],
            Node::Compare(left, _, right) | Node::Arithmetic(left, _, right) => vec![left, right],
            Node::All(list) | Node::Any(list) | Node::Call(_, list) => list.iter().collect(),
        }
    }

    /// Shows `visit` this expression and then all inside it, without going into formulas.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for operand in self.operands() {
            operand.walk(visit);
        }
    }
}

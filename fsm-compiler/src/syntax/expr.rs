//! Expressions, before their names are resolved and their types are known.

use super::{Dialect, Literal, Name, Spanned};

/// An expression. Parentheses leave no node, but may widen a span.
///
/// A front end nests it no deeper than [`EXPRESSION_DEPTH`](crate::limits::EXPRESSION_DEPTH).
pub type Expr = Spanned<Node>;

/// One operation.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// A number or a bool in place of a whole expression. It takes the type that its place calls
    /// for, as a default does, and a wait or a weight is then fixed.
    Plain(Literal),
    /// A number without a point or an exponent. It may be too large for an `i32`.
    Int(f64),
    /// Any other number.
    Float(f64),
    /// `true` or `false`.
    Bool(bool),
    /// A parameter, a formula or an enum's value.
    Name(String),
    /// Whether the state with this name or dotted path is active.
    InState(Name),
    /// `not`.
    Not(Box<Expr>),
    /// A unary `-`.
    Negate(Box<Expr>),
    /// Two or more, joined by `and`.
    All(Vec<Expr>),
    /// Two or more, joined by `or`.
    Any(Vec<Expr>),
    /// A comparison.
    Compare(Box<Expr>, Spanned<Operator>, Box<Expr>),
    /// A sum, a product or the like.
    Arithmetic(Box<Expr>, Spanned<Arithmetic>, Box<Expr>),
    /// A function, by its name in the dialect: `if`, `lookup`, `randomInt` or `random_int`, and
    /// so on. The name may be unknown, and the arguments may not suit it.
    Call(Name, Vec<Argument>),
    /// What the front end could not read, and has reported.
    Unreadable,
}

impl From<Spanned<f64>> for Expr {
    fn from(Spanned { value, span }: Spanned<f64>) -> Self {
        let value = Node::Plain(Literal::Number(value));
        Self { value, span }
    }
}

/// One argument of a call.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// The `Calm` of `lookup(phase, Calm = 1)`.
    pub label: Option<Name>,
    /// What is passed.
    pub value: Expr,
}

/// An operator on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`, for floats.
    Divide,
    /// `%`, for ints.
    Modulo,
}

impl Arithmetic {
    /// How the operator is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Modulo => "%",
        }
    }
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `==`
    Equal,
    /// `~=` or `!=`
    NotEqual,
}

impl Operator {
    /// How the operator is written.
    pub fn symbol(self, dialect: Dialect) -> &'static str {
        match self {
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => dialect.pick("~=", "!="),
        }
    }
}

//! Parts of a machine in words, for messages, logs and diagrams.

use super::{Amount, Arithmetic, Assignment, Constant, Expr, Function, Machine, Node, Type};
use crate::syntax::Dialect;

/// How tightly an operation holds its operands, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Unary,
}

impl Machine {
    /// An expression in the machine's dialect, with the fewest parentheses. One that only tests a
    /// flag or a state is given as one would read it aloud: `not canSeePlayer`, `in Combat`.
    pub fn expr_text(&self, expr: &Expr) -> String {
        let (not, tested) = match &expr.node {
            Node::Not(inner) => ("not ", &**inner),
            _ => ("", expr),
        };
        match tested.node {
            Node::Parameter(flag) => format!("{not}{}", self[flag].name.value),
            Node::InState(state) => format!("{not}in {}", self[state].path),
            _ => self.operand_text(expr, Binding::Or),
        }
    }

    /// An expression as a file would have it.
    pub fn expr_source(&self, expr: &Expr) -> String {
        self.operand_text(expr, Binding::Or)
    }

    /// A wait, a weight or a score, without a unit.
    pub fn amount_text(&self, amount: &Amount) -> String {
        match amount {
            Amount::Fixed(number) => (*number as f32).to_string(),
            Amount::Computed(expr) => self.expr_text(expr),
        }
    }

    /// An entry of `set` or `rates`, as in `hits = hits + 1`.
    pub fn assignment_text(&self, assignment: &Assignment) -> String {
        let name = &self[assignment.parameter].name.value;
        format!("{name} = {}", self.expr_text(&assignment.value))
    }

    /// A value of the type `ty`. That of an enum is its name.
    pub fn constant_text(&self, constant: Constant, ty: Type) -> String {
        match (constant, ty) {
            (Constant::Float(number), _) => number.to_string(),
            (Constant::Int(number), _) => number.to_string(),
            (Constant::Bool(flag), _) => flag.to_string(),
            (Constant::Enum(position), Type::Enum(parameter)) => {
                self[parameter].values[usize::from(position)].value.clone()
            }
            (Constant::Enum(position), _) => position.to_string(),
        }
    }

    /// `expr`, in parentheses if it binds more loosely than `least`.
    fn operand_text(&self, expr: &Expr, least: Binding) -> String {
        let dialect = self.dialect;
        let joined = |parts: &[Expr], word: &str, binding: Binding| {
            let parts = parts.iter().map(|part| self.operand_text(part, binding));
            (parts.collect::<Vec<_>>().join(word), binding)
        };
        let (text, binding) = match &expr.node {
            &Node::Constant(constant) => return self.constant_text(constant, expr.ty),
            &Node::Parameter(parameter) => return self[parameter].name.value.clone(),
            &Node::Formula(formula) => return self[formula].name.value.clone(),
            Node::ToFloat(int) => return self.operand_text(int, least),
            Node::Call(function, arguments) => return self.call_text(*function, arguments),
            &Node::InState(state) => {
                let path = &self[state].path;
                return dialect.pick(format!("inState({path})"), format!("in {path}"));
            }
            Node::Not(flag) => {
                let flag = self.operand_text(flag, Binding::Unary);
                return format!("{}{flag}", dialect.pick("not ", "!"));
            }
            Node::Negate(number) => {
                let number = self.operand_text(number, Binding::Unary);
                // To a reader of Lua, `--` starts a comment.
                let gap = if number.starts_with('-') { " " } else { "" };
                return format!("-{gap}{number}");
            }
            Node::All(parts) => joined(parts, dialect.pick(" and ", " && "), Binding::And),
            Node::Any(parts) => joined(parts, dialect.pick(" or ", " || "), Binding::Or),
            Node::Compare(left, operator, right) => {
                let [left, right] = [left, right].map(|it| self.operand_text(it, Binding::Sum));
                let symbol = operator.symbol(dialect);
                (format!("{left} {symbol} {right}"), Binding::Comparison)
            }
            Node::Arithmetic(left, operator, right) => {
                let (own, tighter) = match operator {
                    Arithmetic::Add | Arithmetic::Subtract => (Binding::Sum, Binding::Product),
                    _ => (Binding::Product, Binding::Unary),
                };
                let (left, right) = (
                    self.operand_text(left, own),
                    self.operand_text(right, tighter),
                );
                (format!("{left} {} {right}", operator.symbol()), own)
            }
        };
        if binding < least {
            format!("({text})")
        } else {
            text
        }
    }

    fn call_text(&self, function: Function, arguments: &[Expr]) -> String {
        let texts = arguments
            .iter()
            .map(|it| self.operand_text(it, Binding::Or));
        let mut texts: Vec<String> = texts.collect();
        if let (Function::Lookup, Type::Enum(key)) = (function, arguments[0].ty) {
            for (text, value) in texts[1..].iter_mut().zip(&self[key].values) {
                *text = format!("{} = {text}", value.value);
            }
        }
        match (function, self.dialect, texts.as_slice()) {
            (Function::If, Dialect::Rust, [condition, yes, no]) => {
                format!("if {condition} {{ {yes} }} else {{ {no} }}")
            }
            _ => format!("{}({})", function.name(self.dialect), texts.join(", ")),
        }
    }
}

impl Function {
    /// Every function.
    pub const ALL: [Self; 10] = [
        Self::Min,
        Self::Max,
        Self::Abs,
        Self::Clamp,
        Self::Floor,
        Self::Round,
        Self::If,
        Self::Lookup,
        Self::Random,
        Self::RandomInt,
    ];

    /// The name that calls it.
    pub fn name(self, dialect: Dialect) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Abs => "abs",
            Self::Clamp => "clamp",
            Self::Floor => "floor",
            Self::Round => "round",
            Self::If => "if",
            Self::Lookup => "lookup",
            Self::Random => "random",
            Self::RandomInt => dialect.pick("randomInt", "random_int"),
        }
    }
}

//! What expressions come to.

use fsm_compiler::model::{
    Arithmetic, Expr, Function, Machine, Node, Operator, ParameterId, StateId,
};

use crate::value::Value::{self, Bool, Float, Int};

/// All that an expression can see.
pub struct World<'a> {
    pub machine: &'a Machine,
    pub read: &'a dyn Fn(ParameterId) -> Value,
    pub is_active: &'a dyn Fn(StateId) -> bool,
}

/// How many calls of `random` and `randomInt` there are in `expr`.
pub fn draws_needed(expr: &Expr) -> usize {
    let inside: usize = expr.operands().into_iter().map(draws_needed).sum();
    inside + usize::from(is_random(expr))
}

fn is_random(expr: &Expr) -> bool {
    matches!(
        expr.node,
        Node::Call(Function::Random | Function::RandomInt, _)
    )
}

/// A draw as a number from 0 up to, but not including, 1.
pub fn fraction(draw: u32) -> f32 {
    (draw >> 8) as f32 / (1 << 24) as f32
}

/// Whether `expr` names `parameter`, directly or through a formula.
pub fn names(machine: &Machine, expr: &Expr, parameter: ParameterId) -> bool {
    match expr.node {
        Node::Parameter(named) => named == parameter,
        Node::Formula(formula) => names(machine, &machine[formula].value, parameter),
        _ => (expr.operands().iter()).any(|operand| names(machine, operand, parameter)),
    }
}

/// The value of `expr`, given a draw for each of its random calls, in written order.
pub fn evaluate(expr: &Expr, draws: &[u32], world: &World) -> Value {
    evaluate_with(expr, &mut draws.iter().copied(), world)
}

/// Nothing is skipped, not even a branch that is not used, so each call meets its own draw.
fn evaluate_with(expr: &Expr, draws: &mut dyn Iterator<Item = u32>, world: &World) -> Value {
    let draw = is_random(expr).then(|| draws.next().expect("each call has a draw"));
    let operands: Vec<Value> = (expr.operands().into_iter())
        .map(|operand| evaluate_with(operand, draws, world))
        .collect();
    match (&expr.node, &operands[..]) {
        (&Node::Constant(constant), []) => constant.into(),
        (&Node::Parameter(parameter), []) => (world.read)(parameter),
        (&Node::Formula(formula), []) => evaluate(&world.machine[formula].value, &[], world),
        (&Node::InState(state), []) => Bool((world.is_active)(state)),
        (Node::Not(_), &[Bool(value)]) => Bool(!value),
        (Node::Negate(_), &[Int(value)]) => Int(value.saturating_neg()),
        (Node::Negate(_), &[Float(value)]) => Float(-value),
        (Node::ToFloat(_), &[Int(value)]) => Float(value as f32),
        (Node::All(_), _) => Bool(operands.iter().all(|value| value.bool())),
        (Node::Any(_), _) => Bool(operands.iter().any(|value| value.bool())),
        (&Node::Compare(_, operator, _), &[a, b]) => Bool(compare(a.rank(), operator, b.rank())),
        (&Node::Arithmetic(_, operator, _), &[a, b]) => calculate(a, operator, b),
        (&Node::Call(function, _), _) => call(function, &operands, draw),
        _ => panic!("the checker let {expr:?} through"),
    }
}

fn compare(a: f64, operator: Operator, b: f64) -> bool {
    match operator {
        Operator::Less => a < b,
        Operator::LessOrEqual => a <= b,
        Operator::Greater => a > b,
        Operator::GreaterOrEqual => a >= b,
        Operator::Equal => a == b,
        Operator::NotEqual => a != b,
    }
}

pub fn calculate(a: Value, operator: Arithmetic, b: Value) -> Value {
    use Arithmetic::{Add, Divide, Modulo, Multiply, Subtract};
    match (a, operator, b) {
        (Float(a), Add, Float(b)) => Float(a + b),
        (Float(a), Subtract, Float(b)) => Float(a - b),
        (Float(a), Multiply, Float(b)) => Float(a * b),
        (Float(a), Divide, Float(b)) => Float(a / b),
        (Int(a), Add, Int(b)) => Int(a.saturating_add(b)),
        (Int(a), Subtract, Int(b)) => Int(a.saturating_sub(b)),
        (Int(a), Multiply, Int(b)) => Int(a.saturating_mul(b)),
        (Int(_), Modulo, Int(0)) => Int(0),
        (Int(a), Modulo, Int(b)) => {
            let (a, b) = (i64::from(a), i64::from(b));
            Int(((a % b + b) % b) as i32)
        }
        _ => panic!("the checker let {a:?} {operator:?} {b:?} through"),
    }
}

fn call(function: Function, arguments: &[Value], draw: Option<u32>) -> Value {
    match (function, arguments, draw) {
        (Function::Min, &[a, b], _) => a.min(b),
        (Function::Max, &[a, b], _) => a.max(b),
        (Function::Clamp, &[x, low, high], _) => x.max(low).min(high),
        (Function::Abs, &[Int(x)], _) => Int(x.saturating_abs()),
        (Function::Abs, &[Float(x)], _) => Float(x.abs()),
        // A cast saturates, and makes NaN 0.
        (Function::Floor, &[x], _) => Int(x.rank().floor() as i32),
        (Function::Round, &[x], _) => Int(x.rank().round() as i32),
        (Function::If, &[Bool(true), a, _], _) => a,
        (Function::If, &[Bool(false), _, b], _) => b,
        (Function::Lookup, [Int(key), entries @ ..], _) => {
            entries[(*key).clamp(1, entries.len() as i32) as usize - 1]
        }
        (Function::Lookup, [key, entries @ ..], _) => entries[key.position()],
        (Function::Random, &[Float(low), Float(high)], Some(draw)) => {
            Float(low + fraction(draw) * (high - low))
        }
        (Function::RandomInt, &[Int(low), Int(high)], Some(draw)) => {
            let count = (i128::from(high) - i128::from(low) + 1).max(0);
            Int((i128::from(low) + ((i128::from(draw) * count) >> 32)) as i32)
        }
        _ => panic!("the checker let {function:?} of {arguments:?} through"),
    }
}

//! Expressions and their types.

use fsm_chart::{
    Arithmetic, Comparison, Expr, ExprId, FormulaId, Function, List, Query, Role, Slot, StateId,
    TICKS_PER_SECOND, Type,
};
use fsm_runtime::internal::{seconds, wait_ticks};

use super::Emitter;
use super::text::{each, joined};
use crate::names;

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Branch,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Unary,
    Atom,
}

/// The kind of function that an expression stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// Most routines.
    Routine,
    /// One that has `ticks` at hand.
    Tick,
    /// The same, in a loop over a block of a crowd.
    Block,
    /// The prefilter of one agent.
    Prefilter,
}

impl Setting {
    /// Whether to work out every operand and then pick, so that nothing can be mispredicted.
    fn is_branchless(self) -> bool {
        self != Self::Routine
    }
}

/// Prints the expressions of one function.
#[derive(Clone, Copy)]
pub(super) struct Printer<'a> {
    emitter: &'a Emitter<'a>,
    setting: Setting,
    /// Whether nothing else would tell rustc that a float literal is an `f32`.
    needs_suffix: bool,
}

impl Emitter<'_> {
    pub(super) fn printer(&self, setting: Setting) -> Printer<'_> {
        Printer {
            emitter: self,
            setting,
            needs_suffix: false,
        }
    }

    pub(super) fn type_name(&self, ty: Type) -> String {
        match ty {
            Type::Bool => "bool".to_owned(),
            Type::Int => "i32".to_owned(),
            Type::Float => "f32".to_owned(),
            Type::Enum(param) => format!("values::{}", self.enum_name(param)),
            Type::Timer => "runtime::Timer".to_owned(),
            Type::Ticks => "Clock".to_owned(),
            Type::State => "State".to_owned(),
            Type::MaybeState => "Option<State>".to_owned(),
            Type::Draw => "u32".to_owned(),
            Type::Random => "rt::Random".to_owned(),
            Type::Stack(capacity) => format!("rt::Stack<State, Clock, {capacity}>"),
        }
    }

    pub(super) fn enum_name(&self, param: Slot) -> String {
        names::variant(self.name(self.plan.param(param).label))
    }

    pub(super) fn formula_name(&self, formula: FormulaId) -> String {
        format!(
            "formula_{}",
            names::snake(self.name(self.plan.get(formula).label))
        )
    }

    /// The value that a register of this type holds as `bits`.
    pub(super) fn constant(&self, ty: Type, bits: u64) -> String {
        match (ty, bits) {
            (Type::Bool, _) => (bits != 0).to_string(),
            (Type::Int, _) => match bits as i32 {
                i32::MIN => "i32::MIN".to_owned(),
                i32::MAX => "i32::MAX".to_owned(),
                int => int.to_string(),
            },
            (Type::Float, _) => match f32::from_bits(bits as u32) {
                f32::INFINITY => "f32::INFINITY".to_owned(),
                f32::NEG_INFINITY => "f32::NEG_INFINITY".to_owned(),
                float => format!("{float:?}"),
            },
            (Type::Enum(param), _) => {
                let value = self
                    .plan
                    .list(self.plan.param(param).values)
                    .nth(bits as usize);
                let variant = names::variant(self.name(value.unwrap_or_default()));
                format!("{}::{variant}", self.type_name(ty))
            }
            (Type::Timer, _) => format!("runtime::Timer::new({:?})", seconds(bits)),
            (Type::Ticks, 0) => "0".to_owned(),
            (Type::Ticks, _) if bits == self.summary.clock.limit() => "Clock::MAX".to_owned(),
            (Type::Ticks, _) => format!("const {{ seconds({:?}) }}", shortest_seconds(bits)),
            (Type::State, _) => self.state(StateId(bits as u32)),
            (Type::MaybeState, 0) => "None".to_owned(),
            (Type::MaybeState, _) => format!("Some({})", self.constant(Type::State, bits)),
            (Type::Draw, _) if bits == u32::MAX.into() => "u32::MAX".to_owned(),
            (Type::Draw, _) => bits.to_string(),
            (Type::Random, _) => "rt::Random::new(seed)".to_owned(),
            (Type::Stack(_), _) => "rt::Stack::new(0)".to_owned(),
        }
    }
}

/// The number with the fewest decimals that is a wait of `ticks`.
fn shortest_seconds(ticks: u64) -> f64 {
    let middle = (ticks as f64 + 0.5) / f64::from(TICKS_PER_SECOND);
    let mut candidates = (0..7).map(|decimals| {
        let scale = f64::from(10_u32.pow(decimals));
        (middle * scale).round() / scale
    });
    candidates
        .find(|&it| wait_ticks(it) == ticks)
        .unwrap_or(middle)
}

impl Printer<'_> {
    /// Where a register is, to read or to assign it.
    pub(super) fn place(self, slot: Slot) -> String {
        let field = self.emitter.field(slot);
        match (self.emitter.plan.get(slot).role, self.setting) {
            (Role::Local, _) => format!("step.locals.{field}"),
            (_, Setting::Block) => format!("block.{field}[agent]"),
            _ => format!("agent.{field}"),
        }
    }

    /// `expr`, where nothing around it could bind more tightly.
    pub(super) fn expr(self, expr: ExprId) -> String {
        self.operand(expr, Binding::Branch)
    }

    /// The same, for a place of this type.
    pub(super) fn expr_as(self, ty: Type, expr: ExprId) -> String {
        match (ty, self.emitter.plan.type_of(expr)) {
            (Type::MaybeState, Type::State) => format!("Some({})", self.expr(expr)),
            _ => self.expr(expr),
        }
    }

    /// `expr`, in parentheses if it binds more loosely than `least`.
    pub(super) fn operand(self, expr: ExprId, least: Binding) -> String {
        match self.print(expr) {
            (text, binding) if binding < least => format!("({text})"),
            (text, _) => text,
        }
    }

    fn print(self, id: ExprId) -> (String, Binding) {
        let (emitter, plan) = (self.emitter, self.emitter.plan);
        let inner = Self {
            needs_suffix: false,
            ..self
        };
        let join = |operands: List<ExprId>, operator: &str, binding: Binding| {
            let operands: Vec<_> = plan
                .list(operands)
                .map(|it| inner.operand(it, binding))
                .collect();
            (joined(&operands, operator), binding)
        };
        let eagerly = |operands: List<ExprId>, operator: &str| {
            let operands = plan
                .list(operands)
                .map(|it| inner.operand(it, Binding::Unary));
            (joined(&operands.collect::<Vec<_>>(), operator), Binding::Or)
        };
        let atom = match plan.get(id) {
            Expr::Const(ty, bits) => {
                let mut text = emitter.constant(ty, bits);
                if self.needs_suffix && ty == Type::Float && !text.starts_with('f') {
                    text += "_f32";
                }
                let binding = if text.starts_with('-') {
                    Binding::Unary
                } else {
                    Binding::Atom
                };
                return (text, binding);
            }
            Expr::Register(slot) => self.place(slot),
            Expr::Argument(Type::State) => "state".to_owned(),
            Expr::Argument(_) => "value".to_owned(),
            Expr::Formula(formula) if self.setting.is_branchless() => {
                return Self {
                    needs_suffix: true,
                    ..self
                }
                .print(plan.get(formula).value);
            }
            Expr::Formula(formula) => format!("{}(agent)", emitter.formula_name(formula)),
            Expr::Dt => "step.dt".to_owned(),
            Expr::Ticks if self.setting == Setting::Routine => "step.ticks()".to_owned(),
            Expr::Ticks => "ticks".to_owned(),
            Expr::Rule => "transition.rule".to_owned(),
            Expr::Target => "transition.target".to_owned(),

            Expr::Not(operand) => {
                return (
                    format!("!{}", inner.operand(operand, Binding::Unary)),
                    Binding::Unary,
                );
            }
            Expr::All(operands) if self.setting.is_branchless() => return eagerly(operands, "&"),
            Expr::Any(operands) if self.setting.is_branchless() => return eagerly(operands, "|"),
            Expr::All(operands) => return join(operands, "&&", Binding::And),
            Expr::Any(operands) => return join(operands, "||", Binding::Or),
            Expr::Compare(comparison, _, left, right) => {
                return inner.compare(comparison, left, right);
            }
            Expr::Arithmetic(arithmetic, ty, left, right) => {
                return inner.arithmetic(arithmetic, ty, left, right);
            }
            Expr::Apply(Function::NegateFloat, operand) => {
                return (
                    format!("-{}", self.operand(operand, Binding::Atom)),
                    Binding::Unary,
                );
            }
            Expr::Apply(function, operand) => inner.apply(function, operand),
            Expr::Select(condition, yes, no) => {
                let (condition, yes, no) = (inner.expr(condition), self.expr(yes), inner.expr(no));
                if self.setting.is_branchless() {
                    return (format!("rt::pick({condition}, {yes}, {no})"), Binding::Atom);
                }
                return (
                    format!("if {condition} {{ {yes} }} else {{ {no} }}"),
                    Binding::Branch,
                );
            }
            // Over a block, it is a `match` that becomes vector instructions.
            Expr::Lookup(key, entries) if self.setting == Setting::Prefilter => {
                let entries: Vec<String> = plan.list(entries).map(|it| self.expr(it)).collect();
                let number = match plan.type_of(key) {
                    Type::Enum(_) => format!("{} as i32 + 1", inner.operand(key, Binding::Unary)),
                    _ => inner.expr(key),
                };
                format!("rt::nth({number}, [{}])", entries.join(", "))
            }
            Expr::Lookup(key, entries) => return (self.look_up(key, entries), Binding::Branch),
            Expr::Between(ty, draw, low, high) => {
                let function = if ty == Type::Int {
                    "rt::between"
                } else {
                    "rt::uniform"
                };
                inner.call(function, &[draw, low, high])
            }

            Expr::OrElse(state, fallback) => format!(
                "{}.unwrap_or({})",
                self.expr(state),
                emitter.state(fallback)
            ),
            Expr::IsFinal(state) => format!("is_final({})", self.expr_as(Type::MaybeState, state)),
            Expr::Stack(stack, query) => {
                let question = match query {
                    Query::HasAny => "any()".to_owned(),
                    Query::Has(state) => format!("has({})", emitter.state(state)),
                    Query::Newest => "newest()".to_owned(),
                    Query::Oldest => "get(0)".to_owned(),
                };
                format!("{}.{question}", self.place(stack))
            }
        };
        (atom, Binding::Atom)
    }

    fn compare(self, comparison: Comparison, left: ExprId, right: ExprId) -> (String, Binding) {
        let (symbol, question) = match comparison {
            Comparison::Less => ("<", ""),
            Comparison::LessOrEqual => ("<=", ""),
            Comparison::Greater => (">", ""),
            Comparison::GreaterOrEqual => (">=", ""),
            Comparison::Equal => ("==", "is_none"),
            Comparison::NotEqual => ("!=", "is_some"),
        };
        if self.emitter.plan.get(right) == Expr::Const(Type::MaybeState, 0) {
            return (format!("{}.{question}()", self.expr(left)), Binding::Atom);
        }
        (
            self.infix(left, Binding::Sum, symbol, right, Binding::Sum),
            Binding::Comparison,
        )
    }

    fn infix(
        self,
        left: ExprId,
        of_left: Binding,
        symbol: &str,
        right: ExprId,
        of_right: Binding,
    ) -> String {
        let needs_suffix = !self.is_named(right);
        let left = Self {
            needs_suffix,
            ..self
        }
        .operand(left, of_left);
        format!("{left} {symbol} {}", self.operand(right, of_right))
    }

    fn arithmetic(
        self,
        arithmetic: Arithmetic,
        ty: Type,
        left: ExprId,
        right: ExprId,
    ) -> (String, Binding) {
        use Arithmetic::{Add, Divide, Max, Min, Modulo, Multiply, Subtract};
        let sum = |symbol| {
            (
                self.infix(left, Binding::Sum, symbol, right, Binding::Product),
                Binding::Sum,
            )
        };
        let product = |symbol| {
            (
                self.infix(left, Binding::Product, symbol, right, Binding::Unary),
                Binding::Product,
            )
        };
        let (call, method) = (
            |name| self.call(name, &[left, right]),
            |name| self.method(ty, name, &[left, right]),
        );
        let atom = match (ty, arithmetic) {
            (Type::Float, Add) => return sum("+"),
            (Type::Float, Subtract) => return sum("-"),
            (Type::Float, Multiply) => return product("*"),
            (Type::Float, Divide | Modulo) => return product("/"),
            (Type::Float, Min) => call("rt::min"),
            (Type::Float, Max) => call("rt::max"),
            (Type::Timer, _) => method("run_down"),
            (Type::Ticks, Modulo) => method("checked_rem") + ".unwrap_or(0)",
            (_, Add) => method("saturating_add"),
            (_, Subtract) => method("saturating_sub"),
            (_, Multiply) => method("saturating_mul"),
            (_, Divide | Modulo) => call("rt::modulo"),
            (_, Min) => call("rt::min_int"),
            (_, Max) => call("rt::max_int"),
        };
        (atom, Binding::Atom)
    }

    fn apply(self, function: Function, operand: ExprId) -> String {
        let (call, method) = (
            |name| self.call(name, &[operand]),
            |ty, name| self.method(ty, name, &[operand]),
        );
        match function {
            Function::NegateInt => method(Type::Int, "saturating_neg"),
            Function::NegateFloat => call("-"),
            Function::AbsInt => method(Type::Int, "saturating_abs"),
            Function::AbsFloat => method(Type::Float, "abs"),
            Function::Seconds => method(Type::Timer, "seconds"),
            Function::ToFloat => call("rt::float"),
            Function::Floor => call("rt::floor"),
            Function::Round => call("rt::round"),
            Function::Wait => call("wait"),
            Function::Latest => call("latest"),
            Function::ToTimer => call("runtime::Timer::new"),
            Function::Fraction => call("rt::fraction"),
        }
    }

    fn look_up(self, key: ExprId, entries: List<ExprId>) -> String {
        let (emitter, ty) = (self.emitter, self.emitter.plan.type_of(key));
        let arms = each(
            (0..).zip(emitter.plan.list(entries)),
            |(position, entry)| {
                let pattern = match ty {
                    Type::Enum(_) => emitter.constant(ty, position.into()),
                    _ if position + 1 == entries.len => "_".to_owned(),
                    _ if position == 0 => "..=1".to_owned(),
                    _ => (position + 1).to_string(),
                };
                format!("{pattern} => {},\n", self.expr(entry))
            },
        );
        format!("match {} {{\n{arms}}}", self.expr(key))
    }

    fn call(self, function: &str, arguments: &[ExprId]) -> String {
        let arguments: Vec<String> = arguments.iter().map(|&it| self.expr(it)).collect();
        format!("{function}({})", arguments.join(", "))
    }

    /// A method of the first argument, which may be a literal of no known type.
    fn method(self, ty: Type, name: &str, arguments: &[ExprId]) -> String {
        if self.is_named(arguments[0]) {
            self.call(
                &format!("{}.{name}", self.expr(arguments[0])),
                &arguments[1..],
            )
        } else {
            self.call(
                &format!("{}::{name}", self.emitter.type_name(ty)),
                arguments,
            )
        }
    }

    /// Whether rustc knows the type of `expr` at a glance.
    fn is_named(self, expr: ExprId) -> bool {
        match self.emitter.plan.get(expr) {
            Expr::Register(_) | Expr::Argument(_) | Expr::Dt => true,
            // Otherwise it is written out.
            Expr::Formula(_) => !self.setting.is_branchless(),
            _ => false,
        }
    }
}

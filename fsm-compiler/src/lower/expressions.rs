//! A designer's expressions, as the plan's.

use fsm_chart::{
    self as plan, Arithmetic, Comparison, ExprId, Function, Query, RuleKind, Slot, Stmt,
};
use fsm_runtime::internal::wait_ticks;

use super::Lowering;
use super::code::Body;
use super::entry::{Entry, Wait, draws_in};
use crate::model::{
    self, Amount, Constant, Expr, FormulaId, Kind, Node, Operator, ParameterId, ROOT, StateId, Type,
};

/// Where an expression stands.
#[derive(Default)]
pub(super) struct Site {
    /// Only transitions see a trigger that is waiting in its buffer.
    sees_buffers: bool,
    /// The registers for its calls of `random`, in written order.
    draws: std::vec::IntoIter<Slot>,
}

impl Site {
    /// Among the conditions of `entry`.
    pub(super) fn of(entry: &Entry) -> Self {
        Self {
            sees_buffers: entry.kind != RuleKind::Reaction,
            ..Self::default()
        }
    }

    fn drawing(draws: Vec<Slot>) -> Self {
        Self {
            draws: draws.into_iter(),
            ..Self::default()
        }
    }
}

impl Lowering<'_> {
    /// An expression that draws nothing, and is no condition.
    pub(super) fn value(&self, expr: &Expr) -> ExprId {
        self.expr(expr, &mut Site::default())
    }

    /// The statements that draw afresh for `expr`, and its value after them.
    pub(super) fn drawn_now(&self, expr: &Expr) -> (Body, ExprId) {
        let local = |number: usize| self.code.local(format!("roll_{number}"), plan::Type::Draw);
        let draws: Vec<Slot> = (0..draws_in(expr)).map(local).collect();
        let body = draws.iter().copied().map(Stmt::Draw).collect();
        (body, self.expr(expr, &mut Site::drawing(draws)))
    }

    /// One of the waits of `entry`, in ticks.
    pub(super) fn wait(&self, entry: &Entry, wait: Wait, amount: &Amount) -> ExprId {
        match amount {
            &Amount::Fixed(seconds) => self.code.constant(plan::Type::Ticks, wait_ticks(seconds)),
            Amount::Computed(seconds) => {
                let kept = self.memories.entries[entry.id.index()].draws.iter();
                let draws = kept.filter_map(|&(of, slot)| (of == wait).then_some(slot));
                let seconds = self.expr(seconds, &mut Site::drawing(draws.collect()));
                self.code.apply(Function::Wait, seconds)
            }
        }
    }

    /// A weight or a score.
    pub(super) fn amount(&self, amount: &Amount) -> ExprId {
        match amount {
            &Amount::Fixed(number) => self.code.float(number as f32),
            Amount::Computed(expr) => self.value(expr),
        }
    }

    /// Whether all the conditions of `entry` hold.
    pub(super) fn conditions(&self, entry: &Entry) -> ExprId {
        let conditions = entry.requirements.conditions.iter();
        self.code
            .all(conditions.map(|it| self.expr(it, &mut Site::of(entry))))
    }

    pub(super) fn expr(&self, expr: &Expr, site: &mut Site) -> ExprId {
        let (code, ty) = (&self.code, expr.ty.into());
        match &expr.node {
            &Node::Constant(constant) => code.constant(ty, bits(constant)),
            &Node::Parameter(id) => match self.memories.parameters[id.0].buffer {
                Some(buffer) if site.sees_buffers => code.not(code.holds(buffer, 0)),
                _ => self.read(id),
            },
            &Node::Formula(id) => self.formula(id, site),
            &Node::InState(state) => self.is_active(state),
            Node::Not(operand) => code.not(self.expr(operand, site)),
            Node::Negate(operand) => {
                let negate = pick(expr, Function::NegateInt, Function::NegateFloat);
                code.apply(negate, self.expr(operand, site))
            }
            Node::ToFloat(operand) => code.apply(Function::ToFloat, self.expr(operand, site)),
            Node::All(operands) => code.all(self.each(operands, site)),
            Node::Any(operands) => code.any(self.each(operands, site)),
            Node::Compare(left, operator, right) => {
                let (comparison, ty) = ((*operator).into(), left.ty.into());
                code.compare(
                    comparison,
                    ty,
                    self.expr(left, site),
                    self.expr(right, site),
                )
            }
            Node::Arithmetic(left, operator, right) => code.combine(
                (*operator).into(),
                ty,
                self.expr(left, site),
                self.expr(right, site),
            ),
            Node::Call(function, arguments) => self.function(*function, arguments, expr, site),
        }
    }

    fn each(&self, exprs: &[Expr], site: &mut Site) -> Vec<ExprId> {
        exprs.iter().map(|it| self.expr(it, site)).collect()
    }

    fn function(
        &self,
        function: model::Function,
        written: &[Expr],
        call: &Expr,
        site: &mut Site,
    ) -> ExprId {
        use model::Function as Written;
        let (code, ty) = (&self.code, call.ty.into());
        let draws = matches!(function, Written::Random | Written::RandomInt);
        let draw = draws.then(|| site.draws.next()).flatten();
        match (function, draw, &self.each(written, site)[..]) {
            (_, Some(draw), &[low, high]) => {
                code.expr(plan::Expr::Between(ty, code.register(draw), low, high))
            }
            (Written::Min, _, &[a, b]) => code.combine(Arithmetic::Min, ty, a, b),
            (Written::Max, _, &[a, b]) => code.combine(Arithmetic::Max, ty, a, b),
            (Written::Clamp, _, &[x, low, high]) => self.clamped(ty, x, Some(low), Some(high)),
            (Written::Abs, _, &[x]) => {
                code.apply(pick(call, Function::AbsInt, Function::AbsFloat), x)
            }
            (Written::Floor | Written::Round, _, &[x]) if written[0].ty == Type::Int => x,
            (Written::Floor, _, &[x]) => code.apply(Function::Floor, x),
            (Written::Round, _, &[x]) => code.apply(Function::Round, x),
            (Written::If, _, &[condition, yes, no]) => code.select(condition, yes, no),
            (Written::Lookup, _, [key, entries @ ..]) => code.look_up(*key, entries.to_vec()),
            _ => unreachable!("the checker has counted the arguments, and allowed the draws"),
        }
    }

    pub(super) fn clamped(
        &self,
        ty: plan::Type,
        x: ExprId,
        low: Option<ExprId>,
        high: Option<ExprId>,
    ) -> ExprId {
        let x = low.map_or(x, |low| self.code.combine(Arithmetic::Max, ty, x, low));
        high.map_or(x, |high| self.code.combine(Arithmetic::Min, ty, x, high))
    }

    /// A formula is called by name, unless it means something else here than it does to the game.
    fn formula(&self, id: FormulaId, site: &Site) -> ExprId {
        match self.formula_value(id, site.sees_buffers) {
            value if value != self.formula_value(id, false) => value,
            _ => self.code.expr(plan::Expr::Formula(id.into())),
        }
    }

    pub(super) fn formula_value(&self, id: FormulaId, sees_buffers: bool) -> ExprId {
        let site = &mut Site {
            sees_buffers,
            ..Site::default()
        };
        let known = self.formulas.borrow().get(&(id, sees_buffers)).copied();
        let value = known.unwrap_or_else(|| self.expr(&self.machine[id].value, site));
        self.formulas.borrow_mut().insert((id, sees_buffers), value);
        value
    }

    /// A parameter as the game reads it.
    pub(super) fn read(&self, id: ParameterId) -> ExprId {
        let register = self.code.register(id.into());
        match self.machine[id].kind {
            Kind::Timer => self.code.apply(Function::Seconds, register),
            _ => register,
        }
    }

    pub(super) fn is_active(&self, state: StateId) -> ExprId {
        let seat = self.layout.seat(self.machine, state);
        match state {
            ROOT => self.code.bool(true),
            _ => self.code.holds(seat.lane, seat.occupant.0.into()),
        }
    }

    pub(super) fn is_paused(&self, state: StateId) -> ExprId {
        let seat = self.layout.seat(self.machine, state);
        let paused = seat
            .stack
            .map(|stack| plan::Expr::Stack(stack.slot, Query::Has(seat.occupant)));
        paused.map_or(self.code.bool(false), |it| self.code.expr(it))
    }

    pub(super) fn is_entered(&self, state: StateId) -> ExprId {
        self.code
            .any([self.is_active(state), self.is_paused(state)])
    }

    /// Whether the active child of `state` is final.
    pub(super) fn is_done(&self, state: StateId) -> ExprId {
        if !self.machine.is_exclusive(state) || !self.layout.level(state).has_final_child {
            return self.code.bool(false);
        }
        let lane = self.code.register(self.layout.level(state).lane);
        self.code.expr(plan::Expr::IsFinal(lane))
    }

    /// The state that `maybe` gives or, if it gives none, `fallback`.
    pub(super) fn or_else(&self, maybe: plan::Expr, fallback: StateId) -> ExprId {
        self.code
            .expr(plan::Expr::OrElse(self.code.expr(maybe), fallback.into()))
    }

    /// The active child of `level`.
    pub(super) fn active_child(&self, level: StateId) -> ExprId {
        let registers = self.layout.level(level);
        match level {
            ROOT => self.code.register(registers.lane),
            _ => self.or_else(plan::Expr::Register(registers.lane), registers.initial),
        }
    }
}

fn pick(expr: &Expr, for_int: Function, for_float: Function) -> Function {
    if expr.ty == Type::Int {
        for_int
    } else {
        for_float
    }
}

/// A constant as a register holds it.
pub(super) fn bits(constant: Constant) -> u64 {
    match constant {
        Constant::Float(value) => value.to_bits().into(),
        Constant::Int(value) => value.cast_unsigned().into(),
        Constant::Bool(value) => value.into(),
        Constant::Enum(position) => position.into(),
    }
}

impl From<Type> for plan::Type {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Bool => Self::Bool,
            Type::Int => Self::Int,
            Type::Float => Self::Float,
            Type::Enum(parameter) => Self::Enum(parameter.into()),
        }
    }
}

macro_rules! same_variants {
    ($($model:ty => $plan:ty { $($variant:ident),* })*) => {$(
        impl From<$model> for $plan {
            fn from(value: $model) -> Self {
                match value {
                    $(<$model>::$variant => Self::$variant,)*
                }
            }
        }
    )*};
}

same_variants! {
    Operator => Comparison { Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual }
    model::Arithmetic => Arithmetic { Add, Subtract, Multiply, Divide, Modulo }
    Kind => plan::Kind { Float, Int, Bool, Trigger, Enum, Timer }
}

//! Working out values.

use super::{Agent, Choice, Library};
use crate::{Arithmetic, Comparison, Expr, ExprId, Function, List, Query, StateId, Type};

/// All that an expression can ask about.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'a> {
    /// The agent.
    pub agent: Agent<'a>,
    /// The runtime's arithmetic.
    pub library: &'a Library,
    pub(super) argument: u64,
    pub(super) dt: f32,
    pub(super) ticks: u64,
    pub(crate) at_hand: Choice,
}

impl<'a> Scope<'a> {
    /// For expressions that ask only about `agent`.
    pub fn new(agent: Agent<'a>, library: &'a Library) -> Self {
        Self {
            agent,
            library,
            argument: 0,
            dt: 0.0,
            ticks: 0,
            at_hand: Choice::default(),
        }
    }

    pub(crate) fn with_at_hand(self, at_hand: Choice) -> Self {
        Self { at_hand, ..self }
    }

    /// Whether `condition` is true.
    #[inline(always)]
    pub fn holds(&self, condition: ExprId) -> bool {
        self.value(condition) != 0
    }

    /// The value of `expr`, as a register would hold it.
    #[inline(always)]
    pub fn value(&self, expr: ExprId) -> u64 {
        // Most operands are one of these, and then cost no call.
        match self.agent.plan.get(expr) {
            Expr::Const(_, value) => value,
            Expr::Register(slot) => self.agent.registers[slot.index()],
            _ => self.work_out(expr),
        }
    }

    fn work_out(&self, expr: ExprId) -> u64 {
        let Agent { plan, registers } = self.agent;
        match plan.get(expr) {
            Expr::Const(_, value) => value,
            Expr::Register(slot) => registers[slot.index()],
            Expr::Argument(_) => self.argument,
            Expr::Formula(formula) => self.work_out(plan.get(formula).value),
            Expr::Dt => from_float(self.dt),
            Expr::Ticks => self.ticks,
            Expr::Rule => self.at_hand.rule.0.into(),
            Expr::Target => self.at_hand.target.0.into(),

            Expr::Not(operand) => (!self.holds(operand)).into(),
            Expr::All(operands) => plan.list(operands).all(|it| self.holds(it)).into(),
            Expr::Any(operands) => plan.list(operands).any(|it| self.holds(it)).into(),
            Expr::Compare(comparison, ty, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                comparison.holds_for(ty, left, right).into()
            }
            Expr::Arithmetic(arithmetic, ty, left, right) => {
                self.combine(arithmetic, ty, self.value(left), self.value(right))
            }
            Expr::Apply(function, operand) => self.apply(function, self.work_out(operand)),
            Expr::Select(condition, yes, no) => {
                self.work_out(if self.holds(condition) { yes } else { no })
            }
            Expr::Lookup(key, entries) => self.look_up(key, entries),
            Expr::Between(ty, draw, low, high) => {
                let [draw, low, high] = [draw, low, high].map(|it| self.work_out(it));
                match ty {
                    Type::Int => from_int((self.library.between)(draw as u32, int(low), int(high))),
                    _ => from_float((self.library.uniform)(draw as u32, float(low), float(high))),
                }
            }

            Expr::OrElse(state, fallback) => match self.value(state) {
                0 => fallback.0.into(),
                state => state,
            },
            Expr::IsFinal(state) => (self.agent)
                .is_final(StateId(self.value(state) as u32))
                .into(),
            Expr::Stack(slot, query) => {
                let mut paused = plan.stack(slot).entries(registers).map(|(state, _)| state);
                match query {
                    Query::HasAny => paused.next().is_some().into(),
                    Query::Has(state) => paused.any(|other| other == state).into(),
                    Query::Newest => paused.next_back().unwrap_or(StateId::NONE).0.into(),
                    Query::Oldest => paused.next().unwrap_or(StateId::NONE).0.into(),
                }
            }
        }
    }

    fn look_up(&self, key: ExprId, entries: List<ExprId>) -> u64 {
        let plan = self.agent.plan;
        let position = match plan.type_of(key) {
            Type::Int => int(self.value(key)).max(1) as u32 - 1,
            _ => self.value(key) as u32,
        };
        let nearest = position.min(entries.len.saturating_sub(1));
        let entry = plan.list(entries).nth(nearest as usize);
        entry.map_or(0, |entry| self.work_out(entry))
    }

    /// What `arithmetic` makes of two values.
    pub fn combine(&self, arithmetic: Arithmetic, ty: Type, left: u64, right: u64) -> u64 {
        let library = self.library;
        match ty {
            Type::Float => {
                let (left, right) = (float(left), float(right));
                from_float(match arithmetic {
                    Arithmetic::Add => left + right,
                    Arithmetic::Subtract => left - right,
                    Arithmetic::Multiply => left * right,
                    Arithmetic::Divide | Arithmetic::Modulo => left / right,
                    Arithmetic::Min => (library.min)(left, right),
                    Arithmetic::Max => (library.max)(left, right),
                })
            }
            Type::Int => {
                let (left, right) = (int(left), int(right));
                from_int(match arithmetic {
                    Arithmetic::Add => left.saturating_add(right),
                    Arithmetic::Subtract => left.saturating_sub(right),
                    Arithmetic::Multiply => left.saturating_mul(right),
                    Arithmetic::Divide | Arithmetic::Modulo => (library.modulo)(left, right),
                    Arithmetic::Min => left.min(right),
                    Arithmetic::Max => left.max(right),
                })
            }
            _ => {
                let limit = self.agent.plan.summary().clock.limit();
                match arithmetic {
                    Arithmetic::Add => left.saturating_add(right).min(limit),
                    Arithmetic::Subtract => left.saturating_sub(right),
                    Arithmetic::Multiply => left.saturating_mul(right).min(limit),
                    Arithmetic::Divide | Arithmetic::Modulo => left.checked_rem(right).unwrap_or(0),
                    Arithmetic::Min => left.min(right),
                    Arithmetic::Max => left.max(right),
                }
            }
        }
    }

    /// What `function` makes of a value.
    pub fn apply(&self, function: Function, operand: u64) -> u64 {
        let library = self.library;
        match function {
            Function::NegateInt => from_int(int(operand).saturating_neg()),
            Function::NegateFloat => from_float(-float(operand)),
            Function::AbsInt => from_int(int(operand).saturating_abs()),
            Function::AbsFloat => from_float(float(operand).abs()),
            Function::ToFloat => from_float(int(operand) as f32),
            Function::Floor => from_int((library.floor)(float(operand))),
            Function::Round => from_int((library.round)(float(operand))),
            Function::Wait => (library.wait)(float(operand)),
            Function::Latest => (library.latest)(operand),
            Function::ToTimer => (library.timer)(float(operand)).into(),
            Function::Seconds => from_float((library.seconds)(operand)),
            Function::Fraction => from_float((library.fraction)(operand as u32)),
        }
    }
}

impl Comparison {
    /// Whether it holds between two registers of this type.
    #[inline(always)]
    pub fn holds_for(self, ty: Type, left: u64, right: u64) -> bool {
        match ty {
            Type::Float => self.holds(float(left), float(right)),
            Type::Int => self.holds(int(left), int(right)),
            _ => self.holds(left, right),
        }
    }

    #[inline(always)]
    fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        // A table in place of a branch on the operator, which would be mispredicted.
        let (less, equal, greater) = (left < right, left == right, left > right);
        [less, less | equal, greater, greater | equal, equal, !equal][self as usize]
    }
}

fn float(register: u64) -> f32 {
    f32::from_bits(register as u32)
}

fn int(register: u64) -> i32 {
    register as i32
}

fn from_float(value: f32) -> u64 {
    value.to_bits().into()
}

fn from_int(value: i32) -> u64 {
    value.cast_unsigned().into()
}

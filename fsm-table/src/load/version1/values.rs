//! Tests and operands as expressions.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use fsm_chart::format::Record;
use fsm_chart::{
    Arithmetic, Comparison, Expr, ExprId, Plan, Query, Register, Slot, StateId, Stmt, Type,
};

use super::records::{Operand, Test};

/// A plan that has its registers, and gets each expression once.
pub(super) struct Values {
    pub(super) plan: Plan,
    known: BTreeMap<[u8; Expr::SIZE], ExprId>,
}

impl Values {
    pub(super) fn new(plan: Plan) -> Self {
        let known = BTreeMap::new();
        Self { plan, known }
    }

    pub(super) fn add(&mut self, expr: Expr) -> ExprId {
        let mut bytes = [0; Expr::SIZE];
        expr.write(&mut bytes);
        *(self.known.entry(bytes)).or_insert_with(|| self.plan.add(expr))
    }

    /// Whether all of `tests` pass.
    pub(super) fn all(&mut self, tests: &[Test]) -> ExprId {
        let operands: Vec<_> = tests.iter().map(|&test| self.test(test)).collect();
        if let [only] = *operands {
            return only;
        }
        let operands = self.plan.add_all(operands);
        self.add(Expr::All(operands))
    }

    pub(super) fn test(&mut self, test: Test) -> ExprId {
        use Comparison::{Equal, GreaterOrEqual, NotEqual};
        match test {
            Test::Never => self.add(Expr::Const(Type::Bool, 0)),
            Test::Flag(slot, expected) => self.expecting(Expr::Register(slot), expected),
            Test::Float(slot, how, bits) | Test::Int(slot, how, bits) => {
                self.compare(slot, how, bits.into())
            }
            Test::Floats(left, how, right) | Test::Ints(left, how, right) => {
                self.compare_with(left, how, Expr::Register(right))
            }
            Test::Reached(clock, ticks) => self.compare(clock, GreaterOrEqual, ticks),
            Test::Expired(clock) => self.compare(clock, Equal, 0),
            Test::Holds(slot, state, true) => self.compare(slot, Equal, state.0.into()),
            Test::Holds(slot, state, false) => self.compare(slot, NotEqual, state.0.into()),
            Test::Final(lane, expected) => {
                let state = self.add(Expr::Register(lane));
                self.expecting(Expr::IsFinal(state), expected)
            }
            Test::NotPaused(stack, state) => {
                self.expecting(Expr::Stack(stack.slot, Query::Has(state)), false)
            }
            Test::AnyPaused(stack) => self.add(Expr::Stack(stack.slot, Query::HasAny)),
        }
    }

    pub(super) fn operand(&mut self, operand: Operand) -> ExprId {
        let (expr, fallback) = match operand {
            Operand::State(state) => (Expr::Const(Type::State, state.0.into()), StateId::NONE),
            Operand::Argument => (Expr::Argument(Type::State), StateId::NONE),
            Operand::Target => (Expr::Target, StateId::NONE),
            Operand::Rule => (Expr::Rule, StateId::NONE),
            Operand::Stored(slot, fallback) => (Expr::Register(slot), fallback),
            Operand::Newest(stack, fallback) => (Expr::Stack(stack.slot, Query::Newest), fallback),
            Operand::Oldest(stack, fallback) => (Expr::Stack(stack.slot, Query::Oldest), fallback),
        };
        match self.add(expr) {
            value if fallback == StateId::NONE => value,
            value => self.add(Expr::OrElse(value, fallback)),
        }
    }

    /// Compares a register with a constant.
    pub(super) fn compare(&mut self, slot: Slot, how: Comparison, value: u64) -> ExprId {
        self.compare_with(slot, how, Expr::Const(self.type_in(slot), value))
    }

    /// Puts a constant in a register.
    pub(super) fn set(&mut self, slot: Slot, value: u64) -> Stmt {
        Stmt::Assign(slot, self.add(Expr::Const(self.type_in(slot), value)))
    }

    /// `clock`, once it has gained or lost the update's ticks.
    pub(super) fn moved(&mut self, clock: Slot, how: Arithmetic) -> ExprId {
        let (clock, ticks) = (self.add(Expr::Register(clock)), self.add(Expr::Ticks));
        self.add(Expr::Arithmetic(how, Type::Ticks, clock, ticks))
    }

    fn compare_with(&mut self, slot: Slot, how: Comparison, right: Expr) -> ExprId {
        let (left, right) = (self.add(Expr::Register(slot)), self.add(right));
        self.add(Expr::Compare(how, self.type_in(slot), left, right))
    }

    fn expecting(&mut self, condition: Expr, answer: bool) -> ExprId {
        match self.add(condition) {
            condition if answer => condition,
            condition => self.add(Expr::Not(condition)),
        }
    }

    /// Any type will do for a register that is missing, since validation refuses that.
    fn type_in(&self, slot: Slot) -> Type {
        let exists = slot.0 < self.plan.count::<Register>();
        if exists {
            self.plan.get(slot).ty
        } else {
            Type::Bool
        }
    }
}

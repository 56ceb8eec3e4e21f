//! Builds a plan. Equal expressions and blocks are stored once, and what would do nothing is left
//! out.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use fsm_chart::format::Stored;
use fsm_chart::{
    Arithmetic, Arm, Block, Case, Comparison, Expr, ExprId, Function, Id, List, Plan, Register,
    Role, Slot, Stmt, TextId, Type,
};

use crate::model::StateId;

/// Statements that are still being put together.
pub(super) type Body = Vec<Stmt>;

/// Its methods take `&self`, so that calls can nest as the code that they build does.
#[derive(Default)]
pub(super) struct Code {
    plan: RefCell<Plan>,
    exprs: RefCell<HashMap<Expr, ExprId>>,
    operands: Lists<ExprId>,
    blocks: Lists<Stmt>,
    arms: Lists<Arm>,
    cases: Lists<Case>,
    texts: RefCell<HashMap<String, TextId>>,
    fields: RefCell<HashSet<String>>,
    locals: RefCell<HashMap<String, Slot>>,
}

type Lists<T> = RefCell<HashMap<Vec<T>, List<T>>>;

impl Code {
    pub(super) fn finish(self) -> Plan {
        self.plan.into_inner()
    }

    pub(super) fn get<I: Id>(&self, id: I) -> I::Part {
        self.plan.borrow().get(id)
    }

    pub(super) fn add<I: Id>(&self, part: I::Part) -> I {
        self.plan.borrow_mut().add(part)
    }

    pub(super) fn add_all<T: Stored>(&self, parts: impl IntoIterator<Item = T>) -> List<T> {
        // Making the parts may add others.
        let parts: Vec<T> = parts.into_iter().collect();
        self.plan.borrow_mut().add_all(parts)
    }

    pub(super) fn text(&self, text: impl Into<String>) -> TextId {
        let mut texts = self.texts.borrow_mut();
        *(texts.entry(text.into())).or_insert_with_key(|it| self.plan.borrow_mut().add_text(it))
    }

    fn shared<T: Stored + Eq + Hash>(&self, lists: &Lists<T>, parts: Vec<T>) -> List<T> {
        let mut lists = lists.borrow_mut();
        *(lists.entry(parts)).or_insert_with_key(|parts| self.add_all(parts.iter().copied()))
    }
}

/// Registers.
impl Code {
    pub(super) fn allocate(&self, mut name: String, ty: Type, role: Role, initial: u64) -> Slot {
        // Parameters come first, so it is our names that give way.
        while !self.fields.borrow_mut().insert(name.clone()) {
            name.push('_');
        }
        let name = self.text(name);
        self.add(Register {
            name,
            ty,
            role,
            initial,
        })
    }

    /// The local of this name. Locals come after all other registers.
    pub(super) fn local(&self, name: impl Into<String>, ty: Type) -> Slot {
        let mut locals = self.locals.borrow_mut();
        *(locals.entry(name.into()))
            .or_insert_with_key(|it| self.allocate(it.clone(), ty, Role::Local, 0))
    }

    /// The registers that last from one step to the next.
    pub(super) fn lasting(&self) -> Vec<(Slot, Register)> {
        let plan = self.plan.borrow();
        let all = plan.ids().map(|slot: Slot| (slot, plan.get(slot)));
        all.filter(|(_, it)| it.role != Role::Local).collect()
    }
}

/// Expressions.
impl Code {
    pub(super) fn expr(&self, expr: Expr) -> ExprId {
        *(self.exprs.borrow_mut().entry(expr)).or_insert_with(|| self.add(expr))
    }

    pub(super) fn constant(&self, ty: Type, bits: u64) -> ExprId {
        self.expr(Expr::Const(ty, bits))
    }

    pub(super) fn bool(&self, value: bool) -> ExprId {
        self.constant(Type::Bool, value.into())
    }

    pub(super) fn float(&self, value: f32) -> ExprId {
        self.constant(Type::Float, value.to_bits().into())
    }

    pub(super) fn state(&self, state: StateId) -> ExprId {
        self.constant(Type::State, state.0 as u64)
    }

    pub(super) fn register(&self, slot: Slot) -> ExprId {
        self.expr(Expr::Register(slot))
    }

    /// The state that a routine was given.
    pub(super) fn argument(&self) -> ExprId {
        self.expr(Expr::Argument(Type::State))
    }

    pub(super) fn compare(
        &self,
        comparison: Comparison,
        ty: Type,
        left: ExprId,
        right: ExprId,
    ) -> ExprId {
        match self.get(right) {
            Expr::Const(Type::Bool, bits) if (bits != 0) == (comparison == Comparison::Equal) => {
                left
            }
            Expr::Const(Type::Bool, _) => self.not(left),
            Expr::Const(Type::Ticks, 0) if comparison == Comparison::GreaterOrEqual => {
                self.bool(true)
            }
            _ => self.expr(Expr::Compare(comparison, ty, left, right)),
        }
    }

    /// Whether the register in `slot` holds `bits`.
    pub(super) fn holds(&self, slot: Slot, bits: u64) -> ExprId {
        let ty = self.get(slot).ty;
        self.compare(
            Comparison::Equal,
            ty,
            self.register(slot),
            self.constant(ty, bits),
        )
    }

    pub(super) fn is_positive(&self, float: ExprId) -> ExprId {
        self.compare(Comparison::Greater, Type::Float, float, self.float(0.0))
    }

    pub(super) fn combine(
        &self,
        arithmetic: Arithmetic,
        ty: Type,
        left: ExprId,
        right: ExprId,
    ) -> ExprId {
        self.expr(Expr::Arithmetic(arithmetic, ty, left, right))
    }

    pub(super) fn apply(&self, function: Function, operand: ExprId) -> ExprId {
        self.expr(Expr::Apply(function, operand))
    }

    pub(super) fn select(&self, condition: ExprId, yes: ExprId, no: ExprId) -> ExprId {
        self.expr(Expr::Select(condition, yes, no))
    }

    pub(super) fn look_up(&self, key: ExprId, entries: Vec<ExprId>) -> ExprId {
        self.expr(Expr::Lookup(key, self.shared(&self.operands, entries)))
    }

    pub(super) fn not(&self, condition: ExprId) -> ExprId {
        use Comparison::{Equal, NotEqual};
        match self.get(condition) {
            Expr::Const(_, bits) => self.bool(bits == 0),
            Expr::Not(opposite) => opposite,
            Expr::Compare(Equal, ty, left, right) => self.compare(NotEqual, ty, left, right),
            Expr::Compare(NotEqual, ty, left, right) => self.compare(Equal, ty, left, right),
            _ => self.expr(Expr::Not(condition)),
        }
    }

    pub(super) fn all(&self, conditions: impl IntoIterator<Item = ExprId>) -> ExprId {
        self.join(conditions, true, Expr::All)
    }

    pub(super) fn any(&self, conditions: impl IntoIterator<Item = ExprId>) -> ExprId {
        self.join(conditions, false, Expr::Any)
    }

    /// `neutral` is the answer when there are no conditions.
    fn join(
        &self,
        conditions: impl IntoIterator<Item = ExprId>,
        neutral: bool,
        joined: fn(List<ExprId>) -> Expr,
    ) -> ExprId {
        let (neutral, decisive) = (self.bool(neutral), self.bool(!neutral));
        let operands: Vec<_> = conditions.into_iter().filter(|&it| it != neutral).collect();
        match operands[..] {
            _ if operands.contains(&decisive) => decisive,
            [] => neutral,
            [only] => only,
            _ => self.expr(joined(self.shared(&self.operands, operands))),
        }
    }
}

/// Statements.
impl Code {
    pub(super) fn block(&self, body: Body) -> Block {
        self.shared(&self.blocks, body)
    }

    /// Puts a constant in a register.
    pub(super) fn set(&self, slot: Slot, bits: u64) -> Stmt {
        Stmt::Assign(slot, self.constant(self.get(slot).ty, bits))
    }

    /// Combines what a register holds with `operand`.
    pub(super) fn change(&self, slot: Slot, arithmetic: Arithmetic, operand: ExprId) -> Stmt {
        let ty = self.get(slot).ty;
        Stmt::Assign(
            slot,
            self.combine(arithmetic, ty, self.register(slot), operand),
        )
    }

    /// Runs the first body whose condition holds.
    pub(super) fn first_of(&self, arms: impl IntoIterator<Item = (ExprId, Body)>) -> Body {
        let (mut guarded, mut otherwise) = (Vec::new(), Body::new());
        for (condition, body) in arms {
            if condition == self.bool(true) {
                otherwise = body;
                break;
            }
            if condition != self.bool(false) {
                let body = self.block(body);
                guarded.push(Arm { condition, body });
            }
        }
        while otherwise.is_empty() && guarded.last().is_some_and(|arm| arm.body.is_empty()) {
            guarded.pop();
        }
        if guarded.is_empty() {
            return otherwise;
        }
        vec![Stmt::If(
            self.shared(&self.arms, guarded),
            self.block(otherwise),
        )]
    }

    pub(super) fn when(&self, condition: ExprId, body: Body) -> Body {
        self.first_of([(condition, body)])
    }

    pub(super) fn either(&self, condition: ExprId, body: Body, otherwise: Body) -> Body {
        self.first_of([(condition, body), (self.bool(true), otherwise)])
    }

    /// Runs the body for the number that `key` gives, or else `otherwise`.
    pub(super) fn switch(
        &self,
        key: ExprId,
        cases: impl IntoIterator<Item = (u32, Body)>,
        otherwise: Body,
    ) -> Body {
        let default = self.block(otherwise.clone());
        let case = |(key, body): (u32, Body)| Case {
            key,
            body: self.block(body),
        };
        let mut cases: Vec<Case> = cases.into_iter().map(case).collect();
        cases.retain(|case| case.body != default);
        if cases.is_empty() {
            return otherwise;
        }
        cases.sort_unstable();
        vec![Stmt::Switch(key, self.shared(&self.cases, cases), default)]
    }

    pub(super) fn by_state(
        &self,
        state: ExprId,
        cases: impl IntoIterator<Item = (StateId, Body)>,
        otherwise: Body,
    ) -> Body {
        let cases = cases
            .into_iter()
            .map(|(state, body)| (state.0 as u32, body));
        self.switch(state, cases, otherwise)
    }

    /// The same, given that `state` is among the cases.
    pub(super) fn by_one_of(
        &self,
        state: ExprId,
        cases: impl IntoIterator<Item = (StateId, Body)>,
    ) -> Body {
        let mut cases: Vec<_> = cases.into_iter().collect();
        let last = cases.pop().map(|(_, body)| body);
        self.by_state(state, cases, last.unwrap_or_default())
    }
}

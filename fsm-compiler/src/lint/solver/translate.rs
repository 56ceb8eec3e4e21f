//! From expressions to propositions.
//!
//! The solver knows `and`, `or`, `not` and comparisons. Anything else, such as a sum, is opaque: a
//! variable that may have any value, and that is shared by all expressions that are written alike.

use std::collections::HashMap;
use std::mem::{self, Discriminant};

use super::Solver;
use super::proposition::{Proposition, rank};
use crate::model::{Constant, Expr, FormulaId, Node, Operator, Type};

/// What is assumed about a parameter or an `inState`.
#[derive(Clone, Copy)]
pub enum Given {
    /// It is the solver's variable.
    Free,
    Is(Constant),
    /// It may differ from the solver's variable.
    Unknown,
}

/// One side of a comparison.
#[derive(Clone, Copy, Debug)]
enum Term {
    Constant(Constant),
    Variable(usize),
}

/// An operation, its operator or function, its type, and its operands as text.
type Signature = (Discriminant<Node>, usize, Type, String);

pub struct Translator<'s, 'a> {
    solver: &'s mut Solver<'a>,
    /// With assumptions, whatever is opaque is unknown.
    assumptions: Option<&'s dyn Fn(&Node) -> Given>,
    /// Formulas can double at each level, so each is translated once.
    conditions: HashMap<(FormulaId, bool), Proposition>,
    terms: HashMap<FormulaId, Option<Term>>,
    opaque: HashMap<Signature, usize>,
}

impl<'a> Solver<'a> {
    pub fn translator(&mut self) -> Translator<'_, 'a> {
        Translator {
            solver: self,
            assumptions: None,
            conditions: HashMap::new(),
            terms: HashMap::new(),
            opaque: HashMap::new(),
        }
    }

    /// That `conditions` hold under `assumptions`. Where the truth is not known, it leans towards
    /// `benefit`: with `true` it holds wherever they might, and with `false` only where they must.
    pub fn restate(
        &mut self,
        conditions: &[Expr],
        assumptions: &dyn Fn(&Node) -> Given,
        benefit: bool,
    ) -> Proposition {
        let mut translator = Translator {
            assumptions: Some(assumptions),
            ..self.translator()
        };
        Proposition::all(conditions.iter().map(|it| translator.leaning(it, benefit)))
    }
}

impl Translator<'_, '_> {
    pub fn condition(&mut self, expr: &Expr) -> Proposition {
        self.leaning(expr, true)
    }

    fn leaning(&mut self, expr: &Expr, benefit: bool) -> Proposition {
        if let Some(inner) = expr.negated() {
            return !self.leaning(inner, !benefit);
        }
        let known = match &expr.node {
            Node::All(parts) | Node::Any(parts) => {
                self.solver.budget.spend(parts.len());
                let is_all = matches!(expr.node, Node::All(_));
                let parts = parts.iter().map(|it| self.leaning(it, benefit).is(is_all));
                Some(Proposition::all(parts).is(is_all))
            }
            &Node::Formula(formula) => Some(self.formula(formula, benefit)),
            &Node::InState(state) if matches!(self.given(expr), Given::Free) => {
                Some(self.solver.active(state))
            }
            Node::Compare(left, operator, right) => {
                let sides = self.term(left).zip(self.term(right));
                sides.map(|(left, right)| self.compare(left, *operator, right))
            }
            _ => {
                let (flag, truth) = (self.term(expr), Term::Constant(Constant::Bool(true)));
                flag.map(|flag| self.compare(flag, Operator::Equal, truth))
            }
        };
        known.unwrap_or_else(|| Proposition::constant(benefit))
    }

    fn formula(&mut self, formula: FormulaId, benefit: bool) -> Proposition {
        if let Some(known) = self.conditions.get(&(formula, benefit)) {
            return known.clone();
        }
        let proposition = self.leaning(&self.solver.machine[formula].value, benefit);
        let entry = self.conditions.entry((formula, benefit));
        entry.or_insert(proposition).clone()
    }

    fn compare(&mut self, left: Term, operator: Operator, right: Term) -> Proposition {
        match (left, right) {
            (Term::Constant(left), Term::Constant(right)) => {
                Proposition::compare_constants(rank(left), operator, rank(right))
            }
            (Term::Variable(left), Term::Constant(right)) => {
                Proposition::compare(left, operator, rank(right))
            }
            (Term::Variable(left), Term::Variable(right)) if left <= right => {
                Proposition::compare(self.solver.order([left, right]), operator, 0)
            }
            _ => self.compare(right, mirror(operator), left),
        }
    }

    fn given(&self, expr: &Expr) -> Given {
        self.assumptions.map_or(Given::Free, |it| it(&expr.node))
    }

    /// `None` if it is unknown.
    fn term(&mut self, expr: &Expr) -> Option<Term> {
        match &expr.node {
            &Node::Constant(constant) => Some(Term::Constant(constant)),
            Node::Parameter(_) | Node::InState(_) => match (self.given(expr), &expr.node) {
                (Given::Is(constant), _) => Some(Term::Constant(constant)),
                (Given::Unknown, _) => None,
                (Given::Free, Node::Parameter(parameter)) => Some(Term::Variable(parameter.0)),
                (Given::Free, _) => self.opaque(expr),
            },
            &Node::Formula(formula) => {
                if let Some(&known) = self.terms.get(&formula) {
                    return known;
                }
                let term = self.term(&self.solver.machine[formula].value);
                *self.terms.entry(formula).or_insert(term)
            }
            Node::ToFloat(int) => match self.term(int)? {
                Term::Constant(Constant::Int(int)) => {
                    Some(Term::Constant(Constant::Float(int as f32)))
                }
                int => self.variable_for(expr, &[int]),
            },
            _ => self.opaque(expr),
        }
    }

    fn opaque(&mut self, expr: &Expr) -> Option<Term> {
        let operands = expr.operands().into_iter().map(|it| self.term(it));
        let operands: Vec<Term> = operands.collect::<Option<_>>()?;
        self.solver.budget.spend(operands.len());
        self.variable_for(expr, &operands)
    }

    fn variable_for(&mut self, expr: &Expr, operands: &[Term]) -> Option<Term> {
        if self.assumptions.is_some() {
            return None;
        }
        let detail = match expr.node {
            Node::InState(state) => state.0,
            Node::Compare(_, operator, _) => operator as usize,
            Node::Arithmetic(_, operator, _) => operator as usize,
            Node::Call(function, _) => function as usize,
            _ => 0,
        };
        let kind = mem::discriminant(&expr.node);
        let signature = (kind, detail, expr.ty, format!("{operands:?}"));
        let variable = self.opaque.entry(signature);
        let variable = variable.or_insert_with(|| self.solver.add_variable(expr.ty));
        Some(Term::Variable(*variable))
    }
}

impl Expr {
    /// The bool that this is the opposite of: `a`, for `not a`, `a == false` and `a ~= true`.
    pub(in crate::lint) fn negated(&self) -> Option<&Self> {
        match &self.node {
            Node::Not(inner) => Some(inner),
            Node::Compare(left, operator, right) => {
                let opposite = Node::Constant(Constant::Bool(*operator == Operator::NotEqual));
                (right.node == opposite).then_some(left)
            }
            _ => None,
        }
    }
}

/// The operator that says the same with its sides exchanged.
fn mirror(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::Greater,
        Operator::LessOrEqual => Operator::GreaterOrEqual,
        Operator::Greater => Operator::Less,
        Operator::GreaterOrEqual => Operator::LessOrEqual,
        Operator::Equal | Operator::NotEqual => operator,
    }
}

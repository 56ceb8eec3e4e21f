//! Expressions, where an operand may be a term. With known operands, the evaluator does the work.

use std::cell::RefCell;

use fsm_chart::{Arithmetic, Comparison, Expr, ExprId, Library, List, Scope, Type, Values};

use super::deciding::Knowledge;
use super::terms::{Operand, Term, Terms};
use super::{Need, Pins};
use crate::range::{Range, Scale};
use crate::survey::{Blame, Survey};
use crate::zone::ENDLESS;

/// The data of one run of an update.
pub struct Data<'a> {
    pub survey: &'a Survey<'a>,
    pub knowledge: Knowledge<'a>,
    pub dt: u64,
    pub ticks: u64,
    /// The registers that the set does not describe.
    pub blurred: Blame,
    /// What the game or chance decides, with the term for each.
    pub needs: Vec<(Need, Operand)>,
    pub pins: Pins,
}

impl Data<'_> {
    /// A term for one more thing that the game or chance decides.
    pub fn need(&mut self, need: Need, range: Range, blame: Blame) -> u64 {
        let pinned = self.pins.value(self.needs.len());
        let range = pinned.map_or(range, |bits| Range::point(range.scale, bits));
        let term = self.knowledge.terms.add(Term::Unknown(range), blame);
        self.needs.push((need, Operand(range.scale, term)));
        term
    }

    pub fn holds(&mut self, scope: &Scope, condition: ExprId) -> bool {
        let plan = scope.agent.plan;
        match plan.get(condition) {
            Expr::Formula(formula) => self.holds(scope, plan.get(formula).value),
            Expr::Not(operand) => !self.holds(scope, operand),
            Expr::All(operands) => plan.list(operands).all(|it| self.holds(scope, it)),
            Expr::Any(operands) => plan.list(operands).any(|it| self.holds(scope, it)),
            Expr::Compare(comparison, ty, left, right) => {
                let (left, right) = (self.value(scope, left), self.value(scope, right));
                match ty {
                    Type::State | Type::MaybeState => comparison.holds_for(ty, left, right),
                    _ => (self.knowledge).compare(comparison, Scale::of(ty), left, right),
                }
            }
            Expr::IsFinal(_) | Expr::Stack(..) => scope.holds(condition),
            _ => {
                let flag = self.value(scope, condition);
                self.knowledge.is_true(flag)
            }
        }
    }

    fn value(&mut self, scope: &Scope, expr: ExprId) -> u64 {
        let plan = scope.agent.plan;
        match plan.get(expr) {
            Expr::Const(..)
            | Expr::Register(_)
            | Expr::Argument(_)
            | Expr::Rule
            | Expr::Target
            | Expr::OrElse(..)
            | Expr::IsFinal(_)
            | Expr::Stack(..) => scope.value(expr),
            Expr::Formula(formula) => self.value(scope, plan.get(formula).value),
            Expr::Dt => self.dt,
            Expr::Ticks => self.ticks,
            Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Compare(..) => {
                self.holds(scope, expr).into()
            }
            Expr::Arithmetic(arithmetic, ty, left, right) => {
                let (left, right) = (self.value(scope, left), self.value(scope, right));
                self.combine(arithmetic, ty, left, right)
            }
            Expr::Apply(function, operand) => match self.operand(scope, operand) {
                Operand(_, known) if !Terms::is_term(known) => scope.apply(function, known),
                operand => (self.knowledge.terms).derive(Term::Apply(function, operand), true),
            },
            Expr::Select(condition, yes, no) => {
                let branch = if self.holds(scope, condition) {
                    yes
                } else {
                    no
                };
                self.value(scope, branch)
            }
            Expr::Lookup(key, entries) => self.look_up(scope, key, entries),
            Expr::Between(_, draw, low, high) => {
                let [draw, low, high] = [draw, low, high].map(|it| self.operand(scope, it));
                (self.knowledge.terms).derive(Term::Between(draw, low, high), true)
            }
        }
    }

    fn operand(&mut self, scope: &Scope, expr: ExprId) -> Operand {
        let scale = Scale::of(scope.agent.plan.type_of(expr));
        Operand(scale, self.value(scope, expr))
    }

    fn look_up(&mut self, scope: &Scope, key: ExprId, entries: List<ExprId>) -> u64 {
        let Operand(scale, key) = self.operand(scope, key);
        let first = u64::from(scale == Scale::Int);
        let mut entries = scope.agent.plan.list(entries);
        let last = entries.next_back();
        let is_meant = |&(number, _): &(u64, ExprId)| {
            (self.knowledge).compare(Comparison::LessOrEqual, scale, key, number)
        };
        let entry = (first..).zip(entries).find(is_meant).map(|it| it.1);
        entry.or(last).map_or(0, |entry| self.value(scope, entry))
    }

    pub fn combine(&mut self, arithmetic: Arithmetic, ty: Type, left: u64, right: u64) -> u64 {
        if !Terms::is_term(left) && !Terms::is_term(right) {
            return self.survey.math.0.combine(arithmetic, ty, left, right);
        }
        let is_time = matches!(ty, Type::Ticks | Type::Timer);
        if is_time && let Some(span) = self.combine_spans(arithmetic, left, right) {
            return span;
        }
        let terms = &mut self.knowledge.terms;
        let is_blurred = (terms.blame(left) | terms.blame(right)) & self.blurred != 0;
        let is_vague = is_blurred && Terms::is_term(left) && Terms::is_term(right);
        let [left, right] = [left, right].map(|it| Operand(Scale::of(ty), it));
        let term = Term::Combine(arithmetic, ty, left, right);
        terms.derive(term, ty != Type::Ticks && !is_vague)
    }

    /// Arithmetic on time that the zone can follow exactly.
    fn combine_spans(&mut self, arithmetic: Arithmetic, left: u64, right: u64) -> Option<u64> {
        use Term::Span;
        let terms = &mut self.knowledge.terms;
        let fixed = (left < (ENDLESS / 2) as u64).then_some(left as i64);
        let span = match (arithmetic, terms.get(left), terms.get(right)) {
            (Arithmetic::Modulo, Some(Span(..)), None) => return self.remainder(left, right),
            (_, left, Some(Span(then, now, 0))) if right == self.ticks => {
                match (arithmetic, left) {
                    (Arithmetic::Add, None) => Span(then, now, fixed?),
                    (Arithmetic::Subtract, None) => Span(now, then, fixed?),
                    (Arithmetic::Add, Some(Span(own, to, by))) if to == then => Span(own, now, by),
                    (Arithmetic::Subtract, Some(Span(to, own, by))) if to == then => {
                        Span(now, own, by)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(terms.add(span, 0))
    }

    /// Takes whole periods off a clock that has not stopped, as long as they are few.
    fn remainder(&mut self, mut clock: u64, period: u64) -> Option<u64> {
        const MOST_PERIODS: usize = 4;
        let knowledge = &mut self.knowledge;
        let range = knowledge.terms.range(Operand(Scale::Unsigned, clock));
        if period == 0 || range.high >= self.survey.limit.min(ENDLESS / 2) {
            return None;
        }
        for _ in 0..MOST_PERIODS {
            if knowledge.compare(Comparison::Less, Scale::Unsigned, clock, period) {
                return Some(clock);
            }
            let Term::Span(plus, minus, by) = knowledge.terms.get(clock)? else {
                return None;
            };
            let period = period.min(range.high as u64) as i64;
            clock = knowledge.terms.add(Term::Span(plus, minus, by - period), 0);
        }
        None
    }
}

/// The data, as the evaluator holds it.
pub struct Lent<'a, 'b>(pub &'b RefCell<Data<'a>>);

impl Values for Lent<'_, '_> {
    fn value(&self, scope: &Scope, expr: ExprId) -> u64 {
        self.0.borrow_mut().value(scope, expr)
    }

    fn holds(&self, scope: &Scope, condition: ExprId) -> bool {
        self.0.borrow_mut().holds(scope, condition)
    }

    fn draw(&self, _: &Library, _: &mut u64) -> u64 {
        let any = Range::up_to(u32::MAX.into());
        self.0.borrow_mut().need(Need::Draw, any, 0)
    }
}

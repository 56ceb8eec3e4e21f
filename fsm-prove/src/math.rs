//! Arithmetic on ranges. The evaluator works out the corners, and the rest lies between them.

use fsm_chart::{Agent, Arithmetic, Function, Plan, Scope, Type};
use fsm_runtime::internal::LIBRARY;

use crate::range::{Range, Scale};

#[derive(Clone, Copy)]
pub struct Math<'a>(pub Scope<'a>);

impl<'a> Math<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let registers = &[];
        Self(Scope::new(Agent { plan, registers }, &LIBRARY))
    }

    pub fn combine(&self, arithmetic: Arithmetic, ty: Type, left: Range, right: Range) -> Range {
        let scale = Scale::of(ty);
        let exactly = |a, b| Range::point(scale, self.0.combine(arithmetic, ty, a, b));
        if let (Some(a), Some(b)) = (left.only(), right.only()) {
            return exactly(a, b);
        }
        if scale != Scale::Float && matches!(arithmetic, Arithmetic::Divide | Arithmetic::Modulo) {
            let (low, high) = (right.low.saturating_add(1), right.high.saturating_sub(1));
            return Range::new(scale, low.min(0), high.max(0));
        }
        let is_number = |bits: u64| !Range::point(scale, bits).has_nan;
        let mut hull = Range::empty(scale);
        for a in left.corners() {
            for b in right.corners() {
                let corner = exactly(a, b);
                // Such a corner, as of `0 * inf`, says nothing of the values beside it.
                if corner.has_nan && is_number(a) && is_number(b) {
                    return Range::full(scale);
                }
                hull = hull.hull(corner);
            }
        }
        hull
    }

    pub fn apply(&self, function: Function, operand: Range) -> Range {
        let scale = Scale::of(function.result());
        let exactly = |bits| Range::point(scale, self.0.apply(function, bits));
        let hull = (operand.corners().map(exactly)).fold(Range::empty(scale), Range::hull);
        if operand.only().is_some() || !matches!(function, Function::Wait | Function::ToTimer) {
            return hull;
        }
        // These pick a round number within the noise of a float, so they rise only on the whole.
        let noise = |ticks: i64| ticks >> 20;
        let high = hull.high.saturating_add(noise(hull.high));
        Range::new(scale, hull.low - noise(hull.low), high)
    }

    pub fn between(&self, draw: Range, low: Range, high: Range) -> Range {
        if low.scale == Scale::Float {
            let combine = |arithmetic, a, b| self.combine(arithmetic, Type::Float, a, b);
            let (fraction, width) = (
                self.apply(Function::Fraction, draw),
                combine(Arithmetic::Subtract, high, low),
            );
            let part = combine(Arithmetic::Multiply, fraction, width);
            return combine(Arithmetic::Add, low, part);
        }
        let (Some(first), Some(last)) = (low.only(), high.only()) else {
            return Range::new(Scale::Int, low.low, low.high.max(high.high));
        };
        let pick = |draw: i64| (LIBRARY.between)(draw as u32, first as i32, last as i32).into();
        Range::new(Scale::Int, pick(draw.low), pick(draw.high))
    }
}

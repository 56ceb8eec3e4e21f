//! Tests of values that are not known exactly: which ways they can go, and what each way implies.

use fsm_chart::{Comparison, Type};

use super::terms::{Operand, Term, Terms};
use super::trail::{Options, Trail};
use crate::range::{EQUAL, GREATER, LESS, Orders, Range, Scale, UNORDERED, mirrored};
use crate::survey::{Blame, Survey};

/// What one run of an update has found out so far.
pub struct Knowledge<'a> {
    pub terms: Terms<'a>,
    pub trail: Trail,
    /// How pairs of terms compare, which their ranges cannot say.
    relations: Vec<(u64, u64, Orders)>,
    /// Whether no agent can go this way. The run goes on to its end, to no purpose.
    pub is_impossible: bool,
    /// Whether a test tied unknowns together, so that not all of their values go with each other.
    pub is_tangled: bool,
    /// The registers for want of which a test could go either way.
    pub blame: Blame,
    /// How many ranges were tried while narrowing.
    pub effort: u64,
}

impl<'a> Knowledge<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        Self {
            terms: Terms::new(survey),
            trail: Trail::default(),
            relations: Vec::new(),
            is_impossible: false,
            is_tangled: false,
            blame: 0,
            effort: 0,
        }
    }

    pub fn forget(&mut self) {
        self.trail.rewind();
        self.relations.clear();
        (self.is_impossible, self.is_tangled) = (false, false);
        (self.blame, self.effort) = (0, 0);
    }

    pub fn is_true(&mut self, flag: u64) -> bool {
        self.compare(Comparison::NotEqual, Scale::Unsigned, flag, 0)
    }

    /// Takes the way that the trail says, and narrows the operands to the values that go there.
    pub fn compare(&mut self, comparison: Comparison, scale: Scale, a: u64, b: u64) -> bool {
        if self.is_impossible {
            return false;
        }
        let (left, right) = (Operand(scale, a), Operand(scale, b));
        let mut orders = self.terms.range(left).orders(self.terms.range(right));
        if a == b {
            orders &= EQUAL | UNORDERED;
        }
        for &(first, second, known) in &self.relations {
            if (first, second) == (a, b) {
                orders &= known;
            } else if (first, second) == (b, a) {
                orders &= mirrored(known);
            }
        }
        let holds = orders_where(comparison);
        let ways = ways(holds);
        let option = |(number, way): (u8, Orders)| Options::from(way & orders != 0) << number;
        let possible: Options = (0..).zip(ways).map(option).sum();
        let Some(way) = self.trail.choose(possible).map(|it| ways[it]) else {
            self.is_impossible = true;
            return false;
        };
        if possible.count_ones() > 1 {
            self.blame |= self.terms.blame(a) | self.terms.blame(b);
            self.is_impossible = !self.narrow(left, way & orders, right);
        }
        way & holds != 0
    }

    fn narrow(&mut self, left: Operand, orders: Orders, right: Operand) -> bool {
        const MOST_LEAVES: usize = 4;
        let is_leaf = |it: Operand| {
            matches!(
                self.terms.get(it.1),
                Some(Term::Unknown(_) | Term::Span(..))
            )
        };
        let (is_left_leaf, is_right_leaf) = (is_leaf(left), is_leaf(right));
        let narrow_leaf = |terms: &mut Terms, leaf: Operand, orders, other| {
            let narrowed = terms.range(leaf).narrowed(orders, terms.range(other));
            terms.restrict(leaf.1, narrowed)
        };
        if is_left_leaf && !Terms::is_term(right.1) {
            return narrow_leaf(&mut self.terms, left, orders, right);
        }
        self.relations.push((left.1, right.1, orders));
        let mut leaves = Vec::new();
        self.terms.leaves(left, &mut leaves);
        self.terms.leaves(right, &mut leaves);
        self.is_tangled |= leaves.len() > 1 || Terms::is_term(right.1);
        if is_left_leaf && is_right_leaf && left != right {
            return narrow_leaf(&mut self.terms, left, orders, right)
                && narrow_leaf(&mut self.terms, right, mirrored(orders), left);
        }
        leaves.len() > MOST_LEAVES
            || leaves.into_iter().all(|leaf| {
                let shaved = self.shaved(leaf, left, orders, right);
                self.terms.restrict(leaf.1, shaved)
            })
    }

    /// The range of `leaf`, without the ends for which the operands are sure not to compare so.
    fn shaved(&mut self, leaf: Operand, left: Operand, orders: Orders, right: Operand) -> Range {
        let (terms, effort) = (&self.terms, &mut self.effort);
        let whole = terms.range(leaf);
        let mut is_possible = |part: Range| {
            *effort += 1;
            let [a, b] = [left, right].map(|it| terms.range_if(it, Some((leaf.1, part))));
            a.orders(b) & orders != 0
        };
        let part = |low, high| Range::new(whole.scale, low, high);
        let has_nan = whole.has_nan && is_possible(Range::empty(whole.scale).with_nan(true));
        if !whole.has_numbers() || !is_possible(whole.with_nan(false)) {
            return Range::empty(whole.scale).with_nan(has_nan);
        }
        let width = whole.high - whole.low;
        let low = whole.low + useless(width, |n| is_possible(part(whole.low, whole.low + n)));
        let high = whole.high - useless(width, |n| is_possible(part(whole.high - n, whole.high)));
        part(low, high).with_nan(has_nan)
    }
}

/// How many values at one end are of no use, given a test of that end with `n` more values.
fn useless(width: i64, mut is_possible: impl FnMut(i64) -> bool) -> i64 {
    if is_possible(0) {
        return 0;
    }
    let (mut impossible, mut possible) = (0, width);
    while possible - impossible > 1 {
        let middle = impossible.midpoint(possible);
        match is_possible(middle) {
            true => possible = middle,
            false => impossible = middle,
        }
    }
    possible
}

/// The orders for which the evaluator finds `comparison` true.
fn orders_where(comparison: Comparison) -> Orders {
    let samples = [
        (LESS, 2.0),
        (EQUAL, 1.0),
        (GREATER, 0.5),
        (UNORDERED, f32::NAN),
    ];
    let bits = |number: f32| number.to_bits().into();
    let order = |(order, other): (Orders, f32)| {
        order * Orders::from(comparison.holds_for(Type::Float, bits(1.0), bits(other)))
    };
    samples.map(order).iter().sum()
}

/// The ways for a test to go, none of which leaves a gap in a range.
fn ways(holds: Orders) -> [Orders; 3] {
    match (holds & LESS == 0) == (holds & GREATER == 0) {
        true => [EQUAL, GREATER, LESS | UNORDERED],
        false => [!holds & (LESS | EQUAL | GREATER | UNORDERED), holds, 0],
    }
}

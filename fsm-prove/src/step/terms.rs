//! Stand-ins for values that are not known exactly. A register holds either a value or the tagged
//! number of a term.

use fsm_chart::{Arithmetic, Function, TICKS_PER_SECOND, Type};

use crate::range::{Range, Scale};
use crate::set::span;
use crate::survey::{Blame, Survey};
use crate::zone::{ENDLESS, Zone};

/// As ticks, this would be half a million years.
const TAG: u64 = 0xA5 << 56;

/// What a register holds, and how to read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand(pub Scale, pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// Any one value in a range, which narrows as it is tested.
    Unknown(Range),
    /// The first variable of the zone, less the second, plus ticks. It stops where a clock would.
    Span(usize, usize, i64),
    /// The `dt` that these ticks come from, which is at most the float in this place.
    Dt(Operand, i64),
    Combine(Arithmetic, Type, Operand, Operand),
    Apply(Function, Operand),
    Between(Operand, Operand, Operand),
}

impl Term {
    fn operands(self) -> impl Iterator<Item = Operand> {
        let operands = match self {
            Self::Unknown(_) | Self::Span(..) => [None; 3],
            Self::Dt(a, _) | Self::Apply(_, a) => [Some(a), None, None],
            Self::Combine(_, _, a, b) => [Some(a), Some(b), None],
            Self::Between(a, b, c) => [a, b, c].map(Some),
        };
        operands.into_iter().flatten()
    }
}

struct Entry {
    term: Term,
    /// The kept registers that it comes from.
    blame: Blame,
    size: u32,
}

pub struct Terms<'a> {
    survey: &'a Survey<'a>,
    entries: Vec<Entry>,
    pub zone: Zone,
}

impl<'a> Terms<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        Self {
            survey,
            entries: Vec::new(),
            zone: Zone::origin(),
        }
    }

    pub fn reset(&mut self, zone: Zone) {
        self.entries.clear();
        self.zone = zone;
    }

    pub fn is_term(bits: u64) -> bool {
        bits >> 56 == TAG >> 56
    }

    fn entry(&self, bits: u64) -> Option<&Entry> {
        Self::is_term(bits).then(|| &self.entries[(bits ^ TAG) as usize])
    }

    pub fn get(&self, bits: u64) -> Option<Term> {
        self.entry(bits).map(|it| it.term)
    }

    pub fn blame(&self, bits: u64) -> Blame {
        self.entry(bits).map_or(0, |it| it.blame)
    }

    pub fn add(&mut self, term: Term, blame: Blame) -> u64 {
        self.push(term, blame, 1)
    }

    fn push(&mut self, term: Term, blame: Blame, size: u32) -> u64 {
        self.entries.push(Entry { term, blame, size });
        TAG | (self.entries.len() as u64 - 1)
    }

    /// A term that is worked out from others. The same work gives the same term, so that two tests
    /// of it agree. Where following it back to its operands is not worth while, only its range is kept.
    pub fn derive(&mut self, term: Term, is_worth_following: bool) -> u64 {
        const LARGEST: u32 = 24;
        if let Some(known) = self.entries.iter().position(|it| it.term == term) {
            return TAG | known as u64;
        }
        let operands = term.operands().filter_map(|it| self.entry(it.1));
        let (blame, size) = operands.fold((0, 1), |sum, it| (sum.0 | it.blame, sum.1 + it.size));
        if is_worth_following && size <= LARGEST {
            self.push(term, blame, size)
        } else {
            self.add(Term::Unknown(self.range_of(term, None)), blame)
        }
    }

    pub fn range(&self, operand: Operand) -> Range {
        self.range_if(operand, None)
    }

    /// The range of `operand`, supposing that one leaf had another.
    pub fn range_if(&self, Operand(scale, bits): Operand, supposed: Option<(u64, Range)>) -> Range {
        match (self.get(bits), supposed) {
            (None, _) => Range::point(scale, bits),
            (_, Some((leaf, range))) if leaf == bits => range,
            (Some(term), _) => self.range_of(term, supposed),
        }
    }

    fn range_of(&self, term: Term, supposed: Option<(u64, Range)>) -> Range {
        let (math, of) = (&self.survey.math, |it| self.range_if(it, supposed));
        match term {
            Term::Unknown(range) => range,
            Term::Span(plus, minus, by) => span(&self.zone, plus, minus, by, self.survey.limit),
            Term::Dt(ticks, longest) => seconds_behind(of(ticks), longest),
            Term::Combine(arithmetic, ty, a, b) => math.combine(arithmetic, ty, of(a), of(b)),
            Term::Apply(function, a) => math.apply(function, of(a)),
            Term::Between(draw, low, high) => math.between(of(draw), of(low), of(high)),
        }
    }

    /// Adds the unknowns and spans that `operand` is made of.
    pub fn leaves(&self, operand: Operand, found: &mut Vec<Operand>) {
        match self.get(operand.1) {
            Some(Term::Unknown(_) | Term::Span(..)) if !found.contains(&operand) => {
                found.push(operand);
            }
            Some(term) => term.operands().for_each(|it| self.leaves(it, found)),
            None => {}
        }
    }

    /// Keeps the part of a leaf that lies in `range`, and returns whether there is one.
    pub fn restrict(&mut self, leaf: u64, range: Range) -> bool {
        if range.is_empty() {
            return false;
        }
        match &mut self.entries[(leaf ^ TAG) as usize].term {
            Term::Unknown(known) => {
                *known = known.overlap(range);
                !known.is_empty()
            }
            // A span that reads 0, or its limit, may have gone any way beyond it.
            &mut Term::Span(plus, minus, by) => {
                let has_top = range.high < self.survey.limit.min(ENDLESS / 2);
                let low = range.low.min(ENDLESS / 2);
                (low == 0 || self.zone.require(minus, plus, by - low))
                    && (!has_top || self.zone.require(plus, minus, range.high - by))
            }
            _ => true,
        }
    }
}

/// Every `dt` that gives one of these tick counts. It is rounded to within a tick and its own noise.
fn seconds_behind(ticks: Range, longest: i64) -> Range {
    let place = |ticks: f64| Scale::Float.place(ticks / f64::from(TICKS_PER_SECOND));
    let low = match ticks.low {
        0 => 0,
        low => place((low - 1) as f64 * (1.0 - 1e-6)).max(1),
    };
    let high = place((ticks.high as f64 + 1.0) * (1.0 + 1e-6));
    Range::new(Scale::Float, low.min(longest), high.min(longest))
}

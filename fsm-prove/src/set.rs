//! Sets of agents, and how exactly they are told apart.

use fsm_chart::Slot;

use crate::claim::Mark;
use crate::range::{Range, Scale};
use crate::survey::{Blame, Flow, Kept, Survey};
use crate::zone::{ENDLESS, Source, Zone};

/// What all the agents of a set have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// For each of the survey's control registers.
    pub control: Box<[u32]>,
    pub mark: Mark,
}

impl Key {
    pub fn new(survey: &Survey, registers: &[u64], mark: Mark) -> Self {
        let value = |slot: &Slot| registers[slot.index()] as u32;
        let control = survey.control.iter().map(value).collect();
        Self { control, mark }
    }
}

/// A set of agents between two updates. A [`Focus`] says which registers it describes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AgentSet {
    pub key: Key,
    pub ranges: Vec<Range>,
    /// A register that runs down is held as its negative, which goes on rising past 0.
    pub zone: Zone,
}

impl AgentSet {
    /// For two sets with the same key.
    pub fn includes(&self, other: &Self) -> bool {
        let mut pairs = self.ranges.iter().zip(&other.ranges);
        pairs.all(|(a, &b)| a.includes(b)) && self.zone.includes(&other.zone)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.key.control)
            + size_of_val(&*self.ranges)
            + size_of::<i64>() * self.zone.size().pow(2)
    }
}

/// The kept registers that sets describe, by their positions. Any other may hold anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    /// In order.
    pub ranged: Vec<usize>,
    pub zoned: Vec<usize>,
}

impl Focus {
    /// Only what the claim itself keeps.
    pub fn least(survey: &Survey) -> Self {
        Self::default().with(survey, survey.position(survey.stopwatch))
    }

    /// A range for every register, in order.
    pub fn all_ranged(survey: &Survey) -> Self {
        Self {
            ranged: (0..survey.kept.len()).collect(),
            zoned: Vec::new(),
        }
    }

    pub fn with(&self, survey: &Survey, more: impl IntoIterator<Item = usize>) -> Self {
        let mut focus = self.clone();
        for position in more {
            match survey.kept[position].flow {
                Some(_) => focus.zoned.push(position),
                None => focus.ranged.push(position),
            }
        }
        focus.ranged.sort_unstable();
        focus
    }

    /// The registers among `blame` that it leaves out.
    pub fn missing(&self, survey: &Survey, blame: Blame) -> Vec<usize> {
        let is_out = |it: &usize| !self.ranged.contains(it) && !self.zoned.contains(it);
        let blamed = (0..survey.kept.len()).filter(|&it| survey.kept[it].bit & blame != 0);
        blamed.filter(is_out).collect()
    }

    /// The set of the agents whose kept registers lie in `all`.
    pub fn set(&self, survey: &Survey, key: Key, all: &[Range]) -> AgentSet {
        let source = |&it: &usize| survey.kept[it].source(all[it]);
        let sources: Vec<Source> = self.zoned.iter().map(source).collect();
        AgentSet {
            key,
            ranges: self.ranged.iter().map(|&it| all[it]).collect(),
            zone: Zone::origin().derive(0, &sources),
        }
    }

    /// A range for every kept register, such that all the agents of `set` lie in them.
    pub fn outline(&self, survey: &Survey, set: &AgentSet) -> Vec<Range> {
        let mut all: Vec<Range> = survey.kept.iter().map(|it| it.range).collect();
        for (position, range) in self.ranges(survey, set) {
            all[position] = range.overlap(all[position]);
        }
        all
    }

    /// Whether the agents whose kept registers lie in `all` are within the outline of `set`.
    pub fn outline_includes(&self, survey: &Survey, set: &AgentSet, all: &[Range]) -> bool {
        (self.ranges(survey, set)).all(|(position, range)| range.includes(all[position]))
    }

    fn ranges(&self, survey: &Survey, set: &AgentSet) -> impl Iterator<Item = (usize, Range)> {
        let zoned = (1..).zip(&self.zoned).map(|(variable, &position)| {
            let (plus, minus) = survey.kept[position].ends(variable, 0);
            (position, span(&set.zone, plus, minus, 0, survey.limit))
        });
        let ranged = self.ranged.iter().copied().zip(set.ranges.iter().copied());
        ranged.chain(zoned)
    }

    /// Grows `set` to one of a limited number of shapes, so that a search comes to an end.
    pub fn coarsen(&self, survey: &Survey, set: &mut AgentSet) {
        for (range, &position) in set.ranges.iter_mut().zip(&self.ranged) {
            *range = survey.kept[position].coarsened(*range);
        }
        set.zone.loosen(|variable| {
            let kept = &survey.kept[self.zoned[variable - 1]];
            match kept.flow {
                Some(Flow::Down) => -1,
                _ => kept.ceiling,
            }
        });
    }
}

/// What `plus - minus + offset` can be in `zone`, where a clock stops at 0 and at `limit`.
pub fn span(zone: &Zone, plus: usize, minus: usize, offset: i64, limit: i64) -> Range {
    let low = offset - zone.most(minus, plus);
    let high = match zone.most(plus, minus) {
        ENDLESS => limit,
        most => most + offset,
    };
    Range::new(Scale::Unsigned, low.clamp(0, limit), high.clamp(0, limit))
}

impl Kept {
    /// The two variables whose difference is this register.
    pub fn ends(&self, own: usize, origin: usize) -> (usize, usize) {
        match self.flow {
            Some(Flow::Down) => (origin, own),
            _ => (own, origin),
        }
    }

    pub fn source(&self, range: Range) -> Source {
        let low = range.low.min(ENDLESS / 2);
        match self.flow {
            Some(Flow::Down) => Source::Within(-range.high, -low),
            _ => Source::Within(low, range.high),
        }
    }

    /// A clock's range, without what lies beyond its ceiling.
    pub fn capped(&self, range: Range) -> Range {
        if self.ceiling == 0 && self.flow.is_none() || self.flow == Some(Flow::Down) {
            return range;
        }
        let is_past = range.high > self.ceiling;
        let high = if is_past { self.range.high } else { range.high };
        Range::new(range.scale, range.low.min(self.ceiling + 1), high)
    }

    fn coarsened(&self, range: Range) -> Range {
        /// A counter is followed one by one if its landmarks lie no further apart than this.
        const WIDEST_COUNT: f64 = 1_000.0;
        let (scale, marks) = (range.scale, &self.landmarks);
        let (Some(&first), Some(&last)) = (marks.first(), marks.last()) else {
            return range;
        };
        if scale == Scale::Unsigned || !range.has_numbers() {
            return self.capped(range);
        }
        let is_counted = |place: i64| {
            let (number, first, last) = [place, first, last].map(|it| scale.number(it)).into();
            let is_near = |&mark: &i64| (scale.number(mark) - number).abs() <= 8.0;
            number.fract() == 0.0
                && (marks.iter().any(is_near)
                    || last - first <= WIDEST_COUNT && (first..=last).contains(&number))
        };
        // Between two landmarks, a range runs from just above the one to just below the other.
        let low = match marks[..marks.partition_point(|&it| it <= range.low)].last() {
            _ if is_counted(range.low) => range.low,
            Some(&mark) => (mark + 1).min(range.low),
            None => i64::MIN,
        };
        let high = match marks[marks.partition_point(|&it| it < range.high)..].first() {
            _ if is_counted(range.high) => range.high,
            Some(&mark) => (mark - 1).max(range.high),
            None => i64::MAX,
        };
        let grown = Range::new(scale, low, high).with_nan(range.has_nan);
        grown.overlap(self.range.hull(range))
    }
}

//! Zones: sets of clock values, given by a bound on the difference of each pair.

/// No bound. It leaves room to add two bounds.
pub const ENDLESS: i64 = i64::MAX / 4;

/// Variable 0 is the origin, against which the others are read. Each bound is as tight as the
/// others make it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Zone {
    size: usize,
    bounds: Vec<i64>,
}

/// Where a variable of a new zone comes from.
#[derive(Clone, Copy)]
pub enum Source {
    /// A variable of the old zone, plus this.
    Shifted(usize, i64),
    /// Anything from one number to another, against the new origin.
    Within(i64, i64),
}

fn sum(a: i64, b: i64) -> i64 {
    match a.max(b) {
        ENDLESS.. => ENDLESS,
        _ => (a + b).clamp(-ENDLESS, ENDLESS),
    }
}

impl Zone {
    /// Only an origin.
    pub fn origin() -> Self {
        Self {
            size: 1,
            bounds: vec![0],
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The most that `a - b` can be.
    pub fn most(&self, a: usize, b: usize) -> i64 {
        self.bounds[a * self.size + b]
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.bounds.iter().zip(&other.bounds).all(|(a, b)| a >= b)
    }

    /// Keeps the part where `a - b <= most`, and returns whether there is one.
    pub fn require(&mut self, a: usize, b: usize, most: i64) -> bool {
        if sum(self.most(b, a), most) < 0 {
            return false;
        }
        if most < self.most(a, b) {
            self.tighten(|zone, from, to| sum(sum(zone.most(from, a), most), zone.most(b, to)));
        }
        true
    }

    fn tighten(&mut self, bound: impl Fn(&Self, usize, usize) -> i64) {
        for from in 0..self.size {
            for to in 0..self.size {
                self.bounds[from * self.size + to] = self.most(from, to).min(bound(self, from, to));
            }
        }
    }

    /// The zone whose origin is the variable `origin` of this one, and whose others are `sources`.
    pub fn derive(&self, origin: usize, sources: &[Source]) -> Self {
        let all = || std::iter::once(Source::Shifted(origin, 0)).chain(sources.iter().copied());
        let above = |source| match source {
            Source::Shifted(variable, by) => sum(self.most(variable, origin), by),
            Source::Within(_, high) => high.min(ENDLESS),
        };
        let below = |source| match source {
            Source::Shifted(variable, by) => sum(self.most(origin, variable), -by),
            Source::Within(low, _) => (-low).clamp(-ENDLESS / 2, ENDLESS),
        };
        let size = sources.len() + 1;
        let mut bounds = Vec::with_capacity(size * size);
        for (row, a) in all().enumerate() {
            bounds.extend(all().enumerate().map(|(column, b)| match (a, b) {
                _ if row == column => 0,
                (Source::Shifted(a, up), Source::Shifted(b, down)) => {
                    sum(self.most(a, b), up - down)
                }
                _ => sum(above(a), below(b)),
            }));
        }
        Self { size, bounds }
    }

    /// Drops what it says of each variable beyond its ceiling, so that the zones that a machine can
    /// have are few. This only adds values, whatever the ceilings are.
    pub fn loosen(&mut self, ceiling: impl Fn(usize) -> i64) {
        let least: Vec<i64> = (0..self.size).map(|it| -self.most(0, it)).collect();
        let is_past = |variable: usize| variable > 0 && least[variable] > ceiling(variable);
        for a in 0..self.size {
            for b in (0..self.size).filter(|&b| b != a) {
                let bound = &mut self.bounds[a * self.size + b];
                if a == 0 && is_past(b) {
                    *bound = -(ceiling(b) + 1);
                } else if a > 0
                    && (is_past(a) || is_past(b) || sum(*bound, least[b].min(0)) > ceiling(a))
                {
                    *bound = ENDLESS;
                }
            }
        }
        for via in 0..self.size {
            self.tighten(|zone, from, to| sum(zone.most(from, via), zone.most(via, to)));
        }
    }
}

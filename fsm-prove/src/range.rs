//! Sets of numbers. Every `f32` has a whole number for its place in line, so the gaps between
//! floats, the two zeros and the infinities need no special cases.

use fsm_chart::Type;

/// How a register's bits are put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scale {
    /// `-0.0` has the place -1, and `0.0` the place 0.
    Float,
    Int,
    /// Bools, enums, draws and ticks. The last place stands for a wait without end.
    Unsigned,
}

impl Scale {
    pub fn of(ty: Type) -> Self {
        match ty {
            Type::Float => Self::Float,
            Type::Int => Self::Int,
            _ => Self::Unsigned,
        }
    }

    pub fn bits(self, place: i64) -> u64 {
        match self {
            Self::Float if place < 0 => !place as u64 | 1 << 31,
            Self::Int => (place as u32).into(),
            Self::Unsigned if place == i64::MAX => u64::MAX,
            _ => place as u64,
        }
    }

    pub fn number(self, place: i64) -> f64 {
        match self {
            Self::Float => f32::from_bits(self.bits(place) as u32).into(),
            _ => place as f64,
        }
    }

    /// The place at or near `number`, which is not NaN.
    pub fn place(self, number: f64) -> i64 {
        match self {
            Self::Float => Range::point(self, (number as f32).to_bits().into()).low,
            Self::Int => (number as i32).into(),
            Self::Unsigned => (number as i64).max(0),
        }
    }

    /// The first and last places that compare equal to `place`.
    fn equals(self, place: i64) -> (i64, i64) {
        match (self, place) {
            (Self::Float, -1 | 0) => (-1, 0),
            _ => (place, place),
        }
    }
}

/// A set of the ways in which two numbers can compare.
pub type Orders = u8;
pub const LESS: Orders = 1;
pub const EQUAL: Orders = 2;
pub const GREATER: Orders = 4;
pub const UNORDERED: Orders = 8;

/// The numbers from one place to another, and perhaps NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub scale: Scale,
    pub low: i64,
    pub high: i64,
    pub has_nan: bool,
}

impl Range {
    pub fn new(scale: Scale, low: i64, high: i64) -> Self {
        // One form for no numbers, which `hull` and `includes` then treat rightly.
        let (low, high) = match low <= high {
            true => (low, high),
            false => (i64::MAX, i64::MIN),
        };
        Self {
            scale,
            low,
            high,
            has_nan: false,
        }
    }

    pub fn empty(scale: Scale) -> Self {
        Self::new(scale, 1, 0)
    }

    pub fn full(scale: Scale) -> Self {
        const INFINITY: i64 = f32::INFINITY.to_bits() as i64;
        match scale {
            Scale::Float => Self::new(scale, !INFINITY, INFINITY).with_nan(true),
            Scale::Int => Self::new(scale, i32::MIN.into(), i32::MAX.into()),
            Scale::Unsigned => Self::new(scale, 0, i64::MAX),
        }
    }

    pub fn up_to(most: u64) -> Self {
        Self::new(Scale::Unsigned, 0, most.min(i64::MAX as u64) as i64)
    }

    pub fn point(scale: Scale, bits: u64) -> Self {
        let place = match scale {
            Scale::Float if f32::from_bits(bits as u32).is_nan() => {
                return Self::empty(scale).with_nan(true);
            }
            Scale::Float if bits >> 31 == 1 => !((bits & 0x7FFF_FFFF) as i64),
            Scale::Int => (bits as i32).into(),
            _ => bits.min(i64::MAX as u64) as i64,
        };
        Self::new(scale, place, place)
    }

    pub fn with_nan(self, has_nan: bool) -> Self {
        Self { has_nan, ..self }
    }

    pub fn has_numbers(self) -> bool {
        self.low <= self.high
    }

    pub fn is_empty(self) -> bool {
        !self.has_numbers() && !self.has_nan
    }

    /// The bits of its one value, if it has only one.
    pub fn only(self) -> Option<u64> {
        match (self.has_numbers(), self.has_nan) {
            (true, false) if self.low == self.high => Some(self.scale.bits(self.low)),
            (false, true) => Some(f32::NAN.to_bits().into()),
            _ => None,
        }
    }

    pub fn includes(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high && self.has_nan >= other.has_nan
    }

    pub fn hull(self, other: Self) -> Self {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self::new(self.scale, low, high).with_nan(self.has_nan || other.has_nan)
    }

    pub fn overlap(self, other: Self) -> Self {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        Self::new(self.scale, low, high).with_nan(self.has_nan && other.has_nan)
    }

    /// Its ends, its zeros and its NaN. No arithmetic changes direction anywhere else.
    pub fn corners(self) -> impl Iterator<Item = u64> + Clone {
        let is_inside = |place: i64| (self.low < place && place < self.high).then_some(place);
        let places = [
            self.has_numbers().then_some(self.low),
            (self.low < self.high).then_some(self.high),
            is_inside(-1),
            is_inside(0),
        ];
        let numbers = places.into_iter().flatten();
        (numbers.map(move |place| self.scale.bits(place)))
            .chain(self.has_nan.then_some(f32::NAN.to_bits().into()))
    }

    /// How one of its values can compare with one of `other`.
    pub fn orders(self, other: Self) -> Orders {
        let mut orders = UNORDERED * Orders::from(self.has_nan || other.has_nan);
        if self.has_numbers() && other.has_numbers() {
            let (low, high) = (self.scale.equals(other.low), self.scale.equals(other.high));
            orders |= LESS * Orders::from(self.low < high.0);
            orders |= EQUAL * Orders::from(self.low <= high.1 && low.0 <= self.high);
            orders |= GREATER * Orders::from(self.high > low.1);
        }
        orders
    }

    /// Without the values at its ends that cannot compare with `other` in one of these ways.
    pub fn narrowed(self, orders: Orders, other: Self) -> Self {
        if orders & UNORDERED != 0 && other.has_nan {
            return self;
        }
        let mut kept = Self::empty(self.scale).with_nan(self.has_nan && orders & UNORDERED != 0);
        if other.has_numbers() {
            let (low, high) = (self.scale.equals(other.low), self.scale.equals(other.high));
            let above = low.1.checked_add(1).map_or((1, 0), |it| (it, i64::MAX));
            let parts = [
                (LESS, (i64::MIN, high.0 - 1)),
                (EQUAL, (low.0, high.1)),
                (GREATER, above),
            ];
            for (order, (first, last)) in parts {
                if orders & order != 0 {
                    kept = kept.hull(self.overlap(Self::new(self.scale, first, last)));
                }
            }
        }
        kept
    }

    /// The value that a person would choose: 0, 1, or else one with few digits.
    pub fn roundest(self) -> u64 {
        let (scale, Some(first)) = (self.scale, self.corners().next()) else {
            return 0;
        };
        let (low, high) = (scale.number(self.low), scale.number(self.high));
        let nearest = if low > 0.0 { low } else { high };
        let magnitude = nearest.abs().log10().clamp(-40.0, 40.0) as i32;
        let rounded = (magnitude - 9..=magnitude).rev().flat_map(|power| {
            let unit = 10_f64.powi(power);
            let below = (nearest / unit).floor();
            [below, below + 1.0, below - 1.0].map(|count| count * unit)
        });
        let places = [0.0, 1.0, -1.0].into_iter().chain(rounded);
        let mut places = places.filter(|it| !it.is_nan()).map(|it| scale.place(it));
        let found = places.find(|place| (self.low..=self.high).contains(place));
        found.map_or(first, |place| scale.bits(place))
    }
}

/// The same orders, seen from the other side.
pub fn mirrored(orders: Orders) -> Orders {
    orders & (EQUAL | UNORDERED) | (orders & LESS) << 2 | (orders & GREATER) >> 2
}

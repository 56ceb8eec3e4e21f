//! Bookkeeping that lasts for one update.

use crate::Taken;

/// What a transition would disturb, as the numbers of the states that it spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    start: u32,
    end: u32,
}

impl Claim {
    /// Spans nothing.
    pub const NONE: Self = Self {
        start: u32::MAX,
        end: 0,
    };

    /// Grows to span the states from `start` up to `end` too.
    #[inline]
    pub fn widen(&mut self, start: u32, end: u32) {
        *self = Self {
            start: self.start.min(start),
            end: self.end.max(end),
        };
    }

    /// Whether it is the same as, inside or around one of `others`.
    #[inline]
    #[must_use]
    pub fn clashes_with(self, others: &[Self]) -> bool {
        others
            .iter()
            .any(|other| self.start < other.end && other.start < self.end)
    }
}

/// The `go_to` requests of up to `N` active states, as pairs of requester and target.
#[derive(Debug)]
pub struct Requests<S, const N: usize>(pub Option<Taken<(S, S), N>>);

impl<S: Copy + PartialEq, const N: usize> Requests<S, N> {
    /// Records a request, in place of an earlier one from the same state.
    #[inline]
    pub fn record(&mut self, requester: S, target: S) {
        let request = (requester, target);
        let requests = self.0.get_or_insert(Taken::empty(request));
        match requests.last_mut() {
            Some(last) if last.0 == requester => *last = request,
            _ => requests.push(request),
        }
    }
}

//! What an update returns.

use core::fmt::{self, Debug, Formatter};
use core::ops::Deref;

/// The transitions that an update took, in order. It derefs to a slice, and lives on the stack.
///
/// `N` follows from the machine, so name the type through the generated module's aliases, `Taken`
/// and `Settled`.
#[derive(Clone, Copy)]
pub struct Taken<T, const N: usize> {
    items: [T; N],
    len: u32,
}

#[doc(hidden)]
impl<T: Copy, const N: usize> Taken<T, N> {
    /// An empty list. `filler` stands in the unused places, and is never seen.
    #[inline(always)]
    pub const fn empty(filler: T) -> Self {
        Self {
            items: [filler; N],
            len: 0,
        }
    }

    /// Adds an item. Lowering picks an `N` that no run can exceed.
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if let Some(free) = self.items.get_mut(self.len as usize) {
            *free = item;
            self.len = self.len.saturating_add(1);
        }
    }

    /// The slice's `is_empty`, without the calls that it costs in a debug build.
    #[inline(always)]
    pub const fn has_none(&self) -> bool {
        self.len == 0
    }

    pub(crate) fn last_mut(&mut self) -> Option<&mut T> {
        self.items.get_mut((self.len as usize).checked_sub(1)?)
    }

    /// Visits the items. The optimiser sees the loop's bound, and keeps a short list in registers.
    #[inline(always)]
    pub fn each(&mut self, mut visit: impl FnMut(&mut T)) {
        let mut place = 0;
        while place < N && place < self.len as usize {
            visit(&mut self.items[place]);
            place += 1;
        }
    }

    /// Keeps the items that `keep` accepts.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(T) -> bool) {
        let mut all = *self;
        self.len = 0;
        all.each(|&mut item| {
            if keep(item) {
                self.push(item);
            }
        });
    }
}

impl<T, const N: usize> Deref for Taken<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.items.get(..self.len as usize).unwrap_or_default()
    }
}

impl<T, const N: usize> IntoIterator for Taken<T, N> {
    type Item = T;
    type IntoIter = core::iter::Take<core::array::IntoIter<T, N>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter().take(self.len as usize)
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a Taken<T, N> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Taken<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize> Eq for Taken<T, N> {}

impl<T: Debug, const N: usize> Debug for Taken<T, N> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        (**self).fmt(f)
    }
}

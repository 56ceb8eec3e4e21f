//! One field of every agent.

use std::ops::{Deref, DerefMut};

use crate::Block;

/// A growing slice that starts on a cache line, so that no vector straddles two.
#[derive(Debug)]
pub struct Column<T> {
    items: Vec<T>,
    start: usize,
}

impl<T: Copy> Column<T> {
    /// Fills up to `len` items with `filler`.
    pub fn grow(&mut self, len: usize, filler: T) {
        const LINE: usize = 64;
        if self.start + len > self.items.capacity() {
            let mut items = Vec::<T>::with_capacity(len.max(2 * self.len()) + LINE);
            let start = items.as_ptr().align_offset(LINE).min(LINE);
            items.resize(start, filler);
            items.extend_from_slice(self);
            *self = Self { items, start };
        }
        self.items.resize(self.start + len, filler);
    }
}

/// A clone lies elsewhere, so it has to find a start of its own.
impl<T: Copy> Clone for Column<T> {
    fn clone(&self) -> Self {
        let mut clone = Self::default();
        if let Some(&filler) = self.first() {
            clone.grow(self.len(), filler);
            clone.copy_from_slice(self);
        }
        clone
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            start: 0,
        }
    }
}

impl<T> Deref for Column<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[self.start..]
    }
}

impl<T> DerefMut for Column<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.start..]
    }
}

/// One block of a column.
#[inline(always)]
pub fn block<T>(column: &mut [T], block: usize) -> &mut Block<T> {
    &mut column.as_chunks_mut().0[block]
}

/// Takes `len` items off the start of `column`.
#[inline]
pub fn split_off<'a, T>(column: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    column.split_off_mut(..len).unwrap_or_default()
}

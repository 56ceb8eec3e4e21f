//! One row of a timeline.

use std::collections::VecDeque;

/// A value that changes now and then, or else the times at which something happened.
pub struct Track<T> {
    pub name: String,
    /// Each with its update, oldest first.
    points: VecDeque<(u64, T)>,
}

impl<T> Track<T> {
    pub fn push(&mut self, update: u64, value: T) {
        self.points.push_back((update, value));
    }

    /// Notes `value`, unless it is the last one again.
    pub fn hold(&mut self, update: u64, value: T)
    where
        T: PartialEq,
    {
        if self.points.back().is_none_or(|(_, last)| *last != value) {
            self.push(update, value);
        }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Keeps what is in force at `update`, and all that comes later.
    pub fn forget_before(&mut self, update: u64) {
        self.points.drain(..self.in_force(update));
    }

    /// The point that is in force at `from`, and those that follow it up to `to`.
    pub fn between(&self, from: u64, to: u64) -> impl Iterator<Item = &(u64, T)> {
        let points = self.points.range(self.in_force(from)..);
        points.take_while(move |(update, _)| *update <= to)
    }

    fn in_force(&self, update: u64) -> usize {
        (self.points.partition_point(|it| it.0 <= update)).saturating_sub(1)
    }
}

/// Rows of one kind. They go by name, so that they run on across a reload.
pub struct Tracks<T>(pub Vec<Track<T>>);

impl<T> Tracks<T> {
    /// The position of the row with this name, which is added if need be.
    pub fn position(&mut self, name: &str) -> usize {
        let known = self.0.iter().position(|it| it.name == name);
        known.unwrap_or_else(|| {
            let (name, points) = (name.to_owned(), VecDeque::new());
            self.0.push(Track { name, points });
            self.0.len() - 1
        })
    }

    pub fn named(&mut self, name: &str) -> &mut Track<T> {
        let position = self.position(name);
        &mut self.0[position]
    }

    pub fn forget_before(&mut self, update: u64) {
        self.0.iter_mut().for_each(|it| it.forget_before(update));
    }
}

impl<T> Default for Tracks<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

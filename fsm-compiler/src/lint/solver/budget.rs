//! Bounds on the work of analysis. They count steps, not time, so every build warns alike.

use std::collections::BTreeSet;

/// Enough for a machine at the limits that is written in an ordinary way.
const STEPS_PER_PASS: usize = 6_000_000;
/// Keeps one hard question from using up the steps of the rest.
const STEPS_PER_QUESTION: usize = 50_000;

/// The most transitions of one list that another is compared with, which keeps the work linear.
pub const RIVALS: usize = 64;

#[derive(Default)]
pub struct Budget {
    pass: usize,
    question: usize,
    /// The number of the entry that is being examined.
    subject: usize,
    /// The entries whose examination was cut short.
    pub unfinished: BTreeSet<usize>,
}

impl Budget {
    pub fn begin_pass(&mut self) {
        self.pass = STEPS_PER_PASS;
    }

    pub fn begin_subject(&mut self, number: usize) {
        self.subject = number;
    }

    pub(super) fn begin_question(&mut self) {
        self.question = STEPS_PER_QUESTION.min(self.pass);
    }

    /// Pays for `steps`, and tells whether the pass can go on.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.pass = self.pass.saturating_sub(steps);
        self.question = self.question.saturating_sub(steps);
        if self.pass == 0 {
            self.cut_short();
        }
        self.pass > 0
    }

    /// The first [`RIVALS`] of `list`.
    pub fn limit<'a, T>(&mut self, list: &'a [T]) -> &'a [T] {
        if list.len() > RIVALS {
            self.cut_short();
        }
        &list[..list.len().min(RIVALS)]
    }

    /// Records that something about the subject was left unexamined.
    pub fn cut_short(&mut self) {
        self.unfinished.insert(self.subject);
    }

    pub(super) fn give_up_question(&mut self) {
        self.question = 0;
    }

    pub(super) fn question_is_spent(&self) -> bool {
        self.question == 0
    }
}

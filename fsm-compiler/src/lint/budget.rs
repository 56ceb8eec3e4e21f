//! Bounds on the work of analysis. They count steps, not time, so every build warns alike.

/// Enough for a machine at the limits that is written in an ordinary way.
const STEPS_PER_PASS: usize = 6_000_000;
/// Keeps one hard question from starving the rest.
const STEPS_PER_QUESTION: usize = 50_000;

/// The most transitions of one list that another is compared with, which keeps the work linear.
pub(super) const RIVALS: usize = 64;

#[derive(Default)]
pub(super) struct Budget {
    pass: usize,
    question: usize,
}

impl Budget {
    pub(super) fn begin_pass(&mut self) {
        self.pass = STEPS_PER_PASS;
    }

    pub(super) fn begin_question(&mut self) {
        self.question = STEPS_PER_QUESTION.min(self.pass);
    }

    /// Pays for `steps`, and tells whether the pass can go on.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.pass = self.pass.saturating_sub(steps);
        self.question = self.question.saturating_sub(steps);
        self.pass > 0
    }

    pub(super) fn give_up_question(&mut self) {
        self.question = 0;
    }

    pub(super) fn question_is_spent(&self) -> bool {
        self.question == 0
    }
}

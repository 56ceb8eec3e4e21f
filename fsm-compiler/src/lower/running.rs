//! Step 6 of an update: the callbacks of states that stay.

use fsm_chart::{Hook, Job, Stack, Stmt};

use super::Lowering;
use super::code::Body;
use crate::model::StateId;

impl Lowering<'_> {
    /// Paused children come before the one that covers them.
    pub(super) fn run(&self, level: StateId) -> Body {
        let paused = self.each_paused(level, self.layout.level(level).covered);
        [paused, self.call_back_active(level, Hook::Update, Job::Run)].concat()
    }

    pub(super) fn run_paused(&self, level: StateId) -> Body {
        let below = |inner: StateId| self.each_paused(inner, self.layout.level(inner).stack);
        let mut body = vec![Stmt::Callback(Hook::WhilePaused, self.code.argument())];
        body.extend(self.for_argument(&self.machine[level].children, |child| {
            self.descend(child, Hook::WhilePaused, &below)
        }));
        body
    }

    fn each_paused(&self, level: StateId, stack: Option<Stack>) -> Body {
        Body::from_iter(
            stack.map(|it| Stmt::EachPaused(it.slot, self.routine(Job::RunPaused, level))),
        )
    }
}

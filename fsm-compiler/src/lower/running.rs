//! Step 6 of an update: the callbacks of states that stay.

use super::Lowering;
use crate::model::StateId;
use crate::plan::{Block, Hook, Job, Operand, Stack, Stmt};

impl Lowering<'_> {
    /// Paused children come before the one that covers them.
    pub(super) fn run(&mut self, level: StateId) -> Block {
        let registers = self.registers.level(level);
        let mut body = self.rest_each(level, registers.covered);
        body.extend([
            Stmt::Bind(registers.lane),
            Stmt::Hook(Hook::Update, Operand::Subject, Some(registers.clock)),
        ]);
        body.extend(self.for_subject(level, |lowering, child| {
            lowering.descend(child, Hook::Update, Job::Run)
        }));
        body
    }

    pub(super) fn rest(&mut self, level: StateId) -> Block {
        [
            vec![Stmt::Hook(Hook::WhilePaused, Operand::Subject, None)],
            self.for_subject(level, Self::rest_inside),
        ]
        .concat()
    }

    fn rest_inside(&mut self, state: StateId) -> Block {
        if self.machine.is_exclusive(state) {
            self.rest_each(state, self.registers.level(state).stack)
        } else {
            self.each_region(state, Hook::WhilePaused, Self::rest_inside)
        }
    }

    fn rest_each(&mut self, level: StateId, stack: Option<Stack>) -> Block {
        Vec::from_iter(stack.map(|stack| Stmt::EachPaused(stack, self.routine(Job::Rest, level))))
    }
}

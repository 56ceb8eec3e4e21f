//! Entering and resuming: parents first, regions first to last.

use super::{Lowering, block};
use crate::model::{History, Shape, StateId};
use crate::plan::{self, Block, Hook, Job, Operand, Stmt, Test};

impl Lowering<'_> {
    pub(super) fn enter(&mut self, level: StateId) -> Block {
        let machine = self.machine;
        let nesting = machine[level]
            .children
            .iter()
            .filter(|&&child| !machine[child].children.is_empty());
        let arms = nesting.map(|&child| {
            let mut body = self.seat(level, Operand::State(child.into()));
            body.extend(self.enter_toward_subject(child));
            (self.subtree(child).collect(), body)
        });
        let mut arms: Vec<_> = arms.collect();
        let leaves = machine[level]
            .children
            .iter()
            .filter(|&&child| machine[child].children.is_empty());
        let leaves: Vec<plan::StateId> = leaves.map(|&leaf| leaf.into()).collect();
        if !leaves.is_empty() {
            arms.push((leaves, self.seat(level, Operand::Subject)));
        }
        block::matching_all(Operand::Subject, arms)
    }

    /// Makes `child` the active one. Its clocks were zeroed when the lane was left.
    fn seat(&self, level: StateId, child: Operand) -> Block {
        let registers = self.registers.level(level);
        vec![
            Stmt::Store(registers.lane, child),
            Stmt::Hook(Hook::Enter, child, Some(registers.clock)),
        ]
    }

    /// Enters what is inside `state`. Its history is not used if the subject lies there.
    fn enter_toward_subject(&mut self, state: StateId) -> Block {
        let toward = match self.machine[state].shape {
            Shape::Leaf | Shape::Final => return Vec::new(),
            Shape::Exclusive { .. } => vec![self.call_with(Job::Enter, state, Operand::Subject)],
            Shape::Parallel => self.each_region(state, Hook::Enter, Self::enter_toward_subject),
        };
        let otherwise = match (self.machine[state].shape, self.machine[state].history) {
            (_, Some(History::Deep)) => self.recall_inside(state),
            (Shape::Exclusive { initial }, _) => {
                let remembered = self.machine[state]
                    .history
                    .and(self.registers.level(state).history);
                let child = remembered.map_or(Operand::State(initial.into()), |slot| {
                    Operand::Stored(slot, initial.into())
                });
                vec![self.call_with(Job::Enter, state, child)]
            }
            _ => return toward,
        };
        block::matching(
            Operand::Subject,
            vec![(self.subtree(state).skip(1).collect(), toward)],
            otherwise,
        )
    }

    pub(super) fn recall(&mut self, level: StateId) -> Block {
        [
            self.seat(level, Operand::Subject),
            self.for_subject(level, Self::recall_inside),
        ]
        .concat()
    }

    /// Enters what `state` remembers, deeply. A state that recalls nothing passes nothing on.
    fn recall_inside(&mut self, state: StateId) -> Block {
        if !self.machine.is_exclusive(state) {
            return self.each_region(state, Hook::Enter, Self::recall_inside);
        }
        let registers = self.registers.level(state);
        let afresh =
            vec![self.call_with(Job::Enter, state, Operand::State(registers.initial.into()))];
        let Some(history) = registers.history else {
            return afresh;
        };
        let recalled = self.call_with(
            Job::Recall,
            state,
            Operand::Stored(history, registers.initial.into()),
        );
        block::either(
            Test::Holds(history, plan::StateId::NONE, false),
            vec![recalled],
            afresh,
        )
    }

    pub(super) fn resume(&mut self, level: StateId) -> Block {
        let registers = self.registers.level(level);
        let mut body = Vec::from_iter(
            registers
                .stack
                .map(|stack| Stmt::Unstow(stack, registers.lane, registers.clock)),
        );
        body.extend([
            Stmt::Bind(registers.lane),
            Stmt::Hook(Hook::Resume, Operand::Subject, Some(registers.clock)),
        ]);
        body.extend(self.for_subject(level, |lowering, child| {
            lowering.descend(child, Hook::Resume, Job::Resume)
        }));
        body
    }

    /// Runs `hook` for the regions inside `state`, and `job` for the levels below them.
    pub(super) fn descend(&mut self, state: StateId, hook: Hook, job: Job) -> Block {
        if self.machine.is_exclusive(state) {
            return vec![self.call(job, state)];
        }
        self.each_region(state, hook, |lowering, region| {
            lowering.descend(region, hook, job)
        })
    }

    /// For each region of `state`, runs `hook` and then `inside`. A leaf has no regions.
    pub(super) fn each_region(
        &mut self,
        state: StateId,
        hook: Hook,
        mut inside: impl FnMut(&mut Self, StateId) -> Block,
    ) -> Block {
        let regions = self.machine[state].children.iter();
        regions
            .flat_map(|&region| [vec![self.hook(hook, region)], inside(self, region)].concat())
            .collect()
    }

    fn subtree(&self, state: StateId) -> impl Iterator<Item = plan::StateId> + use<> {
        self.machine[state]
            .subtree
            .clone()
            .map(|number| StateId(number).into())
    }
}

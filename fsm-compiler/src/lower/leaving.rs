//! Exiting and pausing: children first, regions last to first.

use super::{Lowering, block};
use crate::model::{ROOT, Shape, StateId};
use crate::plan::{Block, Cause, Hook, Job, Operand, Stmt, Test};

impl Lowering<'_> {
    pub(super) fn exit(&mut self, level: StateId) -> Block {
        let registers = self.registers.level(level);
        let mut body = vec![Stmt::Bind(registers.lane)];
        body.extend(
            registers
                .history
                .map(|history| Stmt::Store(history, Operand::Subject)),
        );
        body.extend(self.for_subject(
            level,
            |lowering, child| match lowering.machine[child].shape {
                Shape::Final => Vec::from_iter(registers.history.map(Stmt::Reset)),
                _ => lowering.exit_inside(child),
            },
        ));
        body.push(Stmt::Hook(
            Hook::Exit,
            Operand::Subject,
            Some(registers.clock),
        ));
        body.extend(self.vacate(level));
        body
    }

    /// Exits what is inside `state`, and zeroes its `heldFor` clocks for the next time.
    fn exit_inside(&mut self, state: StateId) -> Block {
        let mut body = if self.machine.is_exclusive(state) {
            self.exit_all(state)
        } else {
            self.each_region_backward(state, Hook::Exit, Self::exit_inside)
        };
        let owned = self.machine[state]
            .any_state
            .iter()
            .chain(&self.machine[state].transitions);
        body.extend(
            owned
                .filter_map(|&id| self.registers.timers(id).held)
                .map(|(clock, _)| Stmt::Reset(clock)),
        );
        body
    }

    /// Exits the active child of `level`, if it has one, then its paused children, newest first.
    pub(super) fn exit_all(&mut self, level: StateId) -> Block {
        self.exit_all_but(level, 0)
    }

    fn exit_all_but(&mut self, level: StateId, oldest: u32) -> Block {
        let registers = self.registers.level(level);
        let exit = self.call(Job::Exit, level);
        // A paused state goes back to its lane, without a callback, to be exited like any other.
        let drain = registers
            .stack
            .filter(|stack| stack.capacity > oldest)
            .map(|stack| {
                Stmt::Drain(
                    stack,
                    oldest,
                    vec![
                        Stmt::Unstow(stack, registers.lane, registers.clock),
                        exit.clone(),
                    ],
                )
            });
        [exit].into_iter().chain(drain).collect()
    }

    pub(super) fn pause(&mut self, level: StateId) -> Block {
        let registers = self.registers.level(level);
        let mut body = vec![Stmt::Bind(registers.lane)];
        body.extend(self.for_subject(level, Self::pause_inside));
        body.push(Stmt::Hook(
            Hook::Pause,
            Operand::Subject,
            Some(registers.clock),
        ));
        body.extend(
            registers
                .stack
                .map(|stack| Stmt::Stow(stack, registers.clock)),
        );
        body.extend(self.vacate(level));
        body
    }

    fn pause_inside(&mut self, state: StateId) -> Block {
        if self.machine.is_exclusive(state) {
            vec![self.call(Job::Pause, state)]
        } else {
            self.each_region_backward(state, Hook::Pause, Self::pause_inside)
        }
    }

    /// The root's lane is refilled before anything reads it, so it need not be able to be empty.
    fn vacate(&self, level: StateId) -> Block {
        let registers = self.registers.level(level);
        let lane = (level != ROOT).then_some(Stmt::Reset(registers.lane));
        lane.into_iter()
            .chain([Stmt::Reset(registers.clock)])
            .collect()
    }

    fn each_region_backward(
        &mut self,
        state: StateId,
        hook: Hook,
        inside: fn(&mut Self, StateId) -> Block,
    ) -> Block {
        let regions = self.machine[state].children.iter().rev();
        regions
            .flat_map(|&region| [inside(self, region), vec![self.hook(hook, region)]].concat())
            .collect()
    }

    pub(super) fn clear(&mut self, level: StateId) -> Block {
        let registers = self.registers.level(level);
        let mut body = Vec::new();
        if let Some(stack) = registers.covered {
            let mut unwind = vec![Stmt::Log(
                Cause::Clear,
                self.active_child(level),
                Operand::Oldest(stack, registers.initial.into()),
            )];
            unwind.extend(self.exit_all_but(level, 1));
            unwind.push(self.call(Job::Resume, level));
            body = block::when(vec![Test::AnyPaused(stack)], unwind);
        }
        let children = &self.machine[level].children;
        let arms = children
            .iter()
            .map(|&child| (child.into(), self.clear_inside(child)));
        body.extend(block::matching_lane(registers.lane, block::grouped(arms)));
        body
    }

    fn clear_inside(&mut self, state: StateId) -> Block {
        let machine = self.machine;
        if !machine[state]
            .subtree
            .clone()
            .skip(1)
            .any(|inner| machine[StateId(inner)].pushed)
        {
            Vec::new()
        } else if machine.is_exclusive(state) {
            vec![self.call(Job::Clear, state)]
        } else {
            machine[state]
                .children
                .iter()
                .flat_map(|&region| self.clear_inside(region))
                .collect()
        }
    }
}

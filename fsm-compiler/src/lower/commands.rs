//! The changes of state that no transition causes: starting, stopping, and what code asks for.

use super::{Lowering, block};
use crate::model::{ROOT, StateId};
use crate::plan::{self, Block, Cause, Job, Operand, Role, Stmt, Test};

impl Lowering<'_> {
    pub(super) fn force(&mut self) -> Block {
        let arms = self.machine.state_ids().skip(1).map(|target| {
            let levels = self.nearest_active_levels(target, ROOT).into_iter();
            let body = block::first_of(levels.map(|(guard, level)| {
                let mut body = vec![Stmt::Log(
                    Cause::Force,
                    self.active_child(level),
                    Operand::Subject,
                )];
                body.extend(self.leave(level, target, None));
                body.push(self.call_with(Job::Enter, level, Operand::Subject));
                (guard, body)
            }));
            (target.into(), body)
        });
        block::matching_all(Operand::Subject, block::grouped(arms))
    }

    pub(super) fn push_state(&mut self) -> Block {
        self.by_covering_state(|lowering, target, level| {
            let guard = [
                lowering.not_finished(),
                lowering.active(level),
                lowering.not_entered(target),
            ]
            .concat();
            let not_started = Test::Flag(lowering.registers.layout.started, false);
            let mut body = block::when(vec![not_started], vec![lowering.call(Job::Start, ROOT)]);
            body.extend([
                Stmt::Log(Cause::Push, lowering.active_child(level), Operand::Subject),
                lowering.call(Job::Pause, level),
                lowering.call_with(Job::Enter, level, Operand::Subject),
                Stmt::Succeed,
            ]);
            block::when(guard, body)
        })
    }

    pub(super) fn pop_state(&mut self) -> Block {
        self.by_covering_state(|lowering, covering, _| {
            let guard = [lowering.active(covering), vec![lowering.can_pop(covering)]].concat();
            let log = Stmt::Log(Cause::Pop, Operand::Subject, lowering.resumed_by(covering));
            block::when(
                guard,
                [
                    vec![log],
                    lowering.pop(covering, Vec::new()),
                    vec![Stmt::Succeed],
                ]
                .concat(),
            )
        })
    }

    /// Runs `body`, given a state and its level, if the subject can cover a sibling.
    fn by_covering_state(
        &mut self,
        mut body: impl FnMut(&mut Self, StateId, StateId) -> Block,
    ) -> Block {
        let pushed = self
            .machine
            .state_ids()
            .filter(|&state| self.machine[state].pushed);
        let covering: Vec<_> = pushed
            .filter(|&state| self.can_pop(state) != Test::Never)
            .collect();
        let arms = covering
            .into_iter()
            .map(|state| (vec![state.into()], body(self, state, self.parent(state))));
        block::matching(Operand::Subject, arms.collect(), Vec::new())
    }

    pub(super) fn start(&mut self) -> Block {
        let initial = Operand::State(self.registers.level(ROOT).initial.into());
        vec![
            Stmt::Raise(self.registers.layout.started),
            Stmt::Log(Cause::Start, initial, initial),
            self.call_with(Job::Enter, ROOT, initial),
        ]
    }

    pub(super) fn stop(&mut self) -> Block {
        let mut body = vec![Stmt::Log(
            Cause::Stop,
            self.active_child(ROOT),
            self.active_child(ROOT),
        )];
        body.extend(self.exit_all(ROOT));
        // Exiting has already emptied the lanes, their clocks and the stacks.
        body.extend(self.registers.layout.fields.iter().filter_map(
            |(&slot, field)| match field.role {
                Role::Lane(_) if field.initial != 0 => Some(Stmt::Store(
                    slot,
                    Operand::State(plan::StateId(field.initial as u32)),
                )),
                Role::Started
                | Role::History(_)
                | Role::Held(_)
                | Role::Cooldown(_)
                | Role::Spent(_) => Some(Stmt::Reset(slot)),
                Role::Param(_)
                | Role::Random
                | Role::Lane(_)
                | Role::Clock(_)
                | Role::Stack(..) => None,
            },
        ));
        body
    }
}

//! The changes of state that no transition causes: starting, stopping, and what code asks for.

use std::collections::HashSet;

use fsm_chart::{Cause, Expr, Job, Query, Role, Slot, Stmt};

use super::Lowering;
use super::code::Body;
use crate::model::{ROOT, StateId};

impl Lowering<'_> {
    pub(super) fn start(&self) -> Body {
        let initial = self.code.state(self.layout.level(ROOT).initial);
        let mut body = vec![
            self.code.set(self.layout.started, 1),
            Stmt::Log(Cause::Start, initial, initial),
        ];
        body.extend(self.prepare(ROOT));
        body.push(self.call_with(Job::Enter, ROOT, initial));
        body
    }

    pub(super) fn stop(&self) -> Body {
        let top = self.active_child(ROOT);
        let mut body = vec![Stmt::Log(Cause::Stop, top, top)];
        body.extend(self.exit_all(ROOT));
        let of_parameters = self.memories.parameters.iter().flat_map(|it| &it.all);
        let spared: HashSet<Slot> = of_parameters.map(|kept| kept.slot).collect();
        for (slot, register) in self.code.lasting() {
            // Exiting has already emptied the lanes, their clocks and the stacks.
            let is_reset = match register.role {
                Role::Lane => register.initial != 0,
                Role::Started | Role::History => true,
                Role::Memory => !spared.contains(&slot),
                _ => false,
            };
            body.extend(is_reset.then(|| self.code.set(slot, register.initial)));
        }
        body
    }

    pub(super) fn force(&self) -> Body {
        let (code, argument) = (&self.code, self.code.argument());
        let cases = self.machine.state_ids().skip(1).map(|target| {
            let levels = self.nearest_active_levels(target, ROOT).into_iter();
            let body = code.first_of(levels.map(|(guard, level)| {
                let mut body = vec![Stmt::Log(Cause::Force, self.active_child(level), argument)];
                body.extend(self.leave(level, target, None));
                body.push(self.call_with(Job::Enter, level, argument));
                (guard, body)
            }));
            (target, body)
        });
        code.by_one_of(argument, cases)
    }

    pub(super) fn push_state(&self) -> Body {
        let (code, argument) = (&self.code, self.code.argument());
        self.for_argument(&self.covering_states(), |target| {
            let level = self.parent(target);
            let is_blocked = code.any([self.is_done(ROOT), self.is_entered(target)]);
            let has_started = code.register(self.layout.started);
            let mut body = code.when(code.not(has_started), vec![self.call(Job::Start, ROOT)]);
            body.extend([
                Stmt::Log(Cause::Push, self.active_child(level), argument),
                self.call(Job::Pause, level),
                self.call_with(Job::Enter, level, argument),
                Stmt::Return(true),
            ]);
            code.when(
                code.all([self.is_active(level), code.not(is_blocked)]),
                body,
            )
        })
    }

    pub(super) fn pop_state(&self) -> Body {
        let code = &self.code;
        self.for_argument(&self.covering_states(), |covering| {
            let mut body = vec![Stmt::Log(
                Cause::Pop,
                code.argument(),
                self.resumed_by(covering),
            )];
            body.extend(self.pop(covering, Body::new()));
            body.push(Stmt::Return(true));
            code.when(
                code.all([self.is_active(covering), self.can_pop(covering)]),
                body,
            )
        })
    }

    /// The states that can cover a sibling.
    fn covering_states(&self) -> Vec<StateId> {
        let pushed = self
            .machine
            .state_ids()
            .filter(|&it| self.machine[it].pushed);
        pushed
            .filter(|&it| self.layout.level(self.parent(it)).covered.is_some())
            .collect()
    }

    pub(super) fn clear_paused(&self, level: StateId) -> Body {
        let (code, registers) = (&self.code, self.layout.level(level));
        let mut body = Body::new();
        if let Some(stack) = registers.covered {
            let oldest = self.or_else(Expr::Stack(stack.slot, Query::Oldest), registers.initial);
            let mut unwind = vec![Stmt::Log(Cause::Clear, self.active_child(level), oldest)];
            unwind.extend(self.exit_all_but(level, 1));
            unwind.push(self.call(Job::Resume, level));
            body = code.when(code.expr(Expr::Stack(stack.slot, Query::HasAny)), unwind);
        }
        let children = self.machine[level].children.iter();
        let cases = children.map(|&child| (child, self.clear_inside(child)));
        body.extend(code.by_state(code.register(registers.lane), cases, Body::new()));
        body
    }

    fn clear_inside(&self, state: StateId) -> Body {
        let machine = self.machine;
        let mut inside = machine[state].subtree.clone().skip(1);
        if !inside.any(|inner| machine[StateId(inner)].pushed) {
            Body::new()
        } else if machine.is_exclusive(state) {
            vec![self.call(Job::ClearPaused, state)]
        } else {
            let regions = machine[state].children.iter();
            regions
                .flat_map(|&region| self.clear_inside(region))
                .collect()
        }
    }
}

//! Step 5 of an update: taking a chosen transition.

use super::{Lowering, block};
use crate::model::{Action, List, ROOT, StateId, Target, TransitionId};
use crate::plan::{self, Block, Guard, Job, Operand, Stmt, Test};

impl Lowering<'_> {
    /// The level of each transition, by which those of different regions clash.
    pub(super) fn claim(&mut self) -> Block {
        self.by_rule(|lowering, id| match lowering.machine[id].action {
            Action::To(ref targets) | Action::Best(ref targets, _) => {
                let claims = targets.iter().flat_map(|target| {
                    let levels = lowering.levels_of(id, target.state).into_iter();
                    block::first_of(
                        levels.map(|(guard, level)| (guard, vec![Stmt::Claim(level.into())])),
                    )
                });
                let mut claims: Block = claims.collect();
                claims.dedup();
                claims
            }
            Action::Push(covering) | Action::Pop(covering) => {
                vec![Stmt::Claim(lowering.parent(covering).into())]
            }
        })
    }

    pub(super) fn take(&mut self) -> Block {
        let mut body = self.by_rule(|lowering, id| lowering.bookkeeping(id));
        body.extend(self.by_rule(Self::movement));
        body
    }

    fn by_rule(&mut self, mut body: impl FnMut(&mut Self, TransitionId) -> Block) -> Block {
        let ids = self.machine.transition_ids();
        match block::grouped(ids.map(|id| (id.into(), body(self, id)))) {
            arms if arms.is_empty() => Vec::new(),
            mut arms if arms[0].0.len() == self.machine.transitions.len() => arms.remove(0).1,
            arms => vec![Stmt::MatchRule(arms)],
        }
    }

    fn bookkeeping(&self, id: TransitionId) -> Block {
        let timers = self.registers.timers(id);
        let draw = match (&self.machine[id].action, self.registers.layout.random) {
            (Action::To(targets), Some(random)) if targets.len() > 1 => {
                Some(Stmt::Draw(random, bounds(targets)))
            }
            _ => None,
        };
        let held = timers.held.map(|(clock, _)| Stmt::Reset(clock));
        let cooldown = timers
            .cooldown
            .map(|(clock, ticks)| Stmt::Wind(clock, ticks));
        [draw, held, cooldown, timers.spent.map(Stmt::Raise)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn movement(&mut self, id: TransitionId) -> Block {
        let transition = &self.machine[id];
        match transition.action {
            Action::To(ref targets) | Action::Best(ref targets, _) => {
                let arms = targets
                    .iter()
                    .map(|target| (target.state.into(), self.movement_to(id, target.state)));
                block::matching_all(Operand::Target, block::grouped(arms))
            }
            Action::Push(target) => {
                let level = self.parent(target);
                let restart = transition
                    .reenter
                    .then(|| (self.active(target), vec![self.call(Job::Exit, level)]));
                let can_cover = self.registers.level(level).covered.is_some();
                let cover = can_cover.then(|| (Vec::new(), vec![self.call(Job::Pause, level)]));
                let mut body = block::first_of(restart.into_iter().chain(cover));
                body.extend([
                    Stmt::Announce,
                    self.call_with(Job::Enter, level, Operand::Target),
                ]);
                body
            }
            Action::Pop(covering) => self.pop(covering, vec![Stmt::Announce]),
        }
    }

    fn movement_to(&mut self, id: TransitionId, target: StateId) -> Block {
        let transition = &self.machine[id];
        let active = (transition.list == List::Transitions).then_some(transition.owner);
        let levels = self.levels_of(id, target).into_iter();
        block::first_of(levels.map(|(guard, level)| {
            let mut body = self.leave(level, target, active);
            body.extend([
                Stmt::Announce,
                self.call_with(Job::Enter, level, Operand::Target),
            ]);
            (guard, body)
        }))
    }

    /// The level of a `to` is the first of these whose guard passes.
    fn levels_of(&self, id: TransitionId, target: StateId) -> Vec<(Guard, StateId)> {
        let owner = self.machine[id].owner;
        match self.machine[id].list {
            List::Transitions => vec![(Vec::new(), self.machine.level_between(owner, target))],
            List::AnyState => self.nearest_active_levels(target, owner),
        }
    }

    /// The levels around `target`, each with the guard that it is active, given that `active` is.
    pub(super) fn nearest_active_levels(
        &self,
        target: StateId,
        active: StateId,
    ) -> Vec<(Guard, StateId)> {
        let mut levels = Vec::new();
        for (level, _) in self.machine.levels_around(target) {
            if self.machine.contains(level, active) {
                levels.push((Vec::new(), level));
                break;
            }
            levels.push((self.active(level), level));
        }
        levels
    }

    /// Makes way at `level` for `target`. What is paused stays only if the same child is entered
    /// again, which is known now if a state inside the level is known to be `active`.
    pub(super) fn leave(
        &mut self,
        level: StateId,
        target: StateId,
        active: Option<StateId>,
    ) -> Block {
        let registers = self.registers.level(level);
        let mut body = vec![self.call(Job::Exit, level)];
        let child = self
            .machine
            .levels_around(target)
            .find(|&(outer, _)| outer == level)
            .map(|(_, child)| child);
        let (Some(_), Some(child)) = (registers.covered, child) else {
            return body;
        };
        let everything = self.exit_all(level);
        match active {
            Some(active) if self.machine.contains(child, active) => {}
            Some(_) => body = everything,
            None => {
                body = block::either(
                    Test::Holds(registers.lane, child.into(), true),
                    body,
                    everything,
                )
            }
        }
        body
    }

    pub(super) fn pop(&mut self, covering: StateId, between: Block) -> Block {
        let level = self.parent(covering);
        if self.registers.level(level).covered.is_none() {
            return Vec::new();
        }
        [
            vec![self.call(Job::Exit, level)],
            between,
            vec![self.call(Job::Resume, level)],
        ]
        .concat()
    }

    pub(super) fn parent(&self, state: StateId) -> StateId {
        self.machine[state].parent.unwrap_or(ROOT)
    }
}

/// Splits the range of a `u32` by weight. Each target gets at least one number.
fn bounds(targets: &[Target]) -> Vec<(u32, plan::StateId)> {
    // Dividing by the largest first keeps the sum finite.
    let largest = targets
        .iter()
        .map(|target| target.weight())
        .fold(0.0, f64::max);
    let total: f64 = targets.iter().map(|target| target.weight() / largest).sum();
    let spare = f64::from(u32::MAX - (targets.len() as u32 - 1));
    let mut so_far = 0.0;
    let bound = |(position, target): (u32, &Target)| {
        so_far += target.weight() / largest;
        (
            position + (so_far / total * spare) as u32,
            target.state.into(),
        )
    };
    (0..).zip(targets).map(bound).collect()
}

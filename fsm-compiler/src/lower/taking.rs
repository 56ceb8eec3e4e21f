//! Step 5 of an update: taking a chosen transition.

use fsm_chart::{Expr, ExprId, Function, Job, Stmt, Type};
use fsm_runtime::internal::wait_ticks;

use super::Lowering;
use super::code::Body;
use super::entry::Entry;
use crate::model::{Action, Amount, List, StateId, Target, Transition};

impl Lowering<'_> {
    /// The level of each transition, by which those of different regions clash.
    pub(super) fn claim(&self) -> Body {
        self.by_rule(|_, transition| {
            let claim = |target: StateId| {
                let levels = self.levels_of(transition, target).into_iter();
                self.code
                    .first_of(levels.map(|(guard, level)| (guard, vec![Stmt::Claim(level.into())])))
            };
            match transition.action {
                // The draw comes later, so it has to claim what any target would.
                Action::To(ref targets) => {
                    let mut claims: Body = targets.iter().flat_map(|it| claim(it.state)).collect();
                    claims.dedup();
                    claims
                }
                Action::Best(ref targets, _) => self.by_target(targets, claim),
                Action::Push(covering) | Action::Pop(covering) => {
                    vec![Stmt::Claim(self.parent(covering).into())]
                }
            }
        })
    }

    pub(super) fn take(&self) -> Body {
        let mut body = self.by_rule(|entry, _| self.mark_taken(entry));
        body.extend(self.by_rule(|_, transition| self.movement(transition)));
        body
    }

    /// Runs `work` for the transition at hand.
    pub(super) fn by_rule(&self, work: impl Fn(&Entry, &Transition) -> Body) -> Body {
        let cases = self
            .entries
            .iter()
            .filter_map(|it| Some((it.id.0, work(it, it.transition?))));
        let mut cases: Vec<_> = cases.collect();
        if cases.windows(2).all(|pair| pair[0].1 == pair[1].1) {
            return cases.pop().map(|(_, body)| body).unwrap_or_default();
        }
        self.code
            .switch(self.code.expr(Expr::Rule), cases, Body::new())
    }

    fn by_target(&self, targets: &[Target], work: impl Fn(StateId) -> Body) -> Body {
        let cases = targets.iter().map(|it| (it.state, work(it.state)));
        self.code.by_one_of(self.code.expr(Expr::Target), cases)
    }

    /// What an entry remembers of being taken.
    pub(super) fn mark_taken(&self, entry: &Entry) -> Body {
        let (code, kept) = (&self.code, &self.memories.entries[entry.id.index()]);
        let mut body = Body::new();
        if let (Some(cooldown), Some(amount)) = (kept.cooldown, entry.cooldown()) {
            let ticks = match amount {
                &Amount::Fixed(seconds) => code.constant(Type::Ticks, wait_ticks(seconds)),
                Amount::Computed(seconds) => {
                    let (draws, seconds) = self.drawn_now(seconds);
                    body.extend(draws);
                    code.apply(Function::Wait, seconds)
                }
            };
            body.push(Stmt::Assign(cooldown, ticks));
        }
        body.extend(self.renew(entry));
        body.extend(kept.held.map(|held| code.set(held, 0)));
        body.extend(kept.spent.map(|spent| code.set(spent, 1)));
        body
    }

    fn movement(&self, transition: &Transition) -> Body {
        let code = &self.code;
        let between = [self.assignments(&transition.effects), vec![Stmt::Announce]].concat();
        let enter =
            |level: StateId| vec![self.call_with(Job::Enter, level, code.expr(Expr::Target))];
        match transition.action {
            Action::To(ref targets) | Action::Best(ref targets, _) => {
                self.by_target(targets, |target| {
                    let active = (transition.list == List::Transitions).then_some(transition.owner);
                    let levels = self.levels_of(transition, target).into_iter();
                    code.first_of(levels.map(|(guard, level)| {
                        (
                            guard,
                            [
                                self.leave(level, target, active),
                                between.clone(),
                                enter(level),
                            ]
                            .concat(),
                        )
                    }))
                })
            }
            Action::Push(target) => {
                let level = self.parent(target);
                let restart = (transition.reenter)
                    .then(|| (self.is_active(target), vec![self.call(Job::Exit, level)]));
                let can_cover = self.layout.level(level).covered.is_some();
                let cover =
                    can_cover.then(|| (code.bool(true), vec![self.call(Job::Pause, level)]));
                [
                    code.first_of(restart.into_iter().chain(cover)),
                    between,
                    enter(level),
                ]
                .concat()
            }
            Action::Pop(covering) => self.pop(covering, between),
        }
    }

    /// The level of a `to` is the first of these whose guard holds.
    fn levels_of(&self, transition: &Transition, target: StateId) -> Vec<(ExprId, StateId)> {
        let owner = transition.owner;
        match transition.list {
            List::Transitions => vec![(
                self.code.bool(true),
                self.machine.level_between(owner, target),
            )],
            List::AnyState => self.nearest_active_levels(target, owner),
        }
    }

    /// The levels around `target`, each with the guard that it is active, given that `active` is.
    pub(super) fn nearest_active_levels(
        &self,
        target: StateId,
        active: StateId,
    ) -> Vec<(ExprId, StateId)> {
        let guard = |level: StateId| match self.machine.contains(level, active) {
            true => self.code.bool(true),
            false => self.is_active(level),
        };
        self.machine
            .levels_around(target)
            .map(|(level, _)| (guard(level), level))
            .collect()
    }

    /// Makes way at `level` for `target`. What is paused stays only if the same child is entered
    /// again, which is known now if a state inside the level is known to be `active`.
    pub(super) fn leave(&self, level: StateId, target: StateId, active: Option<StateId>) -> Body {
        let only_active = vec![self.call(Job::Exit, level)];
        let child = self
            .machine
            .levels_around(target)
            .find(|&(outer, _)| outer == level);
        let (Some(_), Some((_, child))) = (self.layout.level(level).covered, child) else {
            return only_active;
        };
        let is_same_child = match active {
            Some(active) => self.code.bool(self.machine.contains(child, active)),
            None => self.is_active(child),
        };
        self.code
            .either(is_same_child, only_active, self.exit_all(level))
    }

    pub(super) fn pop(&self, covering: StateId, between: Body) -> Body {
        let level = self.parent(covering);
        if self.layout.level(level).covered.is_none() {
            return Body::new();
        }
        [
            vec![self.call(Job::Exit, level)],
            between,
            vec![self.call(Job::Resume, level)],
        ]
        .concat()
    }
}

//! Which transition wins. Lowering and the lints both ask here.

use super::{Action, List, Machine, ROOT, Shape, StateId, Transition, TransitionId};

/// One part of the search in a state. A part is reached only if those before it chose nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage<'a> {
    /// The first of these that passes ends this part.
    Entries(&'a [TransitionId]),
    /// The search goes into those of these states that are active.
    Inside(&'a [StateId]),
}

/// What a transition that passes does if its target is already entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfEntered {
    /// It is chosen all the same.
    Chosen,
    /// It is not chosen, but holds off the rest of its list.
    HoldsList,
    /// It lets the search go on down its list.
    Yields,
}

/// Why one transition overrules another, when both pass in one update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precedence {
    /// It stands higher in the same list.
    SameList,
    /// It is in the `anyState` of the other's owner, or of a state around that.
    AnyState,
    /// It belongs to a state inside the other's owner.
    Inside,
    /// It is in an earlier region of this parallel state, and their levels overlap.
    EarlierRegion(StateId),
}

impl Machine {
    /// The parts of the search in `state`, in order.
    pub fn search(&self, state: StateId) -> [Stage<'_>; 3] {
        let state = &self[state];
        [
            Stage::Entries(&state.any_state),
            Stage::Inside(&state.children),
            Stage::Entries(&state.transitions),
        ]
    }

    /// What `transition` does if its target is already entered.
    pub fn if_entered(&self, transition: TransitionId) -> IfEntered {
        let transition = &self[transition];
        match transition.action {
            Action::Best(..) => IfEntered::Yields,
            Action::To(_) | Action::Push(_)
                if transition.list == List::AnyState && !transition.reenter =>
            {
                IfEntered::HoldsList
            }
            _ => IfEntered::Chosen,
        }
    }

    /// Why `winner` overrules `loser`, if it does.
    pub fn precedence(&self, winner: TransitionId, loser: TransitionId) -> Option<Precedence> {
        let (first, second) = (&self[winner], &self[loser]);
        if winner >= loser {
            None
        } else if (first.owner, first.list) == (second.owner, second.list) {
            Some(Precedence::SameList)
        } else if self.contains(first.owner, second.owner) {
            Some(Precedence::AnyState)
        } else if self.contains(second.owner, first.owner) {
            Some(Precedence::Inside)
        } else {
            let parallel = self.parallel_between(first.owner, second.owner)?;
            let [one, other] = [winner, loser].map(|it| self.innermost_level(it));
            (self.contains(one, other) || self.contains(other, one))
                .then_some(Precedence::EarlierRegion(parallel))
        }
    }

    /// What the search tests before `transition`, of the `anyState` and the `transitions` of `state`.
    pub fn tested_before(&self, transition: TransitionId, state: StateId) -> [&[TransitionId]; 2] {
        [&self[state].any_state, &self[state].transitions]
            .map(|list| &list[..list.partition_point(|&it| it < transition)])
    }

    /// What the search tests on every way to `transition`: the `anyState` lists from its owner
    /// outward, then its owner's `transitions`, each as far as it comes first.
    pub fn lists_before(&self, transition: TransitionId) -> impl Iterator<Item = &[TransitionId]> {
        let owner = self[transition].owner;
        let around = self.lineage(owner);
        around
            .map(move |state| self.tested_before(transition, state)[0])
            .chain([self.tested_before(transition, owner)[1]])
    }

    /// The states, neither its owner nor around it, that the search goes through before it comes to
    /// `transition`: the owner's children, and the earlier regions of each parallel state.
    pub fn searched_before(&self, transition: TransitionId) -> impl Iterator<Item = StateId> {
        let Transition { owner, list, .. } = self[transition];
        let inside = (list == List::Transitions).then_some(&self[owner].children[..]);
        let regions = self.regions_around(owner).map(|(parallel, region)| {
            let regions = &self[parallel].children;
            &regions[..regions.partition_point(|&it| it < region)]
        });
        inside.into_iter().chain(regions).flatten().copied()
    }

    /// Every transition of `state` and of the states inside it, in the order of checking.
    pub fn transitions_within(&self, state: StateId) -> impl Iterator<Item = TransitionId> {
        let start = self.transitions.partition_point(|it| {
            it.owner < state && (it.list == List::AnyState || !self.contains(it.owner, state))
        });
        let rest = (start..self.transitions.len()).map(TransitionId);
        rest.take_while(move |&it| self.contains(state, self[it].owner))
    }

    /// The outermost level that `transition` may have. Only in `anyState` can it have another.
    pub fn outermost_level(&self, transition: TransitionId) -> StateId {
        let owner = self[transition].owner;
        let levels = self.levels_by(transition, |target| {
            let mut levels = self.levels_around(target).map(|(level, _)| level);
            levels.find(|&level| self.contains(level, owner))
        });
        levels.into_iter().min().unwrap_or(ROOT)
    }

    /// The innermost level that `transition` may count with, when regions are compared.
    pub fn innermost_level(&self, transition: TransitionId) -> StateId {
        let owner = self[transition].owner;
        let levels = self.levels_by(transition, |target| {
            let nearest = || self.levels_around(target).next();
            let (level, _) = self.fork(owner, target).or_else(nearest)?;
            Some(level)
        });
        // A `best` knows its winner by then, but a draw is still to come.
        match self[transition].action {
            Action::Best(..) => levels.into_iter().max(),
            _ => levels.into_iter().min(),
        }
        .unwrap_or(ROOT)
    }

    /// The level for each target. In `anyState` that depends on what is active, and `level_of` says.
    fn levels_by(
        &self,
        id: TransitionId,
        level_of: impl Fn(StateId) -> Option<StateId>,
    ) -> Vec<StateId> {
        let Transition { owner, list, .. } = self[id];
        let level = |target: StateId| match list {
            List::Transitions => Some(self.level_between(owner, target)),
            List::AnyState => level_of(target),
        };
        match &self[id].action {
            Action::To(targets) | Action::Best(targets, _) => {
                targets.iter().filter_map(|it| level(it.state)).collect()
            }
            Action::Push(covering) | Action::Pop(covering) => {
                Vec::from_iter(self[*covering].parent)
            }
        }
    }

    /// If two states are never active together, the level where they part and its child around `one`.
    pub fn fork(&self, one: StateId, other: StateId) -> Option<(StateId, StateId)> {
        let mut levels = self.levels_around(one);
        let (level, child) = levels.find(|&(level, _)| self.contains(level, other))?;
        (level != other && !self.contains(child, other)).then_some((level, child))
    }

    /// The parallel state that has `one` and `other` in two of its regions, if there is one.
    pub fn parallel_between(&self, one: StateId, other: StateId) -> Option<StateId> {
        let mut around = self.regions_around(one);
        let (parallel, region) = around.find(|&(parallel, _)| self.contains(parallel, other))?;
        (parallel != other && !self.contains(region, other)).then_some(parallel)
    }

    /// The parallel states that strictly enclose `state`, nearest first, each with its region that
    /// is or contains `state`.
    pub fn regions_around(&self, state: StateId) -> impl Iterator<Item = (StateId, StateId)> {
        let steps = self.lineage(state).skip(1).zip(self.lineage(state));
        steps.filter(|&(parent, _)| self[parent].shape == Shape::Parallel)
    }
}

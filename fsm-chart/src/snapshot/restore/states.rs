//! Restoring the entered states, and history.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::Restorer;
use crate::snapshot::{Dropped, RestoreError, SavedState};
use crate::{Shape, StateId};

/// The states that are yet to be placed, by their parents, each with what was saved of it.
type Piles<'a> = BTreeMap<StateId, Vec<(StateId, &'a SavedState)>>;

impl Restorer<'_> {
    pub(super) fn states(&mut self, saved: &[SavedState]) {
        let mut piles = self.piles(saved);
        self.fill(StateId::ROOT, true, &mut piles);
        if let Some((_, orphan)) = piles.values().flatten().next() {
            self.refuse(RestoreError::MisplacedState(orphan.path.clone()));
        }
        self.write(self.plan.summary().started, (!saved.is_empty()).into());

        for SavedState { path, .. } in innermost(saved) {
            if self.entered(path).is_none() {
                self.dropped.push(Dropped::State {
                    saved: path.clone(),
                    instead: self.names.path(self.stand_in(path)).into(),
                });
            }
        }
    }

    fn piles<'a>(&mut self, saved: &'a [SavedState]) -> Piles<'a> {
        let (mut piles, mut piled) = (Piles::new(), BTreeSet::new());
        for (position, state) in saved.iter().enumerate() {
            let found = self.names.state(&state.path);
            if self.is_vacated(found, &state.path, &saved[position + 1..]) {
                continue;
            }
            let Some(mut id) = found else {
                self.refuse(RestoreError::MissingState(state.path.clone()));
                continue;
            };
            // A state that has moved enters its new parents, which get its clock.
            while id != StateId::ROOT && piled.insert(id) {
                let parent = self.plan.get(id).parent;
                piles.entry(parent).or_default().push((id, state));
                id = parent;
            }
        }
        piles
    }

    /// Whether all that was saved inside `path`, which comes first in `later`, has moved elsewhere.
    fn is_vacated(&self, found: Option<StateId>, path: &str, later: &[SavedState]) -> bool {
        let inside = later.iter().take_while(|it| is_inside(&it.path, path));
        let inside = &later[..inside.count()];
        let is_elsewhere = |leaf| !found.is_some_and(|outer| self.plan.contains(outer, leaf));
        !inside.is_empty()
            && innermost(inside).all(|it| self.names.state(&it.path).is_some_and(is_elsewhere))
    }

    /// Places what is entered inside `parent`. Where nothing was saved, that is its initial state.
    fn fill(&mut self, parent: StateId, is_active: bool, piles: &mut Piles) {
        let plan = self.plan;
        let saved = piles.remove(&parent).unwrap_or_default();
        let Shape::Exclusive(initial) = plan.get(parent).shape else {
            return (plan.children(parent)).for_each(|region| self.fill(region, is_active, piles));
        };
        let mut pile = Vec::new();
        for (child, saved) in saved {
            if !pile.is_empty() && !plan.get(child).pushed {
                self.refuse(RestoreError::MisplacedState(saved.path.clone()));
                pile.clear();
            }
            pile.push((child, saved.ticks.min(plan.summary().clock.limit())));
        }
        if pile.is_empty() {
            pile.push((initial, 0));
        }
        let seat = plan.get(initial).seat;
        for (position, &(child, ticks)) in pile.iter().enumerate() {
            let is_active = is_active && position + 1 == pile.len();
            if is_active {
                self.write(seat.lane, child.0.into());
                self.write(seat.clock, ticks);
            } else if let Some(stack) = seat.stack {
                stack.push(&mut self.registers, child, ticks);
            }
            self.fill(child, is_active, piles);
        }
    }

    fn entered(&self, path: &str) -> Option<StateId> {
        let state = self.names.state(path)?;
        self.agent().clock_of(state).map(|_| state)
    }

    /// The innermost state that has taken the place of the one at `lost`.
    fn stand_in(&self, lost: &str) -> StateId {
        let (plan, agent) = (self.plan, self.agent());
        let parents = lost.match_indices('.').map(|(dot, _)| &lost[..dot]);
        let nearest = parents.map_while(|path| self.entered(path)).last();
        let mut state = nearest.unwrap_or(StateId::ROOT);
        loop {
            let entered = plan
                .children(state)
                .filter(|&it| agent.clock_of(it).is_some());
            match entered.min_by_key(|&child| !agent.is_in(child)) {
                Some(child) => state = child,
                None => return state,
            }
        }
    }

    pub(super) fn history(&mut self, remembered: &[String]) {
        let plan = self.plan;
        let mut found: Vec<_> = (remembered.iter())
            .map(|path| (path, self.names.state(path)))
            .collect();
        // A state that has moved in does not displace one that was remembered there.
        found.sort_by_key(|&(path, child)| child.is_none_or(|it| self.names.path(it) != path));
        for (path, child) in found {
            let child = child.filter(|&it| plan.get(it).shape != Shape::Final);
            let slot = child.and_then(|child| plan.get(plan.get(child).parent).history);
            let agent = self.agent();
            let is_free = |&slot: &_| agent.has_started() && agent.state_in(slot) == StateId::NONE;
            match child.zip(slot.filter(is_free)) {
                Some((child, slot)) => self.write(slot, child.0.into()),
                None => self.dropped.push(Dropped::History(path.clone())),
            }
        }
    }
}

/// Those of `states` inside which nothing was saved.
fn innermost(states: &[SavedState]) -> impl Iterator<Item = &SavedState> {
    let next = states.iter().skip(1).map(Some).chain([None]);
    let pairs = states.iter().zip(next);
    pairs
        .filter(|(state, next)| !next.is_some_and(|next| is_inside(&next.path, &state.path)))
        .map(|(state, _)| state)
}

fn is_inside(inner: &str, outer: &str) -> bool {
    let rest = inner.strip_prefix(outer);
    rest.is_some_and(|rest| rest.starts_with('.'))
}

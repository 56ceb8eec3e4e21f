//! Moving an agent to the latest edit of its file.

use std::sync::Arc;

use fsm_chart::{Kind, StateId};
use fsm_table::Instance;

use super::agent::{Agent, Reloaded};
use super::bridge::PAIRED;
use super::{Callback, Calls, Compiled};
use crate::file::Version;

/// A state that has had its `enter` callback and no `exit`.
struct Entered<S> {
    state: S,
    is_paused: bool,
    ticks: u64,
}

impl<M: Compiled, const PARAMS: usize> Agent<M, PARAMS> {
    /// Takes up the latest edit, if there is a new one, and calls back for what that changes.
    pub(super) fn catch_up<B: ?Sized>(&mut self, behavior: &mut B)
    where
        M: Calls<B>,
    {
        let number = self.reloaded.as_ref().map_or(0, |it| it.version.number);
        if let Some(version) = M::source().newer_than(number) {
            let before = self.entered();
            self.move_to(version);
            for (callback, ticks) in changes(&before, &self.entered()) {
                self.compiled.call(callback, ticks, behavior);
            }
        }
    }

    fn move_to(&mut self, version: Arc<Version>) {
        let mut instance = Instance::restore_nearest(&version.definition, &self.snapshot());
        if self.inspect(|old| old.plan.summary().random.is_none()) {
            instance.reseed(self.seed);
        }
        let defaults = Instance::new(&version.definition);
        for ((param, kind, handle), assigned) in version.names.params::<M>().zip(self.assigned) {
            if !assigned
                && kind != Kind::Trigger
                && let Some(Ok(default)) = handle.map(|handle| defaults.get(handle))
            {
                self.compiled.set(param, default).expect(PAIRED);
            }
        }
        self.reloaded = Some(Reloaded { instance, version });
    }

    /// Parents first.
    fn entered(&self) -> Vec<Entered<M::State>> {
        let mut states = Vec::new();
        self.visit(|state| states.push(state), |_| {});
        self.inspect(|agent| {
            let mut ids = Vec::new();
            if agent.has_started() {
                agent.visit(StateId::ROOT, &mut |id| ids.push(id), &mut |_| {});
            }
            let entered = |(state, id)| Entered {
                state,
                is_paused: agent.is_paused(id),
                ticks: agent.clock_of(id).unwrap_or(0),
            };
            states.into_iter().zip(ids).map(entered).collect()
        })
    }
}

/// The callbacks for an edit that moved an agent, so that every enter still gets one exit.
fn changes<M: Compiled>(
    before: &[Entered<M::State>],
    after: &[Entered<M::State>],
) -> Vec<(Callback<M>, u64)> {
    let is_paused_in = |list: &[Entered<M::State>], state| {
        let found = list.iter().find(|other| other.state == state);
        found.map(|other| other.is_paused)
    };
    let mut calls = Vec::new();
    for old in before.iter().rev() {
        match (old.is_paused, is_paused_in(after, old.state)) {
            (_, None) => calls.push((Callback::Exit(old.state), old.ticks)),
            (false, Some(true)) => calls.push((Callback::Pause(old.state), old.ticks)),
            _ => {}
        }
    }
    for new in after {
        match (is_paused_in(before, new.state), new.is_paused) {
            (None, is_paused) => {
                calls.push((Callback::Enter(new.state), new.ticks));
                calls.extend(is_paused.then_some((Callback::Pause(new.state), new.ticks)));
            }
            (Some(true), false) => calls.push((Callback::Resume(new.state), new.ticks)),
            _ => {}
        }
    }
    calls
}

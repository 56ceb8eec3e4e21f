//! An agent's steps, each of which first takes up the latest edit.

use std::sync::Arc;

use fsm_chart::{Kind, StateId};
use fsm_runtime::Taken;
use fsm_table::{Instance, State};

use super::agent::{Agent, Reloaded};
use super::bridge::{Bridge, pull_triggers, push_params};
use super::{Callback, Calls, Compiled};
use crate::file::Version;

/// How far to advance.
#[derive(Clone, Copy)]
pub enum Pace {
    /// One round of transitions.
    Update,
    /// Rounds until none passes.
    Settle,
}

/// A state that has had its `enter` callback and no `exit`.
struct Entered<S> {
    state: S,
    is_paused: bool,
    ticks: u64,
}

#[expect(missing_docs, reason = "the generated methods have the docs")]
impl<M: Compiled, const PARAMS: usize> Agent<M, PARAMS> {
    pub fn advance<B: ?Sized, const N: usize>(
        &mut self,
        pace: Pace,
        dt: f32,
        behavior: &mut B,
    ) -> Taken<M::Transition, N>
    where
        M: Calls<B>,
    {
        let transitions = self.step(
            behavior,
            |compiled, behavior| match pace {
                Pace::Update => compiled.update(dt, behavior).to_vec(),
                Pace::Settle => compiled.settle(dt, behavior).to_vec(),
            },
            |instance, bridge| {
                let taken = match pace {
                    Pace::Update => instance.update(dt, bridge),
                    Pace::Settle => instance.settle(dt, bridge),
                };
                taken
                    .iter()
                    .map(|&it| bridge.names.transition::<M>(it))
                    .collect()
            },
        );
        let mut taken = Taken::empty(M::FILLER);
        transitions.into_iter().for_each(|it| taken.push(it));
        taken
    }

    pub fn force_state<B: ?Sized>(&mut self, state: M::State, behavior: &mut B)
    where
        M: Calls<B>,
    {
        self.step(
            behavior,
            |compiled, behavior| compiled.force_state(state, behavior),
            |instance, bridge| {
                if let Some(state) = bridge.names.handle(state) {
                    let forced = instance.force_state(state, bridge);
                    forced.expect("the handle is from this definition");
                }
            },
        );
    }

    pub fn push_state<B: ?Sized>(&mut self, state: M::State, behavior: &mut B) -> bool
    where
        M: Calls<B>,
    {
        self.attempt(state, behavior, M::push_state, |it, state, bridge| {
            it.push_state(state, bridge)
        })
    }

    pub fn pop_state<B: ?Sized>(&mut self, state: M::State, behavior: &mut B) -> bool
    where
        M: Calls<B>,
    {
        self.attempt(state, behavior, M::pop_state, |it, state, bridge| {
            it.pop_state(state, bridge)
        })
    }

    pub fn clear_paused<B: ?Sized>(&mut self, behavior: &mut B)
    where
        M: Calls<B>,
    {
        self.step(behavior, M::clear_paused, |it, bridge| {
            it.clear_paused(bridge)
        });
    }

    pub fn stop<B: ?Sized>(&mut self, behavior: &mut B)
    where
        M: Calls<B>,
    {
        self.step(behavior, M::stop, |it, bridge| it.stop(bridge));
    }

    /// A step to or from `state`, which fails if an edit has removed that state.
    fn attempt<B: ?Sized>(
        &mut self,
        state: M::State,
        behavior: &mut B,
        as_compiled: fn(&mut M, M::State, &mut B) -> bool,
        interpreted: fn(&mut Instance, State, &mut Bridge<M, B>) -> bool,
    ) -> bool
    where
        M: Calls<B>,
    {
        self.step(
            behavior,
            |compiled, behavior| as_compiled(compiled, state, behavior),
            |instance, bridge| {
                let state = bridge.names.handle(state);
                state.is_some_and(|state| interpreted(instance, state, bridge))
            },
        )
    }

    fn step<B: ?Sized, T>(
        &mut self,
        behavior: &mut B,
        as_compiled: impl FnOnce(&mut M, &mut B) -> T,
        interpreted: impl FnOnce(&mut Instance, &mut Bridge<M, B>) -> T,
    ) -> T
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
        self.assigned = [true; PARAMS];

        let compiled = &mut self.compiled;
        let Some(Reloaded { instance, version }) = &mut self.reloaded else {
            return as_compiled(compiled, behavior);
        };
        let names = &version.names;
        push_params(compiled, names, |param, value| instance.set(param, value));
        let mut bridge = Bridge {
            compiled,
            names,
            behavior,
        };
        let outcome = interpreted(instance, &mut bridge);
        pull_triggers(compiled, names, |param| instance.get(param));
        outcome
    }

    fn move_to(&mut self, version: Arc<Version>) {
        let mut instance = Instance::restore_nearest(&version.definition, &self.snapshot());
        if self.inspect(|old| old.chart.summary().random.is_none()) {
            instance.reseed(self.seed);
        }
        let defaults = Instance::new(&version.definition);
        for ((param, kind, handle), assigned) in version.names.params::<M>().zip(self.assigned) {
            if !assigned
                && kind != Kind::Trigger
                && let Some(Ok(default)) = handle.map(|handle| defaults.get(handle))
            {
                let set = self.compiled.set(param, default);
                set.expect("parameters are paired only with those of their own type");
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
            if agent.registers[agent.chart.summary().started.index()] != 0 {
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

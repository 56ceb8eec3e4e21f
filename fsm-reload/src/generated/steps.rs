//! An agent's steps, each of which first takes up the latest edit.

use fsm_runtime::Taken;
use fsm_table::{Instance, State};

use super::agent::Agent;
use super::bridge::Bridge;
use super::{Calls, Compiled};

/// How far to advance.
#[derive(Clone, Copy)]
pub enum Pace {
    /// One round of transitions.
    Update,
    /// Rounds until none passes.
    Settle,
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
                    .map(|&it| bridge.names().transition::<M>(it))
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
                if let Some(state) = bridge.names().handle(state) {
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
                let state = bridge.names().handle(state);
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
        self.catch_up(behavior);
        self.assigned = [true; PARAMS];

        let compiled = &mut self.compiled;
        let Some(reloaded) = &mut self.reloaded else {
            let outcome = as_compiled(compiled, behavior);
            compiled.inbox().clear();
            return outcome;
        };
        reloaded.take_writes(compiled);
        let mut bridge = Bridge {
            compiled,
            version: &reloaded.version,
            behavior,
        };
        let outcome = interpreted(&mut reloaded.instance, &mut bridge);
        reloaded.show(compiled);
        outcome
    }
}

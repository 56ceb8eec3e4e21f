//! An agent's steps, each of which first takes up the latest edit.

use fsm_chart::{Order, Recordable, Tape};
use fsm_runtime::Taken;
use fsm_table::Instance;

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
        tape: &mut impl Tape,
        pace: Pace,
        dt: f32,
        behavior: &mut B,
    ) -> Taken<M::Transition, N>
    where
        M: Calls<B>,
    {
        let transitions = self.step(
            tape,
            behavior,
            |compiled, tape, behavior| match pace {
                Pace::Update => compiled.update_on(tape, dt, behavior).to_vec(),
                Pace::Settle => compiled.settle_on(tape, dt, behavior).to_vec(),
            },
            |instance, tape, bridge| {
                let taken = match pace {
                    Pace::Update => instance.update_on(tape, dt, bridge),
                    Pace::Settle => instance.settle_on(tape, dt, bridge),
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

    /// A step from code, which fails if an edit has removed its state.
    pub fn obey<B: ?Sized>(
        &mut self,
        tape: &mut impl Tape,
        order: Order<M::State>,
        behavior: &mut B,
    ) -> bool
    where
        M: Calls<B>,
    {
        self.step(
            tape,
            behavior,
            |compiled, tape, behavior| compiled.obey_on(tape, order, behavior),
            |instance, tape, bridge| {
                let order = order.convert(|state| bridge.names().handle(state));
                order.is_some_and(|order| instance.obey_on(tape, order, bridge))
            },
        )
    }

    fn step<B: ?Sized, R, T>(
        &mut self,
        tape: &mut R,
        behavior: &mut B,
        as_compiled: impl FnOnce(&mut M, &mut R, &mut B) -> T,
        interpreted: impl FnOnce(&mut Instance, &mut R, &mut Bridge<M, B>) -> T,
    ) -> T
    where
        M: Calls<B>,
    {
        self.catch_up(behavior);
        self.assigned = [true; PARAMS];

        let compiled = &mut self.compiled;
        let Some(reloaded) = &mut self.reloaded else {
            let outcome = as_compiled(compiled, tape, behavior);
            compiled.inbox().clear();
            return outcome;
        };
        reloaded.take_writes(compiled);
        let mut bridge = Bridge {
            compiled,
            version: &reloaded.version,
            behavior,
        };
        let outcome = interpreted(&mut reloaded.instance, tape, &mut bridge);
        reloaded.show(compiled);
        outcome
    }
}

//! Moving an agent to the latest edit of its file.

use std::sync::Arc;

use fsm_chart::{Plan, Slot, StateId, Type};
use fsm_runtime::internal::{LIBRARY, Numbered};

use super::agent::Agent;
use super::reloaded::Reloaded;
use super::{Callback, Calls, Compiled, lending};
use crate::file::Version;

/// A state that has had its `enter` callback and no `exit`.
#[derive(Clone)]
pub(super) struct Entered {
    /// In the built plan.
    state: StateId,
    is_paused: bool,
    ticks: u64,
}

impl Entered {
    fn variant<M: Compiled>(&self) -> M::State {
        M::STATES[self.state.index() - 1]
    }
}

impl<M: Compiled, const PARAMS: usize> Agent<M, PARAMS> {
    /// Takes up the latest edit, and calls back for what edits have changed.
    pub(super) fn catch_up<B: ?Sized>(&mut self, behavior: &mut B)
    where
        M: Calls<B>,
    {
        self.take_up_edit();
        let Some(believed) = self.believed.take() else {
            return;
        };
        for (callback, ticks) in changes(&believed, &self.entered()) {
            if let Some(reloaded) = &mut self.reloaded {
                (*reloaded, _) = lending::lend(reloaded.clone(), &mut self.compiled, |compiled| {
                    compiled.call(callback, ticks, behavior)
                });
            }
        }
    }

    /// Moves to the latest edit, if there is a new one. Its callbacks wait for the next step.
    pub(super) fn take_up_edit(&mut self) {
        let number = self.reloaded.as_ref().map_or(0, |it| it.version.number);
        if let Some(version) = M::source().newer_than(number) {
            self.believed = self.believed.take().or_else(|| Some(self.entered()));
            self.move_to(version);
        }
    }

    fn move_to(&mut self, version: Arc<Version>) {
        let plan = version.definition.plan();
        let (mut registers, _) = fsm_chart::restore_nearest(plan, &LIBRARY, &self.capture());
        if self.inspect(|old| old.plan.summary().random.is_none()) {
            draw_from_seed(plan, &mut registers, self.seed);
        }
        for (param, pair) in version.names.params() {
            let old = self.reloaded.as_ref();
            if !self.assigned[param] {
                registers[pair.slot.index()] = plan.get(pair.slot).initial;
            } else if old.is_some_and(|old| old.version.names.param(param).is_none()) {
                // It is back in the file, and the game has kept its value meanwhile.
                self.compiled.inbox().resend(param);
            }
        }
        self.reloaded = Some(Reloaded::new(version, registers));
        self.take_writes();
    }

    /// Parents first.
    fn entered(&self) -> Vec<Entered> {
        let mut states = Vec::new();
        self.visit(|state| states.push(state), |_| {});
        self.inspect(|agent| {
            let entered = |state: M::State| {
                let id = match &self.reloaded {
                    None => state.id(),
                    Some(it) => it.version.names.id(state)?,
                };
                Some(Entered {
                    state: state.id(),
                    is_paused: agent.is_paused(id),
                    ticks: agent.clock_of(id).filter(|_| agent.has_started())?,
                })
            };
            states.into_iter().filter_map(entered).collect()
        })
    }
}

/// Replaces the generator that restoring made up, and the draws that it made.
fn draw_from_seed(plan: &Plan, registers: &mut [u64], seed: u64) {
    let Some(random) = plan.summary().random else {
        return;
    };
    let mut generator = (LIBRARY.seed)(seed);
    for (slot, register) in plan.ids::<Slot>().zip(&mut *registers) {
        if plan.get(slot).ty == Type::Draw && *register != 0 {
            *register = (LIBRARY.draw)(&mut generator).into();
        }
    }
    registers[random.index()] = generator;
}

/// The callbacks for an edit that moved an agent, so that every enter still gets one exit.
fn changes<M: Compiled>(before: &[Entered], after: &[Entered]) -> Vec<(Callback<M>, u64)> {
    let is_paused_in = |list: &[Entered], state| {
        let found = list.iter().find(|other| other.state == state);
        found.map(|other| other.is_paused)
    };
    let mut calls = Vec::new();
    for old in before.iter().rev() {
        match (old.is_paused, is_paused_in(after, old.state)) {
            (_, None) => calls.push((Callback::Exit(old.variant::<M>()), old.ticks)),
            (false, Some(true)) => calls.push((Callback::Pause(old.variant::<M>()), old.ticks)),
            _ => {}
        }
    }
    for new in after {
        match (is_paused_in(before, new.state), new.is_paused) {
            (None, is_paused) => {
                calls.push((Callback::Enter(new.variant::<M>()), new.ticks));
                calls.extend(is_paused.then_some((Callback::Pause(new.variant::<M>()), new.ticks)));
            }
            (Some(true), false) => calls.push((Callback::Resume(new.variant::<M>()), new.ticks)),
            _ => {}
        }
    }
    calls
}

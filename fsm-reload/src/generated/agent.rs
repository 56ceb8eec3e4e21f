//! One agent: its inputs, its questions and its snapshots. Its steps are in `steps`.

use std::fmt::{self, Debug, Formatter};
use std::sync::Arc;

use fsm_chart::{Agent as Registers, Dropped, RestoreError, Snapshot};
use fsm_runtime::internal::{LIBRARY, Numbered};
use fsm_runtime::{Signal, Value, WrongType};
use fsm_table::{Instance, State};

use super::Compiled;
use super::bridge::push_params;
use crate::file::Version;

/// The inside of a reloading `Machine` with `PARAMS` parameters, whose methods it has.
#[derive(Clone)]
pub struct Agent<M, const PARAMS: usize> {
    /// The parameters and, until the first reload, everything else.
    pub compiled: M,
    /// The parameters that are no longer to follow the file's defaults.
    pub(super) assigned: [bool; PARAMS],
    /// For when an edit brings chance to a machine that had none.
    pub(super) seed: u64,
    pub(super) reloaded: Option<Reloaded>,
}

#[derive(Clone)]
pub(super) struct Reloaded {
    /// Its parameters are brought up to date before each use.
    pub(super) instance: Instance,
    pub(super) version: Arc<Version>,
}

impl Reloaded {
    fn ask<T>(&self, state: impl Numbered, question: fn(&Instance, State) -> T) -> Option<T> {
        Some(question(&self.instance, self.version.names.handle(state)?))
    }
}

#[expect(missing_docs, reason = "the generated methods have the docs")]
impl<M: Compiled, const PARAMS: usize> Agent<M, PARAMS> {
    pub const fn new(compiled: M, seed: u64) -> Self {
        Self {
            compiled,
            assigned: [false; PARAMS],
            seed,
            reloaded: None,
        }
    }

    /// An agent that goes on from where `compiled` is.
    pub const fn adopt(compiled: M) -> Self {
        Self {
            compiled,
            assigned: [true; PARAMS],
            seed: 0,
            reloaded: None,
        }
    }

    /// The compiled machine that comes nearest to this agent.
    pub fn to_compiled(&self) -> M {
        let Some(reloaded) = &self.reloaded else {
            return self.compiled;
        };
        let mut compiled = Self::restore_compiled(&reloaded.instance.snapshot());
        for &param in M::PARAMS {
            let copied = compiled.set(param, self.compiled.get(param));
            copied.expect("both are the same machine");
        }
        compiled
    }

    /// The machine on which to set the parameter with this number.
    pub const fn assign(&mut self, param: usize) -> &mut M {
        self.assigned[param] = true;
        &mut self.compiled
    }

    pub fn set(&mut self, param: M::Param, value: Value) -> Result<(), WrongType> {
        self.compiled.set(param, value)?;
        for (assigned, &other) in self.assigned.iter_mut().zip(M::PARAMS) {
            *assigned |= other == param;
        }
        Ok(())
    }

    pub fn send(&mut self, event: impl Signal) -> bool {
        self.compiled.send(event)
    }

    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.compiled.reseed(seed);
        if let Some(reloaded) = &mut self.reloaded {
            reloaded.instance.reseed(seed);
        }
    }

    pub fn state(&self) -> M::State {
        match &self.reloaded {
            None => self.compiled.state(),
            Some(it) => it.version.names.state::<M>(it.instance.state()),
        }
    }

    pub fn is_in(&self, state: M::State) -> bool {
        match &self.reloaded {
            None => self.compiled.is_in(state),
            Some(it) => it.ask(state, Instance::is_in) == Some(true),
        }
    }

    pub fn is_paused(&self, state: M::State) -> bool {
        match &self.reloaded {
            None => self.compiled.is_paused(state),
            Some(it) => it.ask(state, Instance::is_paused) == Some(true),
        }
    }

    pub fn is_finished(&self) -> bool {
        match &self.reloaded {
            None => self.compiled.is_finished(),
            Some(it) => it.instance.is_finished(),
        }
    }

    pub fn time_in(&self, state: M::State) -> Option<f32> {
        match &self.reloaded {
            None => self.compiled.time_in(state),
            Some(it) => it.ask(state, Instance::time_in)?,
        }
    }

    pub fn time_in_state(&self) -> f32 {
        self.time_in(self.state()).unwrap_or(0.0)
    }

    pub fn active(&self) -> impl Iterator<Item = M::State> + use<M, PARAMS> {
        let mut active = Vec::new();
        self.visit(|state| active.push(state), |_| {});
        active.retain(|&state| self.is_in(state));
        active.into_iter()
    }

    pub fn visit(&self, mut pre: impl FnMut(M::State), mut post: impl FnMut(M::State)) {
        match &self.reloaded {
            None => self.compiled.visit(pre, post),
            Some(Reloaded { instance, version }) => instance.visit(
                |state| pre(version.names.state::<M>(state)),
                |state| post(version.names.state::<M>(state)),
            ),
        }
    }

    /// Shows `look` the agent as the plan of its version lays it out.
    pub(super) fn inspect<T>(&self, look: impl FnOnce(Registers) -> T) -> T {
        let Some(Reloaded { instance, version }) = &self.reloaded else {
            return look(Registers {
                plan: M::source().built.plan,
                registers: self.compiled.to_registers().as_ref(),
            });
        };
        let mut instance = instance.clone();
        push_params(&self.compiled, &version.names, |param, value| {
            instance.set(param, value)
        });
        look(instance.agent())
    }

    pub fn explain(&self) -> String {
        self.inspect(|Registers { plan, registers }| {
            let explanation = fsm_chart::Explanation {
                plan,
                library: &LIBRARY,
                registers: registers.to_vec(),
                room: vec![fsm_chart::Choice::default(); plan.summary().most_chosen as usize],
                fuel: u64::MAX,
            };
            explanation.to_string()
        })
    }

    pub fn snapshot(&self) -> Snapshot {
        self.inspect(fsm_chart::capture)
    }

    pub fn restore(snapshot: &Snapshot) -> Result<Self, RestoreError> {
        let (agent, _) = Self::restore_reporting(snapshot);
        agent.inspect(|it| fsm_chart::restore(it.plan, &LIBRARY, snapshot))?;
        Ok(agent)
    }

    pub fn restore_reporting(snapshot: &Snapshot) -> (Self, Vec<Dropped>) {
        let reloaded = M::source().newer_than(0).map(|version| Reloaded {
            instance: Instance::restore_nearest(&version.definition, snapshot),
            version,
        });
        let agent = Self {
            reloaded,
            ..Self::adopt(Self::restore_compiled(snapshot))
        };
        let (_, dropped) =
            agent.inspect(|it| fsm_chart::restore_nearest(it.plan, &LIBRARY, snapshot));
        (agent, dropped)
    }

    fn restore_compiled(snapshot: &Snapshot) -> M {
        let plan = M::source().built.plan;
        M::with_registers(&fsm_chart::restore_nearest(plan, &LIBRARY, snapshot).0)
    }
}

impl<M: Compiled, const PARAMS: usize> PartialEq for Agent<M, PARAMS> {
    fn eq(&self, other: &Self) -> bool {
        match (&self.reloaded, &other.reloaded) {
            (None, None) => self.compiled == other.compiled,
            _ => self.snapshot() == other.snapshot(),
        }
    }
}

impl<M: Compiled, const PARAMS: usize> Debug for Agent<M, PARAMS> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.to_compiled().fmt(f)
    }
}

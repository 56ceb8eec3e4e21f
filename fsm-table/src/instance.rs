//! One agent: its inputs, its questions and its snapshots. Its steps are in `steps`.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Display, Formatter};

use fsm_chart::account::{Entry, Fact};
use fsm_chart::{Agent, Choice, Dropped, Explanation, RestoreError, Slot, Snapshot, StateId};
use fsm_runtime::internal::{LIBRARY, Random, seconds};
use fsm_runtime::{Signal, Value};

use crate::{Definition, Error, Formula, Param, State, Transition};

/// One agent of a [`Definition`]. It has the methods of a generated `Machine`, with handles in
/// place of enums.
#[derive(Clone)]
pub struct Instance {
    pub(crate) definition: Definition,
    pub(crate) registers: Box<[u64]>,
}

impl Instance {
    /// An agent with default parameters and seed 0. Its first update starts it.
    #[must_use]
    pub fn new(definition: &Definition) -> Self {
        Self::with_seed(definition, 0)
    }

    /// An agent whose random draws follow from `seed`.
    #[must_use]
    pub fn with_seed(definition: &Definition, seed: u64) -> Self {
        let plan = &definition.0.plan;
        let registers = plan.ids().map(|slot: Slot| plan.get(slot).initial);
        let mut instance = Self {
            definition: definition.clone(),
            registers: registers.collect(),
        };
        instance.reseed(seed);
        instance
    }

    /// Restarts the random draws from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        if let Some(slot) = self.definition.0.summary.random {
            self.registers[slot.index()] = Random::new(seed).0;
        }
    }

    /// The definition that it runs.
    #[must_use]
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The value of `param`.
    ///
    /// # Errors
    ///
    /// If this machine has no such parameter.
    pub fn get(&self, param: Param) -> Result<Value, Error> {
        self.definition.0.get(&self.registers, param)
    }

    /// Sets `param`. For a trigger, `true` fires it.
    ///
    /// # Errors
    ///
    /// If this machine has no such parameter, or it has another type.
    pub fn set(&mut self, param: Param, value: impl Into<Value>) -> Result<(), Error> {
        self.definition
            .0
            .set(&mut self.registers, param, value.into())
    }

    /// Fires `trigger`, for the next update only.
    ///
    /// # Errors
    ///
    /// If this machine has no such trigger.
    pub fn fire(&mut self, trigger: Param) -> Result<(), Error> {
        self.definition.0.fire(&mut self.registers, trigger)
    }

    /// Fires a trigger that `carries` a value.
    ///
    /// # Errors
    ///
    /// If this machine has no such trigger, or it carries something of another type.
    pub fn fire_with(&mut self, trigger: Param, value: impl Into<Value>) -> Result<(), Error> {
        (self.definition.0).fire_with(&mut self.registers, trigger, value.into())
    }

    /// The value of `formula`.
    ///
    /// # Errors
    ///
    /// If this machine has no such formula.
    pub fn formula(&self, formula: Formula) -> Result<Value, Error> {
        self.definition.0.formula(&self.registers, formula)
    }

    /// Fires the trigger with the name of `event`, and returns whether there is one. It takes the
    /// `Event` of any machine, or a name.
    pub fn send(&mut self, event: impl Signal) -> bool {
        let param = self.definition.0.params.find(event.key());
        param.is_some_and(|param| self.fire(Param(param)).is_ok())
    }

    /// The agent with these registers, which are laid out by the plan of `definition`.
    #[doc(hidden)]
    #[must_use]
    pub fn from_registers(definition: &Definition, registers: &[u64]) -> Self {
        Self {
            definition: definition.clone(),
            registers: registers.into(),
        }
    }

    /// Its registers, with their plan.
    #[doc(hidden)]
    #[must_use]
    pub fn agent(&self) -> Agent<'_> {
        Agent {
            plan: &self.definition.0.plan,
            registers: &self.registers,
        }
    }

    /// The first active leaf.
    #[must_use]
    pub fn state(&self) -> State {
        self.definition.0.state(self.agent().leaf())
    }

    /// Whether `state` is active.
    #[must_use]
    pub fn is_in(&self, state: State) -> bool {
        self.definition
            .0
            .state_id(state)
            .is_some_and(|state| self.agent().is_in(state))
    }

    /// Whether `state` is paused.
    #[must_use]
    pub fn is_paused(&self, state: State) -> bool {
        self.definition
            .0
            .state_id(state)
            .is_some_and(|state| self.agent().is_paused(state))
    }

    /// Whether a top-level final state is active.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.agent().is_finished()
    }

    /// Seconds spent in the first active leaf.
    #[must_use]
    pub fn time_in_state(&self) -> f32 {
        self.time_in(self.state()).unwrap_or(0.0)
    }

    /// Seconds spent in `state`, not counting pauses, or `None` unless it is entered.
    #[must_use]
    pub fn time_in(&self, state: State) -> Option<f32> {
        self.agent()
            .clock_of(self.definition.0.state_id(state)?)
            .map(seconds)
    }

    /// The active states, parents first.
    pub fn active(&self) -> impl Iterator<Item = State> {
        self.definition.states().filter(|&state| self.is_in(state))
    }

    /// Calls `pre` before and `post` after the insides of each entered state. Paused states come
    /// before the one that covers them, oldest first.
    pub fn visit(&self, mut pre: impl FnMut(State), mut post: impl FnMut(State)) {
        let table = &self.definition.0;
        let (pre, post) = (&mut |state| pre(table.state(state)), &mut |state| {
            post(table.state(state))
        });
        self.agent().visit(StateId::ROOT, pre, post);
    }

    /// Answers "why is this agent stuck?": each transition and reaction that is being checked, with
    /// the live values and what blocks it.
    #[must_use]
    pub fn explain(&self) -> impl Display {
        self.explanation()
    }

    /// The same as data: hands `tell` the account of an update in which no time passes. The agent
    /// stays as it is.
    pub fn explain_with(&self, mut tell: impl FnMut(Fact<'_>)) {
        self.explanation().tell(&mut tell);
    }

    /// The file, line and description of a transition that this agent has taken. After a
    /// [`migrate`](Self::migrate), the number of an earlier one may have gone to another.
    #[must_use]
    pub fn describe(&self, transition: Transition) -> Option<Entry<'_>> {
        self.definition.0.state_id(transition.source)?;
        Entry::new(self.definition.plan(), transition.index()).filter(|it| !it.is_reaction())
    }

    fn explanation(&self) -> Explanation<'_, Box<[u64]>, Vec<Choice>> {
        let table = &self.definition.0;
        Explanation {
            plan: &table.plan,
            library: &LIBRARY,
            registers: self.registers.clone(),
            room: vec![Choice::default(); table.summary.most_chosen as usize],
            fuel: table.fuel,
        }
    }

    /// Saves everything about this agent, by name.
    #[must_use]
    pub fn snapshot(&self) -> Snapshot {
        fsm_chart::capture(self.agent())
    }

    /// The saved agent, which goes on as if it had never been saved. No callback runs.
    ///
    /// # Errors
    ///
    /// If a saved state is gone, or a parameter has changed type.
    pub fn restore(definition: &Definition, snapshot: &Snapshot) -> Result<Self, RestoreError> {
        let registers = fsm_chart::restore(&definition.0.plan, &LIBRARY, snapshot)?.into();
        Ok(Self {
            definition: definition.clone(),
            registers,
        })
    }

    /// Like `restore`, but where a saved state is gone the agent is in the initial state of its
    /// nearest surviving parent.
    #[must_use]
    pub fn restore_nearest(definition: &Definition, snapshot: &Snapshot) -> Self {
        Self::restore_reporting(definition, snapshot).0
    }

    /// Like `restore_nearest`, and lists what no longer fitted.
    #[must_use]
    pub fn restore_reporting(definition: &Definition, snapshot: &Snapshot) -> (Self, Vec<Dropped>) {
        let (registers, dropped) =
            fsm_chart::restore_nearest(definition.plan(), &LIBRARY, snapshot);
        let instance = Self {
            definition: definition.clone(),
            registers: registers.into(),
        };
        (instance, dropped)
    }

    /// Moves this agent to a reloaded definition, as a snapshot and `restore_nearest` would. It
    /// costs one comparison if the agent already runs `definition`.
    pub fn migrate(&mut self, definition: &Definition) {
        if !alloc::sync::Arc::ptr_eq(&self.definition.0, &definition.0) {
            *self = Self::restore_nearest(definition, &self.snapshot());
        }
    }
}

/// Agents are equal if they share a definition and would go on alike.
impl PartialEq for Instance {
    fn eq(&self, other: &Self) -> bool {
        alloc::sync::Arc::ptr_eq(&self.definition.0, &other.definition.0)
            && self.registers == other.registers
    }
}

impl Eq for Instance {}

impl Debug for Instance {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_tuple("Instance")
            .field(&self.definition.name())
            .field(&self.snapshot())
            .finish()
    }
}

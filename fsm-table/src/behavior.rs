//! Callbacks for a machine whose states are known only at run time.

use core::fmt::{self, Debug, Formatter};
use core::ops::{Deref, DerefMut};

use fsm_chart::{Agent, Scope, Sight, StateId};
use fsm_runtime::Value;
use fsm_runtime::internal::seconds;

use crate::table::Table;
use crate::{Error, Event, Formula, Param, State, Transition};

/// What an agent does. Every method has a default that does nothing, and `()` has only those.
///
/// To register closures per state instead, use [`Callbacks`](crate::Callbacks).
#[expect(
    unused_variables,
    reason = "the defaults name their arguments for the docs"
)]
pub trait Behavior {
    /// The agent's name, for the log of the `debug` feature.
    fn agent_name(&self) -> &str {
        ""
    }
    /// Runs at the start of each update, which makes it the place to set parameters.
    fn before_update(&mut self, cx: &mut Context<'_>, dt: f32) {}
    /// Runs when a transition is taken, after its exits and before its enters.
    fn transition(&mut self, transition: Transition, cx: &mut Context<'_>) {}
    /// Runs for each event. That of a transition comes just after `transition`.
    fn emit(&mut self, event: Event, cx: &mut Context<'_>) {}
    /// Runs when a state is entered.
    fn enter(&mut self, state: State, cx: &mut Context<'_>) {}
    /// Runs when a state is exited.
    fn exit(&mut self, state: State, cx: &mut Context<'_>) {}
    /// Runs when a state is paused.
    fn pause(&mut self, state: State, cx: &mut Context<'_>) {}
    /// Runs when a state is resumed.
    fn resume(&mut self, state: State, cx: &mut Context<'_>) {}
    /// Runs on each update for each active state.
    fn update(&mut self, state: State, cx: &mut UpdateContext<'_>, dt: f32) {}
    /// Runs on each update for each paused state.
    fn while_paused(&mut self, state: State, cx: &mut Context<'_>, dt: f32) {}

    /// Who is shown the work of the evaluator.
    #[doc(hidden)]
    #[inline(always)]
    fn audience(&self) -> Audience {
        Audience::Log
    }

    /// Is shown that work, for [`Audience::Itself`].
    #[doc(hidden)]
    fn see(&mut self, sight: Sight, scope: &Scope) {}

    /// Lets an update skip the walk over states that only callbacks need.
    #[doc(hidden)]
    fn is_silent(&self) -> bool {
        false
    }
}

/// Who is shown the work of the evaluator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// The log, if anyone is reading it.
    Log,
    /// The behavior.
    Itself,
    /// Not even the log.
    Nobody,
}

impl Behavior for () {
    #[inline(always)]
    fn is_silent(&self) -> bool {
        true
    }
}

/// What a callback may do: read and set parameters, and read the time.
pub struct Context<'a> {
    pub(crate) table: &'a Table,
    pub(crate) registers: &'a mut [u64],
    pub(crate) clock: Clock,
}

/// The clock that a callback is about. It is looked up only if the callback asks.
#[derive(Clone, Copy)]
pub(crate) enum Clock {
    /// The root stands for the first active leaf.
    Of(StateId),
    Stopped(u64),
}

impl Context<'_> {
    /// The value of `param`.
    ///
    /// # Errors
    ///
    /// If this machine has no such parameter.
    pub fn get(&self, param: Param) -> Result<Value, Error> {
        self.table.get(self.registers, param)
    }

    /// Sets `param`. For a trigger, `true` fires it.
    ///
    /// # Errors
    ///
    /// If this machine has no such parameter, or it has another type.
    pub fn set(&mut self, param: Param, value: impl Into<Value>) -> Result<(), Error> {
        self.table.set(self.registers, param, value.into())
    }

    /// Fires `trigger`, for the next time that transitions are chosen.
    ///
    /// # Errors
    ///
    /// If this machine has no such trigger.
    pub fn fire(&mut self, trigger: Param) -> Result<(), Error> {
        self.table.fire(self.registers, trigger)
    }

    /// Fires a trigger that `carries` a value.
    ///
    /// # Errors
    ///
    /// If this machine has no such trigger, or it carries something of another type.
    pub fn fire_with(&mut self, trigger: Param, value: impl Into<Value>) -> Result<(), Error> {
        self.table.fire_with(self.registers, trigger, value.into())
    }

    /// The value of `formula`.
    ///
    /// # Errors
    ///
    /// If this machine has no such formula.
    pub fn formula(&self, formula: Formula) -> Result<Value, Error> {
        self.table.formula(self.registers, formula)
    }

    /// Seconds spent in the state that the callback is about. For a transition that is its source,
    /// and for `before_update` the first active leaf.
    #[must_use]
    pub fn time_in_state(&self) -> f32 {
        seconds(self.ticks())
    }

    /// The same, exactly.
    #[doc(hidden)]
    #[must_use]
    pub fn ticks(&self) -> u64 {
        let agent = Agent {
            plan: &self.table.plan,
            registers: self.registers,
        };
        match self.clock {
            Clock::Of(StateId::ROOT) => agent.clock_of(agent.leaf()).unwrap_or(0),
            Clock::Of(state) => agent.clock_of(state).unwrap_or(0),
            Clock::Stopped(ticks) => ticks,
        }
    }

    /// The agent's registers.
    #[doc(hidden)]
    pub fn registers(&mut self) -> &mut [u64] {
        self.registers
    }
}

impl Debug for Context<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Context")
            .field("time_in_state", &self.time_in_state())
            .finish_non_exhaustive()
    }
}

/// What an update callback may do: all that a [`Context`] may, and `go_to`.
#[derive(Debug)]
pub struct UpdateContext<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) request: Option<State>,
}

impl UpdateContext<'_> {
    /// Asks for `force_state(target)` after this update's callbacks. A state's last request
    /// counts, and is dropped if the state is no longer active by then, or the target is unknown.
    pub fn go_to(&mut self, target: State) {
        self.request = Some(target);
    }
}

impl<'a> Deref for UpdateContext<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl DerefMut for UpdateContext<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}

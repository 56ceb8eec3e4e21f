//! What the parts of an edited machine are to the game's code.

use std::collections::{HashMap, HashSet};

use fsm_chart::{Plan, Slot, StateId};
use fsm_runtime::Signal;
use fsm_runtime::internal::Numbered;
use fsm_table::{Event, Formula, Param, State, Transition};

use super::Compiled;

/// The game has variants that the file has lost, and the file has parts that the game cannot name.
#[derive(Default)]
pub(crate) struct Names {
    /// For each variant of `State`.
    pub(super) states: Vec<Option<(StateId, State)>>,
    /// For each edited state, the variant of it or of its nearest ancestor that has one.
    pub(super) variants: HashMap<State, usize>,
    /// The same state or ancestor by number, for each edited state by number.
    pub(super) nearest: Vec<StateId>,
    /// For each variant of `Param`.
    pub(super) params: Vec<Option<ParamPair>>,
    /// For each field of `Formulas`.
    pub(super) formulas: Vec<Option<Formula>>,
    /// The new parameters that nothing can write.
    pub(super) constants: Vec<Slot>,
    /// The edited plan with the game's names, if `formerly` has changed any.
    pub(super) plan_as_built: Option<Plan>,
}

/// The edited parameter for one that was built.
pub(super) struct ParamPair {
    pub(super) slot: Slot,
    pub(super) handle: Param,
    /// For each value of an enum, its position in the built one.
    pub(super) values: Vec<Option<u64>>,
}

impl ParamPair {
    /// What the built register holds for the `edited` one. `None` for a new value of an enum.
    pub(super) fn as_built(&self, edited: u64) -> Option<u64> {
        match &self.values[..] {
            [] => Some(edited),
            values => values[edited as usize],
        }
    }
}

impl Names {
    /// `None` if the edit removed `state`.
    pub(super) fn handle(&self, state: impl Numbered) -> Option<State> {
        Some(self.states[state.id().index() - 1]?.1)
    }

    /// Likewise, in the edited plan.
    pub(super) fn id(&self, state: impl Numbered) -> Option<StateId> {
        Some(self.states[state.id().index() - 1]?.0)
    }

    /// `None` if `state` is new.
    pub(super) fn variant<M: Compiled>(&self, state: State) -> Option<M::State> {
        Some(self.nearest::<M>(state)).filter(|&it| self.handle(it) == Some(state))
    }

    pub(super) fn nearest<M: Compiled>(&self, state: State) -> M::State {
        M::STATES[self.variants[&state]]
    }

    pub(super) fn nearest_id(&self, state: StateId) -> StateId {
        self.nearest[state.index()]
    }

    /// `None` if the edit removed the built parameter with this number.
    pub(super) fn param(&self, number: usize) -> Option<&ParamPair> {
        self.params[number].as_ref()
    }

    /// The built parameters that are still there, by number.
    pub(super) fn params(&self) -> impl Iterator<Item = (usize, &ParamPair)> {
        (0..self.params.len()).filter_map(|number| Some((number, self.param(number)?)))
    }

    /// The states and parameters of the edited `plan` that have no variant.
    pub(crate) fn unknown<'a>(&self, plan: &'a Plan) -> Vec<&'a str> {
        let known: HashSet<Slot> = self.params().map(|(_, pair)| pair.slot).collect();
        let states = plan.states().filter(|&it| self.nearest_id(it) != it);
        let params = plan.params().filter(|(slot, _)| !known.contains(slot));
        let params = params.map(|(_, it)| plan.text(it.label.name));
        states.map(|it| plan.state_name(it)).chain(params).collect()
    }

    /// `None` if `event` is new.
    pub(super) fn event<M: Compiled>(event: Event) -> Option<M::Event> {
        M::EVENTS.iter().copied().find(|it| it.key() == event.key())
    }

    pub(super) fn transition<M: Compiled>(&self, transition: Transition) -> M::Transition {
        M::transition(
            transition.index().try_into().unwrap_or(u16::MAX),
            self.nearest::<M>(transition.source()),
            self.nearest::<M>(transition.target()),
            transition.event().and_then(Self::event::<M>),
        )
    }
}

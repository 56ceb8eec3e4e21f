//! Pairs the parts of an edited machine with the generated enums.

use std::collections::HashMap;

use fsm_chart::{Kind, Slot, StateId};
use fsm_runtime::Signal;
use fsm_runtime::internal::Numbered;
use fsm_table::{Definition, Event, Param, State, Transition};

use super::{Built, Compiled};

/// Everything in a definition has a variant, but a variant may have been removed from the file.
#[derive(Default)]
pub(crate) struct Names {
    /// For each variant of `State`.
    states: Vec<Option<State>>,
    /// The other way round.
    variants: HashMap<State, usize>,
    /// For each variant of `Param`.
    params: Vec<(Option<Param>, Kind)>,
}

/// The part of an edit that the game's code has no room for.
#[derive(Clone, Copy)]
pub(crate) enum Misfit {
    NewState(StateId),
    NewParam(Slot),
    RetypedParam(Slot),
    NewEvent(usize),
    TooManyRules,
}

impl Names {
    pub(crate) fn pair(built: &Built, definition: &Definition) -> Result<Self, Misfit> {
        let (old, new) = (built.chart, definition.chart());
        let mut names = Self {
            states: vec![None; old.states.len() - 1],
            variants: HashMap::new(),
            params: old.params.iter().map(|param| (None, param.kind)).collect(),
        };
        let states = positions(old.states[1..].iter().map(|state| state.key));
        for (id, state) in (1..).map(StateId).zip(definition.states()) {
            let &variant = states.get(new.state(id).key).ok_or(Misfit::NewState(id))?;
            names.states[variant] = Some(state);
            names.variants.insert(state, variant);
        }
        let params = positions(old.params.iter().map(|param| param.key));
        for (slot, handle) in (0..).map(Slot).zip(definition.params()) {
            let param = new.param(slot);
            let &variant = params.get(param.key).ok_or(Misfit::NewParam(slot))?;
            if old.params[variant].kind != param.kind {
                return Err(Misfit::RetypedParam(slot));
            }
            names.params[variant].0 = Some(handle);
        }
        let is_new = |event: Event| !built.events.contains(&event.key());
        match definition.events().position(is_new) {
            Some(index) => Err(Misfit::NewEvent(index)),
            None if new.summary().rules > built.most_rules => Err(Misfit::TooManyRules),
            None => Ok(names),
        }
    }

    /// `None` if the edit removed `state`.
    pub(super) fn handle(&self, state: impl Numbered) -> Option<State> {
        self.states[state.id().0 as usize - 1]
    }

    pub(super) fn state<M: Compiled>(&self, state: State) -> M::State {
        M::STATES[self.variants[&state]]
    }

    /// Each generated parameter with its type and, unless the edit removed it, its handle.
    pub(super) fn params<M: Compiled>(
        &self,
    ) -> impl Iterator<Item = (M::Param, Kind, Option<Param>)> {
        let pairs = M::PARAMS.iter().zip(&self.params);
        pairs.map(|(&param, &(handle, kind))| (param, kind, handle))
    }

    pub(super) fn event<M: Compiled>(event: Event) -> Option<M::Event> {
        M::EVENTS.iter().copied().find(|it| it.key() == event.key())
    }

    pub(super) fn transition<M: Compiled>(&self, transition: Transition) -> M::Transition {
        M::transition(
            transition.rule().try_into().unwrap_or(u16::MAX),
            self.state::<M>(transition.source()),
            self.state::<M>(transition.target()),
            transition.event().and_then(Self::event::<M>),
        )
    }
}

fn positions<'a>(keys: impl Iterator<Item = &'a str>) -> HashMap<&'a str, usize> {
    keys.zip(0..).collect()
}

//! Pairs the parts of an edited machine with the generated enums.

use std::collections::HashMap;

use fsm_chart::{EventId, Kind, Rule, Slot, StateId};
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
        let (old, new) = (built.plan, definition.plan());
        let mut names = Self {
            states: vec![None; old.states().count()],
            variants: HashMap::new(),
            params: old.params().map(|(_, param)| (None, param.kind)).collect(),
        };
        let states = positions(old.states().map(|id| old.text(old.get(id).label.key)));
        for (id, state) in new.states().zip(definition.states()) {
            let &variant = states
                .get(new.text(new.get(id).label.key))
                .ok_or(Misfit::NewState(id))?;
            names.states[variant] = Some(state);
            names.variants.insert(state, variant);
        }
        let params = positions(old.params().map(|(_, it)| old.text(it.label.key)));
        for ((slot, param), handle) in new.params().zip(definition.params()) {
            let &variant = params
                .get(new.text(param.label.key))
                .ok_or(Misfit::NewParam(slot))?;
            if names.params[variant].1 != param.kind {
                return Err(Misfit::RetypedParam(slot));
            }
            names.params[variant].0 = Some(handle);
        }
        let events = positions(old.ids().map(|id: EventId| old.text(old.get(id).label.key)));
        let is_new = |id: EventId| !events.contains_key(new.text(new.get(id).label.key));
        match new.ids().position(is_new) {
            Some(index) => Err(Misfit::NewEvent(index)),
            None if new.count::<Rule>() > built.most_rules => Err(Misfit::TooManyRules),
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

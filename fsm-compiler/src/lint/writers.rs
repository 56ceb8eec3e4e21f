//! Where the machine writes each parameter.

use std::collections::BTreeMap;

use crate::model::{Assignment, Machine, ParameterId, ReactionId, StateId, TransitionId};

#[derive(Clone, Copy)]
pub(super) enum Writer {
    Transition(TransitionId),
    Reaction(ReactionId),
    /// Its `onEnter`, `onExit` or `rates`.
    State(StateId),
}

pub(super) struct Writers(BTreeMap<ParameterId, Vec<Writer>>);

impl Writers {
    pub fn new(machine: &Machine) -> Self {
        let mut writers = BTreeMap::<_, Vec<_>>::new();
        let mut add = |assignments: &[Assignment], writer: Writer| {
            for assignment in assignments {
                writers
                    .entry(assignment.parameter)
                    .or_default()
                    .push(writer);
            }
        };
        for id in machine.transition_ids() {
            add(&machine[id].effects.set, Writer::Transition(id));
        }
        for id in machine.reaction_ids() {
            add(&machine[id].effects.set, Writer::Reaction(id));
        }
        for id in machine.state_ids() {
            let state = &machine[id];
            for assignments in [&state.on_enter.set, &state.on_exit.set, &state.rates] {
                add(assignments, Writer::State(id));
            }
        }
        Self(writers)
    }

    /// Transitions, then reactions, then states, each in their order.
    pub fn of(&self, parameter: ParameterId) -> &[Writer] {
        self.0.get(&parameter).map_or(&[], Vec::as_slice)
    }

    pub fn exist(&self) -> bool {
        !self.0.is_empty()
    }
}

impl Writer {
    pub fn reaction(self) -> Option<ReactionId> {
        match self {
            Self::Reaction(id) => Some(id),
            Self::Transition(_) | Self::State(_) => None,
        }
    }
}

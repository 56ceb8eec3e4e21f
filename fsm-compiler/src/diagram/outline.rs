//! All that a picture needs to know of a machine.

use std::ops::{Index, Range};

use super::words::{self, Labeller};
use crate::model::{Action, List, Machine, Shape, StateId, TransitionId};

/// A machine's states and transitions, in words. They have the numbers that they have in the model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// Starting with the root.
    pub states: Vec<OutlinedState>,
    /// Those of one list are in priority order.
    pub transitions: Vec<OutlinedTransition>,
}

/// A state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlinedState {
    /// Its own name. The root has the machine's.
    pub name: String,
    /// Its full dotted path.
    pub path: String,
    /// Its name, with what its outline does not tell.
    pub title: String,
    /// A line for each thing that it does without a transition.
    pub doings: Vec<String>,
    /// `None` for the root.
    pub parent: Option<StateId>,
    /// In written order.
    pub children: Vec<StateId>,
    /// The numbers of this state and everything inside it.
    pub subtree: Range<usize>,
    /// What it does with its children.
    pub shape: Shape,
}

/// A transition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlinedTransition {
    /// The state whose list it stands in.
    pub owner: StateId,
    /// Which list.
    pub list: List,
    /// What it waits for, then what it does.
    pub label: Vec<String>,
    /// Where it leads.
    pub way: Way,
}

/// Where a transition leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    /// To one state.
    To(StateId),
    /// To one of these, each with the words for its weight or score.
    Branch(Vec<(StateId, Option<String>)>),
    /// To a state that covers what is running.
    Push(StateId),
    /// Out of this covering state.
    Pop(StateId),
}

impl Way {
    /// The states that it may enter. A `pop` enters none.
    pub fn targets(&self) -> Vec<StateId> {
        match self {
            Self::To(target) | Self::Push(target) => vec![*target],
            Self::Branch(branches) => branches.iter().map(|&(target, _)| target).collect(),
            Self::Pop(_) => Vec::new(),
        }
    }
}

impl Outline {
    /// The machine as it was written.
    pub fn of(machine: &Machine) -> Self {
        let labeller = Labeller::new(machine);
        let states = machine.state_ids().map(|id| {
            let state = &machine[id];
            OutlinedState {
                name: state.name.value.clone(),
                path: state.path.clone(),
                title: words::title(machine, id),
                doings: labeller.doings(id),
                parent: state.parent,
                children: state.children.clone(),
                subtree: state.subtree.clone(),
                shape: state.shape,
            }
        });
        let transitions = machine.transition_ids().map(|id| {
            let transition = &machine[id];
            let way = match &transition.action {
                Action::To(targets) if targets.len() == 1 => Way::To(targets[0].state),
                Action::To(targets) | Action::Best(targets, _) => {
                    let words = labeller.branches(&transition.action, targets);
                    let states = targets.iter().map(|target| target.state);
                    Way::Branch(states.zip(words.into_iter().map(Some)).collect())
                }
                Action::Push(target) => Way::Push(*target),
                Action::Pop(covering) => Way::Pop(*covering),
            };
            OutlinedTransition {
                owner: transition.owner,
                list: transition.list,
                label: labeller.label(id),
                way,
            }
        });
        Self {
            states: states.collect(),
            transitions: transitions.collect(),
        }
    }

    /// Every state, starting with the root.
    pub fn state_ids(&self) -> impl Iterator<Item = StateId> + Clone + use<> {
        (0..self.states.len()).map(StateId)
    }

    /// `state`, then its parent, and so on up to the root.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> + Clone {
        std::iter::successors(Some(state), |&state| self[state].parent)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        self[outer].subtree.contains(&inner.0)
    }
}

impl Index<StateId> for Outline {
    type Output = OutlinedState;

    fn index(&self, id: StateId) -> &OutlinedState {
        &self.states[id.0]
    }
}

impl Index<TransitionId> for Outline {
    type Output = OutlinedTransition;

    fn index(&self, id: TransitionId) -> &OutlinedTransition {
        &self.transitions[id.0]
    }
}

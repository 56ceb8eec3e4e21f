//! The entered states, as a tree.

use fsm_compiler::model::{Machine, Shape, StateId};

use super::time::Ticks;

/// An entered state, with all that is entered inside it.
#[derive(Clone)]
pub struct Entered {
    pub state: StateId,
    pub clock: Ticks,
    /// The child on top, or every region. They are active if this state is.
    pub active: Vec<Entered>,
    /// The children that it covers, oldest first.
    pub paused: Vec<Entered>,
}

impl Entered {
    pub fn new(state: StateId, active: Vec<Self>) -> Self {
        Self {
            state,
            clock: 0,
            active,
            paused: Vec::new(),
        }
    }

    pub fn initial(machine: &Machine, state: StateId) -> Self {
        let children = match machine[state].shape {
            Shape::Exclusive { initial } => vec![initial],
            _ => machine[state].children.clone(),
        };
        let active = children
            .into_iter()
            .map(|child| Self::initial(machine, child));
        Self::new(state, active.collect())
    }

    /// The paused ones, oldest first, and then the active ones.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        self.paused.iter().chain(&self.active)
    }

    /// This state and all that is entered in it, in the order of step 6.
    pub fn all_entered(&self) -> Vec<&Self> {
        let inside = self.children().flat_map(Self::all_entered);
        [self].into_iter().chain(inside).collect()
    }

    /// This state and all that is active in it, in the order of step 6.
    pub fn all_active(&self) -> Vec<&Self> {
        let inside = self.active.iter().flat_map(Self::all_active);
        [self].into_iter().chain(inside).collect()
    }

    pub fn active_states(&self) -> Vec<StateId> {
        self.all_active().iter().map(|node| node.state).collect()
    }

    /// Each entered state, before its insides and again after them.
    pub fn tour(&self) -> Vec<StateId> {
        let inside = self.children().flat_map(Self::tour);
        [self.state]
            .into_iter()
            .chain(inside)
            .chain([self.state])
            .collect()
    }

    pub fn leaf(&self) -> &Self {
        self.active.first().map_or(self, Self::leaf)
    }

    pub fn find(&self, state: StateId) -> Option<&Self> {
        if self.state == state {
            return Some(self);
        }
        self.children().find_map(|child| child.find(state))
    }

    /// The node of a state that must be entered.
    pub fn node(&self, state: StateId) -> &Self {
        self.find(state).expect("the state is entered")
    }

    /// The node of a state that must be active.
    pub fn node_mut(&mut self, state: StateId) -> &mut Self {
        if self.state == state {
            return self;
        }
        let child = self.active.iter_mut().find(|child| child.is_active(state));
        child.expect("the state is active").node_mut(state)
    }

    pub fn is_entered(&self, state: StateId) -> bool {
        self.find(state).is_some()
    }

    pub fn is_active(&self, state: StateId) -> bool {
        self.state == state || self.active.iter().any(|child| child.is_active(state))
    }

    pub fn is_paused(&self, state: StateId) -> bool {
        self.is_entered(state) && !self.is_active(state)
    }

    /// Moves the clock of every active state.
    pub fn advance(&mut self, dt: Ticks) {
        self.clock += dt;
        self.active.iter_mut().for_each(|child| child.advance(dt));
    }
}

pub fn parent(machine: &Machine, state: StateId) -> StateId {
    machine[state].parent.expect("it is not the machine")
}

/// No state counts as inside itself.
pub fn is_inside(machine: &Machine, inner: StateId, outer: StateId) -> bool {
    (machine[inner].parent).is_some_and(|it| it == outer || is_inside(machine, it, outer))
}

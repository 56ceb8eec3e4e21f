//! Questions about one agent, answered from its registers.

use crate::{Plan, Shape, Slot, State, StateId};

/// One agent's registers, with the plan that gives them meaning.
#[derive(Clone, Copy, Debug)]
pub struct Agent<'a> {
    /// The machine.
    pub plan: &'a Plan,
    /// The agent.
    pub registers: &'a [u64],
}

impl Agent<'_> {
    /// The state that a register holds.
    #[inline]
    pub fn state_in(self, slot: Slot) -> StateId {
        StateId(self.registers[slot.index()] as u32)
    }

    /// Whether the initial states have been entered.
    pub fn has_started(self) -> bool {
        self.registers[self.plan.summary().started.index()] != 0
    }

    /// Whether `state` is active.
    #[inline]
    pub fn is_in(self, state: StateId) -> bool {
        let seat = self.plan.get(state).seat;
        state == StateId::ROOT || self.state_in(seat.lane) == seat.occupant
    }

    /// Whether `state` is paused.
    pub fn is_paused(self, state: StateId) -> bool {
        !self.is_in(state) && self.clock_of(state).is_some()
    }

    /// The clock of `state`, if it is entered.
    pub fn clock_of(self, state: StateId) -> Option<u64> {
        let seat = self.plan.get(state).seat;
        if self.is_in(state) {
            Some(self.registers[seat.clock.index()])
        } else {
            seat.stack?.clock_of(self.registers, seat.occupant)
        }
    }

    /// Whether a top-level final state is active.
    pub fn is_finished(self) -> bool {
        self.is_final(self.state_in(self.plan.get(StateId(1)).seat.lane))
    }

    /// Whether `state` exists and is final.
    pub fn is_final(self, state: StateId) -> bool {
        state.0 < self.plan.count::<State>() && self.plan.get(state).shape == Shape::Final
    }

    /// The first active leaf.
    pub fn leaf(self) -> StateId {
        let mut state = StateId::ROOT;
        while let Some(child) = self.first_active_child(state) {
            state = child;
        }
        state
    }

    fn first_active_child(self, parent: StateId) -> Option<StateId> {
        match self.plan.get(parent).shape {
            Shape::Leaf | Shape::Final => None,
            Shape::Parallel => Some(StateId(parent.0 + 1)),
            Shape::Exclusive(initial) => {
                let child = self.state_in(self.plan.get(initial).seat.lane);
                Some(if self.is_child(parent, child) {
                    child
                } else {
                    initial
                })
            }
        }
    }

    /// A lane or a stack is shared by several states, and may hold another one's children.
    fn is_child(self, parent: StateId, child: StateId) -> bool {
        child != parent
            && self.plan.contains(parent, child)
            && self.plan.get(child).parent == parent
    }

    /// Calls `pre` before and `post` after the insides of each entered state within `parent`.
    /// Paused states come before the one that covers them, oldest first.
    pub fn visit(
        self,
        parent: StateId,
        pre: &mut dyn FnMut(StateId),
        post: &mut dyn FnMut(StateId),
    ) {
        let mut entered = |child| {
            pre(child);
            self.visit(child, pre, post);
            post(child);
        };
        match self.plan.get(parent).shape {
            Shape::Leaf | Shape::Final => {}
            Shape::Parallel => self.plan.children(parent).for_each(entered),
            Shape::Exclusive(initial) => {
                let seat = self.plan.get(initial).seat;
                let pile = || {
                    let stack = seat.stack.into_iter();
                    let paused = stack.flat_map(|stack| stack.entries(self.registers));
                    paused
                        .map(|(state, _)| state)
                        .chain([self.state_in(seat.lane)])
                };
                for (position, child) in pile().enumerate() {
                    // A forged definition could stack a state twice, on every level.
                    if self.is_child(parent, child)
                        && !pile().take(position).any(|older| older == child)
                    {
                        entered(child);
                    }
                }
            }
        }
    }
}

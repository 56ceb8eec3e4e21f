//! Questions about one agent, answered from its registers.

use crate::{Chart, Shape, StateId, Test, children};

/// One agent's registers, with the chart that gives them meaning.
#[derive(Clone, Copy)]
pub struct Agent<'a> {
    /// The machine.
    pub chart: &'a dyn Chart,
    /// The agent.
    pub registers: &'a [u64],
}

impl Agent<'_> {
    /// Whether `state` is active.
    pub fn is_in(self, state: StateId) -> bool {
        let seat = self.chart.state(state).seat;
        state == StateId::ROOT || seat.lane.state(self.registers) == seat.occupant
    }

    /// Whether `state` is paused.
    pub fn is_paused(self, state: StateId) -> bool {
        !self.is_in(state) && self.clock_of(state).is_some()
    }

    /// The clock of `state`, if it is entered.
    pub fn clock_of(self, state: StateId) -> Option<u64> {
        let seat = self.chart.state(state).seat;
        if self.is_in(state) {
            Some(self.registers[seat.clock.index()])
        } else {
            seat.stack?.clock_of(self.registers, seat.occupant)
        }
    }

    /// Whether a top-level final state is active.
    pub fn is_finished(self) -> bool {
        self.passes(Test::Final(self.chart.state(StateId(1)).seat.lane, true))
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
        match self.chart.state(parent).shape {
            Shape::Leaf | Shape::Final => None,
            Shape::Parallel => Some(StateId(parent.0 + 1)),
            Shape::Exclusive(initial) => {
                let child = self.chart.state(initial).seat.lane.state(self.registers);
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
        (parent.0 + 1..self.chart.state(parent).end).contains(&child.0)
            && self.chart.state(child).parent == parent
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
        match self.chart.state(parent).shape {
            Shape::Leaf | Shape::Final => {}
            Shape::Parallel => children(self.chart, parent).for_each(entered),
            Shape::Exclusive(initial) => {
                let seat = self.chart.state(initial).seat;
                let paused = || {
                    seat.stack
                        .into_iter()
                        .flat_map(|stack| stack.entries(self.registers))
                };
                let pile = || {
                    paused()
                        .map(|(state, _)| state)
                        .chain([seat.lane.state(self.registers)])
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

    /// Whether `test` passes.
    pub fn passes(self, test: Test) -> bool {
        test.passes(self.registers, |state| is_final(self.chart, state))
    }
}

/// Whether `state` exists and is final.
pub fn is_final(chart: &dyn Chart, state: StateId) -> bool {
    state.0 < chart.summary().states && chart.state(state).shape == Shape::Final
}

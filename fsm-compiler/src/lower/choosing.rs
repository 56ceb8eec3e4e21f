//! Steps 2 and 3 of an update: running the clocks, and choosing transitions.

use std::collections::BTreeMap;

use super::{Lowering, block};
use crate::model::{Action, List, ROOT, Shape, StateId, TransitionId};
use crate::plan::{self, Block, Job, Operand, Role, Slot, Stmt, Test};

impl Lowering<'_> {
    pub(super) fn advance(&self) -> Block {
        let mut body = Vec::new();
        let mut lane = self.registers.level(ROOT).lane;
        for (&slot, field) in &self.registers.layout.fields {
            match field.role {
                Role::Lane(_) => lane = slot,
                Role::Clock(0) => body.push(Stmt::Gain(slot)),
                Role::Clock(_) => {
                    let is_occupied = Test::Holds(lane, plan::StateId::NONE, false);
                    body.extend(block::when(vec![is_occupied], vec![Stmt::Gain(slot)]));
                }
                Role::Cooldown(_) => body.push(Stmt::Lose(slot)),
                _ => {}
            }
        }
        body.extend(self.advance_held_clocks());
        body
    }

    fn advance_held_clocks(&self) -> Block {
        let mut body = Vec::new();
        let mut by_lane: BTreeMap<Slot, BTreeMap<plan::StateId, Block>> = BTreeMap::new();
        for id in self.machine.transition_ids() {
            let Some((clock, _)) = self.registers.timers(id).held else {
                continue;
            };
            let transition = &self.machine[id];
            let conditions = transition
                .conditions()
                .into_iter()
                .map(|condition| self.condition(condition.value));
            let step = Stmt::If(
                vec![(conditions.collect(), vec![Stmt::Gain(clock)])],
                vec![Stmt::Reset(clock)],
            );
            if transition.owner == ROOT {
                body.push(step);
            } else {
                let seat = self.registers.seat(self.machine, transition.owner);
                by_lane
                    .entry(seat.lane)
                    .or_default()
                    .entry(seat.occupant)
                    .or_default()
                    .push(step);
            }
        }
        body.extend(
            by_lane
                .into_iter()
                .flat_map(|(lane, arms)| block::matching_lane(lane, block::grouped(arms))),
        );
        body
    }

    /// `anyState` interrupts what is inside, and `transitions` yields to it.
    pub(super) fn choose(&mut self, state: StateId) -> Block {
        let mut body = self.choose_any_state(state);
        body.extend(self.choose_inside(state));
        for &id in &self.machine[state].transitions {
            body.extend(block::when(self.guards(id).0, vec![self.choice(id)]));
        }
        if let Some(certain) = body
            .iter()
            .position(|statement| matches!(statement, Stmt::Choose(..)))
        {
            body.truncate(certain + 1);
        }
        body
    }

    /// The first entry that passes ends the list, even where its target is already entered.
    fn choose_any_state(&self, state: StateId) -> Block {
        let entries = block::first_of(self.machine[state].any_state.iter().map(|&id| {
            let (passes, vacant) = self.guards(id);
            (passes, block::when(vacant, vec![self.choice(id)]))
        }));
        // A final state has no transitions, so only the root's list could lead out of one.
        if state == ROOT {
            block::when(self.not_finished(), entries)
        } else {
            entries
        }
    }

    fn choose_inside(&mut self, state: StateId) -> Block {
        let children = self.machine[state].children.iter().copied();
        let inside = children
            .map(|child| (child, self.choose(child)))
            .filter(|(_, body)| !body.is_empty());
        let mut inside: Vec<(StateId, Block)> = inside.collect();
        match self.machine[state].shape {
            Shape::Exclusive { .. } => {
                let arms = inside
                    .into_iter()
                    .map(|(child, body)| (vec![child.into()], body));
                block::matching_lane(self.registers.level(state).lane, arms.collect())
            }
            Shape::Parallel if inside.len() > 1 => {
                let regions = inside.into_iter().map(|(region, body)| {
                    let routine = Job::Choose.within(region.into());
                    self.routines.insert(routine, body);
                    routine
                });
                vec![Stmt::Regions(regions.collect())]
            }
            _ => inside.pop().map(|(_, body)| body).unwrap_or_default(),
        }
    }

    fn choice(&self, id: TransitionId) -> Stmt {
        let transition = &self.machine[id];
        let source = match transition.list {
            List::AnyState if self.machine.is_exclusive(transition.owner) => {
                self.active_child(transition.owner)
            }
            _ => Operand::State(transition.owner.into()),
        };
        let target = match transition.action {
            // A draw replaces this, once the transition is sure to be taken.
            Action::To(ref targets) | Action::Best(ref targets, _) => {
                Operand::State(targets[0].state.into())
            }
            Action::Push(target) => Operand::State(target.into()),
            Action::Pop(covering) => self.resumed_by(covering),
        };
        Stmt::Choose(id.into(), source, target)
    }

    /// The state that popping `covering` resumes.
    pub(super) fn resumed_by(&self, covering: StateId) -> Operand {
        match self.registers.seat(self.machine, covering).stack {
            Some(stack) => Operand::Newest(stack, covering.into()),
            None => Operand::State(covering.into()),
        }
    }
}

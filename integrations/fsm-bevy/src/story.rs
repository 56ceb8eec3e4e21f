//! From what machines have done to what systems hear.

use std::cell::RefCell;
use std::mem;

use bevy_ecs::prelude::*;
use fsm_runtime::{Notice, StateMachine};

use crate::agent::{Agent, Steppable};
use crate::messages::{ChangeKind, Emitted, StateChange};

/// Messages that are yet to be written.
pub(crate) struct Story<M: StateMachine> {
    pub(crate) changes: Vec<StateChange<M>>,
    pub(crate) events: Vec<Emitted<M>>,
}

impl<M: StateMachine> Default for Story<M> {
    fn default() -> Self {
        Self {
            changes: Vec::new(),
            events: Vec::new(),
        }
    }
}

impl<M: Steppable> Story<M> {
    /// Tells of all that the game has done to `agent`, and brings `told` up to date.
    pub(crate) fn catch_up(&mut self, entity: Entity, told: &mut M, agent: &mut Agent<M>) {
        let (machine, particulars) = agent.parts();
        for step in mem::take(&mut particulars.unreported) {
            self.add_jump(entity, told, &step.before);
            self.add_step(entity, &step.notices);
            *told = step.after;
        }
        self.add_jump(entity, told, machine);
    }

    /// Tells of a change that nobody has heard.
    fn add_jump(&mut self, entity: Entity, told: &mut M, machine: &M) {
        if M::have_same_states(told, machine) {
            return;
        }
        let status = |machine: &M, state| match M::is_under_way(machine) {
            true if machine.is_in(state) => Status::Active,
            true if machine.is_paused(state) => Status::Paused,
            _ => Status::Inactive,
        };
        let (mut notices, both) = (Vec::new(), |it| (status(told, it), status(machine, it)));
        let leave = |state| match both(state) {
            (Status::Active, Status::Paused) => notices.push(Notice::Pause(state)),
            (Status::Active | Status::Paused, Status::Inactive) => {
                notices.push(Notice::Exit(state))
            }
            _ => {}
        };
        told.visit(|_| {}, leave);
        // A state that is found paused is entered, and paused before the next is entered.
        let notices = RefCell::new(notices);
        let arrive = |state| match both(state) {
            (Status::Inactive, Status::Active | Status::Paused) => {
                notices.borrow_mut().push(Notice::Enter(state))
            }
            (Status::Paused, Status::Active) => notices.borrow_mut().push(Notice::Resume(state)),
            _ => {}
        };
        machine.visit(arrive, |state| {
            if both(state) == (Status::Inactive, Status::Paused) {
                notices.borrow_mut().push(Notice::Pause(state));
            }
        });
        let notices = notices.into_inner();
        self.add_step(entity, &notices);
        told.clone_from(machine);
    }

    pub(crate) fn add_step(&mut self, entity: Entity, notices: &[Notice<M>]) {
        let (mut first, mut transition, mut has_arrived) = (self.changes.len(), None, false);
        for &notice in notices {
            // Each move leaves from the inside out, names its transition, and then arrives.
            if has_arrived
                && matches!(
                    notice,
                    Notice::Exit(_) | Notice::Pause(_) | Notice::Transition(_)
                )
            {
                self.end_move(first, transition.take());
                (first, has_arrived) = (self.changes.len(), false);
            }
            let (kind, state) = match notice {
                Notice::Enter(state) => (ChangeKind::Enter, state),
                Notice::Exit(state) => (ChangeKind::Exit, state),
                Notice::Pause(state) => (ChangeKind::Pause, state),
                Notice::Resume(state) => (ChangeKind::Resume, state),
                Notice::Transition(taken) => {
                    transition = Some(taken);
                    continue;
                }
                Notice::Emit(event) => {
                    self.events.push(Emitted { entity, event });
                    continue;
                }
                _ => continue,
            };
            has_arrived |= !kind.leaves();
            self.changes.push(StateChange {
                entity,
                kind,
                state,
                previous: None,
                next: None,
                transition: None,
            });
        }
        self.end_move(first, transition);
    }

    fn end_move(&mut self, first: usize, transition: Option<M::Transition>) {
        let changes = &mut self.changes[first..];
        let previous = changes
            .first()
            .filter(|it| it.kind.leaves())
            .map(|it| it.state);
        let next = changes
            .last()
            .filter(|it| !it.kind.leaves())
            .map(|it| it.state);
        for change in changes {
            (change.previous, change.next, change.transition) = (previous, next, transition);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Inactive,
    Paused,
    Active,
}

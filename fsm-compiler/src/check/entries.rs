//! What each state does: its transitions, its reactions, and its writes.

use super::Checker;
use super::states::children;
use crate::model::{List, ROOT, Reaction, ReactionId, StateId, Transition, TransitionId};
use crate::syntax::{self, Reading};

impl Checker {
    /// Checks `owner` and everything inside it, in the order in which entries are numbered.
    pub(super) fn check_entries(&mut self, owner: StateId, written: &syntax::State) {
        self.check_writes(owner, written);
        self.machine.states[owner.0].reactions = written
            .reactions
            .iter()
            .filter_map(|it| self.reaction(owner, it))
            .collect();
        self.machine.states[owner.0].any_state = self.list(owner, List::AnyState, written);
        for (child, written) in self.machine[owner]
            .children
            .clone()
            .into_iter()
            .zip(children(written))
        {
            self.check_entries(child, written);
        }
        self.machine.states[owner.0].transitions = self.list(owner, List::Transitions, written);
    }

    /// The state among whose children a name in the `transitions` of `owner` is looked up first.
    pub(super) fn scope_around(&self, owner: StateId) -> StateId {
        self.machine[owner].parent.unwrap_or(ROOT)
    }

    fn list(&mut self, owner: StateId, list: List, state: &syntax::State) -> Vec<TransitionId> {
        let first = self.machine.transitions.len();
        for written in match list {
            List::AnyState => &state.any_state,
            List::Transitions => &state.transitions,
        } {
            self.check_flags(owner, state.reading, list, written);
            match self.transition(owner, list, written) {
                Some(transition) => self.machine.transitions.push(transition),
                None => self.reading = Reading::Damaged,
            }
        }
        (first..self.machine.transitions.len())
            .map(TransitionId)
            .collect()
    }

    fn transition(
        &mut self,
        owner: StateId,
        list: List,
        written: &syntax::Transition,
    ) -> Option<Transition> {
        let scope = match list {
            List::AnyState => owner,
            List::Transitions => self.scope_around(owner),
        };
        if written.reading == Reading::Damaged {
            self.reading = Reading::Damaged;
        }
        let action = self.action(owner, list, scope, written);
        let max_in_a_row = self.max_in_a_row(written);
        let requirements = self.requirements(scope, &written.requirements, written.reading);
        if written.when_done.is_none() {
            self.check_lone_maximum(&written.requirements, written.reading);
        }
        if let Some(at) = &written.requirements.at {
            let wait = self.dialect.pick("`minimumTimeInState`", "`after`");
            self.error(
                at.span,
                "`at` is only for reactions",
                format!("to leave at that time, use {wait}"),
            );
        }
        let effects = self.effects(&written.effects);
        let allow = self.allowed(&written.allow);
        Some(Transition {
            span: written.span,
            docs: written.docs.clone(),
            owner,
            list,
            action: action?,
            requirements,
            when_done: written.when_done,
            reenter: written.reenter.is_some(),
            max_in_a_row,
            effects,
            allow,
        })
    }

    fn reaction(&mut self, owner: StateId, written: &syntax::Reaction) -> Option<ReactionId> {
        let reaction = Reaction {
            span: written.span,
            docs: written.docs.clone(),
            owner,
            requirements: self.requirements(
                self.scope_around(owner),
                &written.requirements,
                written.reading,
            ),
            effects: self.effects(&written.effects),
            allow: self.allowed(&written.allow),
        };
        self.check_lone_maximum(&written.requirements, written.reading);
        if written.reading == Reading::Damaged {
            self.reading = Reading::Damaged;
        } else if written.effects.set.is_empty() && written.effects.emit.is_none() {
            return self.refuse(
                written.span,
                "this reaction does nothing",
                "give it `set`, `emit` or both",
            );
        }
        self.machine.reactions.push(reaction);
        Some(ReactionId(self.machine.reactions.len() - 1))
    }

    fn check_flags(
        &mut self,
        owner: StateId,
        owner_reading: Reading,
        list: List,
        written: &syntax::Transition,
    ) {
        if let Some(span) = written.reenter
            && list == List::Transitions
        {
            let any_state = self.dialect.pick("`anyState`", "`any`");
            let help = "remove it: a state's own transition always restarts its target";
            self.error(span, format!("`reenter` is only for {any_state}"), help);
        }
        if let Some(span) = written.when_done
            && self.machine[owner].children.is_empty()
            && owner_reading == Reading::Whole
        {
            let message = format!(
                "{} has no states inside, so it is never done",
                self.subject(owner)
            );
            let help = "a state is done when its active child is final; \
                        move this transition to the parent";
            self.error(span, message, help);
        }
    }
}

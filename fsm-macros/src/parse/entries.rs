//! The items that have clauses: transitions, reactions, `on enter` and `on exit`.

use fsm_compiler::syntax::{Action, Reaction, Reading, Spanned, State, Transition};
use proc_macro2::Delimiter;

use super::attributes::Notes;
use super::clauses::{Holder, skip_clauses};
use super::cursor::Cursor;
use super::keywords::starts_transition;
use super::parser::{Parser, Result};
use crate::spans::Extent;

impl Parser {
    /// Reads what `starts_transition` has found.
    pub(super) fn transition(&mut self, input: &mut Cursor, notes: Notes) -> Transition {
        self.refuse_formerly(&notes.formerly);
        let first = input.span();
        let action = self.action(input);
        let span = self.spans.add(input.since(first));
        let rest = match action {
            Ok(value) => Transition {
                actions: vec![Spanned { value, span }],
                ..self.clauses(input, Holder::Transition)
            },
            Err(_) => {
                skip_clauses(input);
                damaged()
            }
        };
        Transition {
            span,
            docs: notes.docs,
            allow: notes.allow,
            ..rest
        }
    }

    /// The transitions of `any { ... }`.
    pub(super) fn transitions(&mut self, mut input: Cursor) -> Vec<Transition> {
        let mut transitions = Vec::new();
        while !input.is_empty() {
            let notes = self.outer_notes(&mut input);
            if starts_transition(&input) {
                transitions.push(self.transition(&mut input, notes));
                continue;
            }
            let help = match input.at("react") {
                true => "move the reaction out of `any`",
                false => "a transition starts with `->`, `push` or `pop`",
            };
            self.expected_word(&input, "a transition", &["push", "pop"], help);
            if input.at_any(&["state", "final", "parallel"]) {
                self.machine.declarations = Reading::Damaged;
            }
            // It may have been the `push` that some `pop` needs.
            transitions.push(Transition {
                span: self.spans.add(input.span()),
                ..damaged()
            });
            input.take();
            input.skip_until(|input| starts_transition(input) || input.at("#"));
        }
        transitions
    }

    fn action(&mut self, input: &mut Cursor) -> Result<Action> {
        if let Some(arrow) = input.eat("->") {
            if !input.at_any(&["push", "pop"]) {
                return self.destination(input);
            }
            self.error(arrow, "`push` and `pop` take no arrow", "remove the `->`");
        }
        if input.eat("push").is_some() {
            return self.path(input).map(Action::Push);
        }
        input.eat("pop");
        Ok(Action::Pop)
    }

    /// What follows `->`.
    fn destination(&mut self, input: &mut Cursor) -> Result<Action> {
        let is_best = input.has_group(1, Delimiter::Brace) && input.eat("best").is_some();
        match input.group(Delimiter::Brace).as_ref().map(Cursor::inside) {
            Some(scores) if is_best => self.choices(scores, "score").map(Action::Best),
            Some(weights) => self.choices(weights, "weight").map(Action::Weighted),
            None => self.path(input).map(Action::To),
        }
    }

    /// What follows `react`.
    pub(super) fn reaction(
        &mut self,
        input: &mut Cursor,
        keyword: Extent,
        notes: Notes,
    ) -> Reaction {
        self.refuse_formerly(&notes.formerly);
        let span = self.spans.add(keyword);
        let clauses = self.clauses(input, Holder::Reaction);
        Reaction {
            span,
            docs: notes.docs,
            requirements: clauses.requirements,
            effects: clauses.effects,
            allow: notes.allow,
            reading: clauses.reading,
        }
    }

    /// What follows `on`.
    pub(super) fn hook(
        &mut self,
        input: &mut Cursor,
        state: &mut State,
        keyword: Extent,
    ) -> Result<()> {
        const OCCASIONS: [&str; 2] = ["enter", "exit"];
        let (name, hook) = match input.eat_any(&OCCASIONS) {
            Some(("enter", _)) => ("on enter", &mut state.on_enter),
            Some(_) => ("on exit", &mut state.on_exit),
            None => {
                let help = "to answer a trigger, write a reaction, as in `react if hit emit ouch;`";
                let reported = self.expected_word(input, "`enter` or `exit`", &OCCASIONS, help);
                skip_clauses(input);
                return Err(reported);
            }
        };
        let extent = input.since(keyword.first);
        if hook.is_some() {
            self.repeated(name, extent);
        }
        let span = self.spans.add(extent);
        let clauses = self.clauses(input, Holder::Hook);
        match clauses.reading {
            Reading::Whole => {
                let value = clauses.effects;
                *hook = Some(Spanned { value, span });
            }
            Reading::Damaged => state.reading = Reading::Damaged,
        }
        Ok(())
    }
}

fn damaged() -> Transition {
    Transition {
        reading: Reading::Damaged,
        ..Transition::default()
    }
}

//! The items between the braces of a module or a state.

use fsm_compiler::limits;
use fsm_compiler::syntax::{History, Reading, Spanned, State};
use proc_macro2::Delimiter;

use super::attributes::Notes;
use super::transitions::starts_transition;
use super::{Cursor, Parser, Reported, Result};
use crate::spans::Extent;

/// Keywords that a word follows.
const HEADS: [&str; 5] = ["state", "parallel", "final", "initial", "history"];
/// Keywords that braces follow.
const BLOCKS: [&str; 3] = ["any", "params", "events"];

/// Whether an item starts here, as far as one can tell after an error.
pub fn starts_item(input: &Cursor) -> bool {
    input.at("#")
        || starts_transition(input)
        || (input.at_any(&HEADS) && input.word(1).is_some())
        || (input.at_any(&BLOCKS) && input.has_group(1, Delimiter::Brace))
}

/// Whether what came before has ended.
pub fn ends_item(input: &Cursor) -> bool {
    input.is_empty() || input.at(";") || starts_item(input)
}

impl Parser {
    /// Reads the items of `state`, which is the machine itself at `depth` 0.
    pub(super) fn body(&mut self, input: &mut Cursor, state: &mut State, depth: usize) {
        while !input.is_empty() {
            if input.eat(";").is_none() && self.item(input, state, depth).is_err() {
                state.reading = Reading::Damaged;
                input.skip_until(|input| ends_item(input) || input.has_group(0, Delimiter::Brace));
                input.group(Delimiter::Brace);
            }
        }
    }

    fn item(&mut self, input: &mut Cursor, state: &mut State, depth: usize) -> Result<()> {
        let attributes = self.outer_attributes(input);
        let notes = self.notes(attributes);
        if input.at_any(&["state", "parallel", "final"]) {
            return self
                .child(input, state, notes, depth + 1)
                .inspect_err(|_| self.lose_declarations(state));
        }
        if starts_transition(input) {
            let transition = self.transition(input, notes.allow);
            if depth > 0 {
                state.transitions.push(transition);
                return Ok(());
            }
            let message = "the machine has no transitions of its own";
            let help = "move this into a state, or into `any { ... }`";
            self.error(self.spans.get(transition.span), message, help);
            state.any_state.push(transition);
            return Ok(());
        }
        let help = "move the attribute to a transition, a parameter, a state or the module";
        self.refuse_allow(&notes.allow, help);
        if let Some(keyword) = input.eat("initial") {
            if state.initial.is_some() {
                self.repeated("initial", keyword);
            }
            state.initial.get_or_insert(self.path(input)?);
            self.semicolon(input)
        } else if let Some(keyword) = input.eat("history") {
            self.history(input, state, keyword, depth)
        } else if input.eat("any").is_some() {
            match self.block(input) {
                Ok(block) => state.any_state.extend(self.transitions(block)),
                Err(_) if starts_transition(input) => {
                    state.any_state.push(self.transition(input, Vec::new()))
                }
                Err(reported) => return Err(reported),
            }
            Ok(())
        } else {
            self.declarations(input, depth)
                .inspect_err(|_| self.lose_declarations(state))
        }
    }

    fn declarations(&mut self, input: &mut Cursor, depth: usize) -> Result<()> {
        let (keyword, read): (_, fn(&mut Self, Cursor)) = if let Some(at) = input.eat("params") {
            (at, Self::parameters)
        } else if let Some(at) = input.eat("events") {
            (at, Self::events)
        } else {
            return Err(self.unknown_item(input));
        };
        if depth > 0 {
            let message = "parameters and events belong to the whole machine";
            self.error(keyword, message, "move this out to the module");
        }
        let block = self.block(input)?;
        read(self, block);
        Ok(())
    }

    fn unknown_item(&mut self, input: &mut Cursor) -> Reported {
        let words = [&HEADS[..], &BLOCKS, &["push", "pop"]].concat();
        let help = match input.word(0).as_deref() {
            Some("parameters") => "did you mean `params`?",
            _ => "a state starts with `state`, and a transition with `->`, `push` or `pop`",
        };
        let reported = self.expected_word(input, "a state or a transition", &words, help);
        input.take();
        reported
    }

    fn block(&mut self, input: &mut Cursor) -> Result<Cursor> {
        match input.group(Delimiter::Brace) {
            Some(block) => Ok(Cursor::inside(&block)),
            None => Err(self.expected(input, "`{`", "")),
        }
    }

    fn history(
        &mut self,
        input: &mut Cursor,
        state: &mut State,
        keyword: Extent,
        depth: usize,
    ) -> Result<()> {
        let history = if input.eat("shallow").is_some() {
            History::Shallow
        } else if input.eat("deep").is_some() {
            History::Deep
        } else {
            return Err(self.expected_word(input, "`shallow` or `deep`", &["shallow", "deep"], ""));
        };
        let extent = input.since(keyword.first);
        if depth == 0 {
            let message = "the machine is never entered again, so it cannot have history";
            self.error(extent, message, "move this into a state");
        } else if state
            .history
            .replace(self.spanned(history, extent))
            .is_some()
        {
            self.repeated("history", keyword);
        }
        self.semicolon(input)
    }

    /// Adds a state to `parent`.
    fn child(
        &mut self,
        input: &mut Cursor,
        parent: &mut State,
        notes: Notes,
        depth: usize,
    ) -> Result<()> {
        let mut state = State {
            docs: notes.docs,
            allow: notes.allow,
            is_final: input.eat("final").map(|at| self.spans.add(at)),
            parallel: input.eat("parallel").map(|at| self.spans.add(at)),
            ..State::default()
        };
        if input.eat("state").is_none() {
            let help = "write `final state Done;` or `parallel state Alive { ... }`";
            return Err(self.expected(input, "`state`", help));
        }
        state.name = self.name(input, "the name of a state")?;
        match input.group(Delimiter::Brace) {
            // The compiler refuses a state this deep, so its insides can be left off the stack.
            Some(_) if depth > limits::DEPTH => {}
            Some(body) => {
                let mut body = Cursor::inside(&body);
                let attributes = self.inner_attributes(&mut body);
                let notes = self.notes(attributes);
                state.docs.extend(notes.docs);
                state.allow.extend(notes.allow);
                self.body(&mut body, &mut state, depth);
            }
            None if ends_item(input) => {
                self.semicolon(input)?;
            }
            None => return Err(self.expected(input, "`;` or `{`", "")),
        }
        let children = parent.children.get_or_insert(Spanned {
            value: Vec::new(),
            span: state.name.span,
        });
        children.value.push(state);
        Ok(())
    }
}

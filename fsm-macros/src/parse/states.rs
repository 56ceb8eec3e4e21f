//! The items between the braces of a module or a state.

use fsm_compiler::limits;
use fsm_compiler::syntax::{History, Reading, Spanned, State};
use proc_macro2::Delimiter;

use super::attributes::Notes;
use super::cursor::Cursor;
use super::keywords::{ITEMS, ends_item, starts_transition};
use super::parser::{Parser, Reported, Result};
use crate::spans::Extent;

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
        let notes = self.outer_notes(input);
        if input.at_any(&["state", "parallel", "final"]) {
            return self
                .child(input, state, notes, depth + 1)
                .inspect_err(|_| self.lose_declarations(state));
        }
        if starts_transition(input) {
            self.own_transition(input, state, notes, depth);
            return Ok(());
        }
        if let Some(keyword) = input.eat("react") {
            state.reactions.push(self.reaction(input, keyword, notes));
            return Ok(());
        }
        let help =
            "move the attribute to a transition, a reaction, a parameter, a state or the module";
        self.refuse_allow(&notes.allow, help);
        self.refuse_formerly(&notes.formerly);
        match input.eat_any(&ITEMS) {
            Some(("initial", keyword)) => self.initial(input, state, keyword),
            Some(("history", keyword)) => self.history(input, state, keyword, depth),
            Some(("any", _)) => self.any(input, state),
            Some(("on", keyword)) => self.hook(input, state, keyword),
            Some(("rates", _)) => self.rates(input, state),
            Some(("clocks", keyword)) => self.clocks(input, keyword, depth),
            Some((word, keyword)) => self
                .declarations(input, word, keyword, depth)
                .inspect_err(|_| self.lose_declarations(state)),
            None => {
                self.lose_declarations(state);
                Err(self.unknown_item(input))
            }
        }
    }

    fn own_transition(
        &mut self,
        input: &mut Cursor,
        state: &mut State,
        notes: Notes,
        depth: usize,
    ) {
        let transition = self.transition(input, notes);
        if depth > 0 {
            return state.transitions.push(transition);
        }
        let message = "the machine has no transitions of its own";
        let help = "move this into a state, or into `any { ... }`";
        self.error(self.spans.get(transition.span), message, help);
        state.any_state.push(transition);
    }

    fn initial(&mut self, input: &mut Cursor, state: &mut State, keyword: Extent) -> Result<()> {
        if state.initial.is_some() {
            self.repeated("initial", keyword);
        }
        state.initial.get_or_insert(self.path(input)?);
        self.semicolon(input)
    }

    fn any(&mut self, input: &mut Cursor, state: &mut State) -> Result<()> {
        match self.block(input, "") {
            Ok(block) => state.any_state.extend(self.transitions(block)),
            Err(_) if starts_transition(input) => state
                .any_state
                .push(self.transition(input, Notes::default())),
            Err(reported) => return Err(reported),
        }
        Ok(())
    }

    fn unknown_item(&mut self, input: &mut Cursor) -> Reported {
        const WHAT: &str = "a state or a transition";
        let reported = match input.word(0).unwrap_or_default().as_str() {
            "parameters" => self.expected(input, WHAT, "did you mean `params`?"),
            "reaction" | "reactions" => self.expected(
                input,
                WHAT,
                "write each reaction as in `react if hit emit ouch;`",
            ),
            "enter" | "on_enter" | "onEnter" => {
                self.expected(input, WHAT, "did you mean `on enter`?")
            }
            "exit" | "on_exit" | "onExit" => self.expected(input, WHAT, "did you mean `on exit`?"),
            "formerly" => self.expected(
                input,
                WHAT,
                "write `#[formerly(Duty.Flee)]` before the state",
            ),
            _ => {
                let help =
                    "a state starts with `state`, and a transition with `->`, `push` or `pop`";
                self.expected_word(input, WHAT, &ITEMS, help)
            }
        };
        input.take();
        reported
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
            formerly: notes.formerly,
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
                state.formerly.extend(notes.formerly);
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

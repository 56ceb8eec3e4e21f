//! A transition: what it does, and then its clauses.

use fsm_compiler::syntax::{Action, Expr, Name, Once, Reading, Spanned, Transition};
use proc_macro2::{Delimiter, Group};

use super::{Cursor, Parser, Result, states};
use crate::spans::Extent;

const CLAUSES: [&str; 8] = [
    "if", "for", "after", "when", "cooldown", "once", "reenter", "emit",
];

pub fn starts_transition(input: &Cursor) -> bool {
    input.at_any(&["->", "push", "pop"])
}

impl Parser {
    /// Reads what `starts_transition` has found. It keeps what came before an error.
    pub(super) fn transition(&mut self, input: &mut Cursor, allow: Vec<Name>) -> Transition {
        let first = input.span();
        let action = self.action(input);
        let span = self.spans.add(input.since(first));
        let mut transition = Transition {
            span,
            allow,
            ..Transition::default()
        };
        let read = action.and_then(|value| {
            transition.actions.push(Spanned { value, span });
            self.clauses(input, &mut transition)
        });
        if read.is_err() {
            transition.reading = Reading::Damaged;
            input.skip_until(states::ends_item);
            input.eat(";");
        }
        transition
    }

    /// The transitions of `any { ... }`.
    pub(super) fn transitions(&mut self, mut input: Cursor) -> Vec<Transition> {
        let mut transitions = Vec::new();
        while !input.is_empty() {
            let attributes = self.outer_attributes(&mut input);
            let allow = self.notes(attributes).allow;
            if starts_transition(&input) {
                transitions.push(self.transition(&mut input, allow));
                continue;
            }
            let help = "a transition starts with `->`, `push` or `pop`";
            self.expected_word(&input, "a transition", &["push", "pop"], help);
            if input.at_any(&["state", "final", "parallel"]) {
                self.machine.declarations = Reading::Damaged;
            }
            // It may have been the `push` that some `pop` needs.
            transitions.push(Transition {
                span: self.spans.add(input.span()),
                reading: Reading::Damaged,
                ..Transition::default()
            });
            input.take();
            input.skip_until(|input| starts_transition(input) || input.at("#"));
        }
        transitions
    }

    fn action(&mut self, input: &mut Cursor) -> Result<Action> {
        if let Some(arrow) = input.eat("->") {
            if !input.at_any(&["push", "pop"]) {
                return match input.group(Delimiter::Brace) {
                    Some(choices) => self.weights(&choices).map(Action::Weighted),
                    None => self.path(input).map(Action::To),
                };
            }
            self.error(arrow, "`push` and `pop` take no arrow", "remove the `->`");
        }
        if input.eat("push").is_some() {
            return self.path(input).map(Action::Push);
        }
        input.eat("pop");
        Ok(Action::Pop)
    }

    /// `{ LookAround: 70, Wander: 30 }`.
    fn weights(&mut self, group: &Group) -> Result<Vec<(Name, Expr)>> {
        let (mut choices, mut read) = (Vec::new(), Ok(()));
        let starts = |input: &Cursor| input.word(0).is_some() && input.has(1, ":");
        self.list(Cursor::inside(group), starts, &mut |parser, input| {
            let choice = parser.weight(input).map(|choice| choices.push(choice));
            read = read.and(choice);
            choice
        });
        read.map(|()| choices)
    }

    fn weight(&mut self, input: &mut Cursor) -> Result<(Name, Expr)> {
        let state = self.path(input)?;
        if input.eat(":").is_none() {
            let help = "each state has a weight, as in `-> { Wait: 70, Wander: 30 }`";
            return Err(self.expected(input, "`:`", help));
        }
        Ok((state, self.number(input)?.into()))
    }

    fn clauses(&mut self, input: &mut Cursor, transition: &mut Transition) -> Result<()> {
        let mut seen = Vec::new();
        while let Some((keyword, extent)) = CLAUSES
            .into_iter()
            .find_map(|keyword| Some((keyword, input.eat(keyword)?)))
        {
            if seen.contains(&keyword) {
                self.repeated(keyword, extent);
            } else {
                seen.push(keyword);
            }
            self.clause(keyword, extent, input, transition)?;
        }
        if input.word(0).is_some() && !states::starts_item(input) {
            let help = match input.at_any(&["and", "or"]) {
                true => "join conditions with `&&`",
                false => {
                    "the clauses are `if`, `for`, `after`, `when done`, `cooldown`, `once`, `reenter` and `emit`"
                }
            };
            return Err(self.expected_word(input, "a clause or `;`", &CLAUSES, help));
        }
        self.semicolon(input)
    }

    /// Reads what follows `keyword`, which stands at `extent`.
    fn clause(
        &mut self,
        keyword: &str,
        extent: Extent,
        input: &mut Cursor,
        transition: &mut Transition,
    ) -> Result<()> {
        match keyword {
            "if" => self.conditions(input, &mut transition.requirements.conditions, 0)?,
            "for" => transition.requirements.held_for = Some(self.duration(input)?.into()),
            "after" => transition.requirements.minimum_time = Some(self.duration(input)?.into()),
            "cooldown" => transition.requirements.cooldown = Some(self.duration(input)?.into()),
            "once" => transition.requirements.once = Some(self.spanned(Once::Ever, extent)),
            "reenter" => transition.reenter = Some(self.spans.add(extent)),
            "emit" => transition.effects.emit = Some(self.name(input, "the name of an event")?),
            _ => {
                if input.eat("done").is_none() {
                    let help = "conditions follow `if`";
                    return Err(self.expected_word(input, "`done`", &["done"], help));
                }
                transition.when_done = Some(self.spans.add(input.since(extent.first)));
            }
        }
        Ok(())
    }
}

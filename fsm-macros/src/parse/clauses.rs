//! The clauses of a transition, a reaction, `on enter` and `on exit`.

use fsm_compiler::syntax::{Once, Reading, Transition};

use super::cursor::Cursor;
use super::keywords::{CLAUSES, ends_item};
use super::parser::{Parser, Reported, Result};
use crate::spans::Extent;

/// What clauses belong to.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    Transition,
    Reaction,
    /// `on enter` or `on exit`.
    Hook,
}

impl Holder {
    /// Whether the syntax tree has a place for this clause.
    fn takes(self, keyword: &str) -> bool {
        match self {
            Self::Transition => true,
            Self::Reaction => !matches!(keyword, "when" | "reenter" | "max_in_a_row" | "inertia"),
            Self::Hook => matches!(keyword, "set" | "emit"),
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Transition => {
                "the clauses are `if`, `for`, `after`, `before`, `every`, `when done`, `cooldown`, \
                 `once`, `chance`, `reenter`, `max_in_a_row`, `inertia`, `set` and `emit`"
            }
            Self::Reaction => {
                "a reaction takes `if`, `for`, `after`, `before`, `at`, `every`, `cooldown`, \
                 `once`, `chance`, `set` and `emit`"
            }
            Self::Hook => "write it as in `on enter set { hits = 0 } emit alarm;`",
        }
    }
}

impl Parser {
    /// Reads clauses and the `;` after them. A transition has room for them all, so they come as
    /// one, without an action. It keeps what came before an error.
    pub(super) fn clauses(&mut self, input: &mut Cursor, holder: Holder) -> Transition {
        let mut entry = Transition::default();
        if self.each_clause(input, holder, &mut entry).is_err() {
            entry.reading = Reading::Damaged;
            skip_clauses(input);
        }
        entry
    }

    fn each_clause(
        &mut self,
        input: &mut Cursor,
        holder: Holder,
        entry: &mut Transition,
    ) -> Result<()> {
        let mut keywords = CLAUSES.to_vec();
        keywords.retain(|keyword| holder.takes(keyword));
        let mut seen = Vec::new();
        while let Some((keyword, extent)) = input.eat_any(&keywords) {
            if seen.contains(&keyword) {
                self.repeated(keyword, extent);
            } else {
                seen.push(keyword);
            }
            self.clause(keyword, extent, input, entry)?;
        }
        match ends_item(input) {
            true => self.semicolon(input),
            false => Err(self.unknown_clause(input, holder, &keywords)),
        }
    }

    fn unknown_clause(&mut self, input: &Cursor, holder: Holder, keywords: &[&str]) -> Reported {
        const WHAT: &str = "a clause or `;`";
        match input.word(0).as_deref() {
            Some("as") => {
                let help = "an `i32` becomes an `f32` by itself; for the other way, use `floor` or `round`";
                self.expected(input, WHAT, help)
            }
            None if holder != Holder::Hook => self.expected(input, WHAT, ""),
            _ => self.expected_word(input, WHAT, keywords, holder.help()),
        }
    }

    /// Reads what follows `keyword`, which stands at `extent`.
    fn clause(
        &mut self,
        keyword: &str,
        extent: Extent,
        input: &mut Cursor,
        entry: &mut Transition,
    ) -> Result<()> {
        let requirements = &mut entry.requirements;
        match keyword {
            "if" => self.conditions(input, &mut requirements.conditions)?,
            "for" => requirements.held_for = Some(self.wait(input)?),
            "after" => requirements.minimum_time = Some(self.wait(input)?),
            "before" => requirements.maximum_time = Some(self.wait(input)?),
            "at" => requirements.at = Some(self.wait(input)?),
            "every" => requirements.every = Some(self.wait(input)?),
            "cooldown" => requirements.cooldown = Some(self.wait(input)?),
            "chance" => requirements.chance = Some(self.value(input)?),
            "once" => {
                let once = self.once(input)?;
                requirements.once = Some(self.spanned(once, input.since(extent.first)));
            }
            "reenter" => entry.reenter = Some(self.spans.add(extent)),
            "max_in_a_row" => entry.max_in_a_row = Some(self.number(input)?),
            "inertia" => entry.inertia = Some(self.value(input)?),
            "set" => self.assignments(input, &mut entry.effects.set)?,
            "emit" => entry.effects.emit = Some(self.name(input, "the name of an event")?),
            _ => {
                self.require(input, "done", "conditions follow `if`")?;
                entry.when_done = Some(self.spans.add(input.since(extent.first)));
            }
        }
        Ok(())
    }

    fn once(&mut self, input: &mut Cursor) -> Result<Once> {
        if input.eat("per").is_none() {
            return Ok(Once::Ever);
        }
        if let Err(reported) = self.require(input, "entry", "write `once` or `once per entry`") {
            // The `state` of `once per state` starts no item.
            input.eat("state");
            return Err(reported);
        }
        Ok(Once::PerEntry)
    }
}

/// Goes on to the next item, after an error.
pub fn skip_clauses(input: &mut Cursor) {
    input.skip_until(ends_item);
    input.eat(";");
}

//! The tree of states.

use fsm_compiler::check::too_many;
use fsm_compiler::diagnostic::quoted;
use fsm_compiler::limits;
use fsm_compiler::syntax::{Name, Reading, Spanned, State};

use super::tables::Fields;
use super::words::Record;
use super::{Item, Reader};
use crate::document::Value;
use crate::keys;

const STATES_EXAMPLE: &str = "states = { Patrol = {}, Chase = {} }";

impl<'a> Reader<'a> {
    pub(super) fn root(&mut self, name: Name, item: Item<'a>) -> Option<State> {
        self.state(name, item, Record::Machine)
    }

    fn state(&mut self, name: Name, item: Item<'a>, record: Record) -> Option<State> {
        let id = match *item.value {
            Value::Table(id) => id,
            _ => return self.mismatch(item, record.noun(), record.example()),
        };
        if self.ancestors.contains(&id) {
            let message = format!("the state {} contains itself", quoted(&name.value));
            return self.error(
                item,
                message,
                "to go back to an outer state, name it in a transition's `to`",
            );
        }
        let table = self.open(item, record.noun(), record.example())?;
        let (fields, keys_reading) = self.watching(|reader| reader.fields(&table.items, record));
        if record == Record::Machine {
            self.declare(&fields);
        }
        let (mut state, reading) = self.watching(|reader| reader.settings(&fields));
        if keys_reading == Reading::Damaged || reading == Reading::Damaged {
            state.reading = Reading::Damaged;
        }
        state.name = name;
        state.allow = self.allowed(&fields);
        state.docs = self.description(fields.get("description"));
        state.formerly = self.former_names(&fields);
        state.on_enter = self.occasion(fields.get("onEnter"));
        state.on_exit = self.occasion(fields.get("onExit"));
        state.rates = self.assignments(fields.get("rates"), "rates = { stamina = -10 }");
        state.reactions = self.reactions(fields.get("reactions"));
        state.any_state = self.transitions(fields.get("anyState"));
        state.transitions = self.transitions(fields.get("transitions"));
        if let Some(states) = fields.get("states") {
            self.ancestors.push(id);
            self.children(states, &mut state);
            self.ancestors.pop();
        }
        Some(state)
    }

    fn settings(&mut self, fields: &Fields<'a>) -> State {
        let history = fields
            .get("history")
            .filter(|history| *history.value != Value::Bool(false));
        State {
            initial: fields.get("initialState").and_then(|name| self.name(name)),
            parallel: self.flag(fields.get("parallel")),
            is_final: self.flag(fields.get("final")),
            history: history
                .and_then(|history| self.word(history, "kind of history", keys::HISTORIES)),
            ..State::default()
        }
    }

    fn children(&mut self, item: Item<'a>, parent: &mut State) {
        let (named, reading) = self.watching(|reader| reader.named_states(item));
        if reading == Reading::Damaged {
            (parent.reading, self.machine.declarations) = (reading, reading);
        }
        let mut children = Vec::new();
        for (name, child) in named {
            self.spent.states += 1;
            if self.spent.states > limits::STATES {
                self.give_up(too_many(name.span, limits::STATES, "states"));
            } else if self.ancestors.len() > limits::DEPTH {
                self.give_up(too_many(name.span, limits::DEPTH, "levels of nesting"));
            }
            // The name alone keeps transitions to an unreadable state from being errors too.
            let stand_in = State {
                name: name.clone(),
                reading: Reading::Damaged,
                ..State::default()
            };
            children.push(self.state(name, child, Record::State).unwrap_or_else(|| {
                self.machine.declarations = Reading::Damaged;
                stand_in
            }));
            if self.gave_up {
                return;
            }
        }
        parent.children = Some(Spanned {
            value: children,
            span: self.whole_span(item),
        });
    }

    fn named_states(&mut self, item: Item<'a>) -> Vec<(Name, Item<'a>)> {
        let Some(table) = self.open(item, "a table of states", STATES_EXAMPLE) else {
            return Vec::new();
        };
        let (listed, named): (Vec<Item<'a>>, _) = table
            .items
            .into_iter()
            .partition(|item| item.key.index().is_some());
        if let Some(&first) = listed.first() {
            let help = format!(
                "`states` is not a list: each state's name is its key, as in `{STATES_EXAMPLE}`"
            );
            self.error::<()>(first, "this state has no key to name it", help);
        }
        named
            .into_iter()
            .filter(|item| *item.value != Value::Nil)
            .filter_map(|item| Some((self.state_name(item)?, item)))
            .collect()
    }

    fn state_name(&mut self, item: Item<'a>) -> Option<Name> {
        let is_outer_key = |key: &&str| keys::STATE.contains(key) || keys::MACHINE.contains(key);
        // A state may be called `final` or `transitions`, but then it is a table with named keys.
        let is_state = match *item.value {
            Value::Table(id) => self.document[id]
                .entries
                .iter()
                .all(|entry| entry.key.index().is_none()),
            _ => false,
        };
        match item.key.text().filter(is_outer_key) {
            Some(key) if !is_state => self.error(
                item.as_key(),
                format!("`{key}` is inside `states`, where each key names a state"),
                "move it out; a `}` may be in the wrong place",
            ),
            _ => self.name(item.as_key()),
        }
    }
}

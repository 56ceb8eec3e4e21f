//! What can be offered in each kind of place.

use fsm_compiler::names::{field, in_expression, variant};
use fsm_lua::editor::{ExpressionClass, ExpressionToken};

use super::names::{Declared, Names, split};
use crate::features::functions;
use crate::index::expression_tokens;
use crate::sketch::Slot;

/// The protocol's kinds of completion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Function = 3,
    Key = 5,
    Parameter = 6,
    State = 7,
    Formula = 10,
    Word = 14,
    Value = 20,
    Event = 23,
}

pub struct Item {
    pub label: String,
    pub icon: Icon,
    pub detail: String,
    pub description: String,
}

impl Item {
    pub fn plain(label: &str, icon: Icon) -> Self {
        Self::of(label, icon, &Declared::default())
    }

    fn of(label: &str, icon: Icon, declared: &Declared) -> Self {
        Self {
            label: label.to_owned(),
            icon,
            detail: if icon == Icon::State {
                &declared.name
            } else {
                &declared.detail
            }
            .clone(),
            description: declared.description.clone(),
        }
    }
}

/// The names that can be used in one place.
pub struct Offered<'a> {
    pub names: &'a Names,
    /// The state among whose children a name is looked up first.
    pub scope: String,
}

impl Offered<'_> {
    /// For a string that holds one name, of which `typed` is there so far.
    pub fn names(&self, slot: &Slot<'_>, typed: &str) -> Vec<Item> {
        match slot {
            Slot::State => self.states(typed, str::to_owned),
            Slot::Child => {
                let children = self
                    .names
                    .states
                    .iter()
                    .filter(|it| split(&it.name).0 == self.scope);
                children
                    .map(|it| Item::of(split(&it.name).1, Icon::State, it))
                    .collect()
            }
            Slot::Parameter => self.parameters(|_| true),
            Slot::Trigger => self.parameters(|kind| kind == "trigger"),
            Slot::Event => Vec::from_iter(
                self.names
                    .events
                    .iter()
                    .map(|it| Item::of(&it.name, Icon::Event, it)),
            ),
            Slot::Value(owner) => self.values(owner, str::to_owned),
            Slot::Operand(left) => match self.names.parameter(left) {
                Some(it) if it.values.is_empty() => self.parameters(|kind| kind == it.detail),
                _ => self.values(left, str::to_owned),
            },
            Slot::Words(words) => words.iter().map(|it| Item::plain(it, Icon::Word)).collect(),
            Slot::Expression(_) => Vec::new(),
        }
    }

    pub fn parameters(&self, suits: impl Fn(&str) -> bool) -> Vec<Item> {
        let suited = self.names.parameters.iter().filter(|it| suits(&it.detail));
        suited
            .map(|it| Item::of(&it.name, Icon::Parameter, it))
            .collect()
    }

    /// After a dot, the states inside the one before it.
    fn states(&self, typed: &str, spell: fn(&str) -> String) -> Vec<Item> {
        let spelt = |path: &str| Vec::from_iter(path.split('.').map(spell)).join(".");
        let reachable = self.names.states_from(&self.scope);
        let Some((outer, _)) = typed.rsplit_once('.') else {
            return Vec::from_iter(
                reachable
                    .iter()
                    .map(|(name, it)| Item::of(&spelt(name), Icon::State, it)),
            );
        };
        let is_outer = |(name, it): &&(&str, &Declared)| {
            let is_long_form = format!(".{}", spelt(&it.name)).ends_with(&format!(".{outer}"));
            is_long_form && spelt(name).len() <= outer.len()
        };
        let parent = reachable
            .iter()
            .find(is_outer)
            .map(|(_, it)| it.name.as_str());
        let inside = self
            .names
            .states
            .iter()
            .filter(|it| Some(split(&it.name).0) == parent);
        let item = |it: &Declared| {
            Item::of(
                &format!("{outer}.{}", spell(split(&it.name).1)),
                Icon::State,
                it,
            )
        };
        inside.map(item).collect()
    }

    fn values(&self, owner: &str, spell: fn(&str) -> String) -> Vec<Item> {
        let owner = self.names.parameter(owner);
        let carried = owner.and_then(|it| self.names.parameter(it.carries.as_ref()?));
        let values = carried.or(owner).into_iter().flat_map(|it| &it.values);
        values
            .map(|it| Item::plain(&spell(it), Icon::Value))
            .collect()
    }

    /// For the word or path `typed`, which follows `before` in an expression.
    pub fn in_expression(&self, before: &str, typed: &str, assigned: Option<&str>) -> Vec<Item> {
        let spell = |name: &str| in_expression(name, variant);
        let tokens = Vec::from_iter(expression_tokens(before));
        let back = |steps: usize| {
            tokens
                .get(tokens.len().wrapping_sub(steps))
                .map_or("", |it| it.text)
        };
        let call = open_call(&tokens);
        if matches!(call, Some(("inState", _))) {
            return self.states(typed, spell);
        }
        if typed.contains('.') {
            return Vec::new();
        }
        let ends_value = |it: &ExpressionToken<'_>| match it.class {
            ExpressionClass::Symbol => it.text == ")",
            _ => !matches!(it.text, "and" | "or" | "not"),
        };
        if tokens.last().is_some_and(ends_value) {
            return vec![
                Item::plain("and", Icon::Word),
                Item::plain("or", Icon::Word),
            ];
        }
        let labels = match (call, back(1)) {
            (Some(("lookup", key)), ",") => self.values(key, spell),
            _ => Vec::new(),
        };
        if !labels.is_empty() {
            let is_unused = |it: &Item| !tokens.iter().any(|token| token.text == it.label);
            return labels.into_iter().filter(is_unused).collect();
        }
        let expected = match back(1) {
            "==" | "~=" | "!=" | "<" | "<=" | ">" | ">=" => Some(back(2)),
            _ => assigned,
        };
        let mut items = expected.map_or_else(Vec::new, |it| self.values(it, spell));
        for (list, icon) in [
            (&self.names.parameters, Icon::Parameter),
            (&self.names.formulas, Icon::Formula),
        ] {
            items.extend(
                list.iter()
                    .map(|it| Item::of(&in_expression(&it.name, field), icon, it)),
            );
        }
        items.extend(functions::all().map(|it| Item {
            label: functions::name(it).to_owned(),
            icon: Icon::Function,
            detail: it.0.to_owned(),
            description: it.1.to_owned(),
        }));
        items.extend(["not", "true", "false"].map(|it| Item::plain(it, Icon::Word)));
        items
    }
}

/// What stands before and after the innermost `(` that is open.
fn open_call<'a>(tokens: &[ExpressionToken<'a>]) -> Option<(&'a str, &'a str)> {
    let mut depth = 0;
    let opening = tokens.iter().rposition(|token| {
        depth += i32::from(token.text == ")") - i32::from(token.text == "(");
        depth < 0
    })?;
    let first = tokens.get(opening + 1).map_or("", |it| it.text);
    Some((tokens[..opening].last()?.text, first))
}

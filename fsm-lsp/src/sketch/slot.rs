//! What belongs in a place: a state, an expression, one of a few words.

use fsm_compiler::lint::Lint;
use fsm_lua::keys;

use super::{Class, Field, Shape, Sketch, Table};
use crate::analysis::Kind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slot<'a> {
    State,
    /// One of the states directly inside.
    Child,
    Parameter,
    Trigger,
    Event,
    /// A value for this parameter.
    Value(&'a str),
    /// What this parameter is compared with.
    Operand(&'a str),
    /// With the parameter that it is assigned to, if any.
    Expression(Option<&'a str>),
    Words(Vec<&'a str>),
}

impl Sketch {
    /// What belongs in the string that is the token `number`, in a file of this `kind` of root.
    pub fn slot<'a>(&'a self, body: &'a str, number: usize, kind: Kind) -> Option<Slot<'a>> {
        let token = &self.tokens[number];
        if !token.is_direct {
            return (kind != Kind::Machine).then(|| self.argument_slot(body, number))?;
        }
        let (table, field) = self.field_of(token)?;
        let is_argument = self.tokens[number - 1].class == Class::Name;
        (field.value.contains(&number) && !is_argument && table.shape.suits(kind))
            .then(|| self.slot_of(table, field))?
    }

    /// What belongs in the value of `field`.
    pub fn slot_of<'a>(&'a self, table: &'a Table, field: &'a Field) -> Option<Slot<'a>> {
        use Shape::*;
        Some(match (table.shape, field.name()) {
            (Machine | State, Some("initialState")) => Slot::Child,
            (State, Some("history")) => words(keys::HISTORIES),
            (Parameter, Some("type")) => words(keys::TYPES),
            (Parameter, Some("combine")) => words(keys::COMBINATIONS),
            (Parameter, Some("carries")) | (Inputs, None) => Slot::Parameter,
            (Parameter, Some("default")) => Slot::Value(self.string(table.field("name")?)?),
            (Transition, Some("to" | "push")) | (Condition, Some("inState" | "notInState")) => {
                Slot::State
            }
            (Transition | Reaction | Effects, Some("emit")) => Slot::Event,
            (Transition | Reaction, Some("once")) => words(keys::ONCE),
            (
                Transition | Reaction,
                Some(
                    "conditions" | "minimumTimeInState" | "maximumTimeInState" | "heldFor"
                    | "cooldown" | "at" | "every" | "chance" | "inertia",
                ),
            )
            | (Conditions, None)
            | (Formulas | Targets | Rates, Some(_)) => Slot::Expression(None),
            (Set, Some(parameter)) => Slot::Expression(Some(parameter)),
            (Condition, None) => {
                let is_earlier = |it: &&Field| it.range.start < field.range.start;
                match table.fields.iter().take_while(is_earlier).count() {
                    0 => Slot::Parameter,
                    1 => words(keys::OPERATORS),
                    _ => Slot::Operand(self.string(&table.fields[0])?),
                }
            }
            (Allow, None) => Slot::Words(Lint::STRICT.iter().map(|it| it.name()).collect()),
            (Proof, Some("within" | "maxDt" | "inputs")) => return None,
            (Proof, Some(_)) => Slot::Expression(None),
            _ => return None,
        })
    }

    fn argument_slot<'a>(&'a self, body: &'a str, number: usize) -> Option<Slot<'a>> {
        let argument = self.argument(body, number)?;
        Some(match (argument.function, argument.position) {
            ("set", 0) => Slot::Parameter,
            ("fire", 0) => Slot::Trigger,
            ("set" | "fire", 1) => Slot::Value(argument.first?),
            ("force" | "expect", 0) => Slot::State,
            ("expectEvent" | "expectNoEvent", 0) => Slot::Event,
            ("expectThat" | "updateUntil" | "expectAlways" | "expectShare", 0) => {
                Slot::Expression(None)
            }
            _ => return None,
        })
    }
}

fn words<T>(known: &[(&'static str, T)]) -> Slot<'static> {
    Slot::Words(known.iter().map(|it| it.0).collect())
}

//! What follows `if`.

use std::collections::HashMap;

use fsm_compiler::syntax::{
    Condition, Expr, Kind, Literal, Machine, Name, Node, Operand, Spanned, State,
};
use proc_macro2::Delimiter;

use super::cursor::Cursor;
use super::keywords::{CLAUSES, ends_item};
use super::operators::Level;
use super::parser::{Parser, Result};

impl Parser {
    /// Adds the sides of the outermost `&&` to `all`, up to the first that cannot be read.
    pub(super) fn conditions(
        &mut self,
        input: &mut Cursor,
        all: &mut Vec<Spanned<Condition>>,
    ) -> Result<()> {
        let mut terms = Vec::new();
        let read = self.terms(input, &mut terms);
        if read.is_ok() && !input.at_any(&CLAUSES) && !ends_item(input) {
            // What follows is about to be reported, and may be the rest of this term.
            terms.pop();
        }
        terms.into_iter().for_each(|term| split(term, all));
        read
    }

    fn terms(&mut self, input: &mut Cursor, terms: &mut Vec<Expr>) -> Result<()> {
        let first = input.span();
        loop {
            let starts = input.word(0).is_some()
                || input.literal().is_some()
                || input.has_group(0, Delimiter::Parenthesis)
                || (input.at_any(&["!", "-"]) && !input.at("->"));
            if !starts {
                let help = "write one as in `health < 20.0` or `in Combat`";
                return Err(self.expected(input, "a condition", help));
            }
            terms.push(self.binary(input, Level::Comparison)?);
            if self.infix(input, Level::And).is_none() {
                break;
            }
        }
        if input.at_any(&["|", "or"]) {
            let left = match <[_; 1]>::try_from(std::mem::take(terms)) {
                Ok([only]) => only,
                Err(several) => self.operation(Node::All(several), input.since(first))?,
            };
            terms.push(self.go_on(input, left, first, Level::Or)?);
        }
        Ok(())
    }
}

fn split(term: Expr, all: &mut Vec<Spanned<Condition>>) {
    match term.value {
        Node::All(terms) => terms.into_iter().for_each(|term| split(term, all)),
        _ => all.push(Spanned {
            span: term.span,
            value: Condition::Expr(term),
        }),
    }
}

/// Makes a simple condition of each that a file could write as a table. There a literal takes the
/// type of its parameter, so `far < 3_000_000_000` needs no point.
///
/// It waits for the whole machine, as parameters may be declared last.
pub fn simplify(machine: &mut Machine) {
    let parameters = machine.parameters.iter();
    let kinds = parameters.filter_map(|it| Some((it.name.value.as_str(), it.kind?)));
    simplify_in(&mut machine.root, &kinds.collect());
}

type Kinds<'a> = HashMap<&'a str, Kind>;

fn simplify_in(state: &mut State, kinds: &Kinds) {
    let transitions = state.any_state.iter_mut().chain(&mut state.transitions);
    let requirements = (transitions.map(|it| &mut it.requirements))
        .chain(state.reactions.iter_mut().map(|it| &mut it.requirements));
    for condition in requirements.flat_map(|it| &mut it.conditions) {
        if let Condition::Expr(expr) = &condition.value
            && let Some(simple) = simple(expr, kinds)
        {
            condition.value = simple;
        }
    }
    for child in state.children.iter_mut().flat_map(|it| &mut it.value) {
        simplify_in(child, kinds);
    }
}

fn simple(expr: &Expr, kinds: &Kinds) -> Option<Condition> {
    Some(match &expr.value {
        Node::InState(state) => Condition::InState(state.clone()),
        Node::Not(only) => match simple(only, kinds)? {
            Condition::Flag(name) => Condition::NotFlag(expr.span, name),
            Condition::NotFlag(_, name) => Condition::Flag(name),
            Condition::InState(state) => Condition::NotInState(state),
            Condition::NotInState(state) => Condition::InState(state),
            Condition::Compare(..) | Condition::Expr(_) => return None,
        },
        Node::Compare(left, operator, right) => {
            let (name, kind) = parameter(left, kinds)?;
            Condition::Compare(name, *operator, operand(right, kind, kinds)?)
        }
        _ => Condition::Flag(parameter(expr, kinds)?.0),
    })
}

/// `expr`, if it is a literal or a parameter of this `kind`.
fn operand(expr: &Expr, kind: Kind, kinds: &Kinds) -> Option<Operand> {
    let value = match (kind, &expr.value) {
        (Kind::Float, &(Node::Int(number) | Node::Float(number))) => Literal::Number(number),
        (Kind::Int, &(Node::Int(number) | Node::Float(number))) if number.fract() == 0.0 => {
            Literal::Number(number)
        }
        (Kind::Bool | Kind::Trigger, &Node::Bool(truth)) => Literal::Bool(truth),
        (Kind::Float | Kind::Int | Kind::Bool, _) => {
            let (name, other) = parameter(expr, kinds)?;
            return (other == kind).then_some(Operand::Name(name));
        }
        _ => return None,
    };
    let span = expr.span;
    Some(Operand::Literal(Spanned { value, span }))
}

fn parameter(expr: &Expr, kinds: &Kinds) -> Option<(Name, Kind)> {
    let Node::Name(name) = &expr.value else {
        return None;
    };
    let (value, span) = (name.clone(), expr.span);
    Some((Name { value, span }, *kinds.get(name.as_str())?))
}

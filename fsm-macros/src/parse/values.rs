//! Expressions that stand for a whole value: waits, weights, assignments and rates.

use fsm_compiler::syntax::{Arithmetic, Assignment, Expr, Literal, Name, Node, Reading, State};

use super::cursor::Cursor;
use super::expressions::read;
use super::keywords::starts_field;
use super::literals::{DURATION, UNITS_HELP};
use super::parser::{Parser, Result, mismatch};

/// How one kind of value is read.
pub type Reader = fn(&mut Parser, &mut Cursor) -> Result<Expr>;

const COMPOUND: [(&str, Arithmetic); 5] = [
    ("+=", Arithmetic::Add),
    ("-=", Arithmetic::Subtract),
    ("*=", Arithmetic::Multiply),
    ("/=", Arithmetic::Divide),
    ("%=", Arithmetic::Modulo),
];

const ASSIGNMENT_HELP: &str = "write it as in `set { hits += 1, angry = true }`";

impl Parser {
    /// A lone literal is plain, like a Lua number in a file. So is a duration such as `10s / 35`,
    /// which is worked out here, with more precision than a machine has.
    pub(super) fn value(&mut self, input: &mut Cursor) -> Result<Expr> {
        let durations = self.durations;
        let Expr { value, span } = self.expression(input)?;
        let value = match (constant(&value), value) {
            (Some(seconds), _) if self.durations > durations => {
                Node::Plain(Literal::Number(seconds))
            }
            (_, Node::Int(number) | Node::Float(number)) => Node::Plain(Literal::Number(number)),
            (_, Node::Bool(truth)) => Node::Plain(Literal::Bool(truth)),
            (_, computed) => computed,
        };
        Ok(Expr { value, span })
    }

    /// Seconds. A constant must have a unit.
    pub(super) fn wait(&mut self, input: &mut Cursor) -> Result<Expr> {
        if input.is_empty() || input.at(";") {
            return Err(self.expected(input, DURATION, ""));
        }
        let (durations, (span, message)) = (self.durations, mismatch(input, DURATION));
        let wait = self.value(input)?;
        match constant(&wait.value) {
            Some(_) if self.durations == durations => Err(self.error(span, &message, UNITS_HELP)),
            _ => Ok(wait),
        }
    }

    /// The value that ends an element of a list. If more follows, it was not read as it was meant.
    pub(super) fn last_value(&mut self, input: &mut Cursor, read: Reader) -> Result<Expr> {
        let value = read(self, input)?;
        match input.is_empty() || input.at(",") || starts_field(input) || starts_assignment(input) {
            true => Ok(value),
            false => Err(self.expected(input, "an operator or `,`", "")),
        }
    }

    /// `{ LookAround: 70, Wander: 30 }`. `thing` is what the numbers are.
    pub(super) fn choices(&mut self, block: Cursor, thing: &str) -> Result<Vec<(Name, Expr)>> {
        let help = format!("each state has a {thing}, as in `{{ Wait: 70, Wander: 30 }}`");
        let mut choices = Vec::new();
        self.list(block, starts_field, &mut |parser, input| {
            let state = parser.path(input)?;
            parser.require(input, ":", &help)?;
            choices.push((state, parser.last_value(input, Self::value)?));
            Ok(())
        })?;
        Ok(choices)
    }

    /// `{ stamina: -10 }`.
    pub(super) fn rates(&mut self, input: &mut Cursor, state: &mut State) -> Result<()> {
        const HELP: &str = "write each change per second as in `rates { stamina: -10.0 }`";
        let block = self.block(input, HELP)?;
        let read = self.list(block, starts_field, &mut |parser, input| {
            let name = parser.name(input, "the name of a parameter")?;
            parser.require(input, ":", HELP)?;
            let value = parser.last_value(input, Self::value)?;
            state.rates.push(Assignment { name, value });
            Ok(())
        });
        if read.is_err() {
            state.reading = Reading::Damaged;
        }
        Ok(())
    }

    /// `{ hits += 1, phase = Angry }`.
    pub(super) fn assignments(
        &mut self,
        input: &mut Cursor,
        set: &mut Vec<Assignment>,
    ) -> Result<()> {
        let block = self.block(input, ASSIGNMENT_HELP)?;
        self.list(block, starts_assignment, &mut |parser, input| {
            set.push(parser.assignment(input)?);
            Ok(())
        })
    }

    fn assignment(&mut self, input: &mut Cursor) -> Result<Assignment> {
        let first = input.span();
        let name = self.name(input, "the name of a parameter")?;
        for (symbol, operator) in COMPOUND {
            if let Some(extent) = input.eat(symbol) {
                let operator = self.spanned(operator, extent);
                let change = self.last_value(input, Self::expression)?;
                let node = Node::Arithmetic(read(name.clone()).into(), operator, change.into());
                let value = self.operation(node, input.since(first))?;
                return Ok(Assignment { name, value });
            }
        }
        self.require(input, "=", ASSIGNMENT_HELP)?;
        let value = self.last_value(input, Self::value)?;
        Ok(Assignment { name, value })
    }
}

/// Whether `name =` or `name +=` stands here.
pub fn starts_assignment(input: &Cursor) -> bool {
    let is_plain = input.has(1, "=") && !input.has_any(1, &["==", "=>"]);
    let is_compound = COMPOUND.iter().any(|(symbol, _)| input.has(1, symbol));
    input.word(0).is_some() && (is_plain || is_compound)
}

fn constant(node: &Node) -> Option<f64> {
    match node {
        Node::Int(number) | Node::Float(number) | Node::Plain(Literal::Number(number)) => {
            Some(*number)
        }
        Node::Negate(only) => Some(-constant(&only.value)?),
        Node::Arithmetic(left, operator, right) => {
            let (left, right) = (constant(&left.value)?, constant(&right.value)?);
            match operator.value {
                Arithmetic::Add => Some(left + right),
                Arithmetic::Subtract => Some(left - right),
                Arithmetic::Multiply => Some(left * right),
                Arithmetic::Divide => Some(left / right),
                Arithmetic::Modulo => None,
            }
        }
        _ => None,
    }
}

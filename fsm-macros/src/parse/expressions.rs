//! Expressions in Rust's spelling. Their names and types are the compiler's to check.

use fsm_compiler::syntax::{Argument, Expr, Name, Node, Spanned};
use proc_macro2::{Delimiter, Group, Span, TokenTree};

use super::cursor::Cursor;
use super::keywords::{is_lone_word, starts_branching};
use super::operators::{Infix, Level, Prefix};
use super::parser::{Parser, Result};

const IF_HELP: &str = "write it as in `if close { 6 } else { 1 }`";
const MATCH_HELP: &str = "write it as in `match phase { Calm => 1.0, Angry => 0.5 }`";

impl Parser {
    pub(super) fn expression(&mut self, input: &mut Cursor) -> Result<Expr> {
        self.binary(input, Level::Or)
    }

    /// An expression with no operator looser than `loosest`.
    pub(super) fn binary(&mut self, input: &mut Cursor, loosest: Level) -> Result<Expr> {
        let first = input.span();
        self.nested(first, |parser| {
            let left = parser.unary(input)?;
            parser.go_on(input, left, first, loosest)
        })
    }

    /// Reads the operations that follow `left`, which starts at `first`.
    pub(super) fn go_on(
        &mut self,
        input: &mut Cursor,
        mut left: Expr,
        first: Span,
        loosest: Level,
    ) -> Result<Expr> {
        while let Some(Spanned { value: infix, span }) = self.infix(input, loosest) {
            let node = match infix {
                Infix::Or => Node::Any(self.chain(input, left, Level::Or)?),
                Infix::And => Node::All(self.chain(input, left, Level::And)?),
                Infix::Compare(value) => {
                    let right = self.compared(input)?;
                    Node::Compare(left.into(), Spanned { value, span }, right.into())
                }
                Infix::Arithmetic(value) => {
                    let right = self.binary(input, infix.level().tighter())?;
                    Node::Arithmetic(left.into(), Spanned { value, span }, right.into())
                }
            };
            left = self.operation(node, input.since(first))?;
        }
        Ok(left)
    }

    /// `first`, and the terms that follow it with operators of `level` between them.
    fn chain(&mut self, input: &mut Cursor, first: Expr, level: Level) -> Result<Vec<Expr>> {
        let mut terms = vec![first];
        loop {
            terms.push(self.binary(input, level.tighter())?);
            if self.infix(input, level).is_none() {
                return Ok(terms);
            }
        }
    }

    /// The right-hand side of a comparison, where a lone `in` is a name.
    fn compared(&mut self, input: &mut Cursor) -> Result<Expr> {
        let right = match input.at("in") && is_lone_word(input) {
            true => read(self.name(input, "a value")?),
            false => self.binary(input, Level::Sum)?,
        };
        let Some(second) = self.infix(input, Level::Comparison) else {
            return Ok(right);
        };
        let help = "join two comparisons with `&&`, as in `0 < x && x < 9`";
        Err(self.error(
            self.spans.get(second.span),
            "comparisons cannot be chained",
            help,
        ))
    }

    fn unary(&mut self, input: &mut Cursor) -> Result<Expr> {
        let mut prefixes = Vec::new();
        let (first, mut expr) = loop {
            let first = input.span();
            if let Some(fragment) = input.fragment(|input| self.all_of(input, "an operator")) {
                break (first, fragment?);
            }
            match self.prefix(input) {
                Some(prefix) => prefixes.push((first, prefix)),
                None => break (first, self.operand(input)?),
            }
        };
        while input.eat(".").is_some() {
            expr = self.method(input, expr, first)?;
        }
        for (first, prefix) in prefixes.into_iter().rev() {
            let node = match (prefix, &expr.value) {
                (Prefix::Minus, Node::Int(number)) => Node::Int(-number),
                (Prefix::Minus, Node::Float(number)) => Node::Float(-number),
                (Prefix::Minus, _) => Node::Negate(expr.into()),
                (Prefix::Not, _) => Node::Not(expr.into()),
            };
            expr = self.operation(node, input.since(first))?;
        }
        Ok(expr)
    }

    fn operand(&mut self, input: &mut Cursor) -> Result<Expr> {
        let first = input.span();
        let node = if let Some(group) = input.group(Delimiter::Parenthesis) {
            return self.enclosed(&group, "an operator or `)`");
        } else if let Some((word, _)) = input.eat_any(&["true", "false"]) {
            Node::Bool(word == "true")
        } else if input.eat("in").is_some() {
            Node::InState(self.path(input)?)
        } else if starts_branching(input, "if") {
            self.conditional(input)?
        } else if starts_branching(input, "match") {
            self.selection(input)?
        } else if input.word(0).is_some() && input.has_group(1, Delimiter::Parenthesis) {
            self.call(input, None)?
        } else if input.string().is_some() {
            return Err(self.expected(input, "a value", "write it without quotes"));
        } else if input.has(1, "::") && !input.at_any(&["f32", "i32"]) {
            let help = "a macro cannot read constants; write the number, or an enum's value alone";
            return Err(self.expected(input, "a value", help));
        } else if input.word(0).is_none() || input.has(1, "::") {
            self.numeral(input, "a value")?
        } else {
            return self.name(input, "a value").map(read);
        };
        self.operation(node, input.since(first))
    }

    /// `x.min(y)` is `min(x, y)`.
    fn method(&mut self, input: &mut Cursor, receiver: Expr, first: Span) -> Result<Expr> {
        if !input.has_group(1, Delimiter::Parenthesis) {
            let help = "to test for a state, write `in` before its path";
            return Err(self.expected(input, "a call such as `abs()`", help));
        }
        let node = self.call(input, Some(receiver))?;
        self.operation(node, input.since(first))
    }

    fn call(&mut self, input: &mut Cursor, receiver: Option<Expr>) -> Result<Node> {
        if input.at_any(&["inState", "in_state"]) {
            return Err(self.expected(input, "a value", "write it as in `in Combat.Strafe`"));
        }
        let function = self.name(input, "the name of a function")?;
        let mut arguments = Vec::from_iter(receiver.map(unlabelled));
        if let Some(group) = input.group(Delimiter::Parenthesis) {
            let mut list = Cursor::inside(&group);
            while !list.is_empty() {
                if function.value == "lookup" && list.has(1, "=") && !list.has(1, "==") {
                    let message = "`lookup` is for an `i32`; for an enum, use `match`";
                    return Err(self.error(list.span(), message, MATCH_HELP));
                }
                arguments.push(unlabelled(self.expression(&mut list)?));
                self.comma(&mut list)?;
            }
        }
        Ok(Node::Call(function, arguments))
    }

    /// `if c { a } else { b }` is `if(c, a, b)`.
    fn conditional(&mut self, input: &mut Cursor) -> Result<Node> {
        let keyword = self.name(input, "`if`")?;
        if is_argument_list(input) {
            return Err(self.error(input.span(), "`if` is not a function here", IF_HELP));
        }
        let condition = self.expression(input)?;
        let then = self.branch(input)?;
        self.require(
            input,
            "else",
            "an `if` always gives a value, so it needs both branches",
        )?;
        let otherwise = match input.at("if") {
            true => self.else_if(input)?,
            false => self.branch(input)?,
        };
        let arguments = [condition, then, otherwise].map(unlabelled);
        Ok(Node::Call(keyword, arguments.into()))
    }

    fn else_if(&mut self, input: &mut Cursor) -> Result<Expr> {
        let first = input.span();
        let node = self.nested(first, |parser| parser.conditional(input))?;
        self.operation(node, input.since(first))
    }

    fn branch(&mut self, input: &mut Cursor) -> Result<Expr> {
        match input.group(Delimiter::Brace) {
            Some(group) => self.enclosed(&group, "an operator or `}`"),
            None => Err(self.expected(input, "`{`", IF_HELP)),
        }
    }

    /// `match key { A => a, B => b }` is `lookup(key, A = a, B = b)`.
    fn selection(&mut self, input: &mut Cursor) -> Result<Node> {
        let keyword = self.name(input, "`match`")?;
        let mut arguments = vec![unlabelled(self.expression(input)?)];
        let mut arms = self.block(input, MATCH_HELP)?;
        loop {
            let label = Some(self.pattern(&mut arms)?);
            let is_block = arms.has_group(0, Delimiter::Brace);
            let value = match is_block {
                true => self.branch(&mut arms)?,
                false => self.expression(&mut arms)?,
            };
            arguments.push(Argument { label, value });
            if !is_block || arms.at(",") {
                self.comma(&mut arms)?;
            }
            if arms.is_empty() {
                let (value, span) = ("lookup".to_owned(), keyword.span);
                return Ok(Node::Call(Name { value, span }, arguments));
            }
        }
    }

    /// The `Calm =>` of an arm.
    fn pattern(&mut self, arms: &mut Cursor) -> Result<Name> {
        const WHAT: &str = "one of an enum's values";
        const EACH: &str = "give each value an arm of its own";
        if arms.at("_") {
            return Err(self.expected(arms, WHAT, EACH));
        }
        if arms.word(0).is_none() || arms.at_any(&["true", "false"]) {
            let help = "for an `i32`, write `lookup(level, a, b)`; for a `bool`, use `if`";
            return Err(self.expected(arms, WHAT, help));
        }
        let value = self.enum_value(arms)?;
        let help = if arms.at("|") { EACH } else { MATCH_HELP };
        self.require(arms, "=>", help).map(|_| value)
    }

    fn enclosed(&mut self, group: &Group, follower: &str) -> Result<Expr> {
        let mut input = Cursor::inside(group);
        if input.is_empty() {
            return Err(self.error(group.span(), "expected a value in here", ""));
        }
        self.all_of(&mut input, follower)
    }

    fn all_of(&mut self, input: &mut Cursor, follower: &str) -> Result<Expr> {
        let expr = self.expression(input)?;
        match input.is_empty() {
            true => Ok(expr),
            false => Err(self.expected(input, follower, "")),
        }
    }

    fn comma(&mut self, list: &mut Cursor) -> Result<()> {
        match list.is_empty() || list.eat(",").is_some() {
            true => Ok(()),
            false => Err(self.expected(list, "an operator or `,`", "")),
        }
    }
}

/// The value of `name`.
pub fn read(Name { value, span }: Name) -> Expr {
    let value = Node::Name(value);
    Expr { value, span }
}

fn unlabelled(value: Expr) -> Argument {
    Argument { label: None, value }
}

/// Whether parentheses with a comma in them come next.
fn is_argument_list(input: &Cursor) -> bool {
    let Some(TokenTree::Group(group)) = input.peek(0) else {
        return false;
    };
    let mut inside = Cursor::inside(group);
    inside.skip_until(|inside| inside.at(","));
    group.delimiter() == Delimiter::Parenthesis && !inside.is_empty()
}

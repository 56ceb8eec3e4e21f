//! The grammar of an expression. Parsing stops at the first error.

use std::ops::Range;

use fsm_compiler::check::too_deep;
use fsm_compiler::diagnostic::{Diagnostic, quoted};
use fsm_compiler::limits::EXPRESSION_DEPTH;
use fsm_compiler::syntax::{Argument, Arithmetic, Expr, Name, Node, Span};

use super::cursor::Cursor;
use super::tokens::{Class, Token};
use crate::{keys, limits};

type Result<T> = std::result::Result<T, Diagnostic>;

const SUMS: [Arithmetic; 2] = [Arithmetic::Add, Arithmetic::Subtract];
const PRODUCTS: [Arithmetic; 3] = [Arithmetic::Multiply, Arithmetic::Divide, Arithmetic::Modulo];

/// The expression in `text`. `span` gives the span for a range of its bytes.
pub fn parse(text: &str, span: &mut dyn FnMut(Range<usize>) -> Span) -> Result<Expr> {
    if text.len() > limits::TEXT {
        let message = format!("an expression can be at most {} bytes long", limits::TEXT);
        return Err(Diagnostic::error(span(0..text.len()), message)
            .help("move parts of it into `formulas`"));
    }
    let mut input = Cursor::new(text, span);
    if input.next.class == Class::End {
        return Err(input.error(
            0..text.len(),
            "this expression is empty",
            "write one, such as `health < 20`, or remove it",
        ));
    }
    let mut parser = Parser { input, nesting: 0 };
    let tree = parser.any()?;
    parser.input.finish()?;
    Ok(tree.expr)
}

struct Parser<'a> {
    input: Cursor<'a>,
    /// How many operands are being parsed, one inside another.
    nesting: usize,
}

/// An expression, and its levels of operations.
struct Tree {
    expr: Expr,
    depth: usize,
}

impl Parser<'_> {
    fn any(&mut self) -> Result<Tree> {
        self.joined("or", Node::Any, Self::all)
    }

    fn all(&mut self) -> Result<Tree> {
        self.joined("and", Node::All, Self::comparison)
    }

    fn joined(
        &mut self,
        word: &str,
        node: fn(Vec<Expr>) -> Node,
        part: fn(&mut Self) -> Result<Tree>,
    ) -> Result<Tree> {
        let (start, first) = (self.input.next.start, part(self)?);
        if self.input.next.text != word {
            return Ok(first);
        }
        let (mut parts, mut depth) = (vec![first.expr], first.depth);
        while self.input.eat(word) {
            let next = part(self)?;
            depth = depth.max(next.depth);
            parts.push(next.expr);
        }
        self.tree(start, node(parts), depth)
    }

    fn comparison(&mut self) -> Result<Tree> {
        let operator = |token: Token<'_>| {
            keys::OPERATORS
                .iter()
                .find(|it| it.0 == token.text)
                .map(|it| it.1)
        };
        let (start, left) = (self.input.next.start, self.sum()?);
        let Some(symbol) = operator(self.input.next) else {
            return Ok(left);
        };
        let (symbol, right) = (self.input.take_as(symbol), self.sum()?);
        if operator(self.input.next).is_some() {
            return Err(self.input.error(
                self.input.next.range(),
                "comparisons do not chain",
                "join two with `and`, as in `1 < x and x < 5`",
            ));
        }
        let node = Node::Compare(Box::new(left.expr), symbol, Box::new(right.expr));
        self.tree(start, node, left.depth.max(right.depth))
    }

    fn sum(&mut self) -> Result<Tree> {
        self.arithmetic(&SUMS, |parser| parser.arithmetic(&PRODUCTS, Self::unary))
    }

    fn arithmetic(
        &mut self,
        operators: &[Arithmetic],
        part: fn(&mut Self) -> Result<Tree>,
    ) -> Result<Tree> {
        let (start, mut left) = (self.input.next.start, part(self)?);
        while let Some(&operator) = operators
            .iter()
            .find(|it| it.symbol() == self.input.next.text)
        {
            let (operator, right) = (self.input.take_as(operator), part(self)?);
            let node = Node::Arithmetic(Box::new(left.expr), operator, Box::new(right.expr));
            left = self.tree(start, node, left.depth.max(right.depth))?;
        }
        Ok(left)
    }

    /// All recursion goes through here.
    fn unary(&mut self) -> Result<Tree> {
        if self.nesting > limits::NESTING {
            let message = format!(
                "parentheses, calls and signs can nest at most {} deep",
                limits::NESTING
            );
            return Err(self.input.error(
                self.input.last.range(),
                message,
                "move the inner part into `formulas`",
            ));
        }
        self.nesting += 1;
        let start = self.input.next.start;
        let tree = if self.input.eat("not") || self.input.eat("-") {
            let node = if self.input.last.text == "not" {
                Node::Not
            } else {
                Node::Negate
            };
            let inner = self.unary()?;
            self.tree(start, node(Box::new(inner.expr)), inner.depth)
        } else if self.input.eat("(") {
            let inner = self.any()?;
            self.input.close("an operator or `)`")?;
            Ok(inner)
        } else {
            self.operand()
        };
        self.nesting -= 1;
        tree
    }

    fn operand(&mut self) -> Result<Tree> {
        let token = self.input.next;
        let node = match (token.class, token.text) {
            (Class::Number, _) => self.number()?,
            (Class::Word, "true" | "false") => Node::Bool(token.text == "true"),
            (Class::Word, "inf") => Node::Float(f64::INFINITY),
            (Class::Word, "and" | "or") | (Class::Symbol | Class::End, _) => {
                return Err(self.input.expected("a value", None));
            }
            (Class::Word, "inState") if self.input.second().text == "(" => return self.in_state(),
            (Class::Word, _) if self.input.second().text == "(" => return self.call(),
            (Class::Word, name) => Node::Name(name.to_owned()),
            (Class::Quoted, _) => {
                let help = "write a name or an enum's value without quotes, as in `phase == Angry`";
                return Err(self
                    .input
                    .error(token.range(), "an expression has no texts", help));
            }
        };
        self.input.take();
        self.tree(token.start, node, 0)
    }

    fn number(&mut self) -> Result<Node> {
        let text = self.input.next.text;
        let Ok(number) = text.parse::<f64>() else {
            let message = format!("{} is not a number", quoted(text));
            return Err(self.input.error(
                self.input.next.range(),
                message,
                "write it without a unit, as in `3`, `2.5` or `1e-3`",
            ));
        };
        let mut digits = text.bytes().take_while(|byte| !matches!(byte, b'e' | b'E'));
        if number.is_infinite() || (number == 0.0 && digits.any(|byte| matches!(byte, b'1'..=b'9')))
        {
            let message = format!("a float cannot hold {}", quoted(text));
            return Err(self.input.error(
                self.input.next.range(),
                message,
                "write `inf` or `0` if that is what it should be",
            ));
        }
        Ok(if text.bytes().all(|byte| byte.is_ascii_digit()) {
            Node::Int(number)
        } else {
            Node::Float(number)
        })
    }

    fn call(&mut self) -> Result<Tree> {
        let (start, name) = (self.input.next.start, self.input.word());
        self.input.take();
        let (mut arguments, mut depth) = (Vec::new(), 0);
        let mut goes_on = self.input.next.text != ")";
        while goes_on {
            let is_labelled =
                self.input.next.class == Class::Word && self.input.second().text == "=";
            let label = is_labelled.then(|| (self.input.word(), self.input.take()).0);
            let value = self.any()?;
            depth = depth.max(value.depth);
            arguments.push(Argument {
                label,
                value: value.expr,
            });
            goes_on = self.input.eat(",");
        }
        self.input.close("an operator, `,` or `)`")?;
        self.tree(start, Node::Call(name, arguments), depth)
    }

    fn in_state(&mut self) -> Result<Tree> {
        let start = self.input.take().start;
        self.input.take();
        let first = self.input.next;
        let value = match first.class {
            Class::Quoted => {
                let Some(inside) = first.text[1..].strip_suffix(&first.text[..1]) else {
                    return Err(self.input.error(
                        first.range(),
                        "this name has no closing quote",
                        "add one, or write the name without quotes",
                    ));
                };
                self.input.take();
                inside.to_owned()
            }
            _ => self.path()?,
        };
        let span = self.input.span(first.start..self.input.last.end());
        self.input.close("`)`")?;
        self.tree(start, Node::InState(Name { value, span }), 0)
    }

    fn path(&mut self) -> Result<String> {
        let mut parts = Vec::new();
        while parts.is_empty() || self.input.eat(".") {
            if self.input.next.class != Class::Word {
                let help = "write it as in `inState(Combat.Strafe)`".to_owned();
                return Err(self.input.expected("the name of a state", Some(help)));
            }
            parts.push(self.input.take().text);
        }
        if self.input.next.class == Class::Word || self.input.next.text == "-" {
            let help = "put a name of several words in quotes, or join them, as in `LookAround`";
            return Err(self.input.expected("`)`", Some(help.to_owned())));
        }
        Ok(parts.join("."))
    }

    /// `node`, which runs from `start` to here, over operands that are `depth` deep.
    fn tree(&mut self, start: usize, node: Node, depth: usize) -> Result<Tree> {
        let span = self.input.span(start..self.input.last.end());
        if depth == EXPRESSION_DEPTH {
            return Err(too_deep(span));
        }
        Ok(Tree {
            expr: Expr { value: node, span },
            depth: depth + 1,
        })
    }
}

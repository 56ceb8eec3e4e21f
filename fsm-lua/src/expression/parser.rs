//! The grammar of an expression. Parsing stops at the first error.

use std::ops::Range;

use fsm_compiler::check::too_deep;
use fsm_compiler::diagnostic::{Diagnostic, quoted};
use fsm_compiler::limits::EXPRESSION_DEPTH;
use fsm_compiler::syntax::{Argument, Arithmetic, Expr, Name, Node, Span, Spanned};

use super::mistakes::{after_operand, foreign, found};
use super::tokens::{Class, Token};
use crate::{keys, limits};

type Result<T> = std::result::Result<T, Diagnostic>;

const SUMS: [Arithmetic; 2] = [Arithmetic::Add, Arithmetic::Subtract];
const PRODUCTS: [Arithmetic; 3] = [Arithmetic::Multiply, Arithmetic::Divide, Arithmetic::Modulo];

/// The expression in `text`. `span` gives the span for a range of its bytes.
pub(crate) fn parse(text: &str, span: &mut dyn FnMut(Range<usize>) -> Span) -> Result<Expr> {
    if text.len() > limits::TEXT {
        let message = format!("an expression can be at most {} bytes long", limits::TEXT);
        return Err(Diagnostic::error(span(0..text.len()), message)
            .help("move parts of it into `formulas`"));
    }
    let next = Token::at(text, 0);
    let mut parser = Parser {
        text,
        span,
        last: next,
        next,
        nesting: 0,
    };
    if next.class == Class::End {
        return Err(parser.error(
            0..text.len(),
            "this expression is empty",
            "write one, such as `health < 20`, or remove it",
        ));
    }
    let tree = parser.any()?;
    match parser.next.class {
        Class::End => Ok(tree.expr),
        _ => Err(parser.expected("an operator", after_operand(parser.last, parser.next))),
    }
}

struct Parser<'a> {
    text: &'a str,
    span: &'a mut dyn FnMut(Range<usize>) -> Span,
    last: Token<'a>,
    next: Token<'a>,
    /// How many operands are being parsed, one inside another.
    nesting: usize,
}

/// An expression, and its levels of operations.
struct Tree {
    expr: Expr,
    depth: usize,
}

impl<'a> Parser<'a> {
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
        let (start, first) = (self.next.start, part(self)?);
        if self.next.text != word {
            return Ok(first);
        }
        let (mut parts, mut depth) = (vec![first.expr], first.depth);
        while self.eat(word) {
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
        let (start, left) = (self.next.start, self.sum()?);
        let Some(symbol) = operator(self.next) else {
            return Ok(left);
        };
        let (symbol, right) = (self.take_as(symbol), self.sum()?);
        if operator(self.next).is_some() {
            return Err(self.error(
                self.next.range(),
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
        let (start, mut left) = (self.next.start, part(self)?);
        while let Some(&operator) = operators.iter().find(|it| it.symbol() == self.next.text) {
            let (operator, right) = (self.take_as(operator), part(self)?);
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
            return Err(self.error(
                self.last.range(),
                message,
                "move the inner part into `formulas`",
            ));
        }
        self.nesting += 1;
        let start = self.next.start;
        let tree = if self.eat("not") || self.eat("-") {
            let node = if self.last.text == "not" {
                Node::Not
            } else {
                Node::Negate
            };
            let inner = self.unary()?;
            self.tree(start, node(Box::new(inner.expr)), inner.depth)
        } else if self.eat("(") {
            let inner = self.any()?;
            self.close("an operator or `)`")?;
            Ok(inner)
        } else {
            self.operand()
        };
        self.nesting -= 1;
        tree
    }

    fn operand(&mut self) -> Result<Tree> {
        let token = self.next;
        let node = match (token.class, token.text) {
            (Class::Number, _) => self.number()?,
            (Class::Word, "true" | "false") => Node::Bool(token.text == "true"),
            (Class::Word, "inf") => Node::Float(f64::INFINITY),
            (Class::Word, "and" | "or") | (Class::Symbol | Class::End, _) => {
                return Err(self.expected("a value", None));
            }
            (Class::Word, "inState") if self.second().text == "(" => return self.in_state(),
            (Class::Word, _) if self.second().text == "(" => return self.call(),
            (Class::Word, name) => Node::Name(name.to_owned()),
            (Class::Quoted, _) => {
                let help = "write a name or an enum's value without quotes, as in `phase == Angry`";
                return Err(self.error(token.range(), "an expression has no texts", help));
            }
        };
        self.take();
        self.tree(token.start, node, 0)
    }

    fn number(&mut self) -> Result<Node> {
        let text = self.next.text;
        let Ok(number) = text.parse::<f64>() else {
            let message = format!("{} is not a number", quoted(text));
            return Err(self.error(
                self.next.range(),
                message,
                "write it without a unit, as in `3`, `2.5` or `1e-3`",
            ));
        };
        let mut digits = text.bytes().take_while(|byte| !matches!(byte, b'e' | b'E'));
        if number.is_infinite() || (number == 0.0 && digits.any(|byte| matches!(byte, b'1'..=b'9')))
        {
            let message = format!("a float cannot hold {}", quoted(text));
            return Err(self.error(
                self.next.range(),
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
        let (start, name) = (self.next.start, self.word());
        self.take();
        let (mut arguments, mut depth) = (Vec::new(), 0);
        let mut goes_on = self.next.text != ")";
        while goes_on {
            let is_labelled = self.next.class == Class::Word && self.second().text == "=";
            let label = is_labelled.then(|| (self.word(), self.take()).0);
            let value = self.any()?;
            depth = depth.max(value.depth);
            arguments.push(Argument {
                label,
                value: value.expr,
            });
            goes_on = self.eat(",");
        }
        self.close("an operator, `,` or `)`")?;
        self.tree(start, Node::Call(name, arguments), depth)
    }

    fn in_state(&mut self) -> Result<Tree> {
        let start = self.take().start;
        self.take();
        let first = self.next;
        let value = match first.class {
            Class::Quoted => {
                let Some(inside) = first.text[1..].strip_suffix(&first.text[..1]) else {
                    return Err(self.error(
                        first.range(),
                        "this name has no closing quote",
                        "add one, or write the name without quotes",
                    ));
                };
                self.take();
                inside.to_owned()
            }
            _ => self.path()?,
        };
        let span = (self.span)(first.start..self.last.end());
        self.close("`)`")?;
        self.tree(start, Node::InState(Name { value, span }), 0)
    }

    fn path(&mut self) -> Result<String> {
        let mut parts = Vec::new();
        while parts.is_empty() || self.eat(".") {
            if self.next.class != Class::Word {
                let help = "write it as in `inState(Combat.Strafe)`".to_owned();
                return Err(self.expected("the name of a state", Some(help)));
            }
            parts.push(self.take().text);
        }
        if self.next.class == Class::Word || self.next.text == "-" {
            let help = "put a name of several words in quotes, or join them, as in `LookAround`";
            return Err(self.expected("`)`", Some(help.to_owned())));
        }
        Ok(parts.join("."))
    }

    fn close(&mut self, wanted: &str) -> Result<()> {
        if self.eat(")") {
            return Ok(());
        }
        let help = match self.next.class {
            Class::End => Some("a `(` is still open".to_owned()),
            _ => after_operand(self.last, self.next),
        };
        Err(self.expected(wanted, help))
    }

    /// `node`, which runs from `start` to here, over operands that are `depth` deep.
    fn tree(&mut self, start: usize, node: Node, depth: usize) -> Result<Tree> {
        let span = (self.span)(start..self.last.end());
        if depth == EXPRESSION_DEPTH {
            return Err(too_deep(span));
        }
        Ok(Tree {
            expr: Expr { value: node, span },
            depth: depth + 1,
        })
    }

    fn second(&self) -> Token<'a> {
        Token::at(self.text, self.next.end())
    }

    fn take(&mut self) -> Token<'a> {
        (self.last, self.next) = (self.next, self.second());
        self.last
    }

    /// Takes the next token, which stands for `value`.
    fn take_as<T>(&mut self, value: T) -> Spanned<T> {
        let range = self.take().range();
        Spanned {
            value,
            span: (self.span)(range),
        }
    }

    fn word(&mut self) -> Name {
        self.take_as(self.next.text.to_owned())
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.next.text == text;
        if is_next {
            self.take();
        }
        is_next
    }

    fn error(
        &mut self,
        range: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error((self.span)(range), message).help(help)
    }

    /// The next token is not what is `wanted`.
    fn expected(&mut self, wanted: &str, help: Option<String>) -> Diagnostic {
        if let Some((message, help)) = foreign(self.next) {
            return self.error(self.next.range(), message, help);
        }
        let blamed = if self.next.class == Class::End {
            self.last
        } else {
            self.next
        };
        let message = format!("expected {wanted}, but {}", found(self.next));
        Diagnostic {
            help,
            ..Diagnostic::error((self.span)(blamed.range()), message)
        }
    }
}
